"""One run's use of a model: what the user asked for, the limits, and what was spent."""

import asyncio
import os
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from dslint.judge.answers import Fault, Shape, decoded, schema_of
from dslint.judge.clients import MODEL_FORMS, Client, Reply, answer_tokens, connect, is_model
from dslint.judge.prompts import Request
from dslint.judge.verdicts import Verdicts
from dslint.model.errors import DslintError
from dslint.model.words import counted
from dslint.project.project import Project
from dslint.store.files import Files

# Answers that `dslint judge import` stores, unless it is told who gave them.
UNNAMED_AGENT = "agent/unnamed"
# Ollama's default is the smallest context in common use.
_LOCAL_CONTEXT, _HOSTED_CONTEXT = 4096, 32_000
_UNANSWERED = Fault("no verdict is stored for it", can_retry=True)


@dataclass
class Session:
    """What is None comes from the project's settings."""

    model: str | None = None
    # Stands in where nothing else names a model.
    default_model: str = ""
    passes: int = 1
    frozen: bool = False
    # A file or folder with a solution that keeps the rules.
    reference: str | None = None
    max_requests: int | None = None
    time_limit: float | None = None
    require_calibration: bool | None = None
    progress: Callable[[int, int], None] | None = None
    spent: Counter[str] = field(default_factory=Counter)
    # Waiting for the model, batch by batch.
    seconds: list[float] = field(default_factory=list)
    # By model and key. Graded code hides the file that they were added to.
    paid: dict[tuple[str, str], Shape] = field(default_factory=dict)

    def judge(self, project: Project, graded: bool = True) -> Judge:
        """Verdicts that are stored in `graded` code count for nothing."""
        verdicts = Verdicts(project.root, project.system_files if graded else Files())
        given = self.model or os.environ.get("DSLINT_JUDGE_MODEL")
        fallback = UNNAMED_AGENT if UNNAMED_AGENT in verdicts.models() else self.default_model
        model = given or project.settings.judge.model or fallback
        if not model:
            raise DslintError(
                f"No judge is set. Give --judge-model, or model under [judge] in dslint.toml, as {MODEL_FORMS}."
                " With no API key, dslint judge export lets a coding agent answer."
            )
        if not is_model(model):
            message = f'The model cannot be "{model}". Write {MODEL_FORMS}.'
            raise DslintError(message) if given else project.settings_file.error(message, "judge", "model")
        return Judge(self, project, model, verdicts)

    def summary(self) -> str:
        spent = self.spent
        tokens = f" ({spent['tokens in']:,} tokens in, {spent['tokens out']:,} out)" if spent["requests"] else ""
        return (
            f"The judge: {counted(spent['requests'], 'request')}{tokens}, {counted(spent['stored'], 'stored answer')}."
        )


class Judge:
    """One project's model."""

    def __init__(self, session: Session, project: Project, model: str, verdicts: Verdicts) -> None:
        self.session, self.model, self.verdicts = session, model, verdicts
        settings = self.settings = project.settings.judge
        self._context = settings.context or (_LOCAL_CONTEXT if model.startswith("local/") else _HOSTED_CONTEXT)
        # How many tokens a question may take.
        self.room = self._context - answer_tokens(self._context)
        self._most_requests = settings.max_requests if session.max_requests is None else session.max_requests
        self._most_seconds = settings.time_limit if session.time_limit is None else session.time_limit
        self._fatal: Fault | None = None

    def ask(self, requests: Sequence[Request]) -> list[Shape | Fault]:
        """An answer of each request's shape, or why there is none."""
        session, keys = self.session, [request.key for request in requests]
        answers: dict[str, Shape | Fault] = {}
        due = []
        for key, request in dict(zip(keys, requests, strict=True)).items():
            if (known := session.paid.get((self.model, key)) or self.verdicts.get(self.model, request)) is not None:
                answers[key] = known
                session.spent["stored"] += 1
            elif request.tokens > self.room:
                answers[key] = self.too_large
            elif session.frozen or self.model.startswith("agent/"):
                answers[key] = _UNANSWERED
            else:
                due.append(request)
        if due:
            self.verdicts.require_writable()
            asyncio.run(self._send_all(connect(self.model, self._context), due, answers))
        late = Fault(f"the time limit of {self._most_seconds:g} s was reached (--time-limit)", can_retry=True)
        return [answers.get(key, late) for key in keys]

    @property
    def too_large(self) -> Fault:
        return Fault(f"it does not fit a context of {self._context:,} tokens (judge.context)")

    async def _send_all(self, client: Client, due: list[Request], answers: dict[str, Shape | Fault]) -> None:
        session, pending, started, before = self.session, iter(due), time.monotonic(), len(answers)
        progress = session.progress or (lambda *_: None)

        async def work() -> None:
            for request in pending:
                answers[request.key] = await self._send(client, request)
                progress(len(answers) - before, len(due))

        try:
            if (left := self._most_seconds - sum(session.seconds)) > 0:
                progress(0, len(due))
                async with asyncio.timeout(left):
                    await asyncio.gather(*(work() for _ in range(self.settings.concurrency)))
        except TimeoutError:
            pass
        finally:
            progress(len(due), len(due))
            session.seconds.append(time.monotonic() - started)
            await client.close()

    async def _send(self, client: Client, request: Request) -> Shape | Fault:
        spent = self.session.spent
        if self._fatal:
            return self._fatal
        if spent["requests"] >= self._most_requests:
            return Fault(
                f"the cap of {counted(self._most_requests, 'request')} was reached (--max-requests)", can_retry=True
            )
        spent["requests"] += 1
        try:
            reply = await client.send(request.system, request.user, schema_of(request.shape))
        except AttributeError, LookupError, TypeError, ValueError:
            # The SDKs do not validate what a server sends.
            reply = Reply(Fault("the server's reply is not a model's", can_retry=True))
        spent.update({"tokens in": reply.tokens_in, "tokens out": reply.tokens_out})
        if isinstance(reply.content, Fault):
            self._fatal = reply.content if reply.is_fatal else self._fatal
            return reply.content
        answer = decoded(reply.content, request.shape)
        if not isinstance(answer, Fault):
            self.session.paid[self.model, request.key] = answer
            self.verdicts.add(self.model, request, answer)
        return answer
