"""Reading a whole message: which clauses ask, which give reasons, and which day each is about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest

from planner.core.language.assent import is_clear_assent
from planner.core.language.clauses import Clause
from planner.core.language.kinds import Kind
from planner.core.language.readers.meal_words import ACTS, FOODS, PRESENCE, TELLING, Said
from planner.core.language.readers.week import rules, whole_week
from planner.core.language.readers.week.frame import (
    Frame,
    NoDayError,
    Requests,
    Scene,
    UnsureError,
    each,
    keys_of,
)
from planner.core.language.readers.week.reply import Doubt, feeds_nothing, lacks_a_day, reply_to
from planner.core.language.readers.week.slot_references import Where, where_in
from planner.core.language.readers.week.terms import clauses_of, is_bare_place
from planner.core.language.reading import Reading
from planner.core.limits import refuse_if_long
from planner.core.week import requests
from planner.core.week.context import WeekContext
from planner.core.week.dish_filter import only_excludes
from planner.core.week.plan import Week
from planner.core.week.requests import WeekRequest

_QUOTED = re.compile(rf"[“«\"]([^“”«»\"]{{1,{requests.LONGEST_DISH_NAME}}})[”»\"]")
# "Leo hates peas, so leave them out" asks for one thing.
_ECHO = frozenset({Kind.IT, Kind.PUT, Kind.NOT, Kind.SUBJECT, Said.REMOVE, Said.DISLIKE, Said.LIKE})
# A question with one of these may be after a change as well as an answer.
_HINTING = (ACTS - {Said.LIKE}) | {Kind.LESS, Kind.TOO, Kind.IT, Said.QUALITY, Said.OVER}
_NEVER_OF_A_DAY = (Kind.MONEY, Said.POWDER, Said.SIZE, Said.UNDO, Said.SIMPLIFY)


def read_week(
    text: str, week: Week, context: WeekContext, earlier: str = "", is_approved: bool = False
) -> Reading[WeekRequest]:
    """`earlier` is the person's message before this one, to which a bare day may be the answer."""
    refuse_if_long(text)
    scene = Scene(week, context.leaning(week.leanings), is_approved)
    if is_clear_assent(text):
        return _Message(scene, []).reading()
    clauses = clauses_of(text, week, context)
    if any(clause.has(Said.NEW_DISH) for clause in clauses) and (name := _QUOTED.search(text)):
        rest = clauses_of(text[name.end() :], week, context)
        where = where_in([term for clause in rest for term in clause.terms])
        if where.marks and name[1].strip():
            keys = where.keys(week, scene.main)
            return Reading(tuple(each(requests.AddDish, keys, name=name[1].strip())[:1]))
    if earlier and len(clauses) == 1 and is_bare_place(clauses[0]):
        waiting = _Message(replace(scene, requests=[], mentioned=set()), clauses_of(earlier, week, context))
        if lacks_a_day(waiting.doubts) and not waiting.scene.requests:
            clauses = clauses_of(f"{earlier.rstrip('.!? ')}, {text}", week, context)
    return _Message(scene, clauses).reading()


@dataclass
class _Focus:
    """The last clause that named a day or a planned dish. One that names neither is about the same."""

    frame: Frame
    where: Where
    asked: Requests | None
    """None if it was not read."""


