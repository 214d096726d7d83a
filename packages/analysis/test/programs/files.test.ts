import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { FILES } from "../../src/programs/files/index.js";
import { needsOnPath } from "../../../../test/support/programs.js";
import { last, run, sketch } from "../support.js";
import { effectsShown, programsIn } from "./effect-table.js";

const ON_LINUX = [
  ["cp a b", "read a, write b/a, write b"],
  ["cp -T a b", "read a, write b"],
  ["cp a b d", "read a, write d/a, read b, write d/b"],
  ["cp -t d a", "read a, write d/a"],
  ["cp --targ=d a", "read a, write d/a"],
  ["cp -r s d/", "read all of s, write all of d/s"],
  ["cp -b a d/", "write d/a*, read a, write d/a"],
  ["cp -s a d/", "write d/a"],
  ["cp -rl s d", "read all of s, write all of d, write inside d"],
  ["cp --parents s/a d", "read s/a, write all of d"],
  ["cp --parents ../a d/e", "read /a, write all of d/e, write all of d/a*"],
  ["cp a *.d", "read *.d, read a, write *.d/a, write *.d"],
  ["cp $BOTH", "unknown"],
  ["cp $FLAGS a b", "write all of b, read ${FLAGS}, write inside b, read a, write b/a"],
  ["cp a", ""],
  ["cp --new a d/", "read a, write d/a, unknown"],
  ["gcp -t d a", "read a, write d/a"],
  ["mv a d/", "read all of a, write all of d/a, remove all of a"],
  ["mv -bT s d", "write all of d*, remove inside d, read all of s, write all of d, remove all of s"],
  ["mv --exchange -T a b", "write all of a, remove inside a, write all of b, remove inside b"],
  ["mv *", "unknown"],
  ["gmv -t d a", "read all of a, write all of d/a, remove all of a"],
  ["ln -s a d/", "write d/a"],
  ["ln -s a b", "write b, write b/a"],
  ["ln -sfT a b", "write b"],
  ["ln -s ../s/a", "write a"],
  ["gln -st d a", "write d/a"],
  ["link a b", "write b"],
  ["install -m 755 a d/", "read a, write d/a"],
  ["install -d d e", "write d, write e"],
  ["install -s --strip-program=x a d/", "unknown, read a, write d/a"],
  ["ginstall -Dt d a", "read a, write d/a"],
  ["ditto s d", "read all of s, write all of d"],
  ["ditto -ck s a.zip", "read all of s, write a.zip"],
  ["rm a b", "remove a, remove b"],
  ["rm -rI d", "remove all of d"],
  ["rm --no-preserve-root -rf /", "remove all of /"],
  ["rm -- -a", "remove -a"],
  ["cd /opt && rm -rf *", "remove all of /opt/*"],
  ["rm --help", ""],
  ["grm --recursive d", "remove all of d"],
  ["unlink a", "remove a"],
  ["rmdir d/e", "remove d/e"],
  ["rmdir -p d/e/", "remove d/e, remove d"],
  ['rmdir -p "$D"', "remove ${D}, unknown"],
  ["shred a", "write a"],
  ["shred -u --random-source=r a", "read r, write a, remove a"],
  ["trash a", "remove all of a"],
  ["trash-put -rf d", "remove all of d"],
  ["mkdir -pm 700 d/e", "write d/e"],
  ["touch -r a b", "write b"],
  ["touch -c a", "attributes a"],
  ["gtouch -d now a", "write a"],
  ["mktemp", "write $(mktemp)"],
  ["mktemp -u x.XXX", ""],
  ["mktemp -d d/x.XXXX", "write d/x.*, write $(mktemp)"],
  ["mktemp -p d", "write d/tmp.*, write $(mktemp)"],
  ["TMPDIR=/t mktemp -t x.XXX", "write /t/x.*, write $(mktemp)"],
  ["gmktemp --tmpdir=d x.XXX", "write d/x.*, write $(mktemp)"],
  ["mkfifo -m 600 a", "write a"],
  ["mknod a c 1 3", "write a"],
  ["chmod 600 a", "attributes a"],
  ["chmod -x a", "attributes a"],
  ["chmod -R -w,o+x d", "attributes all of d"],
  ["chmod --reference=a b", "attributes b"],
  ["chmod -RL 600 d", "unknown, attributes all of d"],
  ["chown -R me:us d", "attributes all of d"],
  ["chgrp us a", "attributes a"],
  ["chflags -R hidden d", "attributes all of d"],
  ["chattr -R -i d", "attributes all of d"],
  ["xattr -l a", ""],
  ["xattr -rd name d", "attributes all of d"],
  ["xattr -w name text a", "attributes a"],
  ["xattr -c a", "attributes a"],
  ["setfattr -n user.a -v 1 a", "attributes a"],
  ["setfacl -Rm u:me:r d", "attributes all of d"],
  ["setfacl --test -b a", ""],
  ["setfacl -b -", "unknown"],
  ["setfacl --restore=a", "read a, unknown"],
  ["ls -la --color=auto -I x d", ""],
  ["gls --group-directories-first", ""],
  ["dir -l", ""],
  ["vdir -a", ""],
  ["stat -c %s a", ""],
  ["gstat --printf=%s a", ""],
  ["du -sh -X a d", "read a"],
  ["gdu --max-depth 1", ""],
  ["df -hT", ""],
  ["file -b a", "read a"],
  ["file -f a", "read a, unknown"],
  ["file -m m a", "read m, read inside m, read a"],
  ["tree -L 2 -o a d", "write a"],
  ["tree --fromfile a", "read a"],
  ["tree -R", "unknown"],
  ["sync", ""],
  ["lsattr -d d", ""],
  ["getfacl -R d", ""],
  ["getfattr -d a", ""],
  ["namei -l a", ""],
  ["basename a", ""],
  ["dirname a", ""],
  ["realpath --relative-to d a", ""],
  ["grealpath -m a", ""],
  ["readlink -f a", ""],
  ["greadlink -e a", ""],
  ["pathchk -p a", ""],
  ["dd if=a of=b bs=1M", "read a, write b"],
  ["dd if=/dev/zero of=/dev/sda", "write /dev/sda"],
  ['dd "$OPERAND"', "unknown"],
  ["truncate -s 0 a", "write a"],
  ["fallocate -l 1M a", "write a"],
  ["split -l 5 a", "read a, write x*"],
  ["split -5 a d/p", "read a, write d/p*"],
  ["gsplit --filter='rm b' a", "read a, remove b"],
  ["csplit -f p a /x/", "read a, write p*, remove p*"],
  ["csplit -b /%d a 1", "read a, unknown"],
  ["patch -p1 -i f", "read f, read inside ., write inside ., remove inside ."],
  ["patch -d d -i f", "read d/f, read inside d, write inside d, remove inside d"],
  ["patch a f", "read f, read a, write a, remove a, write a?*"],
  ["patch -o b a", "write b, read a, write a?*, write b?*"],
  ["patch --dry-run", "read inside ."],
  ["patch -B old/ a", "unknown, read a, write a, remove a, write a?*"],
  ["sponge a", "write a"],
  ["sponge -a a", "read a, write a"],
  ["dos2unix -k a", "read a, write a"],
  ["dos2unix -i a", "read a"],
  ["unix2dos -n a b", "read a, write b"],
  ["unix2dos a -n b c", "unknown"],
  ["rename s/a/b/ a", "unknown"],
];

