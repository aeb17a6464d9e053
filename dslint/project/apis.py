"""Components' APIs from their types, read once and then kept in the cache."""

from functools import cached_property

from dslint.model.components import Address, Api, PropApi
from dslint.model.paths import relative
from dslint.model.skipping import is_skipped
from dslint.resolve.specifiers import Resolver
from dslint.store.answers import Answers, News
from dslint.store.cache import Cache
from dslint.store.files import Files
lazy from dslint.system.types.api import TypeReader

_TYPESCRIPT = r"\.[mc]?tsx?$"
_AUGMENTS = r"""declare\s+(?:module\s*["'][^"'*]+["']|global)\s*\{"""


class Types:
    """Questions to one type reader, which is started only if the cache lacks an answer."""

    def __init__(self, answers: Answers, root: str, augmenting: list[str]) -> None:
        self.answers, self._root, self._augmenting = answers, root, augmenting

    @cached_property
    def _reader(self) -> TypeReader:
        return TypeReader(self.answers.files, self._root, self._augmenting)

    def api(self, address: Address) -> Api:
        return self.answers.ask(("api", address), Api, lambda: self._reader.api(address))

    def prop(self, address: Address, name: str, with_values: bool = True) -> PropApi:
        question = ("prop", address, name, with_values)
        return self.answers.ask(question, PropApi, lambda: self._reader.prop(address, name, with_values))

    def dom_props(self, tag: str) -> frozenset[str]:
        """Empty if it is no tag."""
        return self.answers.ask(("dom", tag), frozenset[str], lambda: self._reader.dom_props(tag))

    def exported(self, folder: str, specifier: str) -> list[str]:
        return self.answers.ask(
            ("exports", folder, specifier), list[str], lambda: self._reader.exported(folder, specifier)
        )


class Apis:
    """A project's `declare module` blocks can only add to what is accepted, and finding them takes reading every
    file. So a question goes to `plain` first, and to `augmented` only when the answer would be a finding."""

    def __init__(self, root: str, files: Files, cache: Cache, key: str) -> None:
        self._root, self._files, self._cache, self._key = root, files, cache, key
        self.plain = Types(Answers(f"types {key}", cache, files), root, [])

    @cached_property
    def augmented(self) -> Types:
        resolver = Resolver(self._files, self._root)
        packages = resolver.packages
        siblings = (packages.find(self._root, name) for name in packages.dependencies(self._root))
        folders = [self._root, *(folder for folder in siblings if folder and not resolver.is_installed(folder))]
        paths = [
            path
            for folder in folders
            for path in self._files.search(folder, _TYPESCRIPT, _AUGMENTS)
            if not is_skipped(relative(path, folder).replace(".d.", "."))
        ]
        return (
            Types(Answers(f"types {self._key} {paths}", self._cache, self._files), self._root, paths)
            if paths
            else self.plain
        )

    def _started(self) -> list[Types]:
        return [self.plain, self.augmented] if "augmented" in self.__dict__ else [self.plain]

    def take_news(self) -> list[News]:
        return [each.answers.take_news() for each in self._started()]

    def add(self, news: list[News]) -> None:
        self.plain.answers.add(news[0])
        if len(news) > 1 and news[1][0]:
            self.augmented.answers.add(news[1])

    def save(self) -> None:
        for each in self._started():
            each.answers.save()
