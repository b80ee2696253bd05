"""The exercises that a message names, in full or as a family, and what it asks of them."""

import re
from collections.abc import Sequence
from functools import cache
from math import ceil, floor
from statistics import mean
from typing import Any

from planner.core.i18n import gettext as _
from planner.core.language.clauses import Clause
from planner.core.language.kinds import Kind
from planner.core.language.lexer import Phrases, Term, tokenise
from planner.core.language.quantities import amount
from planner.core.language.readers import needs
from planner.core.language.readers.offers import Finds, Found, How, spares, wished
from planner.core.language.readers.personal import Move, Own, move_for, overlaid, unit_of, wish_for
from planner.core.text import stem, stems
from planner.core.workout import requests as asks
from planner.core.workout.exercises import exercise_library
from planner.core.workout.plan import WorkoutPlan

_QUALIFIERS = (Kind.WORD, Own.EQUIPMENT, Own.MUSCLE, Own.JOINT, Own.MOVEMENT, Own.NO_EQUIPMENT)
_REPS = {"more": {"reps": 12, "most_reps": 15}, "less": {"reps": 5, "most_reps": 8}}
# Fewer reps than these are meant for the main lifts, unless every lift is named.
_LEAST_LIGHT_REPS = 8


def with_exercises(terms: Sequence[Term], text: str) -> list[Term]:
    """The value of each EXERCISE term becomes the keys that it may mean."""
    found = [
        term._replace(value=_family(term.value)) if term.kind == Own.EXERCISE else term for term in terms
    ]
    stemmed = [token._replace(text=stem(token.text)) for token in tokenise(text)]
    spans = {(term.start, term.end) for term in terms if term.kind != Kind.WORD}
    named = (term for term in _names().match(stemmed, typos=False) if term.kind == Own.EXERCISE)
    found = overlaid(
        found, (term for term in named if (term.start, term.end) not in spans), lambda _term: True
    )
    at = 0
    while at < len(found):
        at += 0 if found[at].kind == Own.EXERCISE and _narrow(found, at, text) else 1
    return found


def _narrow(terms: list[Term], at: int, text: str) -> bool:
    """Take in a word beside the exercise, if some of its variants are so called: "barbell squats"."""
    is_linked = [term.kind for term in terms[at + 1 : at + 2]] in ([Kind.WITH], [Kind.AT])
    for place in (at - 1, at + 1 + is_linked):
        if 0 <= place < len(terms) and terms[place].kind in _QUALIFIERS:
            said = set(stems(text[terms[place].start : terms[place].end]))
            if keys := [key for key in terms[at].value.split() if said <= _words_of(key)]:
                first, last = sorted((at, place))
                whole = Term(Own.EXERCISE, " ".join(keys), terms[first].start, terms[last].end)
                # A filler keeps the places of the terms that follow.
                terms[first : last + 1] = [*[whole._replace(kind=Kind.FILLER)] * (at - first), whole]
                return True
    return False


def _family(parts: str) -> str:
    return " ".join(
        key for key in exercise_library() if any(f"_{part}_" in f"_{key}_" for part in parts.split())
    )


def _words_of(key: str) -> set[str]:
    name = exercise_library()[key].name
    return set(stems(f"{name.en} {name.es}"))


@cache
def _names() -> Phrases:
    library = exercise_library().values()
    return Phrases(
        {
            tuple(stems(name)): (Own.EXERCISE, each.key)
            for each in library
            for name in (each.name.en, each.name.es)
        }
    )


def read_exercises(clause: Clause, plan: WorkoutPlan) -> Finds:
    """Equipment names an exercise only in a swap, or beside sets and reps."""
    named = {term: keys for term in clause.of(Own.EXERCISE, Own.EQUIPMENT) if (keys := _keys(term, plan))}
    how = How.GUESS if clause.has(Kind.DAY, Kind.NUMBER, Own.KG, Own.LB, Kind.DAY_COUNT) else How.SAID
    joints = clause.of(Kind.INSTEAD_OF) or clause.of(Kind.FOR, Kind.WITH, Kind.THROUGH) * clause.has(Own.SWAP)
    terms = list(named)
    if {Own.SETS, Own.REPS} & set(map(unit_of, clause.terms)):
        for keys in named.values() or [()]:
            yield from _scheme(clause, keys, plan, how)
    elif len(terms) > 1 and joints and wish_for(clause, terms[0]) != "keep":
        sides = [[term for term in terms if (term.start > joints[-1].start) == later] for later in (0, 1)]
        sides = sides if all(sides) else [terms[1:], terms[:1]]  # "Instead of squats do lunges"
        old, new = sides[::-1] if joints[-1].kind == Kind.INSTEAD_OF else sides
        yield from (Found(asks.SwapExercise(old=named[term], new=named[new[0]]), how) for term in old)
    else:
        used = {each.key for each in plan.exercises}
        if len(pair := sorted(named.values(), key=lambda keys: keys[0] not in used)) == 2:
            is_preferred = clause.before(terms[1]) == Kind.THROUGH  # "I prefer this to that"
            old_keys, new_keys = (named[terms[1]], named[terms[0]]) if is_preferred else pair
            swap = asks.SwapExercise(old=old_keys, new=new_keys)
            yield Found(swap, How.GUESS if is_preferred else How.SPARE)
        for term in clause.of(Own.EXERCISE):
            yield from _add_or_drop(clause, term, plan, how)


