import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from nutrition_site.turns import Turns


def test_no_more_run_at_once_than_there_are_turns_and_a_failure_gives_its_turn_back():
    turns, running, counts = Turns(at_once=2, seconds=600), set(), []

    def work(number):
        with suppress(ZeroDivisionError), turns.taken():
            running.add(number)
            time.sleep(0.002)
            counts.append(len(running))
            running.remove(number)
            return 1 / (number % 2)

    with ThreadPoolExecutor(12) as pool:
        list(pool.map(work, range(60)))
    assert len(counts) == 60 and max(counts) <= 2


def test_requests_that_wait_hold_nobody_up_for_long():
    turns, all_inside = Turns(at_once=1, seconds=0.01), threading.Barrier(5, timeout=60)

    def wait(_number):
        with turns.taken():
            return all_inside.wait()

    with ThreadPoolExecutor(5) as pool:
        assert sorted(pool.map(wait, range(5))) == list(range(5))
