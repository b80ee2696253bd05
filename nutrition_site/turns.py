"""Letting only a few of a process's threads run at once.

Python runs one thread at a time, and twenty that compete spend a quarter of the processor on changing places.
The threads are still needed for requests that wait, so a turn lapses by itself.
"""

import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

AT_ONCE = 3
TURN_SECONDS = 0.25


class Turns:
    def __init__(self, at_once: int = AT_ONCE, seconds: float = TURN_SECONDS) -> None:
        self._at_once, self._seconds = at_once, seconds
        self._ends: dict[object, float] = {}
        # Only the head of the queue watches for a turn, so that the others sleep and nobody jumps it.
        self._queue, self._freed = threading.Lock(), threading.Condition()

    @contextmanager
    def taken(self) -> Iterator[None]:
        turn = object()
        with self._queue, self._freed:
            while len(self._ends) >= self._at_once:
                oldest, end = next(iter(self._ends.items()))
                if not self._freed.wait(end - time.monotonic()):
                    self._ends.pop(oldest, None)
            self._ends[turn] = time.monotonic() + self._seconds
        try:
            yield
        finally:
            with self._freed:
                self._ends.pop(turn, None)
                self._freed.notify()


def in_turns(application: WSGIApplication) -> WSGIApplication:
    turns = Turns()

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with turns.taken():
            return application(environ, start_response)

    return answer