class _Message:
    def __init__(self, scene: Scene, clauses: Sequence[Clause]) -> None:
        self.scene, self._clauses = scene, clauses
        self.doubts: list[Doubt] = []
        self._implied: Requests = []
        """ "Thursday is busy" asks for something easier only if nothing else is asked for Thursday."""
        self._focus: _Focus | None = None
        self._lenders: set[int] = set()
        frames = [Frame(clause, where_in(clause.terms), scene) for clause in self._clauses]
        for earlier, frame in pairwise(frames):
            frame.carried = earlier if _shares_its_subject(frame, earlier) else None
        for frame, following in zip_longest(frames, frames[1:]):
            self._read(frame, following)
        self.doubts = [
            d for d in self.doubts if id(d.frame.clause) not in self._lenders or (d.error and d.error.offers)
        ]

    def _read(self, frame: Frame, following: Frame | None) -> None:
        clause, scene = frame.clause, self.scene
        if self._asks_nothing(clause):
            return
        if clause.is_question:
            self._answer(frame)
            return
        if self._is_reason(frame):
            if not scene.requests:
                self.doubts.append(Doubt(frame))
                self._remember(frame, None)
            return
        frame, lender = self._placed(frame)
        asked, doubt = None, Doubt(frame)
        try:
            asked = None if clause.is_conditional or _is_a_query(frame) else self._requests(frame, following)
        except UnsureError as error:
            doubt.error = error
        if asked is None:
            self.doubts.append(doubt)
        else:
            if lender and (asked or clause.has(*TELLING)):
                self._lenders.add(id(lender.frame.clause))
            self._take(frame, asked, lender)
        if not lender or frame.where != lender.where:
            self._remember(frame, asked)

    def _asks_nothing(self, clause: Clause) -> bool:
        if clause.kinds <= _ECHO and any(each.kind == "restrict" for each in self.scene.requests[-2:]):
            return True
        is_bare_no = {term[:2] for term in clause.terms} == {(Kind.NOT, "")} and len(self._clauses) > 1
        return is_bare_no or (clause.has(Said.CHAT) and not clause.has(*TELLING))

    def _answer(self, frame: Frame) -> None:
        asked = whole_week.question(frame)
        self.scene.requests += asked
        hints = frame.has(*_HINTING) or "why" in frame.clause.values(Kind.ASK)
        if hints or not asked:
            self.doubts.append(Doubt(frame, UnsureError() if asked else None))
        self._remember(frame, [])

    def _is_reason(self, frame: Frame) -> bool:
        """A reason may sharpen a request ("because it is too hard"), but makes none about another day."""
        if frame.has(Kind.PAST, Said.HAPPENED):
            return not (self.scene.is_approved or frame.has(Said.CHANGE, Said.SWAP, Said.MOVE, Said.REMOVE))
        return frame.clause.joint == Kind.BECAUSE and bool(frame.where.marks or frame.clause.unknown)

    def _placed(self, frame: Frame) -> tuple[Frame, _Focus | None]:
        """The clause with the day of the focus, if it goes on about that."""
        if not (focus := self._focus):
            return frame, None
        week, where = self.scene.week, focus.where
        asked = [
            each for each in focus.asked or () if isinstance(each, requests.SetDish | requests.ChangeDish)
        ]
        if frame.has(Kind.IT) and (keys := [key for each in asked for key in keys_of(each, week)]):
            where = Where.at(keys)
        if frame.has(Said.MOVE) or not focus.asked:
            frame = replace(frame, it=where.keys(week, self.scene.main))
        if not _goes_on_about(frame, focus):
            return frame, None
        return replace(frame, where=frame.where.within(where)), focus

    def _requests(self, frame: Frame, following: Frame | None) -> Requests | None:
        """A request without a day may have it in the next clause: "something quick, Tuesday is football"."""
        has_a_day = following and following.where.names_days and not following.has(Kind.PAST)
        if following and has_a_day and frame.where.is_vague:
            placed = replace(frame, where=frame.where.within(following.where))
            # "We're cutting carbs, so low carb on Monday" is about Monday.
            is_same = following.wanted.fields == frame.wanted.fields != {}
            try:
                asked = None if is_same or is_bare_place(following.clause) else rules.read(frame)
            except NoDayError:
                asked = None
            if asked is None and not following.has(Said.LIKE, Said.KEEP) and (asked := rules.read(placed)):
                self._lenders.add(id(following.clause))
            return asked
        return rules.read(frame)

    def _take(self, frame: Frame, asked: Requests, lender: _Focus | None) -> None:
        scene = self.scene
        if frame.has(Said.SAVE, Said.ALWAYS):
            lasting = list(whole_week.made_to_last(frame, asked))
            asked = lasting if lasting and frame.has(Said.SAVE) else asked + lasting
        has_asked = lender and any(each in scene.requests for each in lender.asked or ())
        is_why = frame.has(*PRESENCE - {Said.COME}, Said.BUSY, Said.DISLIKE)
        if has_asked and is_why and not (frame.has(Said.MEAL, Kind.MEMBER) or frame.wanted.fields):
            # "No lunch on Monday, we're out" gives a reason.
            return
        is_their_dislike = frame.members and frame.has(Said.DISLIKE, Said.LIKE)
        if (is_their_dislike or frame.has(Said.BUSY, Said.NO_COOKING)) and not frame.wanted.fields:
            self._implied += asked
            return
        last = scene.requests[-1] if scene.requests else None
        if last and any(isinstance(each, requests.Batch) and _leads_to(last, each) for each in asked):
            scene.requests.pop()
        scene.requests += asked
        if frame.where.names_days or frame.wanted.subjects or frame.has(Said.KEEP):
            scene.mentioned.update(key for request in asked for key in keys_of(request, scene.week))

    def _remember(self, frame: Frame, asked: Requests | None) -> None:
        scene, where = self.scene, frame.where
        foods = [] if asked and frame.wanted.wish.with_words else frame.clause.values(Kind.FOOD)
        is_of_a_day = where.names_days and not frame.has(Kind.PAST, Said.HAPPENED)
        is_in_stock = frame.has(Kind.HAS, Said.USE_UP) and not (asked or frame.wanted.definite)
        if is_of_a_day or (Said.MEALS in where.marks and not foods):
            self._focus = _Focus(frame, where, asked)
        elif len(held := scene.holding(foods)) == 1 and len(foods) == 1 and not is_in_stock:
            self._focus = _Focus(frame, Where.at(held), asked)

    def reading(self) -> Reading[WeekRequest]:
        week, asked = self.scene.week, self.scene.requests
        touched = {key for each in asked if each.kind != "restrict" for key in keys_of(each, week)}
        implied = [each for each in self._implied if touched.isdisjoint(keys_of(each, week))]
        return reply_to(self._clauses, asked + implied, self.doubts, self.scene)


