"""One Python process uses one core, so a busy site serves its port from several."""

import logging
import os
import signal
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

log = logging.getLogger(__name__)


def keep_running(count: int, work: Callable[[], None]) -> None:
    """Run `work` in so many forks until this process is interrupted. One that dies is replaced."""
    lifeline = os.pipe()
    children = {_fork(work, lifeline, core): core for core in _cores_for(count)}
    with suppress(KeyboardInterrupt):
        while True:
            pid, status = os.wait()
            if pid in children:
                core = children.pop(pid)
                log.error("A web process ended with status %s and is started again", status)
                time.sleep(1)
                children[_fork(work, lifeline, core)] = core
    for pid in children:
        os.kill(pid, signal.SIGTERM)
    for pid in children:
        os.waitpid(pid, 0)


def _cores_for(count: int) -> Sequence[int | None]:
    """A core each, if that uses them all. Threads that take turns on one core find its caches warm."""
    cores = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_setaffinity") else []
    if len(cores) == count:
        return cores
    return [None] * count


def _fork(work: Callable[[], None], lifeline: tuple[int, int], core: int | None) -> int:
    if pid := os.fork():
        return pid
    try:
        os.close(lifeline[1])
        if core is not None:
            with suppress(OSError):  # a sandbox may forbid it
                os.sched_setaffinity(0, {core})
        threading.Thread(target=_end_with_parent, args=[lifeline[0]], daemon=True).start()
        work()
    except Exception:
        log.exception("A web process failed")
    finally:
        os._exit(0)


def _end_with_parent(lifeline: int) -> None:
    """The pipe closes however the parent ends, so no orphan keeps the port."""
    os.read(lifeline, 1)
    os._exit(0)