const ON_MACOS = [
  ["cp -R s/ d", "read all of s, write all of d"],
  ["cp -c a d/", "read a, write d/a"],
  ["cp -S a d/", "read a, write d/a"],
  ["mv -h a d/", "read all of a, write all of d/a, remove all of a"],
  ["ln -shf a d/", "write d/a"],
  ["install -B .old -S a d/", "read a, write d/a"],
  ["rm -P a", "remove a"],
  ["touch -A 01 a", "write a"],
  ["mktemp -t name", "write $(mktemp)"],
  ["chown -n 0 a", "attributes a"],
  ["ls -@eO", ""],
  ["stat -f %z a", ""],
  ["du -I x d", ""],
  ["df -g", ""],
  ["file -I a", "read a"],
  ["split -p x a", "read a, write x*"],
  ["patch -p0", "read inside ., unknown"],
  ["patch a", "read a, write a, remove a, write a?*"],
];

test.each(ON_LINUX)("%s", (source, expected) => expect(effectsShown(source)).toBe(expected));

test.each(ON_MACOS)("on macOS, %s", (source, expected) => expect(effectsShown(source, "darwin")).toBe(expected));

test("each program has a case", () => {
  expect(programsIn(ON_LINUX)).toEqual(expect.arrayContaining(Object.keys(FILES)));
});

test.each([
  ["cp -T a b", "new\n"],
  ["cp -nT a b", undefined],
  ["cp -uT a b", undefined],
  ["cp --attributes-only -T a b", undefined],
  ["mv -T a b", "new\n"],
  ["mv -iT a b", undefined],
  ["install -T a b", "new\n"],
  ["install -sT a b", undefined],
  ["touch b", "old\n"],
  ["chmod 600 b", "old\n"],
  ["mktemp b.XXX", "old\n"],
  ["rm b; touch b", ""],
  ["rm -i b; touch b", undefined],
  ["truncate -s 1 b", undefined],
])("after `%s`, b holds %j", (step, expected) => {
  const { stdin } = last("wc", `echo new >a; echo old >b; ${step}; wc <b`);
  expect(stdin.known ? stdin.text : undefined).toBe(expected);
});

test.each(["rm -I a", "rm --no-preserve-root a", "rm -i a"])(
  "`%s` is listed among the writes as a removal",
  (source) => {
    expect(run(source).writes.map(({ mode, path }) => `${mode} ${sketch(path)}`)).toEqual(["remove /p/a"]);
  },
);

test("basename and dirname print what the real ones do", (context) => {
  needsOnPath(context, "bash", "basename", "dirname");
  const paths = ["a", "a.c", ".c", "/a", "/a/b.c/", "a//b//", "/", "///", "''", ".", "../..", "'a b/c d'"];
  const forms = [
    "basename %",
    "basename % .c",
    "basename -s .c % x.c",
    "basename -a % y",
    "dirname %",
    "dirname % y/z",
  ];
  const words = forms.flatMap((form) => paths.map((path) => `"$(${form.replace("%", path)})"`));
  const source = `printf '%s\\0' ${words.join(" ")}`;
  const real = execFileSync("bash", ["-c", source], { encoding: "utf8" }).split("\0").slice(0, -1);
  expect(last("printf", source).argv.slice(2).map(sketch)).toEqual(real);
});
