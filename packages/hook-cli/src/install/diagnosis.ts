export type Diagnosis =
  | { readonly level: "ok"; readonly text: string }
  | { readonly level: "note" | "fault"; readonly text: string; readonly remedy: string };

export function fault(text: string, remedy: string): Diagnosis {
  return { level: "fault", text, remedy };
}
