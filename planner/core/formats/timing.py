"""How long a recipe takes, where it does not say."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple, TypeVar

from planner.core.formats.tidy import LONGEST_MINUTES
from planner.core.formats.wording import meanings
from planner.core.text import fold, stem

Meaning = TypeVar("Meaning")


class Times(NamedTuple):
    active: int
    total: int


# For an effort of 1, 2, 3…
_USUAL = (
    (5, 5), (10, 15), (15, 25), (20, 30), (25, 45), (35, 60), (45, 90), (60, 120), (90, 150), (120, 180),
)  # fmt: skip
_MINUTES_A_LINE = 0.8
_LONGEST_WATCHED = 15
"""Nobody stands over a pan for longer, whatever the verb."""
_MOST_READ = 10_000
_LONGEST_PHRASE = 3
_SENTENCE_END = re.compile(r"[.;!?](?!\d)")
_TOKEN = re.compile(r"\d{1,4}(?:[.,]\d{1,2})?|[^\W\d_]+")
_IN_FIGURES = [
    (re.compile(pattern), figures)
    for pattern, figures in {
        r"\b(?:an|one|una) (?:hour and a half|hora y media)|\bhora y media": "90 min",
        r"\bhalf an hour|\bmedia hora|(?<!\d)(?<!\d )1[/⁄]2 (?:hour|hora)": "30 min",
        r"(?<=\d) ?1[/⁄]2": ".5",
        r"\b(?:an|one|another|una|otra) (?=hour|hora)|\b(?:a|one|un) (?=minut)": "1 ",
        r"\b(?:a few|a couple of|unos|un par de) (?=minut)": "3 ",
        r"(?<=\d) (?:more|further|extra) (?=min|hour)": " ",
        r"(?<=\d) more(?=[,.])": " min",
    }.items()
]


@dataclass
class _Stage:
    minutes: float
    is_work: bool
    is_timed: bool = False


def estimate_times(
    steps: Sequence[str], lines: int, effort: int, active: int | None = None, total: int | None = None
) -> Times:
    """Fill in whichever time is None. Steps that say nothing of cooking leave it to the effort."""
    if active is not None and total is not None:
        return Times(active, total)
    work, wait = _read(". ".join(steps)[:_MOST_READ])
    if work or wait:
        work += _MINUTES_A_LINE * lines
    else:
        work, in_all = _USUAL[effort - 1]
        wait = in_all - work
    if total is not None:
        return Times(min(_rounded(work), total), total)
    in_all = min(max(_rounded(work + wait), _rounded((active or 0) + wait), active or 0), LONGEST_MINUTES)
    return Times(min(_rounded(work), in_all) if active is None else active, in_all)


def _rounded(minutes: float) -> int:
    return max(5, 5 * round(minutes / 5))


@lru_cache(maxsize=8)  # An import asks again for each guess that it makes.
def _read(steps: str) -> tuple[float, float]:
    """The minutes of work at the stove, and those of waiting that no work fills."""
    text = fold(steps)
    for pattern, figures in _IN_FIGURES:
        text = pattern.sub(figures, text)
    sentences = [[stem(token) for token in _TOKEN.findall(part)] for part in _SENTENCE_END.split(text)]
    read = [(marks, _stages(words)) for words in sentences if "aside" not in (marks := _marks(words))]
    _drop_mentions([stage for _marked, stages in read for stage in stages])
    work = wait = 0.0
    for marks, stages in read:
        at_stove = sum(stage.minutes for stage in stages if stage.is_work) * (2 if "twice" in marks else 1)
        waiting = sum(stage.minutes for stage in stages if not stage.is_work)
        work += at_stove
        wait = max(wait - at_stove, waiting) if "beside" in marks else wait + waiting
    return work, wait


def _stages(words: list[str]) -> list[_Stage]:
    """A time belongs to the verb before it. What follows an "or" is another way to do the same."""
    stages: list[_Stage] = []
    at = 0
    while at < len(words):
        verb, length = _phrase(words, at, _verbs())
        if words[at] in ("or", "o") and stages and stages[-1].is_timed:
            break
        if verb and not verb[0]:
            length += _duration(words, at + length) is not None
        elif verb:
            stages.append(_Stage(*verb))
        elif (minutes := _duration(words, at)) is not None:
            is_work = not stages or stages[-1].is_work
            if stages and not stages[-1].is_timed:
                stages.pop()
            stages.append(_Stage(minutes, is_work and minutes <= _LONGEST_WATCHED, is_timed=True))
        at += length
    return stages


def _drop_mentions(stages: list[_Stage]) -> None:
    """Steps name the oven or the slow cooker more often than they use it. One long wait is assumed."""
    assumed = [stage for stage in stages if not stage.is_timed and stage.minutes > _LONGEST_WATCHED]
    stated = max((stage.minutes for stage in stages if stage.is_timed), default=0)
    longest = max(assumed, key=lambda stage: stage.minutes, default=None)
    for stage in assumed:
        if stage is not longest or stated >= stage.minutes / 3:
            stage.minutes = 0


def _duration(words: list[str], at: int) -> float | None:
    unit = meanings("cooking", "unit").get(words[at + 1]) if at + 1 < len(words) else None
    return float(words[at].replace(",", ".")) * int(unit) if unit and words[at][0].isdecimal() else None


def _phrase(words: list[str], at: int, table: Mapping[str, Meaning]) -> tuple[Meaning | None, int]:
    """The meaning of the longest phrase that starts here, and its length."""
    for length in range(min(_LONGEST_PHRASE, len(words) - at), 0, -1):
        if meaning := table.get(" ".join(words[at : at + length])):
            return meaning, length
    return None, 1


def _marks(words: list[str]) -> set[str | None]:
    return {_phrase(words, at, meanings("cooking", "sentence"))[0] for at in range(len(words))}


@cache
def _verbs() -> dict[str, tuple[int, bool]]:
    """The usual minutes of each, and whether the cook is busy for them."""
    return {
        phrase: (int(minutes), table == "work")
        for table in ("work", "wait")
        for phrase, minutes in meanings("cooking", table).items()
    }
