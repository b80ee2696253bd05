"""Choices for a clause that was not read whole, made from what was found in it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from planner.core.language.kinds import Kind
from planner.core.language.people import headcount
from planner.core.language.readers.meal_words import LINKS, PLACES, PRESENCE, Said, kinds
from planner.core.language.readers.wanted import is_dish_or_food
from planner.core.language.readers.week import rules
from planner.core.language.readers.week.dishes import ANOTHER
from planner.core.language.readers.week.frame import (
    Frame,
    NoDayError,
    Offer,
    Scene,
    Speaker,
    UnsureError,
    each,
    nearest_dishes,
    one,
)
from planner.core.language.readers.week.slot_references import Group, Where
from planner.core.week import requests
from planner.core.week.dish_filter import Wish
from planner.core.week.plan import SlotKey

_MOST_GUESSES = 2
_LONGEST_NAME = 4
_AROUND_A_NAME = PLACES | LINKS | kinds("word food at and comma put change swap instead_of it")


def offers_for(frame: Frame) -> Iterator[Offer]:
    """The likeliest first."""
    frame = replace(frame, scene=replace(frame.scene, mentioned=set(frame.scene.mentioned)))
    guesses: list[Offer] = []
    lacking = []
    for guess in (frame, *rules.narrowed(frame)):
        try:
            if (found := rules.read(guess)) and found not in guesses and found[0].kind != "ask":
                guesses.append(found)
        except NoDayError:
            lacking.append(guess)
        except UnsureError as doubt:
            guesses += doubt.offers[: _MOST_GUESSES * frame.where.names_days]
    yield from [*guesses[:_MOST_GUESSES], [requests.Budget()] * frame.has(Said.BUDGET)]
    if frame.where.names_days and frame.affirms(Said.EAT_OUT, Said.NO_COOKING):
        yield each(requests.Mark, frame.where.keys(frame.scene.week, frame.scene.main), mark="eat_out")
    if frame.where.names_days or Said.MEALS in frame.where.marks:
        yield from chain(_for_its_foods(frame), _for_its_people(frame), _for_its_meals(frame))
    else:
        yield from chain(_for_its_foods(frame), _for_its_people(frame), *map(on_each_day, lacking[:1]))


def on_each_day(frame: Frame) -> Iterator[Offer]:
    """The clause with each of the coming days, after the whole week where that makes sense."""
    scene, wish = frame.scene, frame.wanted.wish
    days = [Where((Group((day,)),), marks=frozenset({Kind.DAY})) for day in scene.open_days]
    is_general = not frame.has(*PRESENCE, *kinds("guests relative member batch move swap"))
    is_general &= bool(frame.where.meals or wish != Wish())
    for where in [Where(marks=frozenset({Kind.WEEK}))] * is_general + days:
        with suppress(UnsureError):
            yield rules.read(replace(frame, where=frame.where.within(where))) or []


def for_the_week(scene: Scene) -> Iterator[Offer]:
    """Where nothing was found."""
    today = scene.open_days[:1]
    if scene.is_approved:
        yield from _what_became_of((today[0], scene.main[0]))
    else:
        yield from ([requests.ChangeDish(wish=wish)] for wish in (ANOTHER, Wish(easier=True)))
        yield from ([requests.Budget()], [requests.Restrict(meals=scene.main, kid_friendly=True)])
        yield [requests.Simplify()]
    yield [requests.Ask(days=tuple(today))]


def _what_became_of(key: SlotKey) -> list[Offer]:
    return [[requests.Happened(**dict(one(key)), event=each)] for each in ("cooked", "skipped", "postponed")]


def for_a_batch(batch: requests.Batch, scene: Scene) -> Iterator[Offer]:
    """What a batch that feeds nothing yet might be for."""
    order = scene.week.day_order
    later = order[order.index(batch.cooked.day) + 1 :] or order
    yield [batch.replace(days=tuple(later[:1]), meals=("lunch",))]
    yield from ([batch.replace(days=tuple(later[:count]))] for count in (1, 2, 3))
    yield [batch.replace(freeze=len(scene.context.eaters))]


def _for_its_foods(frame: Frame) -> Iterator[Offer]:
    scene, where, clause = frame.scene, frame.where, frame.clause
    named = clause.of(Kind.FOOD, Kind.WORD)
    # Unknown words beside a day may be the name of a dish.
    name = [term.kind for term in clause.spoken if named and named[0].start <= term.start < named[-1].end]
    is_one_name = 0 < len(name) <= _LONGEST_NAME and set(name).isdisjoint((Kind.THE, Kind.DAY, Kind.DAYS))
    is_one_name &= clause.has(*PLACES) and (frame.has(Kind.PUT, *LINKS) or not frame.names_the_meal)
    asker = {Kind.SUBJECT, Kind.MEMBER} if frame.has(Kind.PUT, Kind.FOR) else set()
    if clause.unknown and is_one_name and where.names_days and clause.kinds - asker <= _AROUND_A_NAME:
        yield from nearest_dishes(frame, clause.typed(*named))[-3 if frame.has(Kind.FOOD) else -1 :]
    foods = [words for words in clause.values(Kind.FOOD) if is_dish_or_food(words)]
    if foods and not where.names_days:
        yield from ([requests.SaveDislike(member_id=id, foods=tuple(foods))] for id in frame.members[:1])
    for words in foods[:2]:
        held = scene.holding([words], where.keys(scene.week))
        if held or not where.names_days:
            yield each(requests.Restrict, where.keys(scene.week), without_words=(words,))
        if len(held) == 1:
            yield each(requests.ChangeDish, held, wish=ANOTHER)
        elif scene.called([words]) and not (held and where.names_days):
            keys, times = where.keys(scene.week, scene.main), None if where.names_days else 1
            yield each(requests.ChangeDish, keys, wish=Wish(with_words=(words,)), times=times)
    for fewer in (False, True) * frame.has(Said.MEAT):
        yield each(requests.Restrict, where.keys(scene.week), diet="vegetarian", fewer=fewer)


def _for_its_people(frame: Frame) -> Iterator[Offer]:
    scene, where = frame.scene, frame.where
    is_mine = Speaker.MYSELF in frame.speaker and len(scene.context.eaters) > 1
    is_mine &= not frame.has(Kind.PUT, Kind.SOMETHING, Said.CHANGE, Said.DISLIKE)
    people = frame.members or frame.myself * is_mine
    if not where.names_days:
        if where.meals and people:
            yield each(requests.Attend, [k for k in where.keys(scene.week) if k[0] < 5], away=tuple(people))
        for id in frame.members[:1]:
            yield from ([requests.Portions(change=change, member_id=id)] for change in ("larger", "smaller"))
        return
    keys = where.keys(scene.week, scene.main)
    if frame.has(Kind.NOT) and any(scene.week.slot(key).guests for key in where.keys(scene.week)):
        yield each(requests.Attend, where.keys(scene.week), guests=0)
    elif frame.has(Kind.GUESTS, Kind.RELATIVE, Said.COME, Said.PEOPLE, *[Kind.NUMBER] * (not people)):
        yield each(requests.Attend, keys, guests=min(headcount(frame.clause) or 2, 50))
    if any(set(people) & set(scene.week.slot(key).absent) for key in keys):
        yield each(requests.Attend, keys, home=tuple(people))
    lunches = where.keys(scene.week, ("lunch",)) * frame.has(Said.EAT)
    for meals in (keys, where.keys(scene.week), lunches) if people else ():
        yield each(requests.Attend, meals, away=tuple(people))


def _for_its_meals(frame: Frame) -> Iterator[Offer]:
    scene = frame.scene
    keys = frame.where.keys(scene.week, scene.main)
    if scene.is_approved:
        yield from chain(*map(_what_became_of, keys[:1]))
        return
    if frame.clause.has_question_mark and not frame.has(Kind.PUT):
        yield each(requests.Ask, keys, topic="ingredients")
    if len(keys) == 2 and not frame.has(Kind.DAYS, *PRESENCE):
        yield [requests.Exchange(first=one(keys[0]), second=one(keys[1]))]
    if not frame.has(Kind.HAS, Kind.IS, *PRESENCE, Said.BUSY):
        yield [r for id in frame.diners for r in each(requests.ChangeDish, keys, wish=ANOTHER, member_id=id)]
    yield each(requests.ChangeDish, keys, wish=ANOTHER)
    yield each(requests.ChangeDish, keys, wish=Wish(easier=True))
    yield each(requests.Mark, keys, mark="eat_out")
    yield each(requests.Mark, frame.where.keys(scene.week), mark="empty")
    yield each(requests.Mark, keys, mark="lock")
