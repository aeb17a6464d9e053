// Prints, as JSON, what tsc says each component of some modules accepts: node accepted-props.mjs FOLDER SPECIFIER...
import { existsSync } from "node:fs";
import path from "node:path";
import ts from "typescript";

const [folder, ...specifiers] = process.argv.slice(2);
const config = path.resolve(folder, "tsconfig.json");
const own = existsSync(config) ? ts.getParsedCommandLineOfConfigFile(config, {}, ts.sys).options : {};
const options = { jsx: ts.JsxEmit.ReactJSX, moduleResolution: ts.ModuleResolutionKind.Bundler, module: ts.ModuleKind.ESNext };
const probe = path.resolve(folder, "probe.tsx");
const host = ts.createCompilerHost({});
const readSource = host.getSourceFile;
const parsed = new Map();

function compile(text) {
  host.getSourceFile = (name, version) => {
    if (name === probe) return ts.createSourceFile(name, text, version, true);
    if (!parsed.has(name)) parsed.set(name, readSource(name, version));
    return parsed.get(name);
  };
  const all = { ...own, ...options, target: ts.ScriptTarget.ESNext, strict: true, types: [], esModuleInterop: true, incremental: false };
  const program = ts.createProgram([probe], all, host);
  return [program.getTypeChecker(), program.getSourceFile(probe).statements];
}

const imports = specifiers.map((specifier, index) => `import * as M${index} from ${JSON.stringify(specifier)};`).join("\n");
const tags = [];
{
  const [checker, statements] = compile(imports);
  const visit = (type, tag, depth) => {
    if (type.getCallSignatures().length || type.getConstructSignatures().some((s) => s.getReturnType().getProperty("render"))) tags.push(tag);
    for (const part of depth < 2 ? type.getProperties() : []) {
      if (/^[A-Z][a-z]\w*$/.test(part.name) && !/Context$/.test(part.name)) visit(checker.getTypeOfSymbol(part), `${tag}.${part.name}`, depth + 1);
    }
  };
  statements.forEach((statement, index) => visit(checker.getTypeAtLocation(statement.importClause.namedBindings.name), `M${index}`, 0));
}

const [checker, statements] = compile(`${imports}\n${tags.map((tag) => `<${tag} />;`).join("\n")}`);
const members = (type) => (type.isUnion() ? type.types : [type]);
const invented = checker.getStringLiteralType("zzinvented");
const components = statements.slice(specifiers.length).map(({ expression: element }, index) => {
  const overloads = checker.getTypeAtLocation(element.tagName).getCallSignatures().filter((s) => !s.typeParameters && s.parameters.length);
  const shapes = [checker.getContextualType(element.attributes), ...overloads.map((s) => checker.getTypeOfSymbol(s.parameters[0]))]
    .filter(Boolean)
    .flatMap(members);
  const props = Object.create(null);
  for (const symbol of shapes.flatMap((shape) => checker.getPropertiesOfType(shape))) {
    const type = checker.getTypeOfSymbol(symbol);
    const declaration = symbol.declarations?.[0];
    const prop = (props[symbol.name] ??= { values: [], closed: true, declared: declaration && `${declaration.getSourceFile().fileName}:${declaration.pos}` });
    prop.values = [...new Set([...prop.values, ...members(type).filter((t) => t.isStringLiteral() || t.isNumberLiteral()).map((t) => t.value)])].slice(0, 60);
    prop.closed &&= !checker.isTypeAssignableTo(invented, type);
  }
  const closed = shapes.every((shape) => !(shape.flags & ts.TypeFlags.Any) && !shape.getStringIndexType());
  // React 18's types take any prop beside an untyped propTypes or defaultProps, which says nothing of the component.
  const statics = ["propTypes", "defaultProps"].map((name) => checker.getTypeAtLocation(element.tagName).getProperty(name));
  const isLoose = statics.some((symbol) => symbol && checker.getTypeOfSymbol(symbol).flags & ts.TypeFlags.Any);
  return { tag: tags[index], closed, open: !closed && !isLoose, props };
});
console.log(JSON.stringify({ imports, components }));
