import { describe, expect, test } from "vitest";
import { check } from "../src/index.js";
import { commandsIn } from "../src/shared/wording.js";
import { lines } from "./verdicts.js";

const MAC = { platform: "darwin", shell: "zsh" };
const LINUX = { platform: "linux", shell: "bash" };

async function findingOf(command: string, options: object) {
  const { findings, crashes } = await check(command, { cwd: "/project", env: { HOME: "/home" }, ...options });
  expect(crashes).toEqual([]);
  return findings.find(({ kind }) => kind?.startsWith("platform"));
}

/** A row is a command, and after `=>` its correction, if it has one. */
function warns(options: object, table: string) {
  test.for(lines(table))("warns: %s", async (row) => {
    const [command, ...corrected] = row.split(" => ");
    const finding = await findingOf(command, options);
    expect(finding?.severity).toBe("warn");
    expect(commandsIn(finding.fix)).toEqual(corrected);
    for (const each of corrected) expect(await findingOf(each, options)).toBeUndefined();
  });
}

function quiet(options: object, table: string) {
  test.for(lines(table))("quiet: %s", async (command) => expect(await findingOf(command, options)).toBeUndefined());
}

describe("on macOS", () => {
  warns(
    MAC,
    String.raw`
    sed -i 's/a/b/' *.txt => sed -i '' 's/a/b/' *.txt
    sed -i -E 's/(a)/\1b/' f => sed -i '' -E 's/(a)/\1b/' f
    sed -i'' -e 3d f => sed -i '' -e 3d f
    for f in a b; do sed -i /x/d $f; done => for f in a b; do sed -i '' /x/d $f; done
    find . -type f -exec sed -i s/a/b/g {} + => find . -type f -exec sed -i '' s/a/b/g {} +
    sed -i s/a/b/ f && cat -A f => sed -i '' s/a/b/ f && cat -vet f
    sed -i 's/\bold\b/new/' f
    sed -i '1i heading' f
    sed -i "s/a/$NEW/" f
    sed --in-place s/a/b/ f
    grep -oP 'v\d+' f || echo none => grep -oE 'v[0-9]+' f || echo none
    grep -oP 'v=\K\S+' f
    grep -P '[\x80-\xff]' f
    grep -oP 'a.*?b' f
    date -d '2 days ago' +%F => date -v-2d +%F
    date -u -d @1700000000 => date -u -r 1700000000
    date -d "$when" +%s
    stat -c '%s %n' f => stat -f '%z %N' f
    stat -c%y f
    head -n -1 f => sed '$d' f
    head -n -3 f
    find . -printf '%p\n'
    find -name a => find . -name a
    du -h --max-depth=1 => du -h -d 1
    ps aux --sort=-%mem
    ls | xargs -d '\n' wc
    ls | xargs -I{} echo {}${"x".repeat(254)} => ls | xargs -S 65536 -I{} echo {}${"x".repeat(254)}
    ls reports/*.json | sort | xargs -I{} echo {}${"x".repeat(245)} => ls reports/*.json | sort | xargs -S 65536 -I{} echo {}${"x".repeat(245)}
    base64 -w0 f
    pkill --signal HUP nginx
    bash -c 'cat -A f'
    /bin/cat -A f => /bin/cat -vet f
    uname -a; cat -A f => uname -a; cat -vet f`,
  );
  quiet(
    MAC,
    String.raw`
    sed -i '' s/a/b/ f; sed -i.bak s/a/b/ f; sed -i .bak s/a/b/ f; sed -i "$suffix" s/a/b/ f
    gsed -i s/a/b/ f; ggrep -P a f; gdate -d now; gstat -c %s f; ghead -n -1 f; gfind . -printf %p
    readlink -f a; realpath a; ls | xargs -r wc; sha256sum a; date -Iseconds; ls --color=auto; base64 -w0 < a
    grep -e -P f; grep -- -P f; find . -name -printf; find . -exec echo -printf {} +; find $ROOT -name a
    ls | xargs -I{} echo {}${"x".repeat(253)}
    pkill -HUP nginx; sed --version; find --version; cat --no-such-option
    timeout 5 make; tac f
    ssh box 'sed -i s/a/b/ f'; docker exec web grep -P a f; docker run --rm alpine stat -c %s /
    stat -c %s f 2>/dev/null || stat -f %z f
    stat -f %z f 2>/dev/null || stat -c %s f
    n=$(stat -c %s f 2>/dev/null) || n=$(wc -c < f)
    if [ "$(uname)" = Darwin ]; then sed -i '' 1d f; else sed -i 1d f; fi
    case $OSTYPE in linux*) date -d now;; esac
    if sed --version >/dev/null 2>&1; then sed -i 1d f; fi
    if date -d now >/dev/null 2>&1; then date -d yesterday; else date -v-1d; fi
    PATH=/opt/homebrew/opt/gnu-sed/libexec/gnubin:$PATH sed -i 1d f
    export PATH="$(brew --prefix grep)/bin:$PATH"; grep -P a f
    /opt/gnu/bin/sed -i 1d f
    conda run -n tools sed -i 1d f`,
  );
});

