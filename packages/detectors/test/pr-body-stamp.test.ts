import { expect, test } from "vitest";
import { check } from "../src/index.js";
import { stampsOf } from "../src/rules/pr-body-stamp/stamps.js";

const STAMP = "Evidence-Source: run 81";
const BODIES = { 1: `Draft.\n\n${STAMP}`, 2: "Plain.", 3: `${STAMP}\n\`\`\`\nopen`, 4: "Closes #9" };

async function judge(command, options = { failClosed: true }) {
  const queries = [];
  const query = (asked) => {
    queries.push(asked);
    const body = BODIES[/[ /](\d+)\b/.exec(asked.argv.join(" "))?.[1] ?? 1];
    return { status: body ? 0 : 1, stdout: JSON.stringify({ body }), stderr: "gh: Not Found (HTTP 404)" };
  };
  const ports = { query, readFile: (path) => (path === "/p/kept.md" ? STAMP : undefined) };
  const source = command.replaceAll("STAMP", STAMP).replaceAll("BODY", "--json body -q .body");
  const result = await check(source, {
    cwd: "/p",
    ports,
    config: { detectors: { "pr-body-stamp": options, "misread-text": "off" } },
  });
  expect(result.crashes).toEqual([]);
  return { ...result, queries, said: result.findings.map(({ message, fix }) => `${message}\n${fix}`).join("\n") };
}

test.for([
  ["S: a \r\nb", ["S: a"]],
  ["s: a", ["s: a"]],
  ["> S: a\n S: b\n    S: c\nx S: d", []],
  ["~~~\n```\nS: a\n~~~\nS: b", ["S: b"]],
  ["````\n```\nS: a\n`````  \nS: b", ["S: b"]],
  ["```\n``` x\nS: a", []],
  ["```x``` y\nS: a", ["S: a"]],
  ["    ```\nS: a", ["S: a"]],
  ["> ```\nS: a", ["S: a"]],
  ["- ```\n  x\n  ```\nS: a", ["S: a"]],
])("the stamps of %j", ([body, stamps]) => expect([...stampsOf(body, ["S:"]).values()]).toEqual(stamps));

test.for([
  "gh pr edit 1 -b 'EVIDENCE-SOURCE: run 81  '",
  "echo 'STAMP' > f; [ -e a ] && echo a >> f; [ -e b ] && echo b >> f; gh pr edit 1 -F f",
  'gh pr view "$N" BODY > f; echo more >> f; gh pr edit "$N" -F f',
  'for n in $(cat list); do b=$(gh pr view $n BODY); gh pr edit $n -b "$b\nmore"; done',
  "n=$(gh pr view --json number -q .number); gh pr edit $n -F kept.md",
  "gh pr view 3 BODY > f; echo more >> f; gh pr edit 3 -F f",
  "echo 'STAMP' >> absent.md; gh pr edit 1 -F absent.md",
  "source env.sh; gh pr edit 1 -R o/r -b 'STAMP'",
  "cd \"$D\"; gh pr edit 1 -R o/r -b 'STAMP'",
  "ssh host gh pr edit 1 -R o/r -F - < kept.md",
  "gh api -X PATCH repos/o/r/issues/99 -f body=x",
  "gh pr edit 2 $FLAGS",
])("allows %s", async (command) => expect((await judge(command)).findings).toEqual([]));

test.for([
  'gh pr edit "$N" --add-label x',
  'gh pr edit $N --title "$T"',
  "gh pr edit 1 --title --body",
  "gh api -X PATCH repos/o/r/issues/1 -f labels[0]=x",
  "gh pr edit 1 -b x --help",
  'gh api "$URL" -f body=x',
  'gh api -X PATCH "repos/$R/issues/comments/$ID" -f body=x',
  'gh api -X PATCH "repos/$R/releases/$ID" -f body=x',
  'gh api "repos/$R/issues/$N/comments" -f body=x',
  "gh api -X GET repos/o/r/pulls/1 -f body=x",
  "gh pr create -b 'open, see src/api",
  "echo high pr edit 'open",
])("looks nothing up for %s", async (command) => {
  expect(await judge(command)).toMatchObject({ findings: [], queries: [] });
});

test.for([
  ["gh pr edit 1 -b 'Evidence-Source: RUN 81'", STAMP],
  ["if [ -e a ]; then b='STAMP'; else b=x; fi; gh pr edit 1 -b \"$b\"", "which way a test goes"],
  ["{ echo '~~~'; gh pr view 1 BODY; } | gh pr edit 1 -F -", STAMP],
  ["gh pr view 2 BODY | gh pr edit 1 -F -", STAMP],
  ["gh pr edit 1 -F absent.md", "/p/absent.md does not exist"],
  ['gh pr "$ACTION" 1 -b x', STAMP],
  ["ssh host gh pr edit 1 -R o/r -b x", STAMP],
])("refuses %s, fail-closed or not", async ([command, text]) => {
  const result = await judge(command, { failClosed: false });
  expect(result).toMatchObject({ verdict: "deny", said: expect.stringContaining(text) });
});

