// Describes what each entry exports, with every type that an export mentions. Run as a script, it updates the record.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { withDeclarations } from "./declarations.js";
import { packages, root } from "./layout.js";

export const record = join(root, "test/public-api.txt");

/** Without comments and sorted by name, so that rewording or moving a declaration changes nothing. */
function normalize(code) {
  const file = ts.createSourceFile("entry.d.ts", code, ts.ScriptTarget.Latest);
  const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });
  const print = (node) => printer.printNode(ts.EmitHint.Unspecified, node, file);
  const exported = [];
  const declared = [];
  for (const statement of file.statements) {
    if (ts.isImportDeclaration(statement)) continue;
    if (!ts.isExportDeclaration(statement)) {
      const { name } = statement.declarationList?.declarations[0] ?? statement;
      declared.push({ name: name.text, text: print(statement) });
    } else if (statement.moduleSpecifier) exported.push(print(statement));
    else
      for (const each of statement.exportClause.elements)
        exported.push(`export ${statement.isTypeOnly ? "type " : ""}${print(each)}`);
  }
  declared.sort((left, right) => left.name.localeCompare(right.name, "en"));
  return [exported.sort().join("\n"), ...declared.map(({ text }) => text)].join("\n\n");
}

export function describePublicApi() {
  return withDeclarations(async (bundle) => {
    const sections = [];
    for (const { name, entries } of packages) {
      for (const [entry, source] of Object.entries(entries)) {
        if (entry === "internal") continue;
        const { output } = await (await bundle({ [entry]: source }, { selfContained: false })).generate({});
        sections.push(`==== ${entry === "index" ? name : `${name}/${entry}`} ====\n\n${normalize(output[0].code)}\n`);
      }
    }
    return sections.join("\n");
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(record, await describePublicApi());
