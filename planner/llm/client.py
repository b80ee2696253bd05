"""One structured call to one provider, within one time limit. This is the only layer that retries."""

import json
import re
import time
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING, Any, Generic
from urllib.parse import urlsplit

from pydantic import BaseModel

from planner.core.text import storable
from planner.llm.failures import ModelError
from planner.llm.prompt import Prompt
from planner.llm.providers import Provider
from planner.llm.replies import SchemaT, read_reply
from planner.llm.request import body_of, objected_to, options_for

if TYPE_CHECKING:
    from openai.resources.chat.completions import CompletionsWithStreamingResponse

MOST_REQUESTS = 3
FIRST_PAUSE = 0.5
LONGEST_PAUSE = 10
"""A server that asks for a longer one is not waited for: somebody is looking at the page."""
MOST_BYTES = 1024**2
_PASSING = ("rate_limited", "server_error", "unreachable")
_BY_STATUS = {401: "bad_key", 402: "quota", 403: "bad_key", 404: "not_found", 408: "server_error"}


@dataclass(frozen=True)
class Completion(Generic[SchemaT]):
    value: SchemaT
    raw: str
    model: str


@dataclass
class Usage:
    """Filled in as a call goes, so that a failed one is counted too. None is unknown."""

    requests: int = 0
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Failed(ModelError):
    retry_after = 0.0


def ask(
    provider: Provider, prompt: Prompt, schema: type[SchemaT], timeout: float, usage: Usage
) -> Completion[SchemaT]:
    prompt = prompt.within(provider.prompt_tokens)
    connect(provider)
    known = _accepted_options(provider, schema)
    options, deadline, faults = set(known), time.monotonic() + timeout, 0
    while True:
        usage.requests += 1
        try:
            raw = _content(
                _post(provider, body_of(provider, prompt, schema, options), deadline), provider, usage
            )
        except _Failed as error:
            if error.code == "rejected" and (unknown := objected_to(error.detail, options)):
                options -= unknown
                continue
            faults += 1
            if not _waits_out(error, faults, deadline):
                raise
        else:
            known.intersection_update(options)
            return Completion(read_reply(raw, schema), raw, provider.model)


@lru_cache(64)
def _accepted_options(provider: Provider, _schema: type[BaseModel]) -> set[str]:
    """It shrinks to what has worked, so that a process pays for a rejected request only once."""
    return options_for(provider)


@lru_cache(8)
def connect(provider: Provider) -> "CompletionsWithStreamingResponse":
    """Load the SDK, which costs a second and memory that a site without a model is spared."""
    import openai

    client = openai.OpenAI(
        base_url=provider.base_url,
        api_key=provider.api_key or "no-key",  # Ollama wants one, and takes any
        max_retries=0,
        default_headers={"Helicone-Auth": f"Bearer {provider.helicone_key}"} if provider.helicone_key else {},
        # A redirect would carry the prompt to a server that nobody chose.
        http_client=openai.DefaultHttpxClient(follow_redirects=False),
    )
    return client.chat.completions.with_streaming_response


def _waits_out(error: _Failed, faults: int, deadline: float) -> bool:
    # The jitter keeps the meals of one day from all coming back at the same instant.
    pause = max(error.retry_after, FIRST_PAUSE * 2 ** (faults - 1) * Random().uniform(1, 1.5))
    if faults >= MOST_REQUESTS or error.code not in _PASSING:
        return False
    if pause > min(LONGEST_PAUSE, deadline - time.monotonic()):
        return False
    time.sleep(pause)
    return True


def _post(provider: Provider, body: dict[str, Any], deadline: float) -> Any:
    import httpx2
    import openai

    left = max(0.01, deadline - time.monotonic())
    try:
        with connect(provider).create(**body, timeout=httpx2.Timeout(left, connect=min(left, 5))) as response:
            received = bytearray()
            # The SDK's timeout is for each read, so alone it would let a trickle go on for ever.
            for chunk in response.iter_bytes():
                received += chunk
                if time.monotonic() > deadline:
                    raise _Failed("timeout")
                if len(received) > MOST_BYTES:
                    raise _Failed("invalid", "It is far too long.")
        return json.loads(received)
    except openai.APIStatusError as error:
        failure = _server_said(error.status_code, error.body, provider)
        asked = error.response.headers.get("retry-after", "")
        failure.retry_after = float(asked) if re.fullmatch(r"[0-9]+(\.[0-9]+)?", asked) else 0
        raise failure from None
    except (openai.APIError, httpx2.HTTPError) as error:
        cause = error.__cause__ if isinstance(error, openai.APIError) else error
        is_slow = isinstance(cause, httpx2.TimeoutException) and not isinstance(cause, httpx2.ConnectTimeout)
        raise _Failed("timeout" if is_slow else "unreachable", _without_keys(str(cause), provider)) from None
    except (ValueError, RecursionError):
        raise _Failed("server_error", "Its answer is not JSON.") from None


def _server_said(status: int, body: Any, provider: Provider) -> _Failed:
    """Gemini wraps its error in an array, and answers a bad key with 400."""
    error = body[0] if isinstance(body, list) and body else body
    error = error.get("error", error) if isinstance(error, dict) else error
    fields = error if isinstance(error, dict) else {}
    said = str(fields.get("message") or error or "")
    if "insufficient_quota" in (fields.get("type"), fields.get("code")):
        code = "quota"
    elif status == 400 and re.search(r"api.key", said, re.IGNORECASE):
        code = "bad_key"
    elif status == 429:
        code = "rate_limited"
    else:
        code = _BY_STATUS.get(status, "rejected" if 300 <= status < 500 else "server_error")
    return _Failed(code, f"HTTP {status}: {_without_keys(said, provider)[:400]}")


def _without_keys(text: str, provider: Provider) -> str:
    for secret in (provider.api_key, provider.helicone_key, urlsplit(provider.base_url).password):
        if secret:
            text = text.replace(secret, "[key]")
    return storable(text)


def _content(completion: Any, provider: Provider, usage: Usage) -> str:
    if not isinstance(completion, dict) or completion.get("error"):
        raise _server_said(200, completion, provider)
    for name in ("prompt_tokens", "completion_tokens"):
        count = _at(completion, "usage", name)
        if isinstance(count, int) and 0 <= count < 10**8:
            setattr(usage, name, count)
    choice = _at(completion, "choices", 0)
    content, finish = _at(choice, "message", "content"), _at(choice, "finish_reason")
    if isinstance(content, list):
        content = "".join(text for part in content if isinstance(text := _at(part, "text"), str))
    raw = storable(content) if isinstance(content, str) else ""
    if _at(choice, "message", "refusal") or str(finish).startswith("content_filter"):
        raise ModelError("refused", raw=raw)
    if finish == "length":
        raise ModelError("cut_off", raw=raw)
    if not raw.strip():
        raise ModelError("empty")
    return raw


def _at(value: Any, *path: str | int) -> Any:
    try:
        for step in path:
            value = value[step]
    except (LookupError, TypeError):
        return None
    return value
