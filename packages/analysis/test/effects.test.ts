import { mayMatch, showValue, within } from "@foreshell/analysis";
import { placeOf, readingOf } from "@foreshell/analysis/internal";
import { describe, expect, test } from "vitest";
import { last, run } from "./support.js";

function show(effect) {
  const { path, under } = placeOf(effect);
  if (!effect.path) return effect.op;
  return `${effect.op} ${path ?? (under ? `under ${under}` : "anywhere")}`;
}

const effects = (source, options = {}) => run(source, options).effects.map(show).join(", ");
const lastEffect = (source) => run(source).effects.at(-1);

describe("the effects of the shell itself", () => {
  test.each([
    ["echo a; true; cd /opt; x=1", ""],
    ["> f", "write /p/f"],
    ["echo a >> f 2> ../g", "write /p/f, write /g"],
    ["x=$(< .env)", "read /p/.env"],
    ["read x < f", "read /p/f"],
    [": <> f", "read /p/f, write /p/f"],
    ["echo a > /dev/null 2> /dev/stderr > /dev/tty < /dev/zero", ""],
    ["echo a > /dev/sdz", "write /dev/sdz"],
    ["echo a > /dev/tcp/localhost/80", "network"],
    ["echo a > >(cat)", ""],
    ["cat <(echo a) - /dev/stdin", ""],
    ["source .env", "read /p/.env, unknown"],
    ["bash deploy.sh", "read /p/deploy.sh, unknown"],
    ["bash -c 'rm a'", "remove /p/a"],
    ["echo 'rm a' > s; bash s", "write /p/s, read /p/s, remove /p/a"],
    ["history -w f", "unknown"],
    ["trap 'rm a' EXIT; > b", "write /p/b, remove /p/a"],
    ["while read x; do n=$((n + 1)); rm a; done", "remove /p/a"],
  ])("%s", (source, expected) => expect(effects(source)).toBe(expected));

  test.each(["echo 'a", "$TOOL a", 'eval "$X"', "hash -p /bin/rm ls", "jobs -x rm a"])("the gap in %s", (source) => {
    expect(run(source).gaps).not.toEqual([]);
    expect(effects(source)).toContain("unknown");
  });

  test("a redirect belongs to its command, if it has one", () => {
    const by = (source) => run(source).effects.map((effect) => effect.by?.program);
    expect(by("sudo echo a > f")).toEqual(["sudo"]);
    expect(by("cat < f")).toEqual(["cat"]);
    expect(by("> f; ls")).toEqual([undefined]);
    expect(by("{ ls; } > f")).toEqual([undefined]);
  });
});

describe("what is not described is unknown", () => {
  test.each([
    ["frobnicate a", "unknown"],
    ["rm --brand-new a", "remove /p/a, unknown"],
    ["git frobnicate", "unknown"],
    ["./rm a", "unknown, remove /p/a"],
    ["./test", "unknown"],
    ["/usr/bin/rm a", "remove /p/a"],
    ["LD_PRELOAD=./x.so cat a", "unknown, read /p/a"],
    ["sort $FLAGS a", "unknown, read anywhere, read /p/a"],
    ["sort -- $FILES", "read anywhere"],
    ["rm --help a", ""],
  ])("%s", (source, expected) => expect(effects(source)).toBe(expected));

  test.each([
    ["ln -s /etc e; echo x > e/motd", true],
    ["ln -s /etc/passwd e; cat e", true],
    ["ln -s /etc e; echo x > motd", false],
    ["ln -sT /etc e; rm e", false],
  ])("whether %s goes through the link", (source, follows) => {
    expect(effects(source).includes("unknown")).toBe(follows);
  });

  test("what a remote command does there is not listed", () => {
    expect(effects("ssh h 'rm a > b; make'")).toBe(effects("ssh h true"));
  });

  test("macOS takes a late --help for a name", () => {
    expect(effects("rm a --help", { platform: "darwin" })).toContain("remove /p/a");
  });

  test("a launcher with an option that is not known leaves a gap, and its likely command is listed", () => {
    const { gaps, invocations } = run("timeout --brand-new 5 rm a");
    expect([gaps[0].kind, invocations.at(-1).program]).toEqual(["unknown-program", "rm"]);
  });

  test("a configured wrapper may do anything, but what is known of files is kept", () => {
    const options = { wrappers: [{ command: "wrap" }] };
    expect(effects("wrap rm a", options)).toBe("unknown, remove /p/a");
    expect(last("ls", "echo x > f; wrap true; ls", options).readFile("f")).toEqual({ known: true, text: "x\n" });
  });
});

describe("copies", () => {
  test.each([
    ["cp a d/", "read /p/a, write /p/d/a"],
    ["cp a b", "read /p/a, write /p/b/a, write /p/b"],
    ["> b; cp a b", "write /p/b, read /p/a, write /p/b"],
    ["cp -T a b", "read /p/a, write /p/b"],
    ["cp *.o d/", "read under /p, write under /p/d"],
    ["cp -r s/. d/", "read /p/s, write under /p/d, write /p/d"],
    ["mv a b d", "read /p/a, write /p/d/a, remove /p/a, read /p/b, write /p/d/b, remove /p/b"],
    ["cp a /dev/stdout", "read /p/a"],
  ])("%s", (source, expected) => expect(effects(source)).toBe(expected));

  test("a copy that may leave the file alone gives no known text", () => {
    expect(last("ls", "echo x > a; echo y > b; cp -n a b; ls").readFile("b").known).toBe(false);
  });
});

