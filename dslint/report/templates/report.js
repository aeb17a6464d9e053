"use strict";

const lists = JSON.parse(document.getElementById("lists").textContent);
const number = (value) => value.toLocaleString("en");

// Strings become text nodes, so nothing from the checked code is ever read as markup.
function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children.filter(Boolean));
  return node;
}

function swatch(color) {
  const node = element("span", "swatch");
  node.style.setProperty("--dslint-color", color);
  return node;
}

function useRow(use, ...cells) {
  const tags = [use.project, use.deprecated && "deprecated", use.status !== "used" && use.status].filter(Boolean);
  const name = element("td", "", element("code", "", use.name), ...tags.map((tag) => element("span", "tag", tag)));
  const counts = [use.times, use.files].map((count) => element("td", "number", number(count)));
  return element("tr", "", name, ...cells, ...counts);
}

function tokenRow(token) {
  const value = element("td", "", token.color && swatch(token.color), element("code", "", token.value));
  return useRow(token, element("td", "quiet", token.kind), value);
}

function findingRow({ rule, weight, path, line, message, code: [before, inside, after] }) {
  const label = element("span", weight, weight === "none" ? rule : `${weight} ${rule}`);
  return element(
    "article",
    "",
    element("p", "place", label, element("code", "quiet", `${path}:${line}`)),
    element("p", "", message),
    (before || inside || after) && element("pre", "", before, element("mark", "", inside), after),
  );
}

const loosely = (text) => text.toLowerCase().replace(/[\s"'`]+/g, "");
const searched = (row) => [row.name, row.project, row.kind, row.value, row.path, row.message, row.code?.join("")];

// By the name of each field of a list's form.
const filters = {
  search: (row, value) => searched(row).join("\n").toLowerCase().includes(value.toLowerCase()),
  folder: (row, value) => row.path.startsWith(value),
  text: (row, value) => loosely(row.text) === loosely(value),
  rule: (row, value) => row.rule === value,
  weight: (row, value) => row.weight === value,
  status: (row, value) => row.status === value,
};

function showList(name, render, firstPage) {
  const section = document.getElementById(name);
  const [form, list, more] = ["form", "[data-list]", "button"].map((selector) => section.querySelector(selector));
  let rows = [];

  function showMore(count) {
    const shown = list.childElementCount;
    list.append(...rows.slice(shown, shown + count).map((row) => render(row)));
    more.hidden = list.childElementCount >= rows.length;
  }

  function filter() {
    const chosen = [...new FormData(form)].filter(([, value]) => value);
    rows = lists[name].filter((row) => chosen.every(([field, value]) => filters[field](row, value)));
    form.querySelector("output").textContent = `${number(rows.length)} of ${number(lists[name].length)}`;
    list.replaceChildren();
    showMore(firstPage);
  }

  form.addEventListener("input", filter);
  form.addEventListener("submit", (event) => event.preventDefault());
  more.addEventListener("click", () => showMore(200));
  filter();
}

showList("components", useRow, 15);
showList("tokens", tokenRow, 15);
showList("findings", findingRow, 50);

// A link's data attributes are the filters that it sets.
document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href="#findings"]');
  if (!link) return;
  const form = document.querySelector("#findings form");
  for (const field of form.querySelectorAll("[name]")) field.value = link.dataset[field.name] ?? "";
  form.dispatchEvent(new Event("input"));
});
