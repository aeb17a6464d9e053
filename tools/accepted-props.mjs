// Prints, as JSON, what tsc says each component of some modules accepts: node accepted-props.mjs FOLDER SPECIFIER...
import { existsSync } from "node:fs";
import path from "node:path";
import { createFileSystemLayer } from "typescript/fs";
import { API, JsxEmit, ModuleKind, ModuleResolutionKind, ScriptTarget, TypeFlags } from "typescript/sync";

const [folder, ...specifiers] = process.argv.slice(2);
using api = new API({ cwd: path.resolve(folder) });
const config = path.resolve(folder, "tsconfig.json");
const compilerOptions = {
  ...(existsSync(config) ? api.parseConfigFile(config).options : {}),
  ...{ jsx: JsxEmit.ReactJSX, moduleResolution: ModuleResolutionKind.Bundler, module: ModuleKind.ESNext },
  ...{ target: ScriptTarget.ESNext, strict: true, types: [], incremental: false },
};

function compile(name, text) {
  const probe = path.resolve(folder, name);
  const fileSystem = createFileSystemLayer([[probe, text]]);
  const [program] = api.createSnapshot({ fileSystem, createPrograms: [{ rootFiles: [probe], compilerOptions }] }).operation.createdPrograms;
  return [program.getProject().checker, [...program.getSourceFile(probe).statements]];
}

const imports = specifiers.map((specifier, index) => `import * as M${index} from ${JSON.stringify(specifier)};`).join("\n");
const tags = [];
{
  const [checker, statements] = compile("modules.tsx", imports);
  const visit = (type, tag, depth) => {
    if (type.getCallSignatures().length || type.getConstructSignatures().some((s) => s.getReturnType().getProperty("render"))) tags.push(tag);
    for (const part of depth < 2 ? type.getProperties() : []) {
      if (/^[A-Z][a-z]\w*$/.test(part.name) && !/Context$/.test(part.name)) visit(checker.getTypeOfSymbol(part), `${tag}.${part.name}`, depth + 1);
    }
  };
  statements.forEach((statement, index) => visit(checker.getTypeAtLocation(statement.importClause.namedBindings.name), `M${index}`, 0));
}

const [checker, statements] = compile("tags.tsx", `${imports}\n${tags.map((tag) => `<${tag} />;`).join("\n")}`);
const members = (type) => (type.isUnionType() ? type.getTypes() : [type]);
const invented = checker.getStringLiteralType("zzinvented");
// Each question is a call to tsc's own process, so it is asked once for a type, and for all symbols together.
const described = new Map();
const describe = (type) => ({
  values: members(type).filter((t) => t.isStringLiteralType() || t.isNumberLiteralType()).map((t) => t.value),
  closed: !checker.isTypeAssignableTo(invented, type),
});
const components = statements.slice(specifiers.length).map(({ expression: element }, index) => {
  const overloads = checker.getTypeAtLocation(element.tagName).getCallSignatures().filter((s) => !s.typeParameters?.length && s.parameters.length);
  const shapes = [checker.getContextualType(element.attributes), ...overloads.map((s) => checker.getTypeOfSymbol(s.getParameters()[0]))]
    .filter(Boolean)
    .flatMap(members);
  const props = Object.create(null);
  const symbols = shapes.flatMap((shape) => checker.getPropertiesOfType(shape));
  const types = checker.getTypeOfSymbol(symbols);
  for (const [position, symbol] of symbols.entries()) {
    const { values, closed } = described.getOrInsertComputed(types[position], describe);
    const declaration = symbol.declarations[0];
    const prop = (props[symbol.name] ??= { values: [], closed: true, declared: declaration && `${declaration.path}:${declaration.index}` });
    prop.values = [...new Set([...prop.values, ...values])].slice(0, 60);
    prop.closed &&= closed;
  }
  const closed = shapes.every((shape) => !(shape.flags & TypeFlags.Any) && !shape.getStringIndexType());
  // React 18's types take any prop beside an untyped propTypes or defaultProps, which says nothing of the component.
  const statics = ["propTypes", "defaultProps"].map((name) => checker.getTypeAtLocation(element.tagName).getProperty(name));
  const isLoose = statics.some((symbol) => symbol && checker.getTypeOfSymbol(symbol).flags & TypeFlags.Any);
  return { tag: tags[index], closed, open: !closed && !isLoose, props };
});
console.log(JSON.stringify({ imports, components }));
