"""What the readers of a programme, a diet plan and the first conversation share."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from enum import StrEnum
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

from planner.core.body_units import KG_PER_LB
from planner.core.foods.avoid import read_avoid
from planner.core.language.clauses import ROLES, Clause, Role, split_clauses
from planner.core.language.days import days_of, join_ranges
from planner.core.language.foods import Foods
from planner.core.language.kinds import Kind
from planner.core.language.lexer import Term, load_phrases
from planner.core.language.measures import join_measures
from planner.core.language.quantities import amount
from planner.core.limits import refuse_if_long

Own = StrEnum(
    "Own",
    # personal.toml
    "HEDGE LIKE KEEP DROP EXCESS SHORTFALL ABSENT LIMIT ONLY ALSO SWAP USUAL CORRECTION NO TRAIN WEEKLY "
    "DAILY HALF LOSE GAIN BODY_FAT MASS STRENGTH AIM FASTER CUE GOAL SPLIT LOCATION DIET_TYPE FISH "
    "KETO MEAL_PREP_LEVEL "
    # A number with its unit.
    "KG LB CM INCHES YEARS AGE KCAL GRAMS PERCENT PER_KG MEALS SNACKS SETS REPS STEPS COUNT "
    # needs.toml
    "EQUIPMENT NO_EQUIPMENT ALL_EQUIPMENT ANY_EQUIPMENT PAIN FINE SERIOUS JOINT MOVEMENT ALARM CARDIO "
    # workout.toml and diet.toml
    "BUSY ALLOW SPARE LIFT_LIMIT STRETCHING CIRCUIT VARIETY TOPIC EFFORT FITNESS_LEVEL MUSCLE EXERCISE "
    "EAT HUNGRY MEAL FASTING NUTRIENT WORKOUT_TIME COST COOK "
    # profile.toml. STATED stands for what `core.facts` has read.
    "GENDER ACTIVITY_LEVEL OCCUPATION INTENT MAINLY DOUBTFUL HABIT WELL ALLERGIC NONE_OF CLINICIAN CLEARED "
    "UNSETTLED STOPPED RETIRED COMING SHORT STATED",
)
Attitude = Literal["more", "less", "drop", "want", "like", "keep", "swap", "absent", ""]

_THINGS = (
    Own.EQUIPMENT, Own.EXERCISE, Own.MUSCLE, Own.JOINT, Own.ALARM, Own.SERIOUS, Own.PAIN, Own.MOVEMENT,
    Own.CARDIO, Own.STRETCHING, Own.NUTRIENT, Own.STATED, Own.MASS,
)  # fmt: skip
# These say something of their own, and so never go on with a list.
_SAYINGS = (
    Kind.NUMBER, Kind.UNIT, Kind.MINUTES, Kind.TIMES, Kind.DAY_COUNT, Kind.MORE, Kind.LESS, Own.KG, Own.LB,
    Own.CM, Own.INCHES, Own.YEARS, Own.KCAL, Own.GRAMS, Own.MEALS, Own.SETS, Own.REPS, Own.DROP, Own.SWAP,
    Own.GOAL, Own.LOSE, Own.GAIN, Own.SPLIT, Own.LOCATION, Own.DIET_TYPE, Own.KETO, Own.MEAL_PREP_LEVEL,
    Own.FITNESS_LEVEL, Own.ACTIVITY_LEVEL, Own.GENDER, Own.FINE, Own.KEEP, Own.ALLERGIC, Own.SHORT,
    Own.CIRCUIT, Own.EFFORT, Own.ANY_EQUIPMENT,
)  # fmt: skip
_ROLES: dict[str, Role] = {
    **ROLES,
    **{kind: Role.THING if kind in _THINGS else Role.ACT for kind in (*_THINGS, *_SAYINGS)},
}
_WISHES: dict[str, Attitude] = {
    Kind.MORE: "more", Kind.LESS: "less", Own.EXCESS: "less", Own.SHORTFALL: "more", Own.DROP: "drop",
    Kind.PUT: "want", Kind.HAS: "want", Own.ONLY: "want", Own.LIKE: "like", Own.KEEP: "keep",
    Own.SWAP: "swap", Own.ABSENT: "absent", Own.LIMIT: "want",
}  # fmt: skip
OTHERS = (Kind.RELATIVE, Kind.SOMEONE, Kind.PRONOUN, Kind.GUESTS, Kind.MEMBER)
_COUNTED = ("years", "lb 14", "snacks", "meals", "kg")
_OF_ANYONE = {Kind.NUMBER, Kind.IS, Own.KG, Own.LB, Own.CM, Own.INCHES, Own.YEARS, Own.CUE, Own.DIET_TYPE}
_ITEMS = {Kind.FOOD, Own.EXERCISE, Kind.AND, Kind.OR, Kind.COMMA}
_VERDICT = {Own.DROP, Own.LIKE, Own.ONLY, Kind.NOT, Kind.IT, Kind.SUBJECT, Kind.IS}
_JOINS = (Kind.COMMA, Kind.STOP, Kind.AND, Kind.OR, Kind.BUT)
_AFTER_SOY = (*_JOINS, Kind.IS, Kind.FREE, Kind.POLITE, Own.ALLERGIC)
_YES = re.compile(r"(yes|s[ií])(,| y | and )", re.IGNORECASE)
_WHEN = re.compile(r"when (?=(i|my)\b)|cuando ", re.IGNORECASE)
_REMARK = re.compile(r"\b(is|are|that['’]?s|it['’]?s|there['’]?s|es|son|hay) (\w+ )?$", re.IGNORECASE)
_TOO = re.compile(r"\b(too|demasiad|muy|much[oa]|poc[oa]|high|low)", re.IGNORECASE)
_PARTED = re.compile(r"(take|leave|throw|dej[ea]\w*) [^,.;!?]+ (out|off|away|fuera)\b", re.IGNORECASE)
_AIMING = (Own.GOAL, Own.LOSE, Own.GAIN, Own.AIM)
OF_A_GOAL = (*_AIMING, Own.BODY_FAT, Own.MASS, Own.STRENGTH, Own.CUE)
_LIKELY_KG = (0.6, 1.5)


def parse(text: str, *names: str, prepare: Callable[[list[Term]], list[Term]] = list) -> list[Clause]:
    """`names` are the reader's own vocabularies. `prepare` may mark more terms before numbers join units."""
    refuse_if_long(text)
    phrases = load_phrases("common", "grammar", "people", "units", "personal", *names, kinds=Own)

    def is_no_slip(word: str) -> bool:
        """These vocabularies are large, so two slips would make a "fitball" of "football"."""
        return read_avoid(word).understood or not extractOne(
            word, phrases.words, scorer=OSA.distance, score_cutoff=1
        )

    terms = prepare(phrases.scan(text, spare=is_no_slip))
    terms = [_in_context(*pair, text) for pair in pairwise([Term("", "", 0, 0), *terms])]
    terms = join_measures(terms, text, _COUNTED)
    is_a_move = any(term.kind == Own.SWAP for term in terms)  # "Move Monday to Friday" is no range.
    clauses: list[Clause] = []
    for clause in split_clauses(terms if is_a_move else join_ranges(terms, text), text, _ROLES):
        first, *rest = clause.spoken
        if (first.kind, first.value) == (Kind.FILLER, "inverts") and "?" in text[first.end :].split(".")[0]:
            clause = replace(clause, spoken=(first._replace(kind=Kind.ASK, value="whether"), *rest))
        clauses[-1:] = _read_together(clauses[-1], clause) if clauses else [clause]
    return clauses


