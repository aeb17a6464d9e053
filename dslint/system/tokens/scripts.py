"""What the readers of JavaScript sources share."""

from collections.abc import Iterator

from dslint.model.expressions import Call, Import
from dslint.model.spans import line_at
from dslint.model.tokens import UNKNOWN_VALUE
from dslint.resolve.data import Data, DataReader, Opaque, Scalar, Table
from dslint.resolve.evaluate import Evaluator
from dslint.system.sources import Sources
from dslint.system.tokens.drafts import Draft, Drafts

type Keys = tuple[str, ...]


def leaves(data: Data, keys: Keys = ()) -> Iterator[tuple[Keys, Data]]:
    """All that is not a table, with the keys that lead to it."""
    if isinstance(data, Table):
        for key, value in data.items():
            yield from leaves(value, (*keys, key))
    elif data is not None:
        yield keys, data


def texts(data: Data) -> tuple[str, ...]:
    """Each value that the data may have as CSS. A list is a font stack, or several shadows."""
    if isinstance(data, list) and all(isinstance(item, Scalar) for item in data):
        return (", ".join(texts(item)[0] for item in data),)
    return data.values if isinstance(data, Scalar) else (UNKNOWN_VALUE,)


def set_value(sources: Sources, drafts: Drafts, draft: Draft, theme: str, data: Data) -> None:
    """Gives a draft its value in a theme, and exempts the literals that the value was written with."""
    for index, text in enumerate(texts(data)):
        draft.themes[f"{theme} {index + 1}" if index else theme] = " ".join(text.split()) or UNKNOWN_VALUE
    for place in data.places if isinstance(data, Scalar) else ():
        written = sources.modules.get(place.path).data[place.start : place.end].decode(errors="replace")
        drafts.declare(place.path, f":{written}")
        draft.source = place if draft.source is None or draft.stock else draft.source


def described(sources: Sources, opaque: Opaque) -> str:
    """Names what could not be evaluated, for the summary."""
    node, module = opaque.term.node, opaque.term.module
    if isinstance(node, Import):
        return f"{node.specifier}, which {sources.name(module.path)} imports,"
    if isinstance(node, Call):
        return f"The call at {sources.name(module.path)}:{line_at(module.data, node.start)}"
    return f"A part of {sources.name(module.path)}"


def shipped(sources: Sources, package: str, specifier: str, name: str) -> Table:
    """What an installed package, or one that it depends on, exports."""
    folder = sources.resolver.packages.find(sources.root, package)
    path = folder and sources.resolver.resolve(folder, specifier)
    evaluator = Evaluator(sources.modules, lambda each: each.startswith(("/", "./", "../")))
    data = DataReader(evaluator).read(evaluator.exported(path, name)) if path else None
    return data if isinstance(data, Table) else Table()