def _keys(term: Term, plan: WorkoutPlan) -> tuple[str, ...]:
    """Those in the programme come first. A bench or a bike may stand for what is done on it."""
    library, used = exercise_library(), {each.key for each in plan.exercises}
    keys = term.value.split()
    if term.kind == Own.EQUIPMENT:
        named = (each for each in library.values() if term.value in each.equipment)
        keys = [
            each.key for each in named if each.type == "cardio" or each.key.endswith(f"{term.value}_press")
        ]
    return tuple(sorted(keys, key=lambda key: (key not in used, library[key].each_side, library[key].easy)))


def _add_or_drop(clause: Clause, term: Term, plan: WorkoutPlan, how: How) -> Finds:
    keys, wish, used = _keys(term, plan), wish_for(clause, term), {each.key: each for each in plan.exercises}
    if clause.has(Own.ALLOW) or needs.complains(clause):
        wish = "more" if clause.has(Own.ALLOW) else "drop"
    elif wish == "want" and not clause.has(Kind.PUT):
        wish = ""
    # Whoever asks for more of what is there gets another kind of it.
    is_more = wish != "want" and not clause.has(Own.ALLOW)
    new = tuple(key for key in keys if not (is_more and key in used)) or keys
    drop = asks.DropExercises(exercises=keys)
    options = [("drop less swap", drop), ("more want", asks.AddExercise(exercises=new))]
    leave_out = _("Leave out %(exercise)s") % {"exercise": clause.typed(term).lower()}
    for each in wished(wish, dict(options if keys[0] in used else options[::-1]), how):
        yield each._replace(wording=leave_out) if each.request == drop else each
    if keys[0] in used and (other := used[keys[0]].substitute_key):
        yield from spares(asks.SwapExercise(old=keys[:1], new=(other,)))


def _scheme(clause: Clause, keys: tuple[str, ...], plan: WorkoutPlan, how: How) -> Finds:
    keys = tuple(key for key in keys if not exercise_library()[key].each_side) or keys
    lifts = [each for each in plan.exercises if each.type in ("compound", "isolation")] or plan.exercises
    sets = mean(each.sets for each in [each for each in lifts if each.key in keys] or lifts)
    reach = {term.value for term in clause.spoken if term.kind == Kind.FILLER}

    def fields(term: Term, move: Move) -> dict[str, int]:
        if unit_of(term) == Own.SETS:
            return {"sets": max(1, move.count(floor(sets) if move.how == "more" else ceil(sets)))}
        tops = [int(top[:3]) for top in re.findall(r"\d+", clause.typed(term))[1:2]]
        return _REPS.get(move.how) or dict(zip(("reps", "most_reps"), (move.count(0), *tops), strict=False))

    def request(**counts: Any) -> asks.SetSetsAndReps:
        is_light = "every" in reach or counts.get("reps", _LEAST_LIGHT_REPS) >= _LEAST_LIGHT_REPS
        is_for_all = bool(counts) and is_light and not keys and "main" not in reach
        return asks.SetSetsAndReps(exercises=keys, every_lift=is_for_all, **counts)

    terms = [term for term in clause.terms if unit_of(term) in (Own.SETS, Own.REPS)]
    figures = [term for term in terms if term.kind != Kind.UNIT]
    moves = {term: move for term in figures or terms if (move := move_for(clause, term))}
    said = {name: count for term in moves for name, count in fields(term, moves[term]).items()}
    if clause.has(Own.USUAL) and not figures:
        yield Found(request(), how)
    elif said:
        is_exact = all(move.how == "set" for move in moves.values())
        is_a_step = len(terms) == 1 and (not figures or "sets" in said) and how == How.SAID
        is_a_step &= not (clause.has(Kind.NOT) or any(move.is_met(sets) for move in moves.values()))
        yield Found(request(**said), how if is_exact else How.VAGUE if is_a_step else How.GUESS)
    if as_typed := {k: v for term in figures for k, v in fields(term, Move("set", amount(term))).items()}:
        yield from spares(request(**as_typed))
    for way in ("less", "more"):
        yield from spares(*(request(**fields(term, Move(way))) for term in terms), wishes=way)
