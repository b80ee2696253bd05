"""Reading a whole message: which clauses ask, which give reasons, and which day each is about."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, zip_longest

from planner.core.i18n import gettext as _
from planner.core.language.assent import is_clear_assent
from planner.core.language.clauses import Clause
from planner.core.language.kinds import Kind
from planner.core.language.lexer import values
from planner.core.language.readers.meal_words import ACTS, PRESENCE, TELLING, Said
from planner.core.language.readers.wanted import is_dish_or_food
from planner.core.language.readers.week import rules, whole_week
from planner.core.language.readers.week.frame import Frame, Part, Requests, Scene, UnsureError, each
from planner.core.language.readers.week.reply import reply_to
from planner.core.language.readers.week.slot_references import Where, where_in
from planner.core.language.readers.week.terms import clauses_of, is_bare_place
from planner.core.language.reading import Reading
from planner.core.limits import refuse_if_long
from planner.core.week import requests
from planner.core.week.context import WeekContext
from planner.core.week.plan import Week

_QUOTED = re.compile(rf"[“«\"]([^“”«»\"]{{1,{requests.LONGEST_DISH_NAME}}})[”»\"]")
# "Leo hates peas, so leave them out" asks for one thing.
_ECHO = frozenset({Kind.IT, Kind.PUT, Kind.NOT, Kind.SUBJECT, Said.REMOVE, Said.DISLIKE, Said.LIKE})
# A question with one of these may be after a change as well as an answer.
_HINTING = (ACTS - {Said.LIKE}) | {Kind.LESS, Kind.TOO, Kind.IT, Kind.SOMETHING, Said.QUALITY, Said.OVER}
_NEVER_OF_A_DAY = (Kind.MONEY, Said.POWDER, Said.SIZE, Said.UNDO, Said.SIMPLIFY)


def read_week(
    text: str, week: Week, context: WeekContext, earlier: str = "", is_approved: bool = False
) -> Reading[requests.WeekRequest]:
    """`earlier` is the person's message before this one, to which a bare day may be the answer."""
    refuse_if_long(text)
    scene = Scene(week, context.leaning(week.leanings), is_approved)
    clauses = [] if is_clear_assent(text) else clauses_of(text, week, context)
    if any(clause.has(Said.NEW_DISH) for clause in clauses) and (name := _QUOTED.search(text)):
        where = where_in([term for c in clauses_of(text[name.end() :], week, context) for term in c.terms])
        if where.marks and name[1].strip():
            keys = where.keys(week, scene.main)
            return Reading(tuple(each(requests.AddDish, keys, name=name[1].strip())[:1]))
    if earlier and len(clauses) == 1 and is_bare_place(clauses[0]):
        waiting = _parts(clauses_of(earlier, week, context), replace(scene, requests=[], mentioned=set()))
        if any(part.lacks_a_day for part in waiting) and not any(part.asked for part in waiting):
            clauses = clauses_of(f"{earlier.rstrip('.!? ')}, {text}", week, context)
    return reply_to(_parts(clauses, scene), scene)


def _parts(clauses: Sequence[Clause], scene: Scene) -> list[Part]:
    frames = [Frame(clause, where_in(clause.terms), scene) for clause in clauses]
    for earlier, frame in pairwise(frames):
        frame.carried = earlier if _shares_its_subject(frame, earlier) else None
    parts: list[Part] = []
    focus = None
    for frame, following in zip_longest(frames, frames[1:]):
        if _asks_nothing(frame, is_alone=len(frames) == 1):
            continue
        parts.append(part := _part(frame, focus, following))
        scene.requests += part.asked or ()
        if frame.where.names_days or frame.wanted.subjects or frame.has(Said.KEEP):
            scene.mentioned |= scene.touched_by(part.asked or ())
        part.about = _spoken_of(part)
        focus = part if part.about and not frame.clause.is_question else focus
    return parts


def _asks_nothing(frame: Frame, is_alone: bool) -> bool:
    clause = frame.clause
    is_echo = clause.kinds <= _ECHO and any(each.kind == "restrict" for each in frame.scene.requests[-2:])
    is_bare_no = {term[:2] for term in clause.terms} == {(Kind.NOT, "")} and not is_alone
    is_chat = (clause.has(Said.CHAT) or is_clear_assent(clause.text)) and not clause.has(*TELLING)
    return is_echo or is_bare_no or is_chat


def _part(frame: Frame, focus: Part | None, following: Frame | None) -> Part:
    if frame.clause.is_question:
        answers = whole_week.question(frame)
        asked = frame.clause.values(Kind.ASK)
        hints = "why" in asked or (frame.has(*_HINTING) and "how_much" not in asked)
        return Part(frame, answers or None, UnsureError() if answers and hints else None)
    if frame.is_reason:
        return Part(frame)
    where, part = frame.where, _read(frame)
    if focus and focus.about:
        return _going_on(part, focus, focus.about)
    if following and following.where.names_days and where.is_vague:
        # "Something quick, Tuesday is football". "We're cutting carbs, so low carb on Monday".
        is_same = following.wanted.fields == frame.wanted.fields != {}
        is_open = part.asked is None or is_same or is_bare_place(following.clause)
        if is_open and not following.has(Said.LIKE, Said.KEEP, Kind.PAST):
            return _on(following.where, frame)
    return part


