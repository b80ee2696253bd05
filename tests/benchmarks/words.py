"""How labelled messages are read with no model: python -m tests.benchmarks.words FILE [--show [all]]

FILE has one JSON object a line: `reader`, `lang`, `text`, for the first conversation what was `asked`, and
the label that `words_labels` describes. Without `--show` only totals are printed, so that a held-out file
stays unread.
"""

import argparse
import io
import json
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from unittest import mock

import django
from django.core.management import call_command
from django.db import transaction
from django.test.utils import setup_test_environment

from tests.benchmarks.sites import print_table
from tests.benchmarks.words_labels import NOT_READ, ONE_PRESS, RIGHT, WRONG, judge
from tests.benchmarks.words_scenes import SCENES, Caller, Reply, Scene, sentences

# What is said back to these tells nothing, so it is no answer to anything else either.
NONSENSE = {
    "en": ("blorp wug", "what is the blorp?", "blorp on Monday", "Monday dinner blorp?"),
    "es": ("blorp wug", "¿qué es el blorp?", "blorp el lunes", "¿blorp la cena del lunes?"),
}
GIVING_UP = re.compile("cannot tell|could not read|not understand|no sabe|no he entendido", re.IGNORECASE)


@contextmanager
def rolled_back() -> Iterator[None]:
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def stock_sentences(scene: Scene, language: str) -> set[str]:
    stock = set()
    for text in NONSENSE[language]:
        with rolled_back():
            stock |= set(sentences(scene.send(text, {}).text))
    return stock


def news_in(reply: Reply, stock: set[str]) -> str:
    """What a reply tells, leaving out questions back and what it says when it has not understood."""
    told = " ".join(each for each in sentences(reply.text) if each not in stock and not each.endswith("?"))
    is_unsure = reply.choices and not any(map(str.isdigit, told)) and ":" not in told
    return "" if reply.failed or is_unsure or GIVING_UP.search(told) else told


def try_message(scene: Scene, case: dict, stock: set[str]) -> tuple[str, str]:
    """The verdict, and the evidence for it."""

    def say(text: str) -> tuple[Reply, str, str]:
        reply = scene.send(text, case)
        return reply, *judge(case, scene.before, scene.observe(), news_in(reply, stock))

    with rolled_back():
        reply, verdict, why = say(case["text"])
        # Only a question leads to an answer, though an order that changes nothing gets a reply too.
        choices = [each for each in reply.choices if "?" in each or not case.get("answers")]
        for choice in choices if verdict == NOT_READ else ():
            with rolled_back():
                if say(choice)[1] == RIGHT:
                    return ONE_PRESS, f"pressed {choice!r}"
        return verdict, f"{why}\n    {reply.text[:400]!r} {reply.choices or ''}"


def run(cases: list[dict], caller: Caller) -> Iterator[tuple[dict, str, str]]:
    from planner.actions import jobs
    from planner.models import Job

    def work(_seconds: float) -> None:
        for job in Job.objects.filter(state="queued"):
            jobs.run(job.pk)

    groups = defaultdict(list)
    for case in cases:
        groups[case["reader"], case.get("asked", "")].append(case)
    for (reader, asked), group in groups.items():
        # No worker could see into the transaction, and every run must start from the same plans.
        with (
            mock.patch.object(jobs, "pause", work),
            mock.patch("secrets.randbelow", Random(0).randrange),
            rolled_back(),
        ):
            caller.language = "en"
            scene, stock = SCENES[reader](caller, asked), {}
            for case in group:
                language = caller.language = case["lang"]
                if language not in stock:
                    stock[language] = stock_sentences(scene, language)
                yield case, *try_message(scene, case, stock[language])


def totals(results: list[tuple[dict, str, str]]) -> Iterator[list]:
    for reader in (*SCENES, "all"):
        for language in (*NONSENSE, "both"):
            count = Counter(
                verdict
                for case, verdict, _why in results
                if reader in (case["reader"], "all") and language in (case["lang"], "both")
            )
            if size := count.total():
                figures = count[RIGHT], count[RIGHT] + count[ONE_PRESS], count[WRONG], count[NOT_READ]
                yield [reader, language, size, *(f"{each} ({each / size:.1%})" for each in figures)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--show", nargs="?", const="misses", choices=["misses", "all"])
    options = parser.parse_args()
    cases = [json.loads(line) for line in options.file.read_text("utf-8").splitlines() if line.strip()]

    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    setup_test_environment()
    call_command("migrate", verbosity=0)
    email, printed = "ana@example.org", io.StringIO()
    call_command("adduser", email, "--print-token", stdout=printed)
    results = list(run(cases, Caller(email, printed.getvalue().split()[-1])))

    for case, verdict, why in results:
        if options.show == "all" or (options.show and verdict != RIGHT):
            print(f"{verdict} [{case['reader']}] {case['text']!r} {case['must']}: {why}")
    head = ["Reader", "Language", "Messages", "Right at once", "Within one press", "Wrong", "Not read"]
    print_table(head, totals(results))


if __name__ == "__main__":
    main()
