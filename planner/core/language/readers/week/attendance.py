"""Rules for who is at the table, and how much each of them gets."""

from itertools import pairwise

from planner.core.i18n import gettext as _
from planner.core.language.kinds import Kind
from planner.core.language.people import headcount
from planner.core.language.readers.meal_words import PRESENCE, Said
from planner.core.language.readers.week.frame import (
    ANOTHER,
    Frame,
    NoDayError,
    Requests,
    Speaker,
    UnsureError,
    each,
)
from planner.core.language.readers.week.slots import keys_without_a_meal, wants_no_meal
from planner.core.vocabulary import MAIN_MEALS
from planner.core.week import requests
from planner.core.week.dish_filter import Wish

_OUT = (Said.OUT, Said.EAT_OUT, Said.NO_COOKING)
_IN = (Said.HOME, Said.BACK, Said.COME, Said.EAT)


def presence(frame: Frame) -> Requests | None:
    """ "We're away", "Ana is out for lunch", "I'm home after all"."""
    scene, people = frame.scene, people_in(frame)
    is_out, is_away = frame.affirms(*_OUT), frame.affirms(Said.AWAY) or frame.denies(*_IN)
    is_in = frame.has(Said.HOME, Said.BACK) or frame.denies(Said.AWAY, *_OUT) or (people and frame.has(*_IN))
    if not (is_out or is_away or is_in):
        return None
    # "Won't eat it" is about the dish, and whoever is "not coming" may be a guest.
    if not frame.has(*PRESENCE - {Said.COME}) and (frame.has(Kind.IT) or not people):
        return None
    is_of_a_dish = not frame.has(*PRESENCE) and (frame.names_the_meal or frame.affirms(Said.EAT))
    is_only_home = frame.says_only and frame.affirms(Said.HOME) and frame.where.names_days
    is_both = frame.denies(Said.HOME) and frame.denies(Said.AWAY, *_OUT)
    # Whoever is back has been away for longer than was said.
    is_a_return = frame.has(Said.BACK) and (
        frame.has(Said.AWAY, *_OUT) or frame.clause.joint != Kind.STOP or scene.requests
    )
    # Whoever is at school, or eats elsewhere, is not gone all day.
    is_for_a_while = frame.affirms(Said.EAT) or "daytime" in frame.clause.values(Said.AWAY)
    is_for_a_while &= is_away and not (frame.where.meals or Said.ALL in frame.where.marks)
    is_their_wish = frame.members and frame.affirms(Said.EAT_OUT) and frame.has(Kind.PUT)  # For everyone?
    if is_of_a_dish or is_only_home or is_their_wish or is_both or is_a_return or is_for_a_while:
        raise UnsureError
    keys = frame.named_keys(scene.main if frame.has(*_OUT) and not frame.has(Said.AWAY) else MAIN_MEALS)
    if people:
        return each(requests.Attend, keys, **{"away" if is_out or is_away else "home": tuple(people)})
    if is_out or is_away:
        is_a_meal_out = is_out and not frame.has(Said.AWAY) and Said.ALL not in frame.where.marks
        return each(requests.Mark, keys, mark="eat_out" if is_a_meal_out else "empty")
    slots = [slot for slot in scene.week.shown_slots if slot.key in keys]
    everyone = tuple(eater.id for eater in scene.context.eaters)
    back = each(requests.Attend, [slot.key for slot in slots if slot.absent], home=everyone)
    empty = [slot.key for slot in slots if not slot.meal_id]
    return back + each(requests.ChangeDish, empty, wish=ANOTHER) or None


def going_without(frame: Frame) -> Requests | None:
    """ "No dinner for Tom on Monday", "take Ana off Thursday", "I'm skipping breakfast"."""
    is_mine = Speaker.GOING_WITHOUT in frame.speaker and len(frame.scene.context.eaters) > 1
    people = frame.members or (people_in(frame.carried) if frame.carried else []) or frame.myself * is_mine
    if frame.names_the_meal and frame.has(Kind.IS):
        return None  # "Monday's dinner is doing nothing for me".
    if not (people and (frame.follows(Kind.MEMBER, Kind.NOT) or wants_no_meal(frame))):
        return None
    return each(requests.Attend, keys_without_a_meal(frame), away=tuple(people))


def people_in(frame: Frame) -> list[int]:
    """Those who are meant, or nobody where it is everyone."""
    context, speaker = frame.scene.context, frame.speaker
    if frame.carried and Speaker.EVERYONE not in speaker:
        return people_in(frame.carried)
    with_them = frame.follows(Kind.MEMBER, Kind.WITH)
    is_mine = bool(speaker & {Speaker.MYSELF, Speaker.GOING_WITHOUT}) and (with_them or not frame.members)
    is_ours = (
        Speaker.EVERYONE in speaker or frame.has(Said.NO_COOKING) or "may" in frame.clause.values(Kind.PUT)
    )
    if is_ours and (with_them or not frame.members):
        return []
    people = frame.members + frame.myself * (is_mine or Speaker.AS_WELL in speaker)
    return [] if len(set(people)) >= len(context.eaters) else people


