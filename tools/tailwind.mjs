// Tailwind's two compilers behind one shape: { classes, compile(names) }, where compile gives each class's declarations.
import { createRequire } from "node:module";
import { __unstable__loadDesignSystem } from "@tailwindcss/node";
import postcss from "postcss";

export const require = createRequire(import.meta.url);

function declarations(nodes) {
  const found = [];
  for (const node of nodes) {
    node.walkDecls?.((declaration) => {
      if (!["property", "keyframes"].includes(declaration.parent.name)) found.push([declaration.prop, declaration.value]);
    });
  }
  return found.length ? found : null;
}

export async function version4(css, base = import.meta.dirname) {
  const system = await __unstable__loadDesignSystem(css, { base });
  return {
    system,
    classes: () => [...system.getClassList().map(([name]) => name), ...system.utilities.keys("static")],
    compile: (names) => system.candidatesToCss(names).map((text) => text && declarations([postcss.parse(text)])),
  };
}

export function version3(config) {
  const { createContext } = require("tailwindcss3/lib/lib/setupContextUtils");
  const { generateRules } = require("tailwindcss3/lib/lib/generateRules");
  const context = createContext(require("tailwindcss3/resolveConfig")({ ...config, content: [{ raw: "" }] }));
  return {
    classes: () => context.getClassList(),
    compile: (names) => names.map((name) => declarations(generateRules(new Set([name]), context).map(([, rule]) => rule))),
  };
}
