import { spawnSync } from "node:child_process";
import { tmpdir } from "node:os";
import { parse, tokenize, walk } from "../src/index.js";

export function bash(args: string[], input = "") {
  const env = { PATH: process.env.PATH, LC_ALL: "C.UTF-8", HOME: "/home/me" };
  return spawnSync("bash", ["--norc", ...args], { input, env, cwd: tmpdir(), encoding: "utf8" });
}

/** A fault in `[[ ]]` is printed but can leave the status at 0. A warning may span lines, as its delimiter can. */
export function bashAccepts(source: string) {
  const { status, stderr } = bash(["-n", "-O", "extglob", "-c", "--", source]);
  return status === 0 && !/^bash: (?:-c: )?line \d+: (?!warning: )/m.test(stderr);
}

function childrenOf(node) {
  const children = [];
  walk(node, (child) => child === node || (children.push(child), false));
  return children;
}

/** Throws unless the tokens tile the source, the spans nest in order, and `walk` reaches every node. */
export function checkInvariants(source: string, options?) {
  const check = (holds: boolean, what: string) => {
    if (!holds) throw new Error(`${what}: ${JSON.stringify(source)}`);
  };
  let at = 0;
  for (const { start, end, text, kind } of tokenize(source, options)) {
    check(start === at && end > start && text === source.slice(start, end), "tokens do not tile");
    check(kind !== "space" || /^(?:[ \t]|\\\n)+$/.test(text), "a space token holds text");
    at = end;
  }
  check(at === source.length, "tokens stop short");

  const { script, errors, warnings } = parse(source, options);
  const inSource = ({ start, end }) => start >= 0 && start <= end && end <= source.length;
  check([...errors, ...warnings].every(inSource), "a diagnostic lies outside the source");
  let count = 0;
  walk(script, (node) => {
    count++;
    check(inSource(node), `${node.kind} lies outside the source`);
    check(!Object.values(node).includes(undefined), `${node.kind} has an undefined field`);
    let from = node.start;
    for (const child of childrenOf(node)) {
      if (child.kind === "heredoc") continue;
      // A redirect before a definition's names belongs to its body, which then reaches back over them.
      const reachesBack =
        node.kind === "function-list" && child === node.body && child.redirects[0]?.start === child.start;
      check(
        child.start >= (reachesBack ? node.start : from) && child.end <= node.end,
        `${child.kind} is out of place in ${node.kind}`,
      );
      from = child.end;
    }
  });
  let reachable = 0;
  JSON.stringify(script, (key, value) => (key === "kind" && reachable++, value));
  check(count === reachable, "walk misses a node");
}
