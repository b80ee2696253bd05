"""The body of a request. Servers differ in what they take, so all but the model and messages is optional."""

import re
from typing import Any

from pydantic import BaseModel

from planner.core.text import storable
from planner.llm.prompt import Prompt
from planner.llm.providers import DEFAULT_EFFORT, LOCAL_TEMPERATURE, Provider
from planner.llm.schemas import ARRAY_BOUNDS, NUMBER_CHOICES, TEXT_BOUNDS, strict_schema

MOST_REPLY_TOKENS = 8_000
"""Reasoning counts towards it, so it is generous."""
_FORMAT = "response_format"
_IN_SCHEMA = ARRAY_BOUNDS | TEXT_BOUNDS | NUMBER_CHOICES
# What a server's complaint may call a parameter, besides its name.
_ALSO_CALLED = {"reasoning_effort": "reasoning|thinking", _FORMAT: "json_schema"}


def options_for(provider: Provider) -> set[str]:
    """The parameters and parts of the schema that this server is tried with."""
    options = {*_parameters(provider), _FORMAT}
    if provider.is_gemini:
        return options - {"store"}
    return options | _IN_SCHEMA - (TEXT_BOUNDS if provider.is_openai else set())


def _parameters(provider: Provider) -> dict[str, Any]:
    parameters: dict[str, Any] = {
        "max_completion_tokens": MOST_REPLY_TOKENS,
        "store": False,
        "reasoning_effort": provider.reasoning_effort or DEFAULT_EFFORT,
    }
    if provider.is_local:
        # Ollama knows the limit only by its older name, which hosted models reject.
        parameters |= {"max_tokens": MOST_REPLY_TOKENS, "temperature": LOCAL_TEMPERATURE}
    if provider.temperature is not None:
        parameters["temperature"] = provider.temperature
    return parameters


def body_of(provider: Provider, prompt: Prompt, schema: type[BaseModel], options: set[str]) -> dict[str, Any]:
    shape = {"name": schema.__name__, "strict": True, "schema": strict_schema(schema, _IN_SCHEMA & options)}
    optional = _parameters(provider) | {_FORMAT: {"type": "json_schema", "json_schema": shape}}
    return {
        "model": provider.model,
        "messages": [
            {"role": "system", "content": prompt.instructions},
            {"role": "user", "content": storable(prompt.text)},
        ],
        **{name: value for name, value in optional.items() if name in options},
    }


def objected_to(complaint: str, options: set[str]) -> set[str]:
    """The options to do without, after a server has rejected a request with these words."""
    named = {
        found.start(): name
        for name in options
        if (found := re.search(rf"\b({name}|{_ALSO_CALLED.get(name, name)})\b", complaint))
    }
    # A complaint about one bound names the format too, and the server would go on to the next bound.
    if _IN_SCHEMA.intersection(named.values()):
        return options & _IN_SCHEMA
    # In "A is not supported, use B instead", only the first is at fault.
    return {named[min(named)]} if named else set()
