import { check } from "@foreshell/detectors";

/** Only functions that have run get into the code cache. Each costs time to load, so this runs just the commonest. */
export async function warmUp(): Promise<void> {
  await check(`cd "$HOME/app" && npm test 2>&1 | tail -5; grep -n 'a' b >/dev/null || git status; echo`, { cwd: "/" });
}
