"""All that could be asked of the days, people and foods that were found. `ranking` picks from it by name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

from planner.core.language.kinds import Kind
from planner.core.language.lexer import expand, load_table
from planner.core.language.quantities import amount
from planner.core.language.readers.meal_words import LINKS, PLACES, Said, kinds
from planner.core.language.readers.wanted import is_dish_or_food
from planner.core.language.readers.week import attendance, dishes, sides, slots
from planner.core.language.readers.week.frame import ANOTHER, Frame, Offer, Part, each, nearest_dishes, one
from planner.core.language.readers.week.slot_references import Where
from planner.core.text import words
from planner.core.week import requests as asks
from planner.core.week.dish_filter import Wish
from planner.core.week.plan import SlotKey

_LONGEST_NAME = 4
_AROUND_A_NAME = PLACES | LINKS | kinds("word food at and comma put change swap instead_of it subject")
Offers = Iterator[tuple[str, Offer]]


@dataclass
class Topic:
    """Unread clauses that are about the same thing."""

    parts: list[Part]
    earlier: Where | None
    """The days that the message named last before them."""

    @cached_property
    def frame(self) -> Frame:
        """All of them as one. With no day, a planned dish that is named stands for its meal."""
        frames = [part.frame for part in self.parts]
        clause = replace(frames[0].clause, spoken=tuple(term for f in frames for term in f.clause.spoken))
        where = next((frame.where for frame in frames if frame.where.meals), frames[0].where)
        held = [frames[0].scene.holding([food]) for food in _foods(replace(frames[0], clause=clause))]
        if where.is_vague and (single := [keys for keys in held if len(keys) == 1]):
            where = replace(Where.at(single[-1]), marks=frozenset({Kind.FOOD}))
        return replace(frames[0], clause=clause, where=where)

    @cached_property
    def cues(self) -> set[str]:
        frame, where, scene = self.frame, self.frame.where, self.frame.scene
        clauses = [part.frame.clause for part in self.parts]
        said = f" {' '.join(words(frame.clause.text))} "
        hints = {name for name, openings in _hints().items() if any(each in said for each in openings)}
        cues = hints | frame.speaker
        for clause in clauses:
            for term in clause.terms:
                sign = "-" * (clause.denies(term) and term.kind not in (Kind.NOT, Kind.MEMBER, Kind.NUMBER))
                cues |= {f"{sign}{term.kind}", f"{sign}{term.kind}:{term.value}"}
        says_more = hints or frame.names_the_meal
        facts = {
            "dated": where.names_days,
            "undated": not where.names_days or Kind.FOOD in where.marks,
            "several_days": where.names_days and len(where.days) > 1,
            "one_day": len({group.days for group in (*where.said, *where.excepted) if group.days}) < 2,
            "planned": scene.holding(_foods(frame), where.keys(scene.week)),
            "definite": any(part.frame.wanted.definite for part in self.parts),
            "only": frame.says_only,
            "question": any(clause.is_question or clause.has_question_mark for clause in clauses),
            "bare": where.names_days and frame.clause.kinds <= _AROUND_A_NAME and not says_more,
            "approved": scene.is_approved,
        }
        return cues | set(filter(facts.get, facts))


@cache
def _hints() -> dict[str, list[str]]:
    """A phrase of five letters or more may have any ending."""
    return {
        name: [f" {each} " if len(each) < 5 else f" {each}" for each in map(" ".join, expand(listing))]
        for name, listing in load_table("hints").items()
    }


def offers_for(topic: Topic) -> Offers:
    yield from _of_two_meals(topic)
    for offers in (_of_meals, _of_foods, _of_people, _of_guests, _of_the_week):
        yield from offers(topic.frame)


def _foods(frame: Frame) -> list[str]:
    """A mere word of a dish's name counts where no food is named."""
    named = list(dict.fromkeys(frame.clause.values(Kind.FOOD)))
    return (list(filter(is_dish_or_food, named)) or named[-1:])[:3]


def _numbers(frame: Frame, least: int, most: int, *units: str) -> list[int]:
    return [round(amount(t)) for t in frame.clause.of(Kind.NUMBER, *units) if least <= amount(t) <= most][:1]


def _absence(frame: Frame, keys: Sequence[SlotKey]) -> Offer:
    people = tuple(attendance.people_in(frame))
    return each(asks.Attend, keys, away=people) if people else each(asks.Mark, keys, mark="empty")


