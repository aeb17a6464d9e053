"""What the HTML pages share."""

from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from dslint.report.places import printable


def templates_of(package: str) -> Environment:
    """The templates in a package's folder, which escape all that they are given."""
    environment = Environment(
        loader=PackageLoader(package), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(printable=printable)
    return environment


def asset(name: str) -> str:
    return (files("dslint.report") / "templates" / name).read_text(encoding="utf-8")