describe("writes", () => {
  const writes = (source) => run(source).writes.map(({ mode, path }) => `${mode} ${showValue(path)}`);
  test.each([
    ["cd /opt && rm -rf *", ["remove /opt/*"]],
    ["rm -I a", ["remove /p/a"]],
    ["rm -r --no-preserve-root /", ["remove /"]],
    ["echo x > /dev/sdz", ["write /dev/sdz"]],
    ["find d -delete", ["remove /p/d/**"]],
    ["git commit -m x", []],
  ])("%s", (source, expected) => expect(writes(source)).toEqual(expect.arrayContaining(expected)));

  test("git's own records are no write", () => expect(writes("git commit -m x")).toEqual([]));
});

describe("a script that the command may have written", () => {
  test.each([
    ["cp a.sh b.sh; bash b.sh", true],
    ["cp a.sh b.sh; ./b.sh", true],
    ["cp a.sh b.sh; source b.sh", true],
    ["cp *.sh d/; sh d/a.sh", true],
    ["echo 'rm x' > s.sh; bash *.sh", true],
    ["echo 'rm x' > s.sh; for f in *.sh; do bash \"$f\"; done", true],
    ["curl -o i.sh https://example.com; bash i.sh", true],
    ["sed -i s/a/b/ i.sh; bash < i.sh", true],
    ["bash a.sh", false],
    ['bash a.sh > "$LOG"', false],
    ["echo x > notes; make; bash a.sh", false],
    ['t=$(mktemp); echo x > "$t"; bash a.sh', false],
    ["chmod +x a.sh; git commit -m x; ./a.sh", false],
  ])("%s", (source, gap) => expect(run(source).gaps.length > 0).toBe(gap));
});

describe("within", () => {
  test.each([
    ["rm a", "/p", "yes"],
    ["rm -r .", "/p/", "yes"],
    ["rm ../a", "/p", "no"],
    ["rm /pp/a", "/p", "no"],
    ["rm -r /", "/p", "maybe"],
    ["rm -r /opt", "/p", "no"],
    ["rm *.o */*.c", "/p", "yes"],
    ["rm */../../a", "/p", "no"],
    ["rm /*/a", "/p", "maybe"],
    ["rm /o*/a", "/p", "no"],
    ['rm "$X"', "/p", "maybe"],
    ['rm "build/$X"', "/p", "maybe"],
    ["rm *$X", "/p", "maybe"],
    ["rm log.$$.$((RANDOM % 3))", "/p", "yes"],
    ['if t; then d=a; else d=/p/b; fi; rm "$d/x"', "/p", "yes"],
    ['if t; then d=a; else d=/b; fi; rm "$d"', "/p", "maybe"],
    ['if t; then d=/a; else d=/b; fi; rm "$d"', "/p", "no"],
    ['if t; then d=a; else d="b /c"; fi; rm $d', "/p", "maybe"],
    ["if t; then cd a; else cd b; fi; rm x", "/p", "yes"],
    ['for f in *.log d/*; do rm "$f"; done', "/p", "yes"],
    ['for f in *.log /d/*; do rm "$f"; done', "/p", "maybe"],
    ['f=a; while t; do rm "$f"; f=../$f; done; rm "$f"', "/p", "maybe"],
    ["find d -delete", "/p/d", "yes"],
    ["find . -delete", "/p/d", "maybe"],
    ["find d -name '*.o' -exec rm {} +", "/p/d", "yes"],
    ["find d -print0 | xargs -0 rm", "/p/d", "yes"],
    ["cat list | xargs rm", "/p", "maybe"],
    ["make", "/p", "maybe"],
    ["ping -c 1 localhost", "/p", "no"],
    ["rm a", "p", "maybe"],
  ])("%s, in %s: %s", (source, directory, expected) => expect(within(lastEffect(source), directory)).toBe(expected));
});

describe("mayMatch", () => {
  test.each([
    ["cat .env", ".env", true],
    ["cat d/.env", "**/.env", true],
    ["cat .envrc", ".env", false],
    ["cat .env.local", ".env{,.*}", true],
    ["cat d/.env", "/p/.env", false],
    ["cat .e*", ".env", true],
    ["cat .en?", ".env", true],
    ["cat *", ".env", false],
    ["cat *", "*.pem", true],
    ["cat *.md", "*.pem", false],
    ["cat [ab].txt", "c.txt", false],
    ["cat [ab].txt", "b.txt", true],
    ["cat app/[id]/page.tsx", "app/????/*", true],
    ["cat /etc/ssl/key", "/etc/**", true],
    ['cat "$F"', ".env", true],
    ['cat "$F.md"', ".env", false],
    ["cat $F.md", ".env", true],
    ['for f in .e* a; do cat "$f"; done', ".env", true],
    ['for f in *.md; do cat "$f"; done', ".env", false],
    ["grep -r x src", ".env", true],
    ["grep -r x src", "/p/.env", false],
    ["find . -name '*env' -exec cat {} +", ".env", true],
    ["find . -name '*.md' -exec cat {} +", ".env", false],
    ["git show HEAD:.env", ".env", true],
    ["git show HEAD:README.md", ".env", false],
    ["git cat-file -p main:d/.env", ".env", true],
    ["git log -p -- .env", ".env", true],
    ["make", ".env", true],
    ["ping -c 1 localhost", "**", false],
  ])("%s, against %s: %s", (source, glob, expected) => expect(mayMatch(lastEffect(source), glob)).toBe(expected));
});

test.each(["op run --env-file .env --", "doppler run -p app --"])("%s starts its command", (launcher) => {
  expect(effects(`${launcher} rm a`)).toContain("remove /p/a");
});

test("a container is told to read its file of variables", () => {
  expect(effects("docker run --rm --env-file .env image")).toContain("read /p/.env");
});

test("an invocation's arguments are read once", () => {
  const call = last("git", "git -C d push -f");
  expect(readingOf(call)).toBe(readingOf(call));
  expect(readingOf(call).line.command).toBe("push");
});