def _in_context(before: Term, term: Term, text: str) -> Term:
    if term.kind in (Kind.PUT, Own.KEEP, Kind.WORD) and _PARTED.match(text, term.start):
        return term._replace(kind=Own.DROP)  # "Take the rows out" is one verb, and so is denied as one.
    if before.kind in _ROLES and _YES.match(text, term.start):
        return term._replace(kind=Kind.BUT)  # "Fridays yes, Mondays no" is no list.
    is_opening = "¿" in text[: term.start].rpartition("?")[2] or (not before.kind and "?" in text)
    if is_opening and text[term.start : term.end].lower() in ("qué", "cómo", "dónde", "which", "which is"):
        return term._replace(kind=Kind.ASK, value="what")
    if term.kind == Kind.IS and before.kind:
        return term._replace(value="")  # "Plan" is silent, and "the plan is too hard" opens with no "is".
    if term.kind != Kind.ASK or "?" in text:
        return term
    if term.value == "when" and _WHEN.match(text, term.start):
        return term._replace(kind=Kind.BECAUSE)
    # The "what" of "that is what I do" asks nothing.
    return term._replace(kind=Kind.WORD) if before.kind in (Kind.IS, Kind.WORD, Own.GOAL, Own.CUE) else term


def _read_together(earlier: Clause, clause: Clause) -> list[Clause]:
    """A question, a dislike or another person goes on into the next clause, and a verdict reaches back."""
    shared: Sequence[Term] = ()
    is_a_list = earlier.kinds <= {*_ITEMS, Own.NONE_OF, Kind.THROUGH, Kind.SUBJECT}
    if is_a_list and clause.kinds <= _VERDICT and clause.has(Own.DROP, Own.LIKE):
        return [replace(earlier, spoken=(*earlier.spoken, *clause.spoken))]
    names_answers = clause.joint == Kind.COMMA and clause.has(Kind.OR) and earlier.has(Kind.ASK)
    if clause.joint == Kind.AND or names_answers:
        shared = [term for term in earlier.terms if term.kind == Kind.ASK or term.value == "wonders"]
        shared = shared or earlier.terms * (is_of_another(earlier) and clause.kinds <= _OF_ANYONE)
    elif clause.joint == Kind.BECAUSE and earlier.has(*OTHERS) and not clause.has(Kind.SUBJECT):
        shared = earlier.of(*OTHERS)  # "It's my son who hates it"
    elif clause.joint == Kind.COMMA and clause.kinds <= _ITEMS:
        shared = earlier.of(Own.DROP)
    return [earlier, replace(clause, spoken=(*shared[:1], *clause.spoken))]