def _of_meals(frame: Frame) -> Offers:
    scene, where = frame.scene, frame.where
    main, whole = where.keys(scene.week, scene.main), where.keys(scene.week)
    yield "another", each(asks.ChangeDish, main, wish=ANOTHER)
    yield "another_day", each(asks.ChangeDish, whole, wish=ANOTHER)
    for name in ("easier", "harder", "lighter", "cheaper"):
        yield name, each(asks.ChangeDish, main, wish=Wish.model_validate({name: True}))
    for minutes in _numbers(frame, 10, 90, Kind.MINUTES):
        yield "minutes", each(asks.Restrict, main, most_minutes=minutes)
    yield "kid_friendly", each(asks.Restrict, main, kid_friendly=True)
    yield "vegetarian", each(asks.Restrict, whole, diet=frame.wanted.wish.diet or "vegetarian")
    yield "eat_out", each(asks.Mark, main, mark="eat_out")
    yield "clear", each(asks.Mark, whole, mark="empty")
    yield "lock", each(asks.Mark, main, mark="lock")
    yield "leftovers", slots.from_leftovers(main, [], scene)
    yield "ask", each(asks.Ask, main, topic="ingredients" if where.names_days else "menu")
    for key in [key for key in main if where.names_days or key[0] == frame.likely_days[0]][:1]:
        for event in ("cooked", "skipped", "postponed"):
            yield event, [asks.Happened(day=key[0], meal=key[1], event=event)]
    if where.names_days and whole:
        order = [slot.key for slot in scene.week.shown_slots]
        others = [key for key in order if key[0] not in where.days]
        yield "absent_otherwise", _absence(frame, others)
        yield "absent_before", _absence(frame, [k for k in order if scene.place(k) < scene.place(whole[0])])
        yield "absent_from", _absence(frame, [k for k in order if scene.place(k) >= scene.place(whole[0])])
        yield "absent_after", _absence(frame, [k for k in order if scene.place(k) > scene.place(whole[-1])])


def _of_two_meals(topic: Topic) -> Offers:
    """The other may be named by its day, by its dish, or in an earlier clause."""
    frame, scene = topic.frame, topic.frame.scene
    where, week = frame.where, scene.week
    groups = {group.days: group for group in reversed((*where.said, *where.excepted)) if group.days}
    ends = [Where((group,)) for group in reversed(groups.values())]
    others = [Where.at(keys) for food in _foods(frame) if len(keys := scene.holding([food])) == 1]
    others = [each for each in (*others, topic.earlier) if each and each.days != where.days]
    ends = ends if len(ends) > 1 else others[:1] + ends
    if len(ends) != 2 or not all(end.keys(week, scene.main) for end in ends):
        return
    first, second = (end.keys(week, where.meals[:1] or ends[0].meals or scene.main)[0] for end in ends)
    if first != second and all(len(end.days) == 1 for end in ends):
        yield "exchange", [asks.Exchange(first=one(first), second=one(second))]
    early, late = sorted(ends, key=lambda end: scene.place(end.keys(week)[0]))
    pot = early.keys(week, scene.main)[0]
    yield "again", each(asks.Batch, [k for k in late.keys(week, pot[1:]) if k != pot], cooked=one(pot))
    if any(map(is_dish_or_food, _foods(frame))):
        return
    # A stretch that ends on an earlier weekday runs on into the next week.
    order = [slot.key for slot in week.slots]
    rest, back = order[order.index(ends[0].keys(week)[0]) :], ends[1].keys(week)
    dinner = ends[1].keys(week, scene.main)[0]
    for name, end, more in (("until", back[0], 0), ("until_dinner", dinner, 0), ("through", back[-1], 1)):
        yield f"absent_{name}", _absence(frame, rest[: rest.index(end) + more] if end in rest else rest)


