import { describe, expect, test } from "vitest";
import { needs } from "../../../../test/support/programs.js";
import { chooser, corrected, ran, run, SHELLS } from "./harness.js";

const ROUNDS = 25;
// Stands in for git and gh: keeps the text that it is given, in whichever way, and the names of its other words.
const PUBLISH = `previous=; for word; do
  case "$previous $word" in
    "-F body=@"*) cat "\${word#body=@}";;
    "-f body="*) printf %s "\${word#body=}";;
    "-F "* | "--file "* | "--body-file "*) cat "$word";;
    "-m "* | "-b "* | "--body "*) printf %s "$word";;
    *" --body="*) printf %s "\${word#--body=}";;
  esac; previous=$word
done > published`;
const stubs = { git: PUBLISH, gh: PUBLISH, make: "", before: "", after: "" };
const files = { "reply.md": "From the file", "my notes.md": "From the file" };
const SETTINGS = [
  (command) => command,
  (command) => `before && {\n${command}\n} && after`,
  (command) => `before\nif true; then\n\t${command}\nfi\nafter`,
];
const ARGUMENTS = [
  "git commit -m ",
  "gh pr comment 7 -b ",
  "gh pr comment 7 --body=",
  "gh api repos/o/r/issues -f body=",
];

/** The original publishes something else. The corrected command publishes what was meant, and is otherwise the same. */
async function prove(detector, shell, command, meant, world = { stubs }) {
  const fixed = await corrected(detector, command, { shell });
  const steps = ({ calls, status }) => [status, calls.map(([name]) => name).filter((name) => name !== "make")];
  const [original, outcome] = [command, fixed].map((text) => run(shell, text, { ...world, files }));
  expect(original.files.published?.trimEnd(), command).not.toBe(meant);
  expect(outcome.files.published.trimEnd(), fixed).toBe(meant);
  expect(ran(outcome, "make"), fixed).toBe(false);
  expect(steps(outcome), fixed).toEqual(steps(original));
  const failed = { ...world, files, failing: ["git", "gh"] };
  expect(steps(run(shell, fixed, failed)), fixed).toEqual(steps(run(shell, command, failed)));
}

describe.for(SHELLS)("%s", { timeout: 120_000 }, (shell) => {
  test("backticks are published as written, and run nothing", async (context) => {
    needs(context, shell);
    const { pick } = chooser(1);
    const spans = ["`make`", "`make -j $JOBS`", "`make $(make a)`", "`make 'a b'`", "`make $v`", "```\nmake\n```"];
    for (let round = 0; round < ROUNDS; round++) {
      const text = `Run ${pick(spans)} ${pick(["now", "for $v", "and \\`this\\`"])}, then ${pick(spans)}.`;
      const command = pick([
        `${pick(ARGUMENTS)}"${text}"`,
        `text="${text}"; ${pick(ARGUMENTS)}"$text"`,
        `git commit -F - <<EOF\n${text}\nEOF`,
        `git commit -m "$(cat <<EOF\n${text}\nEOF\n)"`,
        `cat > notes.md <<-EOF\n\t${text}\n\tEOF\ngh pr comment 7 -F notes.md`,
      ]);
      const meant = text.replaceAll("$v", "2").replaceAll("\\`", "`");
      await prove("prose-substitution", shell, `v=2; ${pick(SETTINGS)(command)}`, meant);
    }
  });

  test("prose reaches any program or file as written", async (context) => {
    needs(context, shell);
    const { pick } = chooser(4);
    const world = { stubs: { ...stubs, tracker: 'printf %s "$1" > published', rg: 'printf %s "$1" > published' } };
    for (let round = 0; round < ROUNDS; round++) {
      const text = pick([
        "We tried `make a` and `pwd` for $v",
        "It went from $40 to $0.25 for $v",
        "Try `make` at $15 a day",
      ]);
      const command = pick([
        `echo "${text}" >> published`,
        `printf '%s\\n' "${text}" | tee published`,
        `tracker "${text}"`,
        `rg "${text}" docs`,
        `git commit -m "${text}"`,
        `cat > published <<EOF\n${text}\nEOF`,
      ]);
      await prove("prose-substitution", shell, `v=2; ${pick(SETTINGS)(command)}`, text.replace("$v", "2"), world);
    }
  });

  test("the input is published in place of a dash", async (context) => {
    needs(context, shell);
    for (const start of ARGUMENTS) {
      await prove("literal-text", shell, `echo Piped | ${start}-`, "Piped");
      await prove("literal-text", shell, `${start}'-' < reply.md`, "From the file");
    }
  });

  test("a quoted heredoc has its values filled in, and nothing else", async (context) => {
    needs(context, shell);
    const { pick } = chooser(5);
    const values = { $v: "2", "${v}": "2", "$v:h": "2:h", "$v[1]": "2[1]", '$(cat "reply.md")': "From the file" };
    for (let round = 0; round < ROUNDS; round++) {
      const [written, value] = pick(Object.entries(values));
      const rest = pick(["now", "for $40 in $HOME", "with `make $v`", "in a\\\\b \\\nc", '"it\'s"\n```\n$(make)\n```']);
      const heredoc = `<<${pick(["'EOF'", '"EOF"', "\\EOF"])}\nGot ${written} ${rest}\nEOF`;
      const command = pick([`git commit -F - ${heredoc}`, `${pick(ARGUMENTS)}"$(cat ${heredoc}\n)"`]);
      await prove("literal-text", shell, `v=2; ${pick(SETTINGS)(command)}`, `Got ${value} ${rest}`);
    }
  });

  test("a file's text is published in place of its name", async (context) => {
    needs(context, shell);
    const { pick } = chooser(2);
    for (let round = 0; round < ROUNDS; round++) {
      const name = pick(["@reply.md", '"@reply.md"', "'@./my notes.md'", '@"$PWD/reply.md"']);
      await prove("literal-text", shell, pick(SETTINGS)(pick(ARGUMENTS) + name), "From the file");
    }
  });

  test("an escape is published as what it stood for", async (context) => {
    needs(context, shell);
    const { pick } = chooser(3);
    for (let round = 0; round < ROUNDS; round++) {
      const lines = pick(["Subject\\n\\nBody", "Done:\\n- one\\n- two"]);
      const code = pick(["Run \\`make\\` now", "Run\n\\`\\`\\`\nmake\n\\`\\`\\`"]);
      const [command, text] = pick([
        [`${pick(ARGUMENTS)}"${lines}"`, lines],
        [`${pick(ARGUMENTS)}'${lines}'`, lines],
        [`${pick(ARGUMENTS)}'${code}'`, code],
        [`git commit -m "$(cat <<'EOF'\n${code}\nEOF\n)"`, code],
      ]);
      await prove("literal-text", shell, pick(SETTINGS)(command), text.replaceAll("\\n", "\n").replaceAll("\\`", "`"));
    }
  });
});