def alone(frame: Frame) -> Requests | None:
    """ "Just me and Leo for dinner" takes off everyone else's plate."""
    context = frame.scene.context
    spoken = [term for term in frame.clause.spoken if term.kind != Kind.THE]
    is_only = any(
        a[:2] == (Kind.FILLER, "only") and b.kind in (Kind.MEMBER, Said.SELF) for a, b in pairwise(spoken)
    )
    is_mine = frame.has(Said.SELF) or (frame.has(Said.ALONE) and not frame.members)
    if not (is_only or frame.has(Said.ALONE)) or (is_mine and context.speaker_id is None):
        return None
    if any(each.kind in ("set_dish", "change_dish") for each in frame.scene.requests[-1:]):
        raise UnsureError
    here = [*frame.members, *[context.speaker_id] * (is_mine or Speaker.AS_WELL in frame.speaker)]
    others = tuple(eater.id for eater in context.eaters if eater.id not in here)
    return each(requests.Attend, frame.named_keys(), away=others) if others else None


def start(frame: Frame) -> Requests | None:
    """ "We start on Wednesday" clears the days before it."""
    slots = [slot.key for slot in frame.scene.week.slots]
    if len(frame.where.said) != 1 or not frame.has(Kind.DAY):
        return None
    return each(requests.Mark, slots[: slots.index(frame.keys()[0])], mark="empty") or None


def guests(frame: Frame) -> Requests | None:
    scene, count = frame.scene, headcount(frame.clause)
    is_visit = frame.has(Kind.GUESTS, Said.COME) or (
        frame.has(Kind.RELATIVE) and frame.has(Kind.HAS, Said.HOME, Said.OVER) and not frame.members
    )
    is_number = frame.has(Kind.NUMBER) and frame.has(Said.PEOPLE, Kind.MORE, Kind.SUBJECT)
    is_number |= frame.follows(Kind.NUMBER, Kind.FOR)
    is_of_others = frame.has(Kind.RELATIVE, Kind.GUESTS)
    if not (is_visit or is_number) or (frame.members and not (is_of_others or frame.has(Kind.NUMBER))):
        return None
    if frame.has(Kind.NOT, Said.REMOVE):
        return (
            each(requests.Attend, frame.keys(), guests=0)
            if is_of_others and not frame.where.excepted
            else None
        )
    # "The kids are staying with my parents" and "my sister is having us over" bring nobody here.
    people = [term.kind for term in frame.clause.of(Kind.RELATIVE, Kind.MEMBER, Kind.SUBJECT)]
    is_with_them = frame.members and frame.follows(Kind.RELATIVE, Kind.WITH)
    if is_with_them or (people[:1] == [Kind.RELATIVE] and people[-1] != Kind.RELATIVE):
        raise UnsureError
    if not frame.where.names_days:
        raise NoDayError
    keys = frame.keys(scene.main)
    if count is None:
        raise UnsureError(_("How many guests?"))
    if "total" in frame.clause.values(Said.PEOPLE) or not (is_visit or frame.has(Kind.MORE, Said.OVER)):
        count -= len(scene.context.eaters)
    return each(requests.Attend, keys, guests=count) if count > 0 else None


def portions(frame: Frame) -> Requests | None:
    """ "More protein" and "lighter on Thursday" change portions. Said of one meal, they change its dish."""
    clause, wish, where = frame.clause, frame.wanted.wish, frame.where
    days = tuple(dict.fromkeys(day for day, _meal in where.keys(frame.scene.week)))
    if frame.has(Said.POWDER):
        is_off = frame.has(Kind.NOT, Kind.LESS, Said.REMOVE, Said.DISLIKE)
        return [requests.Portions(change="no_protein_powder" if is_off else "protein_powder")]
    if frame.has(Kind.NOT, Said.REMOVE, Said.DISLIKE) or not frame.wanted.is_clear:
        return None
    sizes = clause.values(Said.SIZE)
    if "servings" in clause.values(Kind.UNIT):
        is_less = frame.has(Kind.LESS) or wish.lighter
        sizes = sizes or ["smaller"] * is_less or ["larger"] * frame.has(Kind.MORE)
    if sizes and (frame.has(Said.SIZE) or not where.meals):
        is_complaint = frame.has(Kind.TOO) or (frame.has(Kind.IS) and not frame.has(Kind.PUT))
        is_larger = (sizes[0] == "larger") != is_complaint
        people: list[int | None] = [*(frame.members or frame.myself * frame.has(Said.SELF))] or [None]
        change = "larger" if is_larger else "smaller"
        sized: Requests = [requests.Portions(change=change, days=days, member_id=id) for id in people]
        if where.meals:  # Portions are set for whole days.
            raise UnsureError(offers=[sized])
        return sized
    has_targets = any(eater.targets for eater in frame.scene.context.eaters)
    if where.meals or not has_targets or wish not in (Wish(lighter=True), Wish(more_protein=True)):
        return None
    if wish.lighter:
        return [requests.Portions(change="smaller", days=days, member_id=frame.person)]
    found: Requests = [requests.Portions(change="more_protein", days=days)]
    if frame.person:
        raise UnsureError(_("More protein is for everyone who has targets."), [found])
    return found
