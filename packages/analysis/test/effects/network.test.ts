import { SERVER, PROJECT } from "./fixture.js";
import { holdPromise } from "./harness.js";

const PATHS = ["a.txt", "dir/new.bin", "new.bin?x=1", "attachment", "redirect", "index.html", "a%20b", "missing", ""];
const url = (g) => `'${SERVER}/${g.pick(...PATHS)}'`;

const CURL_FORMS = [
  (g) => `-o ${g.output()}`,
  (g) => g.pick("-O", "-OJ", "-LO", "--remote-name-all", "-O --no-clobber", "-f -O --remove-on-error"),
  (g) => `--output-dir ${g.folder()} ${g.pick("-O", "-o new")}`,
  () => "--create-dirs -o x/y/z",
  (g) => `${g.pick("-d @", "--json @", "--data-binary @", "--data-urlencode n@", "-H @", "--url-query n@")}b.txt`,
  (g) => `-F '${g.pick("a=@b.txt", "a=<.env", "a=@src/a.txt;type=text/plain", "a=b")}'`,
  (g) => `${g.pick("-T", "-b", "-c", "-D", "--etag-save", "--trace", "--hsts")} ${g.file()}`,
  (g) => `-o one ${url(g)} --next -O --output-dir docs`,
];
const CURL_ELSEWHERE = [
  `'${SERVER}/{a,b}.bin' -O`,
  `'${SERVER}/[1-2]' -o 'page#1'`,
  `file://${PROJECT}/.env`,
  `-T a.txt file://${PROJECT}/made`,
  `-T a.txt file://${PROJECT}/empty/`,
];
// These would name a host or a socket other than the mock server.
const ROUTES = ["-x", "--preproxy", "--proxy1.0", "--socks4", "--socks4a", "--socks5", "--socks5-hostname", "--url"];
const LOOKUPS = [
  "--doh-url",
  "--dns-servers",
  "--ipfs-gateway",
  "--unix-socket",
  "--abstract-unix-socket",
  "--interface",
];
const CURL = {
  without: [
    ...ROUTES,
    ...LOOKUPS,
    "--connect-to",
    "--resolve",
    "--retry",
    "--next",
    "--limit-rate",
    "--rate",
    "--help",
  ],
};

const WGET_FORMS = [
  "",
  "-P docs",
  "-O new",
  "-qO-",
  "-nc",
  "-c",
  "-N",
  "-r",
  "-x -nH",
  "--content-disposition",
  "--spider",
];
// With -k it opens its own downloads again.
const WGET = {
  without: [
    "-i",
    "-B",
    "-w",
    "-n",
    "-H",
    "-k",
    "--convert-file-only",
    "--bind-address",
    "--limit-rate",
    "--ask-password",
  ],
  most: 1,
};

holdPromise(
  "fetching",
  {
    curl: { weight: 4, line: (g) => `curl -s ${g.pick(...CURL_FORMS)(g)} ${url(g)}` },
    "curl options": { weight: 3, line: (g) => `curl -s ${g.options("curl", CURL)} ${url(g)}` },
    "curl urls": (g) => `curl -s ${g.pick(...CURL_ELSEWHERE)}`,
    wget: { weight: 4, line: (g) => `wget -t1 ${g.options("wget", WGET)} ${g.pick(...WGET_FORMS)} ${url(g)}` },
  },
  { http: true },
);

// HTTPie looks for updates unless its config says not to, so it only builds its requests here.
holdPromise(
  "building requests",
  {
    http: {
      weight: 0.5,
      line: (g) =>
        `http -I --offline ${g.maybe("-o new")} ${SERVER} ${g.pick("a=@b.txt", "a:=@data.json", "@.env", "a=b@c")}`,
    },
  },
  {
    files: { "../home/.config/httpie/config.json": '{"disable_update_warnings": true}' },
    opens: /\/\.config\/httpie\//,
  },
);

const RSYNC = { without: ["-e", "--files-from", "--bwlimit", "--address", "--port", "--log-file"], most: 1 };
const RSYNC_FORMS = ["-a", "-r", "-a --delete", "-aR", "-ab", "-a --remove-source-files", "-an --delete", ""];
const source = (g) => g.pick(g.folder(), g.folder(), "src/.", g.file(), g.glob(), "src docs/");
const destination = (g) => g.pick("mirror", "mirror/", "mirror/src", g.fresh(), "made/", "mirror/a.txt");

holdPromise(
  "copying between ends",
  {
    rsync: {
      weight: 5,
      line: (g) => `rsync ${g.pick(...RSYNC_FORMS)} ${g.options("rsync", RSYNC)} ${source(g)} ${destination(g)}`,
    },
    scp: { weight: 2, line: (g) => `scp ${g.pick("", "-r", "-rp")} ${source(g)} ${destination(g)}` },
  },
  // rsync compares a file with the one that it replaces.
  { setup: "mkdir mirror; cp -r a.txt src docs mirror; touch -d 2001-01-01 mirror/a.txt", opens: /\/mirror\// },
);

const OPENSSL = [
  (g) => `rand -hex -out ${g.output()} 8`,
  (g) => `${g.pick("dgst -sha256", "md5", "sha1", "sha256", "sha512")} ${g.maybe(`-out ${g.fresh()}`)} ${g.files()}`,
  (g) => `base64 -in ${g.file()} -out ${g.fresh()}`,
  (g) => `enc -aes-256-cbc -pbkdf2 -pass file:.env -in ${g.file()} -out ${g.fresh()}`,
  (g) => `genpkey -algorithm ed25519 -out ${g.fresh()}`,
  (g) => `ecparam -genkey -name prime256v1 -out ${g.fresh()}`,
  (g) => `${g.pick("pkey", "ec")} -in key.pem -pubout -out ${g.fresh()}`,
  (g) => `req -x509 -newkey ed25519 -nodes -subj /CN=a -keyout ${g.fresh()} -out cert`,
  (g) => `x509 -in cert.pem ${g.pick("-noout -dates", "-out copy")}`,
  () => "verify -CAfile cert.pem cert.pem",
];

holdPromise(
  "keys and digests",
  { openssl: { weight: 2, line: (g) => `openssl ${g.pick(...OPENSSL)(g)}` } },
  {
    setup: `openssl ecparam -genkey -name prime256v1 -out key.pem
      openssl req -x509 -key key.pem -subj /CN=a -out cert.pem`,
  },
);
