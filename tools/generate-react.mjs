// Writes dslint/data/react.json: the DOM props of the pinned @types/react, for projects that have not installed it.
import { writeFileSync } from "node:fs";
import ts from "typescript";

const path = `${import.meta.dirname}/node_modules/@types/react/index.d.ts`;
const program = ts.createProgram([path], { strict: true, types: [] });
const checker = program.getTypeChecker();
const interfaces = {};
const elements = {};

function closedValues(member) {
  const type = checker.getNonNullableType(checker.getTypeAtLocation(member));
  const options = type.isUnion() ? type.types : [type];
  return options.every((option) => option.isStringLiteral()) ? options.map((option) => option.value) : null;
}

function visit(node) {
  if (!ts.isInterfaceDeclaration(node)) return ts.forEachChild(node, visit);
  const name = node.name.text;
  if (name === "IntrinsicElements") {
    for (const { name: tag, type } of node.members) {
      const attributes = type.typeName.getText().endsWith("DetailedHTMLProps") ? type.typeArguments[0] : type;
      elements[tag.text] = attributes.typeName.getText().replace("React.", "");
    }
  } else if (/^(\w*Attributes|HTMLProps|SVGProps)$/.test(name) && !name.startsWith("Intrinsic")) {
    interfaces[name] = {
      extends: (node.heritageClauses ?? []).flatMap((clause) => clause.types.map((base) => base.expression.getText())),
      props: Object.fromEntries(node.members.map((member) => [member.name.text, closedValues(member)])),
    };
  }
}

visit(program.getSourceFile(path));
const lines = (table) => `{\n${Object.entries(table).map(([key, value]) => `"${key}":${JSON.stringify(value)}`).join(",\n")}\n}`;
writeFileSync(`${import.meta.dirname}/../dslint/data/react.json`, `{\n"interfaces":${lines(interfaces)},\n"elements":${lines(elements)}\n}\n`);
