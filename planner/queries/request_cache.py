"""A cache of queries that lasts for one request."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_page: ContextVar[dict[Hashable, Any] | None] = ContextVar("page", default=None)


@contextmanager
def cached_reads() -> Iterator[None]:
    """Around the making of a page, which must write nothing."""
    token = _page.set(_page.get() or {})
    try:
        yield
    finally:
        _page.reset(token)


def read_once(query: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Within `cached_reads`, the same arguments get the first answer again."""

    @wraps(query)
    def read(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        if (answers := _page.get()) is None:
            return query(*args, **kwargs)
        if (key := (query, args, *kwargs.items())) not in answers:
            answers[key] = query(*args, **kwargs)
        result: Result = answers[key]
        return result

    return read
