import { holdPromise } from "./harness.js";

const MEMBERS = "a.txt notes.md src docs/guide.md";

const tarOptions = (g) =>
  g.options("tar", {
    most: 3,
    without: ["-c", "-r", "-t", "-u", "-x", "-A", "-d", "--delete", "--test-label", "-f", "-C", "-I", "--to-command"],
    values: { "-H": ["pax"], "--sort": ["name"], "--mode": ["600"], "--xform": ["s/a/z/"], "--one-top-level": ["top"] },
  });
const from = (g) => g.pick(g.paths(), g.paths(), "-C src .", "a.txt -C src main.c -C deep .", "-T names");
const into = (g) => g.pick("", "-C empty", "-C ../outside", "-C docs a.txt -C ../empty src", "src --directory=hollow");

holdPromise(
  "tar",
  {
    "tar -c": { weight: 3, line: (g) => `tar ${g.pick("cf", "-czf", "rf")} ${g.fresh()} ${tarOptions(g)} ${from(g)}` },
    "tar -x": {
      weight: 3,
      line: (g) => `tar ${g.pick("xf", "-xvf")} ${g.pick("p.tar", "dot.tgz")} ${tarOptions(g)} ${into(g)}`,
    },
    "tar -t": (g) => `tar ${g.pick("tf", "df", "-xOf")} p.tar ${tarOptions(g)}`,
    "tar -u": (g) =>
      g.pick(
        `tar uf p.tar ${from(g)}`,
        `tar --remove-files -cf ${g.fresh()} ${from(g)}`,
        "tar --delete -f p.tar a.txt",
        "tar Af p.tar q.tar",
        `tar cCf src ${g.fresh()} deep`,
        "tar c src | tar x -C empty",
        "tar xf p.tar --recursive-unlink",
        "tar -cf new -C src -T ../names",
        "tar -cf new -C src -X b.txt .",
      ),
    bsdtar: {
      weight: 2,
      line: (g) => {
        const options = g.options("bsdtar", { without: ["-c", "-r", "-t", "-u", "-x", "-f", "-C", "-w"] });
        return g.pick(
          `bsdtar cf ${g.fresh()} ${options} ${from(g)}`,
          `bsdtar xf p.tar ${options} ${g.maybe("-C empty")}`,
        );
      },
    },
  },
  {
    setup: `tar cf p.tar ${MEMBERS}; cp p.tar q.tar; tar czf dot.tgz -C src .; echo a.txt >names`,
    understood: 0.85,
    succeed: 0.35,
  },
);

const zipOptions = (g) =>
  g.options("zip", { without: ["-e", "-x", "-i"], values: { "-Z": ["store"], "-t": ["2001-01-01"] } });

holdPromise(
  "zip, cpio and 7z",
  {
    zip: {
      weight: 3,
      line: (g) =>
        `zip ${g.pick("", "-r", "-qr9", "-rm", "-rFS")} ${zipOptions(g)} ${g.pick(g.fresh(), "p.zip", "p")} ` +
        `${g.pick(g.paths(), g.paths(), "'*.txt'")} ${g.pick("", "", "-x '*.md' b.txt", "-i @b.txt")}`,
    },
    unzip: {
      weight: 2,
      line: (g) =>
        `unzip -o ${g.options("unzip")} ${g.pick("p.zip", "p", "'*.zip'")} ` +
        g.pick("", `-d ${g.fresh()}`, `a.txt -d${g.pick("empty", "../outside")}`, "-x a.txt", "a.txt -l"),
    },
    zipinfo: { weight: 0.5, line: (g) => `${g.pick(`zipinfo ${g.options("zipinfo")}`, "unzip -Z1")} p.zip` },
    cpio: (g) =>
      g.pick(
        `ls | cpio -o -O ${g.fresh()}`,
        "cpio -t -F p.cpio",
        `cpio -idu --no-absolute-filenames -I p.cpio ${g.maybe("-D empty")}`,
      ) + ` ${g.options("cpio", { without: ["-i", "-o", "-p", "-F"], most: 1 })}`,
    "7z": (g) =>
      g.pick(
        `7z a ${g.pick("", "-tzip", "-mx=1", "-sdel")} ${g.fresh()} ${g.paths()}`,
        `7z ${g.pick("x", "e")} -y p.zip ${g.maybe("-oempty")}`,
        `7z ${g.pick("l", "t", "d", "u")} p.zip a.txt`,
      ),
  },
  { needs: ["zip", "cpio"], setup: `zip -qr p.zip ${MEMBERS}; find src | cpio --quiet -o >p.cpio` },
);

const VALUES = { "--suffix": [".pack"], "--format": ["lzma"], "--check": ["crc32"] };

/** The three names of one compressor. */
function family(pack, unpack, print, suffix) {
  const options = (g) => g.options(pack, { values: VALUES });
  const prepare = `${pack} -c a.txt >packed${suffix}; cp packed${suffix} src/in${suffix}`;
  const packed = (g) => g.pick(`packed${suffix}`, `src/in${suffix}`, `src/*${suffix}`, "packed", "src/i*");
  const unpacking = (g) => g.pick(unpack, unpack, print, `${pack} -d`);
  const line = (g) =>
    g.pick(`${pack} ${options(g)} ${g.pick(g.file(), g.paths())}`, `${unpacking(g)} ${options(g)} ${packed(g)}`);
  return { prepare: `if command -v ${pack}; then ${prepare}; fi`, subject: { [pack]: { weight: 2, line } } };
}

const FAMILIES = [
  family("gzip", "gunzip", "zcat", ".gz"),
  family("pigz", "unpigz", "pigz -dc", ".gz"),
  family("bzip2", "bunzip2", "bzcat", ".bz2"),
  family("xz", "unxz", "xzcat", ".xz"),
  family("zstd", "unzstd", "zstdcat", ".zst"),
  family("lz4", "unlz4", "lz4cat", ".lz4"),
  family("brotli", "brotli -d", "brotli -dc", ".br"),
];

holdPromise("compressors", Object.assign({}, ...FAMILIES.map(({ subject }) => subject)), {
  setup: FAMILIES.map(({ prepare }) => prepare).join("\n"),
  succeed: 0.4,
});