describe("on Linux", () => {
  warns(
    LINUX,
    String.raw`
    sed -i '' s/a/b/ f => sed -i s/a/b/ f
    sed -i "" -e s/a/b/ f => sed -i -e s/a/b/ f
    sed -i .bak s/a/b/ f => sed -i.bak s/a/b/ f
    stat -f %z f => stat -c %s f
    stat -f%m f => stat -c %Y f
    date -v-1d +%F => date -d '-1 day' +%F
    date -r 1700000000 => date -d @1700000000
    date -j -f %F 2024-01-01 +%s
    tail -r f
    find -E . -regex 'a|b'
    env -P /bin ls`,
  );
  quiet(
    LINUX,
    String.raw`
    sed -i s/a/b/ f; sed -e 1d -i .env a b; grep -P a f; cat -A f; head -n -1 f; find -printf %p; base64 f
    stat -f /; stat -f -c %T /; stat -fc%T /; date -r f; ps -v; pkill --signal HUP nginx
    ssh mac "sed -i '' 1d f"
    date -v-1d 2>/dev/null || date -d yesterday`,
  );
});

describe("on another system", () => quiet({ platform: "win32" }, "sed -i '' 1d f"));

function macWith(...programs: string[]) {
  const path = ["/home/bin", "/usr/bin"];
  const findProgram = ({ name, folders = path }) =>
    folders.map((folder) => `${folder}/${name}`).find((file) => programs.includes(file));
  return { ...MAC, ports: { findProgram } };
}

describe("with only the system's programs on PATH", () => {
  const options = macWith("/usr/bin/sed", "/project/tools/sed");
  warns(
    options,
    String.raw`
    PATH=$HOME/go/bin:$PATH sed -i 1d f => PATH=$HOME/go/bin:$PATH sed -i '' 1d f
    PATH=$PATH:./tools sed -i 1d f => PATH=$PATH:./tools sed -i '' 1d f
    timeout 5 make
    tac f => perl -e 'print reverse <>' f`,
  );
  quiet(
    options,
    `
    PATH=tools:$PATH sed -i 1d f
    command -v timeout && timeout 5 make
    timeout 5 make || gtimeout 5 make
    ssh box timeout 5 make`,
  );
});

describe("with GNU's programs installed", () => {
  quiet(macWith("/home/bin/sed", "/usr/bin/sed", "/opt/homebrew/bin/timeout"), "sed -i 1d f; timeout 5 make");
  warns(macWith("/home/bin/gtimeout"), "timeout 5 make => gtimeout 5 make");
});

describe("in a shell that runs ugrep and bfs", () => {
  const options = { ...MAC, replacesGrepAndFind: true };
  quiet(
    options,
    `
    n=$(grep -oP 'v=.*?,' f)
    find . -printf '%p'
    `,
  );
  warns(
    options,
    `
    ls | xargs grep -oP 'a.*?b'
    command grep -oP 'a.*?b' f
    /usr/bin/grep -oP 'a.*?b' f
    bash -c "find . -printf %p"
    grep -zoP 'a.*?b' f
    stat -c%y f
    `,
  );

  test.for([true, false])("ugrep's own options are refused only without it: %s", async (replacesGrepAndFind) => {
    const { findings } = await check("grep -r -g '*.go' main . 2>/dev/null", { replacesGrepAndFind });
    expect(findings.map(({ kind }) => kind)).toEqual(replacesGrepAndFind ? [] : ["lacked-option"]);
  });
});
