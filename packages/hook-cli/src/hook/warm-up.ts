import { check } from "@foreshell/detectors";

/** Between them these have the syntax and the programs of most commands that agents run. */
const COMMON = [
  `cd "$HOME/app" && npm test 2>&1 | tail -5; grep -rn 'a' b >/dev/null || git status --short; echo "--- $?"`,
  `git diff --stat=80 --no-color main && git log --oneline -3 | head -n 2; git add a && git commit -m "b"`,
  `sed -n '1,20p' a.ts; rg -n "a\\|b" src; cat a; ls -la docs; go test ./...; gh pr view 1 --json body`,
];

/**
 * What this runs stays in the hook's bundle and gets into its code cache, and everything else is compiled on use. Each
 * function costs every command time to load, so only the commonest belong here.
 */
export async function warmUp(withDetectors: boolean): Promise<void> {
  const options = { cwd: "/project", env: { HOME: "/home" }, detectors: withDetectors ? undefined : [] };
  for (const shell of ["bash", "zsh"] as const) {
    for (const command of COMMON) await check(command, { ...options, shell });
  }
}
