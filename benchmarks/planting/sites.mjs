// Asks TypeScript where a project's scripts hold styles and markup, and what the system's components accept.
// Reads {folder, files, packages, own, invented} as JSON on standard input. Offsets count code points.
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import * as ts from "typescript/ast";
import { API, JsxEmit, ModuleKind, ModuleResolutionKind, ScriptTarget, SymbolFlags, TypeFlags } from "typescript/sync";

const input = JSON.parse(readFileSync(0, "utf8"));
const isPackage = new RegExp(`^(${input.packages})(/|$)`);
const isInPackage = new RegExp(`/node_modules/(${input.packages})/`);
const isOwn = (file) => !file.includes("/node_modules/") && new RegExp(input.own).test(file);

using api = new API({ cwd: input.folder });
const configs = ["jsconfig.json", "tsconfig.json", "tsconfig.app.json"].map((name) => path.join(input.folder, name));
const { baseUrl, pathsBasePath, paths, ...options } = Object.assign({}, ...configs.filter(existsSync).map((each) => api.parseConfigFile(each).options));
// TypeScript 7 does not resolve by baseUrl, which many projects set, so it goes into the paths.
const aliases = Object.entries({ ...(baseUrl && { "*": ["*"] }), ...paths });
const program = api.createProgram(input.files, {
  ...options,
  paths: Object.fromEntries(aliases.map(([name, places]) => [name, places.map((each) => path.resolve(baseUrl ?? pathsBasePath, each))])),
  ...{ allowJs: true, maxNodeModuleJsDepth: 0, strict: true, esModuleInterop: true, types: [], customConditions: [] },
  ...{ jsx: JsxEmit.ReactJSX, module: ModuleKind.ESNext, moduleResolution: ModuleResolutionKind.Bundler },
  target: ScriptTarget.ESNext,
});
const { checker } = program.getProject();
const out = { sites: [], uses: [], components: [], modules: {} };
const componentIds = new Map();

function place(node, offset = node.getStart()) {
  const { fileName, text } = node.getSourceFile();
  return { file: fileName, offset: offset - (text.slice(0, offset).match(/[\uD800-\uDBFF]/g)?.length ?? 0) };
}

const site = (carrier, node, offset, text = "") => out.sites.push({ carrier, at: place(node, offset), text });
const target = (symbol) => (symbol && symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
const members = (type) => (type.isUnionType() ? type.getTypes() : [type]);
const declarationOf = (symbol) => symbol?.declarations?.[0]?.resolve();
const isDeprecated = ({ declarations }) => declarations.length > 0 && declarations.every((each) => ts.getJSDocTags(each.resolve()).some(ts.isJSDocDeprecatedTag));

// The expressions that a value may turn out to be.
function outcomes(node) {
  if (!node) return [];
  if (ts.isJsxExpression(node) || ts.isParenthesizedExpression(node) || ts.isAsExpression(node)) return outcomes(node.expression);
  if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse].flatMap(outcomes);
  if (ts.isBinaryExpression(node) && node.operatorToken.getText() === "&&") return outcomes(node.right);
  if (ts.isArrayLiteralExpression(node)) return node.elements.flatMap(outcomes);
  if (ts.isArrowFunction(node)) return outcomes(node.body);
  if (ts.isBlock(node)) return node.statements.filter(ts.isReturnStatement).flatMap((each) => outcomes(each.expression));
  return [node];
}

function classSites(value) {
  for (const node of outcomes(value)) {
    if (ts.isStringLiteralLikeNode(node) || ts.isTemplateExpression(node)) site("class", node, node.getStart() + 1);
  }
}

