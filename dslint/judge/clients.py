"""The model servers. Addresses and keys come from the environment alone, so checked code cannot redirect them."""

import os
import re
from typing import Any, NamedTuple, Protocol
from urllib.parse import urlsplit

lazy import anthropic
lazy import openai

from dslint.judge.answers import Fault
from dslint.model.errors import DslintError
from dslint.model.words import shortened

_MODEL = re.compile(r"(openai|anthropic|local|agent)/\S+")
MODEL_FORMS = '"openai/NAME", "anthropic/NAME", "local/NAME" or "agent/NAME"'
# Hosted models may reason before they answer, and that counts against the limit.
_HOSTED_ANSWER_TOKENS = 8000
_REQUEST_SECONDS = 300.0
_REFUSED, _CUT_OFF = Fault("the model refused"), Fault("the answer was cut off")


class Reply(NamedTuple):
    content: str | Fault
    tokens_in: int = 0
    tokens_out: int = 0
    # No other request would fare better.
    is_fatal: bool = False


class Client(Protocol):
    async def send(self, system: str, user: str, schema: dict[str, Any]) -> Reply: ...

    async def close(self) -> None: ...


def is_model(name: str) -> bool:
    return _MODEL.fullmatch(name) is not None


def answer_tokens(context: int) -> int:
    """The part of the context that is kept for the answer."""
    return min(context // 4, _HOSTED_ANSWER_TOKENS)


def connect(model: str, context: int) -> Client:
    backend, _, name = model.partition("/")
    try:
        if backend == "anthropic":
            return _Anthropic(name)
        return _OpenAI(name, context if backend == "local" else None)
    except ImportError as error:
        raise DslintError(f"The judge needs the {error.name} package. Install dslint with its [judge] extra.") from None


def _required(variable: str, what: str) -> str:
    value = os.environ.get(variable, "").strip()
    if not value:
        raise DslintError(f"Set {variable} to {what}, or replay stored verdicts with --frozen.")
    return value


def _local_address() -> str:
    address = _required("DSLINT_JUDGE_URL", "the model server's address, such as http://127.0.0.1:8080/v1")
    try:
        parts = urlsplit(address)
        is_valid = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        is_valid = False
    if not is_valid:
        raise DslintError("DSLINT_JUDGE_URL is not an address. Write it as http://127.0.0.1:8080/v1.")
    return address if parts.path.strip("/") else f"{address.rstrip('/')}/v1"


def _failed(error: Exception, key: str) -> Reply:
    """Both SDKs' errors have the same shape. A server's message may repeat the key."""
    status = getattr(error, "status_code", None)
    if type(error).__name__ == "APITimeoutError":
        return Reply(Fault("the server took too long", can_retry=True))
    if status is None:
        return Reply(Fault("the server cannot be reached", can_retry=True), is_fatal=True)
    body = getattr(error, "body", None)
    body = body.get("error", body) if isinstance(body, dict) else body
    detail = str(body.get("message", "") if isinstance(body, dict) else body or "")
    detail = shortened(detail.replace(key, "...") if key else detail, 160).rstrip(".")
    why = f"the server answered {status}{f' ({detail})' if detail else ''}"
    return Reply(Fault(why, can_retry=True), is_fatal=status in (401, 403, 404))


def _count(usage: object, name: str) -> int:
    value = getattr(usage, name, 0)
    return value if isinstance(value, int) else 0


class _OpenAI:
    def __init__(self, name: str, local_context: int | None) -> None:
        is_local = local_context is not None
        address = _local_address() if is_local else ""
        self._key = os.environ.get("DSLINT_JUDGE_KEY", "") if is_local else _required("OPENAI_API_KEY", "your key")
        self._name, self._context = name, local_context
        if not is_local:
            self._sdk = openai.AsyncOpenAI(api_key=self._key, timeout=_REQUEST_SECONDS)
            return
        # No proxy and no redirect may take the code elsewhere.
        http = openai.DefaultAsyncHttpxClient(
            trust_env=False, follow_redirects=False, event_hooks={"request": [self._keep_own_headers]}
        )
        self._sdk = openai.AsyncOpenAI(api_key="none", base_url=address, timeout=_REQUEST_SECONDS, http_client=http)

    async def _keep_own_headers(self, request: Any) -> None:
        """The SDK adds headers from OPENAI_* variables, which belong to the hosted account."""
        for name in set(request.headers) - {"host", "accept", "content-type", "content-length", "user-agent"}:
            del request.headers[name]
        if self._key:
            request.headers["authorization"] = f"Bearer {self._key.strip()}"

    async def send(self, system: str, user: str, schema: dict[str, Any]) -> Reply:
        # Hosted reasoning models reject both keys of the local form, and Ollama reads no other limit.
        limits: dict[str, Any] = (
            {"max_tokens": answer_tokens(self._context), "temperature": 0}
            if self._context
            else {"max_completion_tokens": _HOSTED_ANSWER_TOKENS}
        )
        try:
            response = await self._sdk.chat.completions.create(
                model=self._name,
                messages=[{"role": "system", "content": system}, {"role": "user", "content": user}],
                response_format={
                    "type": "json_schema",
                    "json_schema": {"name": "answer", "strict": True, "schema": schema},
                },
                **limits,
            )
        except (openai.APIStatusError, openai.APIConnectionError) as error:
            return _failed(error, self._key)
        choice, tokens_in = response.choices[0], _count(response.usage, "prompt_tokens")
        content: str | Fault = choice.message.content or ""
        if choice.message.refusal or choice.finish_reason == "content_filter":
            content = _REFUSED
        elif choice.finish_reason != "stop":
            content = _CUT_OFF
        elif self._context and tokens_in > self._context * 0.95:
            # Ollama drops what does not fit, and says nothing.
            content = Fault("the question filled the context, so the server may have cut it")
        return Reply(content, tokens_in, _count(response.usage, "completion_tokens"))

    async def close(self) -> None:
        await self._sdk.close()


class _Anthropic:
    def __init__(self, name: str) -> None:
        self._name, self._key = name, _required("ANTHROPIC_API_KEY", "your key")
        self._sdk = anthropic.AsyncAnthropic(api_key=self._key, timeout=_REQUEST_SECONDS)

    async def send(self, system: str, user: str, schema: dict[str, Any]) -> Reply:
        try:
            response = await self._sdk.messages.create(
                model=self._name,
                max_tokens=_HOSTED_ANSWER_TOKENS,
                system=system,
                messages=[{"role": "user", "content": user}],
                output_config={"format": {"type": "json_schema", "schema": schema}},
            )
        except (anthropic.APIStatusError, anthropic.APIConnectionError) as error:
            return _failed(error, self._key)
        content: str | Fault = "".join(block.text for block in response.content if block.type == "text")
        if response.stop_reason == "schema_enforcement_failed":
            content = ""
        elif response.stop_reason != "end_turn":
            content = _REFUSED if response.stop_reason == "refusal" else _CUT_OFF
        return Reply(content, _count(response.usage, "input_tokens"), _count(response.usage, "output_tokens"))

    async def close(self) -> None:
        await self._sdk.close()