def _is_a_query(frame: Frame) -> bool:
    """ "Eating out on Friday?" may ask whether, where "can we eat out on Friday?" asks for it."""
    is_ambiguous = frame.has(Said.FREEZE) or (frame.has(*PRESENCE) and not frame.has(Kind.PUT))
    is_hedged = any(term[:2] == (Kind.FILLER, "maybe") for term in frame.clause.spoken)
    return (frame.clause.has_question_mark and is_ambiguous) or (is_hedged and frame.has(*PRESENCE))


def _goes_on_about(frame: Frame, focus: _Focus) -> bool:
    wish, joint, names_days = frame.wanted.wish, frame.clause.joint, focus.frame.where.names_days
    follows = joint == Kind.SO or (joint == Kind.COMMA and focus.asked is None)
    is_open = frame.where.is_vague or (follows and frame.where.marks == {Said.MEALS})
    if not is_open or frame.wanted.subjects or frame.has(*_NEVER_OF_A_DAY):
        return False
    if frame.has(Said.FREEZE, Kind.DAY_COUNT, Said.BATCH) and focus.asked:
        return False
    if frame.has(Said.REMOVE) and not frame.wanted.fields and focus.frame.has(*FOODS):
        return False
    is_more = frame.affirms(Kind.MORE) and (wish.with_words or wish.diet)
    is_sweeping = only_excludes(wish) or is_more or wish.cheaper or wish.more_vegetables or wish.more_protein
    if not is_sweeping or frame.affirms(Kind.SOMETHING) or (frame.where.meals and names_days):
        return True
    # "Clear Monday and no fish" has no fish all week, but "change Monday, no fish" is about Monday.
    kinds = {"guests" if getattr(each, "guests", 0) else each.kind for each in focus.asked or ()}
    is_of_its_dish = joint not in (Kind.STOP, Kind.AND) and bool(kinds & {"change_dish", "set_dish"})
    return names_days and (focus.asked is None or is_of_its_dish or "guests" in kinds or frame.has(Kind.IT))


def _shares_its_subject(frame: Frame, earlier: Frame) -> bool:
    has_its_own = frame.has(Kind.SUBJECT, Kind.MEMBER, Kind.PUT, Said.REMOVE) or frame.speaker
    if has_its_own or frame.clause.joint == Kind.STOP:
        return False
    is_absence = frame.has(Said.AWAY) or frame.denies(Said.HOME, Said.COME, Said.MEAL)
    return is_absence or (frame.has(Said.OUT, Said.HOME) and earlier.has(*PRESENCE))


def _leads_to(earlier: WeekRequest, batch: requests.Batch) -> bool:
    """Whether it only named what the batch cooks."""
    if isinstance(earlier, requests.SetDish | requests.ChangeDish):
        place = (batch.cooked.day,), (batch.cooked.meal,)
        return bool(batch.meal_id) and (earlier.days, earlier.meals) == place
    return feeds_nothing(earlier)
