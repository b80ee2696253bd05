"""The table of rules. A rule reads a clause only if it accounts for every term of it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from planner.core.language.kinds import Kind
from planner.core.language.lexer import Term
from planner.core.language.readers.meal_words import LINKS, PLACES, PRESENCE, Said, kinds
from planner.core.language.readers.wanted import is_dish_or_food
from planner.core.language.readers.week import attendance, dishes, slots, whole_week
from planner.core.language.readers.week.frame import Frame, Requests
from planner.core.week.requests import Undo


class Rule(NamedTuple):
    read: Callable[[Frame], Requests | None]
    """None if the clause is not its own after all."""
    needs: frozenset[str]
    """At least one of these kinds."""
    takes: frozenset[str]
    """No kinds but these."""


# Any rule takes these.
GLUE = (
    (PLACES - {Kind.ELSEWHEN})
    | LINKS
    | kinds("at and or comma from since onwards except it put is subject unit self also save always")
)
_WISH = (
    "food meat red_meat diet observance quality minutes under over not free something too more less eat has"
)
_FOLK = "member someone pronoun"


def _rule(read: Callable[[Frame], Requests | None], needs: str, takes: str = "") -> Rule:
    return Rule(read, kinds(needs), kinds(f"{needs} {takes}") | GLUE)


RULES = (
    _rule(lambda _frame: [Undo()], "undo", "change"),
    _rule(whole_week.happened, "happened move", "not food past eat"),
    _rule(whole_week.lasting_diet, "diet meat", "member not sharing eat has start"),
    _rule(
        whole_week.budget,
        "money budget quality under",
        "number under over use_up not keep less more too has something remove",
    ),
    _rule(whole_week.simplify, "simplify leftovers", "more eat too is"),
    _rule(slots.plan_only, "meal meals"),
    _rule(whole_week.praise, "like change swap move remove", f"not needless food meat has something {_FOLK}"),
    _rule(
        attendance.portions,
        "powder size quality unit",
        f"not remove dislike too more less eat has keep {_FOLK}",
    ),
    _rule(slots.shift, "shift", "move food"),
    _rule(
        slots.batch,
        "batch same leftovers freeze day_count it",
        "food eat more servings number has not remove dislike keep",
    ),
    _rule(slots.exchange, "move swap change put food instead_of", "not eat over"),
    _rule(attendance.alone, "alone member self", "eat home"),
    _rule(
        attendance.guests,
        "guests relative come number",
        "someone member people over more has eat home not remove pronoun",
    ),
    _rule(attendance.presence, "away out eat_out no_cooking home come eat", "member not has"),
    _rule(attendance.start, "start"),
    _rule(attendance.going_without, "remove empty needless not", "member something eat has"),
    _rule(dishes.dislike_of_a_meal, "dislike like not", f"food something home {_FOLK}"),
    _rule(slots.clear, "remove empty needless not", "keep something eat"),
    _rule(slots.keep, "keep unlock", "food like"),
    _rule(dishes.busy, "busy", f"{_WISH} home"),
    _rule(dishes.side, "side food", "not remove more"),
    _rule(dishes.leave_out, _WISH, f"remove dislike needless like keep home {_FOLK} relative"),
    _rule(
        dishes.another_dish,
        f"change swap {_WISH}",
        "instead_of like member number times day_count use_up keep remove home",
    ),
    _rule(slots.cook_after_all, "put gaps"),
)

_DETAILS = kinds("word food clock")
_COMPANY = kinds("number relative guests occasion busy")
_OPENS_A_DETAIL = (Kind.AT, *LINKS)


def read(frame: Frame) -> Requests | None:
    """None if no rule reads it whole."""
    frame = replace(frame, clause=frame.clause.without(*_details(frame)))
    for rule in RULES:
        fits = frame.clause.kinds <= rule.takes and frame.has(*rule.needs)
        if fits and (found := rule.read(frame)) is not None:
            return found
    return None


def narrowed(frame: Frame) -> Iterator[Frame]:
    """The clause as each rule would have it, without the terms that it does not take. These are guesses."""
    if frame.clause.unknown:
        vague = [term for term in frame.clause.of(Kind.FOOD) if not is_dish_or_food(term.value)]
        frame = replace(frame, clause=frame.clause.without(*vague))
    rules = [rule for rule in RULES if frame.clause.has(*rule.needs - GLUE - {Kind.NUMBER})]
    for rule in sorted(rules, key=lambda rule: len(frame.clause.kinds - rule.takes)):
        others = [term for term in frame.clause.terms if term.kind not in rule.takes]
        if others:
            yield replace(frame, clause=frame.clause.without(*others))


def _details(frame: Frame) -> Iterator[Term]:
    """Where somebody is, with whom and why: "out at Luigi's for Ana's birthday" is read as "out"."""
    clause, is_open = frame.clause, False
    if not frame.affirms(*PRESENCE - {Said.HOME, Said.ALONE}):
        return
    for term in clause.terms:
        details = _DETAILS if frame.has(Said.COME) else _DETAILS | _COMPANY
        is_theirs = term.kind == Kind.MEMBER and clause.after(term) in (Said.OCCASION, Kind.RELATIVE)
        if term.kind == Said.OCCASION or (is_open and (term.kind in details or is_theirs)):
            yield term
        else:
            is_open = term.kind in (*_OPENS_A_DETAIL, Said.AWAY, Said.EAT_OUT)
