// Prints, as JSON, the classes that Tailwind compiles under a stylesheet (version 4) or a config (version 3).
// It tries the compiler's whole class list, and the classes given as a JSON list on standard input.
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { require, version3, version4 } from "./tailwind.mjs";

const entry = process.argv[2];
const compiler = entry.endsWith(".css") ? await version4(readFileSync(entry, "utf8"), dirname(entry)) : version3(require(entry));
const names = [...new Set([...compiler.classes(), ...JSON.parse(readFileSync(0, "utf8"))])];
const compiled = compiler.compile(names);
console.log(JSON.stringify(names.filter((_, index) => compiled[index])));
