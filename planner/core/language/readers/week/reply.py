"""What is said back about the clauses that were not read whole, and the choices that go with it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice, permutations, zip_longest
from typing import TypeGuard

from planner.core.i18n import gettext as _
from planner.core.i18n import listed
from planner.core.language.clauses import Clause
from planner.core.language.kinds import Kind
from planner.core.language.readers.meal_words import TELLING, Said
from planner.core.language.readers.wanted import is_dish_or_food
from planner.core.language.readers.week import offers
from planner.core.language.readers.week.frame import (
    Frame,
    NoDayError,
    Offer,
    Requests,
    Scene,
    UnsureError,
    keys_of,
)
from planner.core.language.reading import MOST_CHOICES, Choice, Reading, first_choices
from planner.core.week import requests
from planner.core.week.dish_filter import Wish
from planner.core.week.plan import Week
from planner.core.week.requests import WeekRequest
from planner.core.week.sentences import choice_for

_MOST_SAID_BACK = 3
_LONGEST_SAID_BACK = 80


@dataclass
class Doubt:
    frame: Frame
    error: UnsureError | None = None


def lacks_a_day(doubts: Sequence[Doubt]) -> bool:
    return any(isinstance(doubt.error, NoDayError) for doubt in doubts)


def feeds_nothing(request: WeekRequest) -> TypeGuard[requests.Batch]:
    return isinstance(request, requests.Batch) and not (request.days or request.freeze)


def reply_to(
    clauses: Sequence[Clause], found: Requests, doubts: Sequence[Doubt], scene: Scene
) -> Reading[WeekRequest]:
    asked: Requests = [each for each in dict.fromkeys(found) if not feeds_nothing(each)]
    offered = [list(offers.for_a_batch(each, scene)) for each in found if feeds_nothing(each)]
    # Beside a request that was read, most other clauses only give its reason.
    open_doubts = [_beside(doubt, doubts) for doubt in doubts if not asked or _may_ask(doubt, asked)]
    open_doubts.sort(key=lambda doubt: (not doubt.error, not doubt.frame.has(*TELLING)))
    guessed = [list(islice(_offers(doubt), 2 * MOST_CHOICES)) for doubt in open_doubts[:_MOST_SAID_BACK]]
    changes = [each for each in asked if not isinstance(each, requests.Ask | requests.Lasting)]
    odd = [r for pair in permutations(changes, 2) if _is_at_odds(*pair, scene.week) for r in pair]
    if changes and (open_doubts or odd or offered):
        # What was not read may narrow what was, so the whole message waits for a press.
        asked, more = (
            [each for each in asked if each.kind == "ask"],
            list(filter(None, _in_turn(offered + guessed))),
        )
        taken = {key for each in changes if each.kind != "restrict" for key in keys_of(each, scene.week)}
        adding = [
            o for o in more if getattr(o[0], "guests", 0) or taken.isdisjoint(keys_of(o[0], scene.week))
        ]
        together = [[*changes, *offer] for offer in adding]
        read = [[each for each in changes if each != misread] for misread in odd] or [changes]
        offered, guessed = [[*together[:1], *read, *together[1:4], *more]], []
    best = {d.frame.where: each[0] for d, each in [*zip(open_doubts, guessed, strict=False)][::-1] if each}
    if len(placed := [offer for where, offer in reversed(best.items()) if where.names_days]) > 1:
        offered.append([list(chain(*placed))])
    choices = _choices(_in_turn([*offered, *guessed]), asked, scene)
    if len(choices) == 1 or (doubts and not (asked or choices)):
        choices = first_choices([*choices, *_choices(offers.for_the_week(scene), asked, scene)])
    remarks = [*_unread(doubts), *_caveats(clauses)]
    if not (asked or choices or scene.is_approved):
        remarks.append(
            _("Nothing has changed. When you are happy with the week, press the button to approve it.")
        )
    return Reading(tuple(asked), choices, _question(doubts, asked, choices), " ".join(remarks))


def _is_at_odds(first: WeekRequest, second: WeekRequest, week: Week) -> bool:
    """A meal that is given up or locked, and also moved or served, has been misread in one of the two."""
    people = second.away if isinstance(second, requests.Attend) else [getattr(second, "member_id", None)]
    is_off = isinstance(first, requests.Mark) and first.mark in ("empty", "eat_out")
    clashes = first.kind == "mark" and second.kind in ("exchange", *("set_dish", "attend") * is_off)
    clashes |= isinstance(first, requests.Attend) and not set(first.away).isdisjoint(people)
    ours, theirs = set(keys_of(first, week)), set(keys_of(second, week))
    # "We're off to a wedding, so no dinner" is about the whole day in one clause and one meal in the other.
    return (clashes and not ours.isdisjoint(theirs)) or (is_off and second.kind == "mark" and theirs < ours)


def _in_turn(offered: Iterable[Sequence[Offer]]) -> Iterator[Offer]:
    """The best of each list first."""
    return chain.from_iterable(zip_longest(*offered, fillvalue=[]))


def _may_ask(doubt: Doubt, asked: Requests) -> bool:
    """Or may narrow the rest, as "but only for the twins" and a day of another week do."""
    frame, clause, week = doubt.frame, doubt.frame.clause, doubt.frame.scene.week
    if clause.joint == Kind.BUT or clause.is_conditional:
        return True
    if doubt.error:
        # It may say again what another clause has placed: "chicken to use up, so chicken on Monday".
        foods = frame.wanted.wish.with_words
        return not (foods and any(foods == getattr(each, "wish", Wish()).with_words for each in asked))
    days = {day for each in asked for day, _meal in keys_of(each, week)}
    is_there = frame.has(Kind.IS, Kind.HAS) and {day for day, _meal in frame.where.keys(week)} <= days
    idle = {Kind.FOOD, Said.MEAL, Said.BUSY, *[Kind.DAY] * is_there}
    is_of_someone = frame.members and (
        frame.has(Kind.PUT) or not (clause.unknown or frame.has(Said.OCCASION))
    )
    tells = frame.says_only or clause.has(*TELLING - idle) or is_of_someone
    is_reason = clause.joint == Kind.BECAUSE or frame.has(Kind.PAST)
    return bool(tells or any(map(is_dish_or_food, clause.values(Kind.FOOD)))) and not is_reason


def _beside(doubt: Doubt, doubts: Sequence[Doubt]) -> Doubt:
    """A doubt without a day is likely to be about the day of another."""
    frame, places = doubt.frame, [each.frame.where for each in doubts if each.frame.where.names_days]
    if not (places and frame.where.is_vague):
        return doubt
    return Doubt(replace(frame, where=frame.where.within(places[0])))


def _offers(doubt: Doubt) -> Iterator[Offer]:
    if isinstance(doubt.error, NoDayError):
        yield from offers.on_each_day(doubt.frame)
    yield from doubt.error.offers if doubt.error else ()
    yield from offers.offers_for(doubt.frame)


def _choices(offered: Iterable[Offer], asked: Requests, scene: Scene) -> tuple[Choice, ...]:
    """What is saved must be a sentence of its own, and an approved week takes only what happened."""
    usable = requests.Happened | requests.Ask if scene.is_approved else WeekRequest
    sentences = []
    for whole in offered:
        offer = [each for each in dict.fromkeys(whole) if not isinstance(each, requests.Lasting)] or whole[:1]
        if offer and all(isinstance(r, usable) and r not in asked and not feeds_nothing(r) for r in offer):
            sentences.append(". ".join(choice_for(each, scene.context).critique for each in offer))
    return first_choices(map(Choice.saying, sentences))


def _question(doubts: Sequence[Doubt], asked: Requests, choices: Sequence[Choice]) -> str:
    said = " ".join(dict.fromkeys(doubt.error.question for doubt in doubts if doubt.error)).strip()
    if lacks_a_day(doubts):
        question = _("Which day? Press one, or type it.")
    elif not choices or said.endswith("?"):
        return said
    else:
        question = _("Shall I also do one of these?") if asked else _("Do you mean one of these?")
    return f"{said} {question}".strip()


def _unread(doubts: Sequence[Doubt]) -> Iterator[str]:
    if any(doubt.frame.has(Kind.ELSEWHEN) for doubt in doubts):
        yield _("That day is not in this week.")
    elif unread := [doubt.frame.clause.text[:_LONGEST_SAID_BACK] for doubt in doubts if not doubt.error]:
        parts = [_("“%(part)s”") % {"part": part} for part in unread[:_MOST_SAID_BACK]]
        yield _("I was not sure of %(parts)s, so that changes nothing.") % {"parts": listed(parts)}


def _caveats(clauses: Sequence[Clause]) -> Iterator[str]:
    observances = {value for clause in clauses for value in clause.values(Said.OBSERVANCE)}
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