def _going_on(part: Part, focus: Part, place: Where) -> Part:
    """A clause that names no day may be about the meals that an earlier one spoke of."""
    frame, where, joint = part.frame, part.frame.where, part.frame.clause.joint
    if len(where.said) > 1 and where.said[1].day_first and not where.said[0].days:
        # "Zoe is away on Saturday, so not in for dinner or Sunday breakfast".
        said = (replace(where.said[0], days=place.days), *where.said[1:])
        return _read(replace(frame, where=replace(where, said=said)))
    is_open = where.is_vague or (joint == Kind.SO and where.marks == {Said.MEALS})
    if not is_open or frame.wanted.subjects or frame.has(*_NEVER_OF_A_DAY):
        return part
    if frame.has(Kind.IT) and (dishes := [each for each in focus.asked or () if each.kind.endswith("_dish")]):
        place = Where.at(sorted(frame.scene.touched_by(dishes)))
    there = _on(place, frame)
    is_all_day = any(
        isinstance(r, requests.Attend | requests.Mark) and r.meals[1:] for r in there.asked or ()
    )
    if is_all_day and focus.asked is None and (focus.frame.members or frame.speaker):
        return Part(there.frame)  # "Book club on Wednesday, count me out" may be about dinner alone.
    if not part.asked or part.asked == there.asked or where.meals or frame.has(Kind.IT, Kind.SOMETHING):
        return there
    # "Clear Monday and no fish" has no fish all week, but "change Monday, no fish" may be about Monday.
    is_apart = focus.asked and joint in (Kind.AND, Kind.STOP) and not frame.has(Kind.PRONOUN)
    if is_apart or not (there.asked and focus.frame.where.marks):
        return part
    return Part(there.frame, error=UnsureError(offers=[there.asked, part.asked]))


def _on(place: Where, frame: Frame) -> Part:
    """With the day of another clause. That is too little to go on beside a food that may be none."""
    placed, foods = replace(frame, where=frame.where.within(place)), frame.clause.of(Kind.FOOD)
    if not all(is_dish_or_food(term.value) and term.value == frame.clause.typed(term) for term in foods):
        return Part(placed)
    # "No lunch on Monday, we're out" gives a reason.
    is_why = frame.has(*PRESENCE - {Said.COME}, Said.DISLIKE) and not frame.has(Said.MEAL, Kind.MEMBER)
    return _read(placed, is_why)


def _read(frame: Frame, may_be_why: bool = False) -> Part:
    try:
        asked = None if _is_hedged(frame) else rules.read(frame)
    except UnsureError as error:
        return Part(frame, error=error)
    if asked and frame.has(Said.SAVE, Said.ALWAYS):
        lasting: Requests = list(whole_week.made_to_last(frame, asked))
        if not lasting:
            return Part(frame, error=UnsureError(_("Weekplate cannot keep that for later weeks."), [asked]))
        asked = lasting if frame.has(Said.SAVE) else asked + lasting
    may_be_why |= frame.has(Said.BUSY, Said.NO_COOKING, *[Said.DISLIKE, Said.LIKE] * bool(frame.members))
    return Part(frame, asked, may_be_why=may_be_why and not frame.wanted.fields)


def _spoken_of(part: Part) -> Where | None:
    frame = part.frame
    foods = [] if part.asked and frame.wanted.wish.with_words else frame.clause.values(Kind.FOOD)
    is_of_a_day = frame.where.names_days and not frame.has(Kind.PAST, Said.HAPPENED)
    if is_of_a_day or (Said.MEALS in frame.where.marks and not foods):
        return frame.where
    is_in_stock = frame.has(Kind.HAS, Said.USE_UP) and not (part.asked or frame.wanted.definite)
    held = frame.scene.holding(foods) if len(foods) == 1 and not is_in_stock else []
    return Where.at(held) if len(held) == 1 else None


def _is_hedged(frame: Frame) -> bool:
    """ "Eating out on Friday?" may ask whether, and "fish again on Monday" may complain."""
    clause, fillers = frame.clause, values(frame.clause.spoken, Kind.FILLER)
    is_bare_dish = frame.wanted.wish.with_words and not frame.has(Kind.SOMETHING, Kind.MORE, *ACTS)
    is_bare = (is_bare_dish or frame.has(*PRESENCE)) and not frame.has(Kind.PUT)
    is_asked = clause.has_question_mark and (is_bare or frame.has(Said.FREEZE))
    is_maybe = ("maybe" in fillers and frame.has(*PRESENCE)) or (
        "again" in fillers and is_bare and is_bare_dish
    )
    is_either = frame.follows(Kind.OR, Kind.DAY) and not frame.has(Kind.NOT, Said.REMOVE)
    return bool(clause.is_conditional or is_asked or is_maybe or is_either)


def _shares_its_subject(frame: Frame, earlier: Frame) -> bool:
    has_its_own = frame.has(Kind.SUBJECT, Kind.MEMBER, Kind.PUT, Said.REMOVE) or frame.speaker
    if has_its_own or frame.clause.joint == Kind.STOP:
        return False
    is_absence = frame.has(Said.AWAY) or frame.denies(Said.HOME, Said.BACK, Said.COME, Said.MEAL)
    is_of_them = frame.clause.joint == Kind.AND and frame.clause.terms[0].kind in (Kind.IS, Said.DISLIKE)
    return is_absence or is_of_them or (frame.has(Said.OUT, Said.HOME, Said.BACK) and earlier.has(*PRESENCE))
