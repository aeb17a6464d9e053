"""A scorer for Inspect. It needs the `inspect` extra."""

from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import TaskState

import dslint
from dslint.evals.answers import score_answer
from dslint.evals.records import PASS
from dslint.report.json import score_data


@scorer(metrics={"score": [mean(), stderr()], "passed": [mean(), stderr()]})
def design_system(file: str | None = None, folder: str | None = None, since: str | None = None) -> Scorer:
    """Gives `score`, from 0 to 3, and `passed`. No score counts as 0, and is null in the metadata.

    Args:
        file: Grade the code in the model's reply as this new file of a project.
        folder: Or grade this folder, on the machine that runs Inspect, where a solver has left its work.
        since: With `folder`, grade only what changed since this git commit.

    A sample's metadata may give its own `file` or `folder`.
    """

    async def score(state: TaskState, target: Target) -> Score:
        if graded := state.metadata.get("folder", folder):
            result = dslint.score(graded, since=since)
        elif named := state.metadata.get("file", file):
            result = score_answer(state.output.completion, named)
        else:
            raise dslint.DslintError("design_system needs a file or a folder, as an argument or in the metadata.")
        unchecked = [f"Unchecked: {', '.join(result.report.unchecked)}."] if result.report.unchecked else []
        return Score(
            value={"score": result.score or 0, "passed": int(result.score == PASS)},
            explanation=" ".join([*result.reasons, *unchecked]),
            metadata={**score_data(result), "versions": result.versions},
        )

    return score