def with_foods(terms: Sequence[Term], text: str) -> list[Term]:
    """Foods that an allergy or a dislike can name. "Soy" is also the Spanish for "I am"."""
    marked = Foods().marked(terms, text)
    for at, term in enumerate(marked):
        typed, following = text[term.start : term.end].lower(), marked[at + 1 : at + 2]
        if typed == "soy" and following and following[0].kind not in _AFTER_SOY:
            marked[at] = term._replace(kind=Kind.SUBJECT, value="self")
        elif term.kind in (Kind.FOOD, Kind.WORD):
            is_food = read_avoid(typed).understood
            marked[at] = term._replace(kind=Kind.FOOD if is_food else Kind.WORD, value=typed)
    return marked


def overlaid(terms: Sequence[Term], others: Iterable[Term], gives_way: Callable[[Term], bool]) -> list[Term]:
    """Put each of `others` in the place of the terms that it covers exactly, if they all give way."""
    found = list(terms)
    for new in others:
        under = [at for at, term in enumerate(found) if term.start < new.end and new.start < term.end]
        is_exact = under and (found[under[0]].start, found[under[-1]].end) == (new.start, new.end)
        if is_exact and all(gives_way(found[at]) for at in under):
            found[under[0] : under[-1] + 1] = [new]
    return found


def unit_of(term: Term) -> str:
    """What a quantity or a bare unit measures. Times and "a week" count days."""
    kind = term.value.partition(" ")[0] if term.kind == Kind.UNIT else term.kind
    return Kind.DAY_COUNT if kind in (Kind.TIMES, Own.WEEKLY) else kind


def up_to(clause: Clause, term: Term) -> tuple[Term, ...]:
    return clause.terms[: clause.terms.index(term)]


def is_of_another(clause: Clause, term: Term | None = None) -> bool:
    """Whether someone else is the clause's subject, or the last one named before this term."""
    if term is None:
        return clause.terms[0].kind in OTHERS and not clause.has(Kind.SUBJECT)
    people = [each.kind for each in up_to(clause, term) if each.kind in (*OTHERS, Kind.SUBJECT, Kind.HAS)]
    return bool(people) and any(kind in OTHERS for kind in people) and people[-1] != Kind.SUBJECT


def wonders(clause: Clause) -> bool:
    """ "Can I do this at home?" may ask for it, or only whether it could be had."""
    return (clause.has_question_mark and clause.has(Kind.PUT)) or "wonders" in clause.values(Kind.PUT)