def _of_foods(frame: Frame) -> Offers:
    scene, where, week = frame.scene, frame.where, frame.scene.week
    dated = where if Kind.FOOD not in where.marks else Where()
    foods, everything = _foods(frame), Where().keys(week)
    unwanted = [food for food in foods if food in frame.wanted.wish.without_words] or foods
    if held := tuple(food for food in unwanted if scene.holding([food])):
        yield "without", each(asks.Restrict, dated.keys(week), without_words=held)
        yield "without_all_week", each(asks.Restrict, everything, without_words=held)
        yield "less", each(asks.Restrict, dated.keys(week), without_words=held, fewer=True)
        yield "ask_food", [asks.Ask(words=held[0])]
    for id in (frame.members or frame.myself)[:1] if foods else ():
        yield "dislike", [asks.SaveDislike(member_id=id, foods=tuple(unwanted))]
    for food in filter(lambda food: scene.called([food]), foods):
        wish = Wish(with_words=(food,))
        meal = [dishes.usual_meal(wish, scene)]
        keys = [key for key in where.keys(week, meal) if key not in scene.holding([food])]
        yield "with", dishes.served(wish, keys, scene)
        yield "with_for_them", [r for id in frame.diners for r in dishes.served(wish, keys, scene, id)]
        yield "more", each(asks.ChangeDish, dated.keys(week, meal), wish=wish, times=2)[:1]
        if side := sides.side_called((food,), scene):
            yield "side", each(asks.SetSide, keys, meal_id=side.id)
    named = frame.clause.of(Kind.FOOD, Kind.WORD)
    name = frame.clause.typed(*named).split()
    if frame.clause.unknown and len(name) <= min(len(named) + 1, _LONGEST_NAME):
        *nearest, new = nearest_dishes(frame, " ".join(name))
        yield from (("nearest", offer) for offer in nearest[:2])
        yield "new_dish", new


def _of_people(frame: Frame) -> Offers:
    scene, where, week = frame.scene, frame.where, frame.scene.week
    people, main = tuple(attendance.people_in(frame)), where.keys(week, scene.main)
    all_day = [slot.key for slot in week.slots if slot.day_index in where.days]
    lunches = [key for key in where.keys(week, ("lunch",)) if where.names_days or key[0] < 5]
    others = tuple(eater.id for eater in scene.context.eaters if eater.id not in people)
    if people:
        yield "away", each(asks.Attend, main, away=people)
        yield "away_all_day", each(asks.Attend, all_day, away=people)
        yield "away_at_work", each(asks.Attend, lunches, away=people)
        yield "alone", each(asks.Attend, main, away=others)
    yield "own_dish", [r for id in frame.diners for r in dishes.served(ANOTHER, main, scene, id)]
    back = people or others
    missed = [key for key in where.keys(week) if set(back) & set(week.slot(key).absent)]
    yield "home", each(asks.Attend, missed, home=back)
    days = where.days if Kind.FOOD not in where.marks else ()
    for change in ("larger", "smaller"):
        yield change, [asks.Portions(change=change, days=days, member_id=id) for id in people or [None]]
    diet = frame.wanted.wish.diet or ("vegetarian" if frame.has(Said.MEAT) else None)
    diet = "omnivore" if frame.denies(Said.DIET) else diet
    for id in (frame.members or frame.myself)[:1] if diet else ():
        yield from (("diet", [asks.SaveDiet(member_id=id, diet=diet, own_dish=own)]) for own in (True, False))


def _of_guests(frame: Frame) -> Offers:
    scene, where, week = frame.scene, frame.where, frame.scene.week
    main, counts = where.keys(week, scene.main) * where.names_days, _numbers(frame, 1, 20)
    party = sum(
        int(term.value) for term in frame.clause.of(Kind.RELATIVE, Kind.SOMEONE) if term.value.isdecimal()
    )
    for count in counts or [party or 2]:
        yield "guests", each(asks.Attend, main, guests=count)
    for count in [count + party for count in counts if party] or [1, 3, 4, 6] * (not counts):
        yield "other_guests", each(asks.Attend, main, guests=count)
    for count in (count - len(scene.context.eaters) for count in counts):
        yield "at_the_table", each(asks.Attend, main, guests=count) * (count > 0)
    yield "no_guests", each(asks.Attend, [key for key in where.keys(week) if week.slot(key).guests], guests=0)


def _of_the_week(frame: Frame) -> Offers:
    yield from (("budget", [asks.Budget(most=most)]) for most in _numbers(frame, 30, 1000, Kind.MONEY))
    yield "spend_less", [asks.Budget()]
    yield "less_meat", [asks.Restrict(diet="vegetarian", fewer=True)]
    yield "simplify", [asks.Simplify()]
    yield "ask_cost", [asks.Ask(topic="cost")]
    yield "undo", [asks.Undo()]
