"""From what became of each clause to what is done, or else to the choices and what is said back."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, permutations

from planner.core.i18n import gettext as _
from planner.core.i18n import listed
from planner.core.language.kinds import Kind
from planner.core.language.readers.meal_words import TELLING, Said
from planner.core.language.readers.wanted import is_dish_or_food
from planner.core.language.readers.week import ranking
from planner.core.language.readers.week.frame import Part, Requests, Scene
from planner.core.language.readers.week.offers import Topic
from planner.core.language.reading import Choice, Reading
from planner.core.week import requests
from planner.core.week.requests import WeekRequest

_MOST_TOPICS = 3
_LONGEST_SAID_BACK = 80


def reply_to(parts: Sequence[Part], scene: Scene) -> Reading[WeekRequest]:
    asked = _asked(parts, scene)
    changes: Requests = [each for each in asked if not isinstance(each, requests.Ask | requests.Lasting)]
    doubts = [part for part in parts if part.asked is None or part.error]
    # Beside a request that was read, most other clauses only give its reason.
    open_parts = [part for part in doubts if not asked or _may_ask(part, parts, asked)]
    topics = sorted(_topics(open_parts, parts), key=lambda topic: not topic.frame.has(*TELLING))
    guesses = [ranking.ranked(topic, bool(changes or topics[1:])) for topic in topics[:_MOST_TOPICS]]
    if len(topics) == 1 and not _may_narrow(open_parts[0]) and ranking.repeats(guesses[0], changes, scene):
        guesses = []
    odd = [r for pair in permutations(changes, 2) if ranking.is_at_odds(*pair, scene) for r in pair]
    choices: tuple[Choice, ...] = ()
    if guesses or odd:
        # What was not read may narrow what was, so the whole message waits for a press.
        read = [[each for each in changes if each != misread] for misread in odd] or [changes]
        choices = ranking.choices(read, guesses, scene)
        asked = [each for each in asked if each.kind == "ask" or not changes]
    # A reason that gave a request its day has been put to use.
    unread = [
        part
        for part in doubts
        if choices or not asked or not part.frame.where.names_days or part.frame.is_reason
    ]
    remarks = [*_unread(unread), *_caveats(parts)]
    is_pleased = any(part.asked == [] and part.frame.has(Said.LIKE) for part in parts) and not changes
    if not (asked or scene.is_approved) and (is_pleased or not choices):
        remarks.append(
            _("Nothing has changed. When you are happy with the week, press the button to approve it.")
        )
    return Reading(tuple(asked), choices, _question(open_parts, asked) if choices else "", " ".join(remarks))


def _asked(parts: Sequence[Part], scene: Scene) -> Requests:
    """ "Thursday is busy" asks for something easier only if nothing else is asked for Thursday."""
    found: Requests = []
    for part in sorted(parts, key=lambda part: part.may_be_why):
        taken = scene.touched_by(each for each in found if each.kind != "restrict") if part.may_be_why else ()
        found += [each for each in part.asked or () if scene.touched_by([each]).isdisjoint(taken)]
    return list(dict.fromkeys(found))


def _may_narrow(part: Part) -> bool:
    """As "but only for the twins" does."""
    clause = part.frame.clause
    return (
        clause.joint == Kind.BUT or clause.is_conditional or clause.has(Kind.EXCEPT) or part.frame.says_only
    )


def _may_ask(part: Part, parts: Sequence[Part], asked: Requests) -> bool:
    frame, clause, scene = part.frame, part.frame.clause, part.frame.scene
    if _may_narrow(part) or (part.error and (frame.has(*TELLING) or not part.lacks_a_day)):
        return True
    if frame.is_reason:
        return False
    # A day that is asked about elsewhere may have its reason here, unless "and" adds a wish of its own.
    keys, taken = frame.where.keys(scene.week), scene.touched_by(asked)
    is_added = any(
        b.frame.clause.joint == Kind.AND and not b.frame.carried and (a is part or b is part)
        for a, b in pairwise(parts)
    )
    is_there = {day for day, _meal in keys} == {day for day, _meal in taken.intersection(keys)}
    idle = {Kind.FOOD, Said.MEAL, Said.BUSY, *[Kind.DAY, Kind.DAYS, Said.MEALS] * (is_there and not is_added)}
    is_of_someone = frame.members and (
        frame.has(Kind.PUT) or not (clause.unknown or frame.has(Said.OCCASION, Said.BUSY))
    )
    return bool(
        is_of_someone or frame.has(*TELLING - idle) or any(map(is_dish_or_food, clause.values(Kind.FOOD)))
    )


def _topics(open_parts: Sequence[Part], parts: Sequence[Part]) -> list[Topic]:
    """Clauses about the same day are guessed at together. One without a day takes that of its neighbour."""
    topics: list[Topic] = []
    places = [part.frame.where for part in parts if part.frame.where.names_days]
    earlier = None
    for part in parts:
        frame, clause = part.frame, part.frame.clause
        if any(part is each for each in open_parts):
            if (earlier or places) and frame.where.marks <= {Said.MEAL, Said.ALL}:
                frame = replace(frame, where=frame.where.within(earlier or places[0]))
            is_new = clause.joint in (Kind.AND, Kind.BUT, Kind.STOP) and frame.has(Kind.MEMBER, Kind.FOOD)
            if not topics or is_new or topics[-1].parts[-1].frame.where.days != frame.where.days:
                topics.append(Topic([], earlier))
            topics[-1].parts.append(replace(part, frame=frame))
        earlier = part.about if part.about and part.about.names_days else earlier
    return topics


def _question(parts: Sequence[Part], asked: Requests) -> str:
    said = " ".join(dict.fromkeys(part.error.question for part in parts if part.error)).strip()
    if {part.lacks_a_day for part in parts if part.error or part.frame.has(*TELLING)} == {True}:
        return _("Which day? Press one, or type it.")
    question = _("Shall I also do one of these?") if asked else _("Do you mean one of these?")
    return said if said.endswith("?") else f"{said} {question}".strip()


def _unread(doubts: Sequence[Part]) -> Iterator[str]:
    if any(part.frame.has(Kind.ELSEWHEN) for part in doubts):
        yield _("That day is not in this week.")
    elif unread := [part.frame.clause.text[:_LONGEST_SAID_BACK] for part in doubts if not part.error]:
        quoted = [_("“%(part)s”") % {"part": part} for part in unread[:_MOST_TOPICS]]
        yield _("I was not sure of %(parts)s, so that changes nothing.") % {"parts": listed(quoted)}


def _caveats(parts: Sequence[Part]) -> Iterator[str]:
    observances = {value for part in parts for value in part.frame.clause.values(Said.OBSERVANCE)}
    if "halal" in observances:
        yield _(
            "For halal, Weekplate can leave out pork, alcohol and gelatine. "
            "It cannot tell whether meat or anything else is certified."
        )
    if "kosher" in observances:
        yield _(
            "For kosher, Weekplate can leave out pork, shellfish and gelatine. "
            "It cannot tell what is certified, and does not check other animals or keep meat and milk apart."
        )
