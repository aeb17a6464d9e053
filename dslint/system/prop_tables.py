"""Props from where there are no types: the Props table of a doc, and Storybook's manifest."""

import re
from collections.abc import Iterator
from typing import Any

from dslint.model.components import PropApi
from dslint.model.spans import Span
from dslint.model.system import ComponentDoc
from dslint.store.documents import as_strings, as_table, read_json
from dslint.store.files import Files
from dslint.system.markdown import Page
from dslint.system.written.wording import plain

_COLUMNS = {
    "name": "prop|props|propiedad|property|name|nombre",
    "type": "tipo|type",
    "values": "valores|values|options|opciones",
    "default": "por defecto|defecto|predeterminado|default|default value",
    "note": "notas?|notes?|descripcion|description",
}
_SEPARATOR = r"(?:\s*(?:[,|/;·]|\bor\b|\bo\b|\bu\b)\s*)+|\s+"
_QUOTED = r"""(?:"[^"]*"|'[^']*')"""
_NOT_VALUES = frozenset("string number boolean bool node reactnode function object any enum true false".split())
_DEPRECATED = re.compile(r"^\W*(?:@?deprecated|obsolet[oa]|deprecad[oa])\b\W*", re.IGNORECASE)
_ALIAS = ("@/", "~/", ".")


def table_props(page: Page) -> dict[str, PropApi]:
    """The first table under a Props heading. Any later one is taken to be a part's."""
    for headings, rows in page.tables():
        if any(re.search(r"\b(props|propiedades|properties|api)\b", plain(heading)) for heading in headings):
            header = next(
                (n for n, row in enumerate(rows) if any(re.fullmatch(_COLUMNS["name"], plain(cell)) for cell in row)),
                None,
            )
            if header is not None:
                return dict(_rows(rows[header], rows[header + 1 :]))
    return {}


def _rows(header: list[str], rows: list[list[str]]) -> Iterator[tuple[str, PropApi]]:
    columns = [
        next((key for key, names in _COLUMNS.items() if re.fullmatch(names, plain(cell))), "") for cell in header
    ]
    for row in rows:
        cells = dict(zip(columns, row, strict=False))
        if name := re.search(r"[\w$][\w$-]*", cells.get("name", "")):
            values = _listed_values(cells.get("values", "")) or union_values(cells.get("type", "").replace("`", ""))
            note = cells.get("note", "")
            default = re.fullmatch(r"""`["']?([^`"']*)["']?`|["']?([\w.-]*\w)["']?""", cells.get("default", ""))
            text = default and (default[1] or default[2])
            is_value = (
                text
                and text not in ("undefined", "null")
                and (not values or text in values or (default and default[1]))
            )
            yield (
                name[0],
                _documented(
                    values, text if is_value else None, _DEPRECATED.sub("", note) if _DEPRECATED.match(note) else None
                ),
            )


def _documented(values: tuple[str, ...], default: str | None, deprecated: str | None) -> PropApi:
    numbers = tuple(float(value) for value in values if re.fullmatch(r"\d+(\.\d+)?", value))
    return PropApi((*values, *numbers), not values, not values, default=default, deprecated=deprecated)


def _listed_values(cell: str) -> tuple[str, ...]:
    """The values, if the cell has values in backticks and nothing else. Prose, or "...", leaves them open."""
    if not re.fullmatch(rf"(?:`[^`]+`(?:{_SEPARATOR})?)+\.?", cell[:2000]) or len(cell) > 2000:
        return ()
    values = tuple(value.strip().strip("\"'") for span in re.findall(r"`([^`]+)`", cell) for value in span.split("|"))
    is_closed = all(re.fullmatch(r"[\w-]+(?:[./:][\w-]+)*", value) for value in values)
    return values if is_closed and _NOT_VALUES.isdisjoint(value.lower() for value in values) else ()


def union_values(type_: str) -> tuple[str, ...]:
    """The values of a type such as `"sm" | "md" | undefined`."""
    options = [option.strip() for option in type_.split("|") if option.strip() not in ("", "undefined", "null")]
    return tuple(option[1:-1] for option in options) if all(re.fullmatch(_QUOTED, option) for option in options) else ()


def read_storybook(files: Files, path: str) -> Iterator[ComponentDoc]:
    for entry in map(as_table, as_table(as_table(read_json(files, path)).get("components")).values()):
        name = entry.get("name")
        if not isinstance(name, str) or entry.get("error"):
            continue
        imported = re.search(r"""from\s*["']([^"']+)""", "".join(as_strings(entry.get("import"))))
        # A manifest knows names, not files: it speaks only of the system's components, or of the package that it names.
        package = imported[1] if imported and not imported[1].startswith(_ALIAS) else "."
        props = _manifest_props(entry)
        yield _manifest_doc(name.replace(" ", ""), entry, props, path, package)
        for key, part in as_table(entry.get("subcomponents")).items():
            own = _manifest_props(as_table(part))
            if own.keys() != props.keys() and not as_table(part).get("error"):
                yield _manifest_doc(key, as_table(part), own, path, package)


def _manifest_doc(name: str, entry: dict[str, Any], props: dict[str, PropApi], path: str, package: str) -> ComponentDoc:
    tags = as_table(entry.get("jsDocTags"))
    note = " ".join(as_strings(tags["deprecated"])) if "deprecated" in tags else None
    return ComponentDoc(name, Span(path, 0, 0), deprecated=note, props=props, package=package)


def _manifest_props(entry: dict[str, Any]) -> dict[str, PropApi]:
    docgen = entry.get("reactDocgen") or entry.get("reactDocgenTypescript") or entry.get("reactComponentMeta")
    found = {}
    for name, prop in as_table(as_table(docgen).get("props")).items():
        prop = as_table(prop)
        default = as_table(prop.get("defaultValue")).get("value")
        note = re.search(r"@deprecated\b(.*)", str(prop.get("description")))
        text = (
            None
            if default in (None, "undefined", "null")
            else str(default).lower()
            if isinstance(default, bool)
            else str(default).strip("\"'")
        )
        found[name] = _documented(
            union_values(_type_text(as_table(prop.get("tsType") or prop.get("type")))), text, note and note[1].strip()
        )
    return found


def _type_text(type_: dict[str, Any]) -> str:
    options = (
        type_.get("elements")
        if type_.get("name") == "union"
        else type_.get("value")
        if type_.get("name") == "enum"
        else None
    )
    if not isinstance(options, list):
        return str(type_.get("raw") or type_.get("name") or "any")
    return "|".join(str(option.get("value", option.get("name"))) for option in map(as_table, options))
