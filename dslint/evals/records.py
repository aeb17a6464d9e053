"""What a run keeps. This is a stored format: a change that old readers would misread needs a new version."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from dslint.evals.tasks import Task

FORMAT_VERSION = 1
PASS = 3

type Points = Annotated[int, Meta(ge=0, le=3)]
type Ending = Literal["finished", "crashed", "timed out"]


class Plan(Struct, frozen=True, kw_only=True):
    version: int = FORMAT_VERSION
    # The command, less what looks like a secret. None if the diffs were made elsewhere.
    agent: str | None
    commit: str
    # From the run's folder to the repository, and from there to the project.
    repository: str
    project: str
    tasks: tuple[Task, ...]
    trials: int = 0
    rounds: int = 1
    timeout: float | None = None


class Fault(Struct, frozen=True):
    """A finding, with its path from the project's folder."""

    rule: str
    weight: str
    path: str
    line: int
    text: str
    message: str


class Grade(Struct, kw_only=True):
    score: Points | None
    reasons: list[str]
    findings: list[Fault] = []
    # The rules that nothing checked, and sentences on what else was not checked.
    unchecked: list[str] = []
    notes: list[str] = []
    # True if there is no score because nothing checked the trap's rule, which is no fault of the agent.
    trap_unchecked: bool = False
    versions: dict[str, str | None] = {}


class Round(Struct, kw_only=True):
    """One call of the agent. Its diff is from the base commit, so it holds the earlier rounds' work too."""

    prompt: str
    ending: Ending = "finished"
    exit_code: int | None = None
    seconds: float | None = None
    # None between the agent's end and the scoring.
    grade: Grade | None = None


class Override(Struct, frozen=True):
    score: Points
    why: str = ""


class Trial(Struct):
    task: str
    name: str
    rounds: list[Round] = []
    # False while another round may follow.
    done: bool = False
    override: Override | None = None

    @property
    def grade(self) -> Grade:
        return self.rounds[-1].grade or Grade(score=None, reasons=["It has not been scored."])

    @property
    def score(self) -> int | None:
        return self.override.score if self.override else self.grade.score
