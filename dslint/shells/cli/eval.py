"""`dslint eval`."""

import signal

import click
from msgspec.structs import replace

from dslint.engine.options import Options
from dslint.model.errors import DslintError
from dslint.model.words import did_you_mean, shortened
from dslint.report.places import printable
from dslint.shells.cli.common import ProgressLine, emit, format_option, output_option, tell
from dslint.shells.cli.options import engine_options
lazy from dslint.evals import comparison_report, run_report
lazy from dslint.evals.comparison import Comparison
lazy from dslint.evals.documents import Section, as_markdown, as_text
lazy from dslint.evals.folder import LOG, RunFolder
lazy from dslint.evals.html import html_page
lazy from dslint.evals.judging import pairwise
lazy from dslint.evals.records import Override, Trial
lazy from dslint.evals.rescoring import grader_for, rescore_both, rescore_stored
lazy from dslint.evals.starting import Request, start
lazy from dslint.evals.summary import Summary
lazy from dslint.evals.tasks import TasksFile
lazy from dslint.report.json import encoded

_RUN = click.Path(exists=True, file_okay=False)
_COUNT = click.IntRange(1)
_under_option = click.option("--under", metavar="REF", help="Rescore by this commit's system and settings.")


@click.group("eval")
def command() -> None:
    """Run trials of a coding agent, report on them, and compare two runs."""


@command.command()
@click.argument("tasks", type=click.Path(exists=True, dir_okay=False))
@click.option("--agent", required=True, metavar="COMMAND", help="Gets the prompt on stdin, and prints its message.")
@click.option("--out", required=True, metavar="DIR", help="Where the run is kept. A stopped run there resumes.")
@click.option("--trials", type=_COUNT, default=3, show_default=True, help="Trials of each task.")
@click.option("--rounds", type=_COUNT, default=1, show_default=True, help="Attempts a trial, with findings fed back.")
@click.option(
    "--timeout", type=click.FloatRange(0, 1e6, min_open=True), default=900, show_default=True, help="Seconds a round."
)
@click.option("--jobs", "-j", type=_COUNT, default=4, show_default=True, help="Trials at a time.")
@click.option("--base", metavar="REF", help="The commit to start from.  [default: HEAD]")
@engine_options()
def run(
    tasks: str, agent: str, out: str, trials: int, rounds: int, timeout: float, jobs: int, base: str, options: Options
) -> None:
    """Run an agent on each task, in fresh copies of a commit.

    A copy is no sandbox: the agent can do all that you can.
    """
    folder = RunFolder(out)

    def progress(trial: Trial, done: int, total: int) -> None:
        log = folder.text(trial, LOG).strip().rpartition("\n")[2] if trial.rounds[-1].ending == "crashed" else ""
        outcome = f"{run_report.history(trial)}  {run_report.why(trial)} {shortened(log, 120)}".strip()
        _say(f"[{done:>{len(str(total))}}/{total}] {trial.task} {trial.name}: {outcome}")

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    asked = Request(agent, trials, rounds, timeout, jobs, base)
    start(TasksFile(tasks), folder, asked, _quiet(options), _say, progress)
    tell([""])
    emit(_formatted(run_report.sections(Summary(folder)), "text"))


@command.command()
@click.argument("folder", metavar="DIR", type=_RUN)
@format_option("text", "markdown", "html", "json")
@output_option
@click.option("--rescore", is_flag=True, help="Score the stored diffs again, and keep the new scores.")
@_under_option
@click.option(
    "--tasks",
    type=click.Path(exists=True, dir_okay=False),
    help="Score diffs made elsewhere, saved in DIR as TASK/1.diff with TASK/1.md. Or rescore a run with new traps.",
)
@click.option("--base", metavar="REF", help="The commit that diffs made elsewhere start from.  [default: HEAD]")
@engine_options()
def report(
    folder: str,
    format_: str,
    output: str | None,
    rescore: bool,
    under: str | None,
    tasks: str | None,
    base: str | None,
    options: Options,
) -> None:
    """Show a run's scores, pass@k, pass^k and commonest faults."""
    stored = RunFolder(folder)
    if base and (not tasks or (stored.has_plan and stored.plan.agent)):
        raise click.UsageError("--base is for diffs made elsewhere, with --tasks. Did you mean --under?")
    if rescore or under or tasks or options.judge:
        rescore_stored(stored, tasks, base, under, _quiet(options), ProgressLine("Scoring", "trials"))
    summary = Summary(stored)
    if format_ == "html":
        emit(html_page(summary), output)
    elif format_ == "json":
        emit(encoded(run_report.data(summary)), output)
    else:
        emit(_formatted(run_report.sections(summary), format_), output)


@command.command()
@click.argument("a", type=_RUN)
@click.argument("b", type=_RUN)
@format_option("text", "markdown", "json")
@output_option
@click.option("--rescore", is_flag=True, help="Score both by the system and settings of B's commit. No score is saved.")
@_under_option
@engine_options()
def compare(
    a: str, b: str, format_: str, output: str | None, rescore: bool, under: str | None, options: Options
) -> None:
    """Say whether run B did better than run A, and how sure that is.

    With --judge, a model also compares their trials in pairs.
    """
    first, second = Summary(RunFolder(a)), Summary(RunFolder(b))
    if rescore or under:
        rescore_both(first, second, under, _quiet(options), ProgressLine("Scoring", "trials"))
    comparison, verdict = Comparison(first, second), None
    if options.judge:
        with grader_for(second.run, options, under) as grader:
            assert grader.judge
            verdict = pairwise(grader.judge, comparison, grader.written_rules)
    if format_ == "json":
        emit(encoded(comparison_report.data(comparison, verdict)), output)
    else:
        emit(_formatted(comparison_report.sections(comparison, verdict), format_), output)


@command.command()
@click.argument("folder", metavar="DIR", type=_RUN)
@click.argument("task")
@click.argument("trial")
@click.argument("score", type=click.IntRange(0, 3))
@click.option("--why", default="", help="The reason, which reports show.")
def override(folder: str, task: str, trial: str, score: int, why: str) -> None:
    """Record your own score for a trial. dslint's is kept beside it."""
    stored = RunFolder(folder)
    found = _trial_named(stored, task, trial)
    found.override = Override(score, why)
    stored.save_override(found, found.override)
    _say(f"{task} {trial}: {run_report.history(found)}")


def _trial_named(stored: RunFolder, task: str, name: str) -> Trial:
    if task not in (ids := [each.id for each in stored.plan.tasks]):
        raise DslintError(f"The run has no task {task}.{did_you_mean(task, ids)}")
    if name not in (trials := {each.name: each for each in stored.finished(task)}):
        raise DslintError(f"{task} has no finished trial {name}. It has: {', '.join(trials) or 'none'}.")
    return trials[name]


def _quiet(options: Options) -> Options:
    """Progress is counted in trials, not in files."""
    return replace(options, progress=None)


def _say(line: str) -> None:
    tell([printable(line)])


def _formatted(sections: list[Section], format_: str) -> str:
    return as_markdown(sections) if format_ == "markdown" else as_text(sections)
