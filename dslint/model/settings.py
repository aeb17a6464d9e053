"""The shape of dslint.toml."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

SETTINGS_FILE = "dslint.toml"


class Table(Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    """A table of settings. A rule's options subclass it."""


class SystemSettings(Table, frozen=True):
    """A key that is None is detected."""

    tokens: tuple[str, ...] | None = None
    components: tuple[str, ...] | None = None
    docs: tuple[str, ...] | None = None
    primitives: tuple[str, ...] | None = None
    # The docs' Props tables list every prop that is not the DOM's.
    complete_props: bool = False
    root_font_size: Annotated[float, Meta(gt=0)] | None = None


class ScoreSettings(Table, frozen=True):
    minor_limit: Annotated[int, Meta(ge=1)] = 3


class JudgeSettings(Table, frozen=True):
    model: str | None = None
    # In tokens. None is the back end's default.
    context: Annotated[int, Meta(ge=2048)] | None = None
    concurrency: Annotated[int, Meta(ge=1, le=64)] = 4
    max_requests: Annotated[int, Meta(ge=0)] = 300
    time_limit: Annotated[float, Meta(gt=0)] = 900
    require_calibration: bool = True
    min_kappa: Annotated[float, Meta(gt=0, le=1)] = 0.7
    min_cases: Annotated[int, Meta(ge=2)] = 50


class Settings(Table, frozen=True):
    version: Literal[1] = 1
    exclude: tuple[str, ...] = ()
    system: SystemSettings = SystemSettings()
    rules: dict[str, str | dict[str, Any]] = field(default_factory=dict)
    written_rule: tuple[dict[str, Any], ...] = ()
    score: ScoreSettings = ScoreSettings()
    judge: JudgeSettings = JudgeSettings()