def wish_for(clause: Clause, term: Term) -> Attitude:
    """What the nearest verb wants done with this term. A denied "more" or "drop" leaves it as it is."""
    earlier = up_to(clause, term)
    if any(each.kind in (Kind.INSTEAD_OF, Kind.EXCEPT) for each in earlier):
        return "drop"
    before = [each for each in reversed(earlier) if each.kind in _WISHES]
    after = [each for each in clause.terms[len(earlier) + 1 :] if each.kind in _WISHES]
    after = [each for each in after if each.value != "may"]  # "The squats can go" asks for no squats.
    judged = [each for each in (*before, *after) if each.kind in (Own.EXCESS, Own.SHORTFALL)]
    # In "protein up carbs down" each verb follows its own.
    follows = clause.terms[0].kind not in _WISHES and clause.terms[-1].kind in (Kind.MORE, Kind.LESS)
    follows &= bool(before) and clause.before(before[0]) in (term.kind, Own.NUTRIENT, Own.BODY_FAT, Kind.UNIT)
    nearest = after if follows and after else (*before[:1], *after)
    telling = [each for each in nearest if _WISHES[each.kind] not in ("want", "keep")]
    verb = next(iter((*judged, *telling, *before, *after)), term)
    wish = _WISHES.get(verb.kind, "")
    if verb.kind in (Kind.MORE, Kind.LESS) and _REMARK.search(clause.message, 0, verb.start):
        return ""  # "That's more protein than I eat" asks for no more.
    if any(each.kind == Own.PAIN and clause.denies(each) for each in earlier):
        return "keep"  # "No problem with lunges"
    if judged and clause.denies(verb) and _TOO.search(clause.typed(verb)) and not clause.has(Kind.PUT):
        return "keep"  # "It isn't too long", as against "I can't eat that much"
    if judged or not (clause.denies(verb) or clause.denies(term)):
        return wish
    # The "no" of "no lunges skip" is the lunges', and that of "los días no los cambies" the verb's.
    is_ahead = verb.start <= term.start or not any(each.kind == Kind.NOT for each in earlier)
    is_a_change = wish in ("more", "less", "drop", "swap") and is_ahead
    return "keep" if is_a_change and clause.denies(verb) else "drop"


class Move(NamedTuple):
    how: Literal["set", "more", "less"]
    amount: float | None = None
    """None for one step."""
    beyond: float | None = None
    """What is too much or too little, as in "90 minutes is too long"."""

    def is_met(self, now: float) -> bool:
        """ "Six is too many" asks nothing of someone who has four."""
        return bool(self.beyond and (self.beyond - now) * (1 if self.how == "more" else -1) < 0)

    def count(self, now: int) -> int:
        sign = 1 if self.how == "more" else -1
        return round(
            (self.amount or 0) if self.how == "set" else (self.beyond or now) + sign * (self.amount or 1)
        )


def move_for(clause: Clause, term: Term) -> Move | None:
    """What is wanted of a quantity, or of what a unit or a nutrient measures."""
    wish, before, after = wish_for(clause, term), clause.before(term), clause.after(term)
    how: Any = {"more": "more", "less": "less", "drop": "less"}.get(wish)
    if any(each.kind == Kind.INSTEAD_OF for each in up_to(clause, term)[-1:]):
        return None
    if term.kind in (Kind.UNIT, Own.NUTRIENT, Own.BODY_FAT):
        return Move(how) if how else None
    if after == Kind.IS and not clause.has(Own.EXCESS, Own.SHORTFALL, Own.KEEP, Own.FINE):
        # A remark on a figure asks for no figure: "four days is more than I can do".
        return Move("less", beyond=amount(term)) if clause.has(Own.LIMIT) else None
    if before == Own.LIMIT or after == Own.LIMIT:
        return Move("set", amount(term))
    if clause.has(Own.EXCESS, Own.SHORTFALL) or clause.denies(term):
        return Move(how, beyond=amount(term)) if how else None
    after = clause.terms[-1].kind if clause.terms[-1].kind in (Kind.MORE, Kind.LESS) else after
    is_relative = before == Kind.FOR or not {before, after}.isdisjoint((Kind.MORE, Kind.LESS, Own.DROP))
    return Move(how if how and is_relative and before != Kind.THROUGH else "set", amount(term))


