// As much of TOML as it takes to find a switch: the keys that are set to true or false.

const COMMENT = /#.*/;
/** Two quotes may stand just inside the closing three. */
const LONG_STRING = /"""(?:\\[^]|[^\\])*?"{3,5}|'{3}[^]*?'{3,5}/;
const STRING = /"(?:\\.|[^"\\\n])*"|'[^'\n]*'/;
const WORD_OR_MARK = /[\w-]+|\S|\n/;
const TOKEN = new RegExp([COMMENT, LONG_STRING, STRING, WORD_OR_MARK].map(({ source }) => source).join("|"), "g");
const QUOTED = /^["'](.*)["']$/;

/** `[features]` with `hooks = false`, `features.hooks = false` and `features = { hooks = false }` give one key. */
export function tomlBooleans(text: string): Map<string, boolean> {
  const found = new Map<string, boolean>();
  const tokens = (text.match(TOKEN) ?? []).filter((token) => !token.startsWith("#"));
  let table: string[] = [];
  /** The key of each inline table or array that is open. */
  const open: string[][] = [];
  let key: string[] = [];
  let inHeader = false;
  for (const [at, token] of tokens.entries()) {
    const isValue = tokens[at - 1] === "=";
    const fullKey = (): string[] => [...(open.at(-1) ?? table), ...key];
    if (token === "[" && !isValue && open.length === 0) {
      inHeader = true;
    } else if (token === "[" || token === "{") {
      open.push(token === "[" ? [...fullKey(), "[]"] : fullKey());
      key = [];
    } else if (token === "]" || token === "}") {
      if (inHeader) table = key;
      inHeader = false;
      open.pop();
    } else if (token === "\n" || token === ",") {
      key = [];
    } else if (isValue) {
      if (token === "true" || token === "false") found.set(fullKey().join("."), token === "true");
    } else if (token !== "." && token !== "=") {
      key = [...key, token.replace(QUOTED, "$1")];
    }
  }
  return found;
}
