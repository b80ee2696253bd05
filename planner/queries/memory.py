"""Sparing a page from reading or working out the same thing twice.

Only a page or a commit fills these memories, since what a transaction reads may yet be rolled back.
No verdict on safety is ever kept.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from threading import Lock
from typing import Any, Generic, ParamSpec, TypeVar

from cachetools import TTLCache

KEPT_SECONDS = 300
"""About as long as a visit. What is kept is not encrypted, so it is not kept for longer."""

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_page: ContextVar[dict[Hashable, Any] | None] = ContextVar("page", default=None)


@contextmanager
def reading() -> Iterator[None]:
    """Around the making of a page, which must write nothing."""
    token = _page.set({})
    try:
        yield
    finally:
        _page.reset(token)


def read_once(query: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Within `reading`, the same arguments get the first answer again."""

    @wraps(query)
    def read(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        if (answers := _page.get()) is None:
            return query(*args, **kwargs)
        if (key := (query, args, *kwargs.items())) not in answers:
            answers[key] = query(*args, **kwargs)
        result: Result = answers[key]
        return result

    return read


class Memory(Generic[Result]):
    """Values that never change, kept in this process from one request to the next."""

    def __init__(self, most: int) -> None:
        self._values: TTLCache[Hashable, Result] = TTLCache(most, KEPT_SECONDS)
        self._lock = Lock()

    def get(self, key: Hashable, make: Callable[[], Result]) -> Result:
        """The key must hold all that the value depends on."""
        with self._lock:
            if (value := self._values.get(key)) is not None:
                return value
        value = make()
        if _page.get() is not None:
            self.keep(key, value)
        return value

    def keep(self, key: Hashable, value: Result) -> None:
        with self._lock:
            self._values[key] = value

    def clear(self) -> None:
        with self._lock:
            self._values.clear()
