"""The terms of a message about meals, which the week's reader and the dish's share. See `week.toml`."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum

from planner.core.foods.names import kitchen_index, name_of
from planner.core.language.clauses import ROLES, SILENT, Role
from planner.core.language.foods import Foods
from planner.core.language.kinds import Kind
from planner.core.language.lexer import Phrases, Term, load_phrases
from planner.core.language.people import People
from planner.core.language.quantities import join_numbers

Said = StrEnum(
    "Said",
    # Which meals.
    "MEAL MEALS SNACK ALL EVERYTHING REST GAPS DAYS_ON "
    # What a dish is to be like.
    "DIET MEAT RED_MEAT OBSERVANCE QUALITY BUSY UNDER OVER POWDER SIDE SIZE BUDGET USE_UP "
    # What is to be done.
    "CHANGE SWAP MOVE SHIFT REMOVE TAKE OFF EMPTY NEEDLESS KEEP UNLOCK LIKE DISLIKE BATCH SAME LEFTOVERS "
    "FREEZE SIMPLIFY HAPPENED UNDO "
    # Who is at the table.
    "AWAY OUT EAT_OUT NO_COOKING HOME BACK EAT COME ALONE START PEOPLE SELF OCCASION "
    # About the message itself, and about later weeks.
    "CHAT RETRACT MEAN ALSO SAVE ALWAYS SHARING NEW_DISH",
)

DAYS = frozenset({Kind.DAY, Kind.DAYS, Kind.WEEK, Kind.ELSEWHEN})
PLACES = DAYS | {Said.MEAL, Said.MEALS, Said.ALL, Said.EVERYTHING, Said.REST, Said.GAPS}
FOODS = frozenset({Kind.FOOD, Said.MEAT, Said.RED_MEAT})
QUALITIES = frozenset({Said.DIET, Said.OBSERVANCE, Said.QUALITY, Kind.MINUTES})
LINKS = frozenset({Kind.WITH, Kind.FOR, Kind.THROUGH})
PRESENCE = frozenset(
    {Said.AWAY, Said.OUT, Said.EAT_OUT, Said.NO_COOKING, Said.HOME, Said.BACK, Said.COME, Said.ALONE}
)
ACTS = PRESENCE | {
    *(Said.CHANGE, Said.SWAP, Said.MOVE, Said.REMOVE, Said.EMPTY, Said.NEEDLESS, Said.KEEP, Said.UNLOCK),
    *(Said.LIKE, Said.DISLIKE, Said.BATCH, Said.LEFTOVERS, Said.FREEZE, Said.BUSY),
}
TELLING = PLACES | FOODS | QUALITIES | ACTS | {Kind.GUESTS, Kind.RELATIVE}
"""A clause with none of these asks for nothing."""
MEAL_ROLES: dict[str, Role] = {
    **ROLES,
    **dict.fromkeys(DAYS | {Said.MEAL, Said.MEALS, Said.SNACK}, Role.PLACE),
    **dict.fromkeys(FOODS | {Said.POWDER}, Role.THING),
    **dict.fromkeys(QUALITIES, Role.QUALITY),
    **dict.fromkeys(ACTS, Role.ACT),
    Said.PEOPLE: Role.ACT,
    Said.SELF: Role.PERSON,
}

_PARTED = {Said.TAKE: Said.REMOVE, Said.KEEP: Said.REMOVE, Said.REMOVE: Said.REMOVE, Said.SWAP: Said.CHANGE}
BREAKS = (Kind.STOP, Kind.QUESTION, Kind.COMMA, Kind.BUT, Kind.SO, Kind.BECAUSE)
_ENDS = (*BREAKS, Kind.SUBJECT, Kind.IS)
_BEFORE_A_REASON = (*PLACES, *FOODS, Kind.IN_DAYS, Kind.WORD)
_AFTER_PRAISE = (*BREAKS, Kind.EXCEPT, Kind.THE, Kind.WORD, Kind.WEEK)


def kinds(names: str) -> frozenset[str]:
    if strange := set(names.split()).difference(Kind, Said):
        raise ValueError(f"No such kinds of term: {strange}")
    return frozenset(names.split())


def vocabulary() -> Phrases:
    return load_phrases("common", "grammar", "dates", "units", "people", "week", kinds=Said)


def scan(text: str, dish_names: Iterable[str] = (), people: People | None = None) -> list[Term]:
    foods, members = Foods(dish_names), people or People({})
    terms = vocabulary().scan(text, spare=lambda w: foods.knows(w) or members.knows(w) or _is_kitchen_word(w))
    terms = foods.marked(members.marked(list(_in_context(terms, text)), text), text)
    return join_numbers(_with_particles(terms))


def _is_kitchen_word(word: str) -> bool:
    """Such as "congelada", which is no slip for "congelar"."""
    return any(map(kitchen_index().knows, name_of(word)))


def _in_context(terms: Sequence[Term], text: str) -> Iterator[Term]:
    """Small words that the vocabulary cannot tell apart, since it sees neither accents nor neighbours."""
    kinds, has_verb = [Kind.STOP, *(term.kind for term in terms), Kind.STOP], False
    sources = (text[: t.start].endswith(("de la ", "del ", "que la ")) for t in terms if t.kind == Said.MEAL)
    # On a day, the Spanish for eating is having lunch, unless another meal is meant.
    may_lunch = not {Kind.DAY, Kind.DAYS, Kind.IN_DAYS}.isdisjoint(kinds) and Kind.NOT not in kinds
    may_lunch &= all(sources) if Said.LEFTOVERS in kinds or Said.SAME in kinds else Said.MEAL not in kinds
    for before, term, after in zip(kinds, terms, kinds[2:], strict=False):
        typed = text[term.start : term.end].lower()
        has_verb = term.kind in ACTS or (has_verb and term.kind not in BREAKS)
        is_first = before == Kind.STOP and after == Kind.HAS
        only_opens = term[:2] == (Said.LIKE, "yes") and before in BREAKS and after not in _AFTER_PRAISE
        if typed == "sí" or (typed == "si" and after in BREAKS) or only_opens:
            yield term._replace(kind=Kind.FILLER)
        elif typed == "her" and after in (
            *BREAKS,
            Said.OUT,
            Said.OFF,
            Kind.ARTICLE,
            Kind.THROUGH,
            Kind.SOMETHING,
        ):
            yield term._replace(kind=Kind.PRONOUN)
        elif typed == "am" and before in (*DAYS, Kind.IN_DAYS):
            yield term._replace(kind=Said.MEAL, value="breakfast")
        elif may_lunch and typed in ("comemos", "comeremos", "comen", *["comer"] * (Said.LEFTOVERS in kinds)):
            yield term._replace(kind=Said.MEAL, value="lunch")
        elif (typed[:3] == "qué" and term.kind in (Kind.FILLER, Kind.BECAUSE)) or (
            typed in ("que", "q") and (before == Kind.QUESTION or is_first)
        ):
            yield term._replace(kind=Kind.ASK, value="what")
        elif before in _BEFORE_A_REASON and ((typed in ("que", "q") and has_verb) or typed == "que es"):
            # "Cambia el lunes que no me apetece."
            yield term._replace(kind=Kind.BECAUSE)
        else:
            yield term


def _with_particles(terms: Sequence[Term]) -> list[Term]:
    """The two halves of "take the fish off" and "swap Monday out" are one verb."""
    found, verb = list(terms), None
    for at, term in enumerate(terms):
        if verb is not None and term.kind in (Said.OFF, Said.OUT):
            found[verb] = found[verb]._replace(kind=_PARTED[Said(found[verb].kind)], value="")
            found[at], verb = term._replace(kind=Kind.FILLER), None
        elif term.kind in _PARTED:
            verb = at
        elif term.kind not in SILENT and term.kind in (*_ENDS, *ACTS, Kind.PUT):
            verb = None
    return found
