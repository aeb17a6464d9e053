// Writes dslint/data/tailwind3.json and tailwind4.json by asking the pinned compilers what each class does.
import { readFileSync, writeFileSync } from "node:fs";
import postcss from "postcss";
import { require, version3, version4 } from "./tailwind.mjs";

// Version 3's theme sections that version 4 renamed. The others are the section's name in kebab case.
const RENAMED = {
  animation: "animate", aspectRatio: "aspect", borderRadius: "radius", boxShadow: "shadow", colors: "color",
  fontFamily: "font", fontSize: "text", letterSpacing: "tracking", lineHeight: "leading", screens: "breakpoint",
  transitionTimingFunction: "ease",
};
const NOT_SCALES = ["container", "keyframes", "aria", "data", "supports"];
const ARBITRARY = { color: "rgb(123,123,123)", length: "123px", number: "123", other: "123px_123px_#123456" };
const GENERAL = ["--color", "--spacing"];

const namespaceOf = (section) => `--${RENAMED[section] ?? section.replace(/[A-Z]/g, (c) => `-${c.toLowerCase()}`)}`;
const marker = (index) => `zz${index}zz`;

function propertyWith(declarations, text) {
  const names = (declarations ?? []).filter(([, value]) => value.includes(text)).map(([name]) => name);
  const name = names.find((each) => !each.startsWith("--")) ?? names[0];
  return name?.replace(/^--tw-shadow$/, "box-shadow").replace(/^--tw-/, "");
}

function describe({ empty, marked, namespaces, rootNames, words }) {
  const roots = {};
  for (const root of rootNames) {
    const compiled = marked.compile(namespaces.map((_, index) => `${root}-${marker(index)}`));
    const found = namespaces.map((name, index) => [name, propertyWith(compiled[index], marker(index))]);
    const order = ([name]) => GENERAL.indexOf(name);
    const entry = { namespaces: found.filter(([, property]) => property).sort((a, b) => order(a) - order(b)), arbitrary: {} };
    for (const [type, value] of Object.entries(ARBITRARY)) {
      entry.arbitrary[type] = propertyWith(marked.compile([`${root}-[${value}]`])[0], "123");
    }
    entry.bare = propertyWith(empty.compile([`${root}-123`])[0], "123");
    if (!entry.bare) entry.steps = propertyWith(marked.compile([`${root}-123`])[0], "123");
    roots[root] = entry;
  }
  const candidates = new Set([...empty.classes(), ...rootNames, ...rootNames.flatMap((root) => words.map((word) => `${root}-${word}`))]);
  const names = [...candidates].filter((name) => !/^-|-[\d./%]+$/.test(name) || /^[a-z-]+-0$/.test(name)).sort();
  const fixed = {};
  empty.compile(names).forEach((declarations, index) => {
    const visible = declarations?.filter(([name, value]) => !name.startsWith("--") && !value.includes("--tw-"));
    if (visible) fixed[names[index]] = visible.map((pair) => pair.join(":")).join(";");
  });
  return { roots, fixed };
}

async function four() {
  const theme = {};
  const folder = `${import.meta.dirname}/node_modules/tailwindcss`;
  postcss.parse(readFileSync(`${folder}/theme.css`)).walkDecls(/^--/, ({ prop, value }) => {
    if (!prop.startsWith("--default-")) theme[prop] = value.replace(/\s+/g, " ").trim();
  });
  const mentioned = readFileSync(`${folder}/dist/lib.mjs`, "utf8").match(/(?<=")--(?!tw-|default)[a-z-]*[a-z](?=")/g);
  const namespaces = [...new Set(mentioned)].sort();
  const marks = namespaces.map((name, index) => `${name}-${marker(index)}: ${marker(index)};`).join("");
  const empty = await version4("@tailwind utilities;");
  const marked = await version4(`@theme inline { --spacing: 1px; ${marks} } @tailwind utilities;`);
  const rootNames = empty.system.utilities.keys("functional").filter((root) => !root.startsWith("-"));
  const words = "none inherit initial current transparent auto full px normal".split(" ");
  return { version: require("tailwindcss/package.json").version, theme, ...describe({ empty, marked, namespaces, rootNames, words }) };
}

function three() {
  const stock = require("tailwindcss3/stubs/config.full.js").theme;
  const sections = Object.keys(stock).filter((section) => !NOT_SCALES.includes(section));
  const namespaces = sections.map(namespaceOf);
  const theme = {};
  const add = (name, value) => {
    if (Array.isArray(value) && name.startsWith("--text-")) {
      theme[name] = value[0];
      theme[`${name}--line-height`] = value[1].lineHeight;
    } else if (typeof value === "object" && !Array.isArray(value)) {
      for (const [key, inner] of Object.entries(value)) add(key === "DEFAULT" ? name : `${name}-${key}`, inner);
    } else theme[name] = [value].flat().join(", ");
  };
  const helpers = { theme: (_, fallback) => fallback ?? {}, colors: require("tailwindcss3/colors"), breakpoints: () => ({}) };
  for (const section of sections) add(namespaceOf(section), typeof stock[section] === "function" ? stock[section](helpers) : stock[section]);
  const empty = version3({ theme: Object.fromEntries(sections.map((section) => [section, {}])) });
  const extend = Object.fromEntries(sections.map((section, index) => [section, { [marker(index)]: marker(index) }]));
  const marked = version3({ theme: { extend } });
  const rootNames = [...new Set(marked.classes().flatMap((name) => name.match(/^([a-z].*?)-zz\d+zz$/)?.[1] ?? []))];
  return {
    version: require("tailwindcss3/package.json").version,
    theme,
    sections: Object.fromEntries(sections.map((section) => [section, namespaceOf(section)])),
    ...describe({ empty, marked, namespaces, rootNames, words: [] }),
  };
}

// One line an entry, so that a new release gives a readable diff.
function write(name, table) {
  const lines = (entries) => `{\n${Object.entries(entries).map(([key, value]) => `${JSON.stringify(key)}:${JSON.stringify(value)}`).join(",\n")}\n}`;
  const parts = Object.entries(table).map(([key, value]) => `"${key}":${typeof value === "string" ? `"${value}"` : lines(value)}`);
  writeFileSync(`${import.meta.dirname}/../dslint/data/${name}.json`, `{\n${parts.join(",\n")}\n}\n`);
}

write("tailwind4", await four());
write("tailwind3", three());