def weekdays_in(named: Sequence[tuple[Clause, Term]]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Those that are wanted, and those that are refused."""
    off = (term for clause, term in named if clause.has(Own.BUSY) or wish_for(clause, term) == "drop")
    refused = {day for term in off for day in days_of(term)}
    return tuple(sorted({day for _, term in named for day in days_of(term)} - refused)), tuple(
        sorted(refused)
    )


def goals_in(clause: Clause, loosely: bool = False) -> Iterator[str]:
    """`loosely` also takes "drop" and "more" for verbs, where they can be about nothing but the body."""
    verbs: dict[str, str] = {Own.LOSE: "fat_loss", Own.GAIN: "muscle_gain"}
    verbs |= {Own.DROP: "fat_loss", Kind.LESS: "fat_loss", Own.SWAP: "fat_loss"} if loosely else {}
    verbs |= {Kind.MORE: "muscle_gain"} if loosely else {}
    goal = ""
    for term in clause.terms:
        if clause.denies(term) or is_of_another(clause, term):
            continue
        goal = verbs.get(term.kind, goal)
        is_weight = term.kind in (Own.KG, Own.LB) or term.value.split()[:1] in (["weight"], ["kg"], ["lb"])
        is_weight &= not clause.has(Own.KEEP)  # "I keep gaining weight" is no wish.
        if term.kind == Own.GOAL:
            yield from term.value.split()
        elif term.kind == Own.STRENGTH and (goal == "muscle_gain" or clause.has(Own.AIM, Kind.PUT)):
            yield "strength"
        elif goal and (is_weight or term.kind == (Own.BODY_FAT if goal == "fat_loss" else Own.MASS)):
            yield goal


def is_a_new_goal(clause: Clause, goal: str, current: str) -> bool:
    """ "Burn more fat" and "lose weight faster" may ask for more of the same."""
    is_more = any(clause.before(term) in (Own.LOSE, Own.GAIN) for term in clause.of(Kind.MORE))
    is_hurried = is_more or clause.has(Own.FASTER, Own.ALSO, Own.EXCESS)
    return not is_hurried and (goal != current or clause.has(Own.AIM))


def weight_in(clause: Clause, term: Term, now_kg: float | None, imperial: bool) -> tuple[str, float] | None:
    """Whether a figure is a weight "now", a "target" or of "unknown" meaning, and the kilograms.

    A bare number is one only where a word says so. It is in whichever unit makes it a likely weight.
    """
    earlier = up_to(clause, term)
    named = [each for each in earlier if each.kind in (Own.CUE, *_AIMING)]
    verbs = [each for each in earlier[-2:] if each.kind in (Own.DROP, Kind.LESS, Kind.MORE)]
    cue = next(reversed([*named, *verbs]), term)
    is_named = cue.value in ("weight", "now", "target") or cue.kind == Own.AIM
    is_led = cue is not term and clause.before(term) in (cue.kind, Kind.THROUGH, Own.LIMIT)
    if term.kind == Kind.NUMBER and not (is_named or is_led):
        return None
    figure, kg = amount(term), kg_in(term, imperial)
    is_losing = cue.kind in (Own.LOSE, Own.DROP, Kind.LESS) or cue.value == "fat_loss"
    if cue is not term and cue.kind not in (Own.CUE, Own.AIM) and clause.before(term) == cue.kind:
        return ("target", now_kg + (-kg if is_losing else kg)) if now_kg and kg < now_kg * 0.6 else None
    if term.kind == Kind.NUMBER and now_kg:
        likely = (each for each in (kg, figure, figure * KG_PER_LB) if is_likely(each, now_kg))
        kg = next(likely, kg)
    is_wished = any(each.kind in (Kind.PUT, Kind.LESS, *_AIMING) for each in earlier)
    if cue.value == "target" or (is_wished and now_kg and cue.value != "now"):
        return "target", kg
    return "now" if cue.kind == Own.CUE or any(each.value == "self" for each in earlier) else "unknown", kg


def kg_in(term: Term, imperial: bool) -> float:
    return amount(term) * (KG_PER_LB if term.kind == Own.LB or (term.kind == Kind.NUMBER and imperial) else 1)


def is_likely(kg: float, now_kg: float) -> bool:
    return _LIKELY_KG[0] < kg / now_kg < _LIKELY_KG[1]
