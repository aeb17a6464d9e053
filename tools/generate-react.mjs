// Writes dslint/data/react.json: the DOM props of the pinned @types/react, for projects that have not installed it.
import { writeFileSync } from "node:fs";
import { isInterfaceDeclaration } from "typescript/ast";
import { API } from "typescript/sync";

const path = `${import.meta.dirname}/node_modules/@types/react/index.d.ts`;
using api = new API();
const program = api.createProgram([path], { strict: true, types: [] });
const { checker } = program.getProject();
const interfaces = {};
const elements = {};

function closedValues(member) {
  const type = checker.getNonNullableType(checker.getTypeAtLocation(member));
  const options = type.isUnionType() ? type.getTypes() : [type];
  return options.every((option) => option.isStringLiteralType()) ? options.map((option) => option.value) : null;
}

function visit(node) {
  if (!isInterfaceDeclaration(node)) return node.forEachChild(visit);
  const name = node.name.text;
  if (name === "IntrinsicElements") {
    for (const { name: tag, type } of node.members) {
      const attributes = type.typeName.getText().endsWith("DetailedHTMLProps") ? type.typeArguments[0] : type;
      elements[tag.text] = attributes.typeName.getText().replace("React.", "");
    }
  } else if (/^(\w*Attributes|HTMLProps|SVGProps)$/.test(name) && !name.startsWith("Intrinsic")) {
    interfaces[name] = {
      extends: (node.heritageClauses ?? []).flatMap((clause) => clause.types.map((base) => base.typeName.getText())),
      props: Object.fromEntries(node.members.map((member) => [member.name.text, closedValues(member)])),
    };
  }
}

visit(program.getSourceFile(path));
const lines = (table) => `{\n${Object.entries(table).map(([key, value]) => `"${key}":${JSON.stringify(value)}`).join(",\n")}\n}`;
writeFileSync(`${import.meta.dirname}/../dslint/data/react.json`, `{\n"interfaces":${lines(interfaces)},\n"elements":${lines(elements)}\n}\n`);