function objectSites(carrier, value, isSheet = false) {
  for (const node of outcomes(value).filter(ts.isObjectLiteralExpression)) {
    if (!isSheet) site(carrier, node, node.getStart() + 1, node.getText());
    for (const each of node.properties.filter(ts.isPropertyAssignment)) {
      if (isSheet || /^["'](&|@media)/.test(each.name.getText())) objectSites(carrier, each.initializer);
    }
  }
}

function describe(element, symbol) {
  const type = checker.getContextualType(element.attributes);
  const shapes = type ? members(type).map((each) => checker.getApparentType(each)) : [];
  const takesAny = (shape) => checker.getIndexInfosOfType(shape).some((each) => each.keyType.flags & TypeFlags.String);
  const all = shapes.flatMap((shape) => checker.getPropertiesOfType(shape));
  const invented = checker.getStringLiteralType(input.invented);
  const props = {};
  for (const prop of all) {
    const declaration = declarationOf(prop);
    const file = declaration?.getSourceFile().fileName ?? "";
    const entry = (props[prop.name] ??= { choice: true, deprecated: true, declared: null });
    const isDom = /node_modules\/(@types\/react|csstype)\//.test(file);
    const value = isDom ? undefined : checker.getTypeOfSymbol(prop);
    entry.choice &&= !isDom && members(value).some((each) => each.isStringLiteralType()) && !checker.isTypeAssignableTo(invented, value);
    entry.deprecated &&= !isDom && isDeprecated(prop);
    if (isOwn(file) && ts.isPropertySignatureDeclaration(declaration)) entry.declared = place(declaration);
  }
  // Props that extend a type which could not be resolved look closed, so every import of the source must resolve.
  const declaration = declarationOf(symbol);
  const source = declaration.getSourceFile();
  const imports = source.statements.filter((each) => ts.isImportDeclaration(each) && each.importClause);
  const isResolved = imports.every(({ moduleSpecifier: each }) => /\.\w*css$/.test(each.text) || checker.getSymbolAtLocation(each));
  const statement = ts.findAncestor(declaration, (each) => each.parent && ts.isSourceFile(each.parent));
  return {
    props,
    closed: isResolved && all.some((prop) => prop.name !== "key") && !shapes.some(takesAny),
    declared: isOwn(source.fileName) && statement ? place(statement) : null,
  };
}

function describeModule(specifier) {
  const symbol = checker.getSymbolAtLocation(specifier);
  const file = declarationOf(symbol)?.getSourceFile().fileName;
  if (!file) return null;
  const exports = (out.modules[file] ??= {});
  if (Object.keys(exports).length) return file;
  for (const each of checker.getExportsOfModule(symbol)) {
    const isOld = /^[A-Z][a-z]/.test(each.name) && isDeprecated(target(each));
    exports[each.name] = isOld && checker.getTypeOfSymbol(target(each)).getCallSignatures().length > 0;
  }
  return file;
}

function systemUse(element) {
  let root = element.tagName;
  while (ts.isPropertyAccessExpression(root)) root = root.expression;
  const binding = /^[A-Z]/.test(root.getText()) && declarationOf(checker.getSymbolAtLocation(root));
  const specifier = binding && ts.findAncestor(binding, ts.isImportDeclaration)?.moduleSpecifier;
  const symbol = specifier && target(checker.getSymbolAtLocation(element.tagName));
  const home = declarationOf(symbol)?.getSourceFile().fileName;
  if (!home) return;
  // An icon's package may pass on a type of the system's, which does not make the icon a system component.
  const module = declarationOf(checker.getSymbolAtLocation(specifier))?.getSourceFile().fileName ?? "";
  const isPassedOn = isInPackage.test(home) && !module.includes("/node_modules/");
  if (!isPackage.test(specifier.text) && !isPassedOn && !isOwn(home)) return;
  const attributes = {};
  for (const each of element.attributes.properties.filter(ts.isJsxAttribute)) {
    const isText = each.initializer && ts.isStringLiteral(each.initializer);
    attributes[each.name.getText()] = { at: place(each), text: each.getText(), value: isText ? each.initializer.text : null };
  }
  // These choose another element, and so other props.
  const key = attributes.as || attributes.component ? element : symbol;
  if (!componentIds.has(key)) componentIds.set(key, out.components.push(describe(element, symbol)) - 1);
  out.uses.push({
    tag: element.tagName.getText(),
    at: place(element, (element.typeArguments ? element.attributes.pos : element.tagName.end)),
    component: componentIds.get(key),
    attributes,
    spreads: element.attributes.properties.some(ts.isJsxSpreadAttribute),
    renamed: !!binding.propertyName || ts.isNamespaceImport(binding),
    specifier: specifier.text,
    module: describeModule(specifier),
  });
}

function visit(node) {
  // Artwork is exempt.
  if (ts.isJsxElement(node) && node.openingElement.tagName.getText() === "svg") return;
  if (ts.isJsxAttribute(node)) {
    const name = node.name.getText();
    if (name === "className") classSites(node.initializer);
    if (name === "style" || name === "sx") objectSites(name, node.initializer);
  } else if (ts.isCallExpression(node)) {
    const callee = node.expression.getText();
    if (/^(cn|clsx|clx|cx|classNames|twMerge|cva)$/.test(callee)) node.arguments.forEach(classSites);
    if (/^styled[.(]/.test(callee) && !/\.(attrs|withConfig)$/.test(callee)) objectSites("styled object", node.arguments[0]);
    if (/^(createStyles|makeStyles)$/.test(callee)) objectSites("styled object", node.arguments[0], true);
  } else if (ts.isTaggedTemplateExpression(node) && /^(styled[.(]|css$)/.test(node.tag.getText())) {
    site("styled template", node, node.template.getStart() + 1);
  } else if (ts.isJsxOpeningLikeElement(node)) {
    systemUse(node);
    const holdsAnything = /^(div|section|main|form|Box|Stack|Flex|Group)$/.test(node.tagName.getText());
    if (holdsAnything && ts.isJsxOpeningElement(node)) site("child", node, node.end);
  }
  node.forEachChild(visit);
}

for (const file of input.files.filter((each) => !isOwn(each))) {
  const source = program.getSourceFile(file);
  const first = source?.statements.find(ts.isImportDeclaration);
  if (first) site("import", first, first.getStart());
  if (source) visit(source);
}
process.stdout.write(JSON.stringify(out));