test.for([
  ["node render.js > f; gh pr edit 1 -F f", "node render.js"],
  ['b=$(date); gh pr edit 1 -b "${b%x}"', "`date`"],
  ["gh pr view 1 --json title -q .title | gh pr edit 1 -F -", "--json title"],
  ['gh pr edit "$N" -F kept.md', "$N"],
  ['GH_REPO="$R" gh pr edit 1 -F kept.md', "$R"],
  ['GH_HOST="$H" gh pr edit 1 -F kept.md', "$H"],
  ["cd \"$D\"; gh pr edit 1 -b 'STAMP'", "$D"],
  ["git switch other; gh pr edit -b 'STAMP'", "git switch other"],
  ["gh pr edit 1 $FLAGS", "$FLAGS"],
  ["gh api -X PATCH repos/o/r/pulls/$N?a=$B -f body=x", "$N"],
  ["gh pr edit $ARGS", "$ARGS"],
  ['gh pr edit 1 "--$NAME" x', "$NAME"],
  ['gh api -X PATCH "$URL" -f body=x', "$URL"],
  ['gh api -X PATCH "repos/$R/pulls/1" -f body=x', "$R"],
  ['gh api -X PATCH repos/o/r/pulls/1 -f "$FIELD"', "$FIELD"],
  ["gh api -X PATCH repos/o/r/pulls/99 -f body=x", "HTTP 404"],
  ["ssh host gh pr edit 1 -R o/r -F /p/kept.md", "ssh host"],
  ["ssh host gh pr edit 1 -b x", "another machine"],
  ["/usr/bin/gh -R o/r pr edit 1 -b 'open", "syntax"],
  [`echo 'STAMP' > f; for n in {1..40}; do [ -e $n ] && echo $n >> f; done; gh pr edit 1 -F f`, "too many ways"],
])("cannot tell about %s", async ([command, cause]) => {
  const { verdict, said } = await judge(command);
  expect(verdict).toBe("deny");
  expect(said).toContain(cause);
  expect(said).toContain("separate call");
  expect((await judge(command, { failClosed: false })).verdict).toBe("warn");
  expect((await judge(command, { stamps: ["Evidence-Source:"] })).verdict).toBe("deny");
  const hasSeenStamp = said.includes(`It has to keep:\n${STAMP}`);
  for (const unconfigured of [{}, "deny", { severity: "deny" }])
    expect((await judge(command, unconfigured)).verdict).toBe(hasSeenStamp ? "deny" : "allow");
});

test("the stamps are an option", async () => {
  expect((await judge("gh pr edit 4 -b 'Closes #90'", { stamps: ["closes #"] })).said).toContain("\nCloses #9\n");
  expect((await judge("gh pr edit 1 -b x", { stamps: ["closes #"] })).verdict).toBe("allow");
});

test("a pull request is looked up once, however it is named", async () => {
  const edits = [
    "pr edit 1 -R o/r -b x",
    "pr edit https://github.com/O/r/pull/1 -b x",
    "api -X PATCH repos/o/r/issues/1 -f body=x",
  ];
  const { findings, queries } = await judge(edits.map((edit) => `gh ${edit}`).join("\n"));
  expect([findings.length, queries.length]).toEqual([3, 1]);
});

test("the lookup runs where the edit does", async () => {
  expect((await judge("cd sub; GH_HOST=h gh pr edit 'a;b' -b x")).queries).toEqual([
    { argv: ["gh", "pr", "view", "a;b", "--json", "body"], cwd: "/p/sub", env: { GH_HOST: "h" } },
  ]);
});

test("without ports an edit is undecided", async () => {
  expect(await check("gh pr edit 1 -b x")).toMatchObject({
    findings: [],
    crashes: [],
    undecided: [{ detector: "pr-body-stamp", port: "query", start: 0, end: 17 }],
  });
});

test.for([
  ["allow", "gh pr edit 99 -b x"],
  ["allow", "git switch other; gh pr edit -b x"],
  ["allow", "gh pr edit 1 -b 'open"],
  ["allow", 'GH_CONFIG_DIR="$D" gh pr edit 1 -b x'],
  ["allow", "node render.js > f; gh pr edit 2 -F f"],
  ["deny", "node render.js > f; gh pr edit 1 -F f"],
  ["deny", "gh pr edit 1 -b x"],
  ["deny", "# foreshell allow pr-body-stamp: it is meant\ngh pr edit 1 -b x"],
])("with no options, %s: %s", async ([verdict, command]) => expect((await judge(command, {})).verdict).toBe(verdict));

test("a lookup that throws refuses once it is configured, or once a stamp has been seen", async () => {
  const query = ({ argv }) => {
    if (argv.includes("1")) return { status: 0, stdout: JSON.stringify({ body: STAMP }), stderr: "" };
    throw new Error("timed out");
  };
  const verdictOf = async (command, options) =>
    (await check(command, { cwd: "/p", ports: { query }, config: { detectors: { "pr-body-stamp": options } } }))
      .verdict;
  expect(await verdictOf("gh pr edit 2 -b x", {})).toBe("allow");
  expect(await verdictOf("gh pr edit 2 -b x", { failClosed: true })).toBe("deny");
  expect(await verdictOf("gh pr view 2 --json body -q .body | gh pr edit 1 -F -", {})).toBe("deny");
});
