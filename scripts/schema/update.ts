// `npm run update-schema`, which starts in the repository's root.
import { writeFileSync } from "node:fs";
import { builtinDetectors } from "@foreshell/detectors";
import { generateSchema } from "./generate.js";

writeFileSync("schema.json", generateSchema(builtinDetectors));
