export type JsonObject = Readonly<Record<string, unknown>>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Throws, with the cause, unless the text is one JSON object. */
export function parseObject(text: string): JsonObject {
  if (text.trim() === "") throw new Error("it is empty");
  const value: unknown = JSON.parse(text.startsWith("\ufeff") ? text.slice(1) : text);
  if (!isObject(value)) throw new Error("it is not a JSON object");
  return value;
}
