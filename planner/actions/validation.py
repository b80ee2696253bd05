"""Turns the complaints of pydantic and Django into refusals that name the field."""

from collections.abc import Iterator
from contextlib import contextmanager

import pydantic
from django.core.exceptions import ValidationError

from planner.core.errors import Refused


def describe(location: tuple[int | str, ...], message: str) -> str:
    message = message.removeprefix("Value error, ")
    return f"{'.'.join(map(str, location))}: {message}" if location else message


@contextmanager
def refusing_invalid() -> Iterator[None]:
    try:
        yield
    except pydantic.ValidationError as error:
        problems = [describe(problem["loc"], problem["msg"]) for problem in error.errors()]
        raise Refused("; ".join(problems[:5]), "invalid") from None
    except ValidationError as error:
        problems = [describe((field,), " ".join(texts)) for field, texts in error.message_dict.items()]
        raise Refused("; ".join(problems), "invalid") from None
