"""`dslint judge`."""

import sys

import click

from dslint.engine.options import Options
from dslint.model.errors import DslintError
from dslint.model.paths import absolute
from dslint.model.words import counted, sentence, shortened
from dslint.report.places import printable
from dslint.shells.cli.common import emit, format_option, output_option, tell, tell_errors
from dslint.shells.cli.options import reference_option, session_options
lazy from dslint.engine.check import check
lazy from dslint.engine.hearings import compare_paths, open_questions, store_answers
lazy from dslint.judge.exchange import exported, read_answers
lazy from dslint.judge.session import UNNAMED_AGENT, Session
lazy from dslint.report.json import FORMAT_VERSION, encoded
lazy from dslint.report.text import summary
lazy from dslint.shells.cli.check import formatted
lazy from dslint.store.files import Files

_agent_option = click.option(
    "--as", "agent", metavar="NAME", help="Who answers. Its answers are stored as those of the model agent/NAME."
)


@click.group("judge")
def command() -> None:
    """Let a coding agent be the judge, or compare two solutions.

    To have a model judge the written rules that have no check, run check --judge or score --judge.
    """


def _agent_session(agent: str | None, reference: str | None) -> Session:
    return Session(f"agent/{agent.removeprefix('agent/')}" if agent else UNNAMED_AGENT, reference=reference)


@command.command("export")
@click.argument("paths", nargs=-1)
@output_option
@_agent_option
@reference_option
@click.option("--all", "again", is_flag=True, help="Include the questions that have a stored answer.")
def export(paths: tuple[str, ...], output: str | None, agent: str | None, reference: str | None, again: bool) -> None:
    """Write the judge's questions as JSON lines. No connection is opened."""
    questions, notes = open_questions(paths, _agent_session(agent, reference), again)
    emit(exported(questions), output)
    then = " Answer each on one line, then run dslint judge import." if questions else ""
    tell([*map(printable, notes), f"Exported {counted(len(questions), 'open question')}.{then}"])


@command.command("import")
@click.argument("answers", type=click.Path(exists=True, dir_okay=False, allow_dash=True))
@click.argument("paths", nargs=-1)
@format_option("text", "json", "sarif", "github")
@output_option
@_agent_option
@reference_option
def import_(
    answers: str, paths: tuple[str, ...], format_: str, output: str | None, agent: str | None, reference: str | None
) -> None:
    """Store ANSWERS to exported questions, and check PATHS with them. Each quote is held against the code."""
    path, session = absolute(answers), _agent_session(agent, reference)
    given, errors = read_answers(Files({path: sys.stdin.buffer.read()} if answers == "-" else {}).text(path), path)
    unknown, claims = store_answers(paths, session, given)
    report = check(paths, Options(judge=session))
    report.errors += errors
    report.claims += [claim for claim in claims if claim not in report.claims]
    report.notes += [
        f"OUTDATED: the answer {shortened(name, 200)} fits no question. Its code or rule has changed: export it again."
        for name in unknown
    ]
    emit(formatted(report, format_), output)
    tell([f"Stored {counted(len(given) - len(unknown), 'answer')}.", *summary(report)])
    tell_errors(map(printable, report.errors))
    sys.exit(report.exit_code())


@command.command("compare")
@click.argument("a")
@click.argument("b")
@click.option("--rule", "rules", multiple=True, metavar="ID", help="Compare by this rule only.")
@format_option("text", "json")
@output_option
@session_options
def compare(a: str, b: str, rules: tuple[str, ...], format_: str, output: str | None, session: Session) -> None:
    """Ask which of two files or folders keeps each judged rule better.

    Each pair is judged in both orders, and an answer that changes with the order is discarded.
    """
    if session.passes > 1 or session.reference:
        raise click.UsageError("A comparison takes neither --passes nor --reference.")
    results = compare_paths(a, b, session, rules)
    if not results:
        raise DslintError("No written rule for the judge is about this code. dslint rules lists them.")
    if format_ == "json":
        rows = [{"rule": name, **result._asdict()} for name, result in results.items()]
        emit(encoded({"version": FORMAT_VERSION, "a": a, "b": b, "results": rows}), output)
    else:
        said = {"a": f"{a} is better", "b": f"{b} is better", "tie": "a tie", None: "no answer"}
        lines = (f"{name}: {said[result.winner]}. {sentence(result.reason)}" for name, result in results.items())
        emit("".join(f"{printable(line)}\n" for line in lines), output)
    sys.exit(2 if any(each.winner is None and not each.is_inconsistent for each in results.values()) else 0)
