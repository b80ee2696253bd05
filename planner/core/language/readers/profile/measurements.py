"""Which fact each quantity is: by its unit, by a word beside it, or by the question that was asked.

A bare number is never taken for a measure that was not asked about. At most it is offered on a button.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from planner.core.body_units import CM_PER_INCH, KG_PER_LB
from planner.core.language.clauses import Clause
from planner.core.language.kinds import Kind
from planner.core.language.lexer import Term
from planner.core.language.quantities import amount
from planner.core.language.readers.personal import Own, is_likely, is_of_another, kg_in, up_to, weight_in
from planner.core.language.readers.profile.choices import ABOUT_THE_DAY, WORKOUT_QUESTIONS
from planner.core.language.readers.profile.situation import RANGES, Heard, Situation, is_sure

_MEASURES = (
    Own.KG, Own.LB, Own.CM, Own.INCHES, Own.AGE, Own.YEARS, Kind.MINUTES, Kind.DAY_COUNT, Kind.TIMES,
    Own.MEALS, Own.SNACKS, Own.STEPS, Kind.NUMBER,
)  # fmt: skip
# Where a number without a unit can belong, in the order in which people give them.
_LIKELY = {
    "age": (10, 100), "height_cm": (135, 215), "weight_kg": (30, 660), "frequency": (0, 14),
    "duration_minutes": (15, 600), "meal_frequency": (0, 12),
}  # fmt: skip
_FEET_AND_INCHES = re.compile(r"([4-7]) ?- ?(\d\d?)")
_OF_THE_DAY = (Own.HABIT, Own.ACTIVITY_LEVEL, Own.OCCUPATION, Own.MEAL_PREP_LEVEL)
_NEAR = 0.15
_COULD_BE_POUNDS = (130, 660)
_FROM_STEPS = {"sedentary": 0, "lightly_active": 5000, "moderately_active": 8000, "very_active": 12500}
_FROM_DAYS = {"sedentary": 0, "lightly_active": 1, "moderately_active": 3, "very_active": 6}
_FROM_YEARS = {"beginner": 0, "intermediate": 1, "advanced": 4}


def read_figures(clauses: Sequence[Clause], situation: Situation, heard: Heard) -> None:
    if situation.asks("age", "height_cm", "weight_kg"):
        clauses = [replace(each, spoken=tuple(_in_parts(each))) for each in clauses]
    clauses = list(_mended(clauses))
    figures = _Figures(clauses, situation, heard)
    found = [(clause, term) for clause in clauses for term in clause.of(*_MEASURES) if _is_own(clause, term)]
    for clause, term in sorted(found, key=lambda each: _rank(*each)):
        figures.read(clause, term)
    figures.finish()


def _is_own(clause: Clause, term: Term) -> bool:
    is_denied = clause.denies(term) and clause.before(term) != Own.LIMIT
    return not (is_denied or is_of_another(clause, term) or clause.before(term) == Kind.INSTEAD_OF)


def _rank(clause: Clause, term: Term) -> tuple[bool, ...]:
    """What one weighs comes before what one wants to lose, and a figure with a unit before a bare one."""
    is_bare, has_no_subject = term.kind == Kind.NUMBER, clause.before(term) != Kind.SUBJECT
    return clause.has(Own.LOSE, Own.GAIN), bool(clause.unknown), is_bare, has_no_subject


def _in_parts(clause: Clause) -> Iterator[Term]:
    """Two bare numbers can be one figure where a height is asked: "five three, one forty"."""
    terms = list(clause.spoken)
    while terms:
        term = terms.pop(0)
        if term.kind == Kind.NUMBER and (parts := _FEET_AND_INCHES.fullmatch(clause.typed(term))):
            term = term._replace(kind=Own.INCHES, value=str(int(parts[1]) * 12 + int(parts[2])))
        elif term.value == "cm 100" and terms and terms[0].kind == Kind.NUMBER:  # "Metro setenta"
            term = Term(Own.CM, str(100 + amount(terms[0])), term.start, terms.pop(0).end)
        elif term.kind == Kind.NUMBER and terms:
            first, kind = amount(term), terms[0].kind
            second = amount(terms[0]) if kind in (Kind.NUMBER, Own.LB) else -1
            if first in (4, 5, 6, 7) and 0 <= second < 12 and kind == Kind.NUMBER:
                term = Term(Own.INCHES, str(first * 12 + second), term.start, terms.pop(0).end)
            elif first in (1, 2, 3) and 10 <= second < 100:
                term = Term(kind, str(first * 100 + second), term.start, terms.pop(0).end)
        yield term


def _mended(clauses: Sequence[Clause]) -> Iterator[Clause]:
    """In "82 kg, no wait 84" and "was 95 kg, now 88" the second figure takes the unit of the first."""
    last = None
    for earlier, clause in pairwise([*clauses[:1], *clauses]):
        terms, corrects = list(clause.spoken), Own.CORRECTION in (earlier.terms[-1].kind, *clause.kinds)
        corrects |= earlier.has(Kind.PAST) and len(clause.terms) == 1
        for term in clause.of(*_MEASURES):
            if (
                last
                and corrects
                and term.kind == Kind.NUMBER
                and abs(amount(term) - amount(last)) < 0.4 * amount(last)
            ):
                terms[terms.index(term)] = term._replace(kind=last.kind)
            last = term
        yield replace(clause, spoken=tuple(terms))


class _Figures:
    def __init__(self, clauses: Sequence[Clause], situation: Situation, heard: Heard) -> None:
        self.clauses, self.situation, self.heard = clauses, situation, heard
        self.corrects = any(clause.has(Own.CORRECTION) for clause in clauses)
        self.in_feet = any(clause.has(Own.INCHES) for clause in clauses)
        self.imperial = situation.imperial or self.in_feet
        self.snacks = 0.0

    def read(self, clause: Clause, term: Term) -> None:
        kind, cue = term.kind, self._cue(clause, term)
        if kind == Own.CM and amount(term) >= 1000 and not self.situation.asks("height_cm"):
            self._minutes(clause, term, amount(term) / 100)  # "45m"
        elif kind in (Own.CM, Own.INCHES) or (kind == Kind.NUMBER and cue == "height"):
            self._height(clause, term)
        elif kind in (Own.AGE, Own.YEARS) or (kind == Kind.NUMBER and cue == "age"):
            self._years(clause, term, cue)
        elif kind == Kind.MINUTES:
            self._minutes(clause, term, amount(term))
        elif kind == Own.STEPS:
            level = _on_scale(_FROM_STEPS, amount(term))
            self.heard.take("activity_level", level, self.situation.asks("activity_level"))
        elif kind not in (Own.KG, Own.LB, Kind.NUMBER) or clause.after(term) in (Own.WEEKLY, Own.DAILY):
            self._count(clause, term)
        elif not self._weight(clause, term, cue) and kind == Kind.NUMBER:
            self._bare(clause, term)

    def _is_free(self, name: str) -> bool:
        """The first figure for a field stands, unless the message corrects it."""
        return self.heard.is_open(name) or self.corrects

    def _take(self, name: str, value: float, clause: Clause) -> None:
        if self._is_free(name):
            self.heard.take(name, float(value), is_sure(clause, name, self.situation))

    def _cue(self, clause: Clause, term: Term) -> str:
        """The word before it that says what it is, or else one after it that no other figure follows."""
        at = len(up_to(clause, term))
        earlier = [each for each in clause.terms[:at] if each.kind in (Own.CUE, Own.COMING, *_MEASURES)][-1:]
        rest = clause.terms[at + 1 :]
        later = () if any(each.kind in _MEASURES for each in rest) else rest[:1]
        cues = (each for each in (*earlier, *later) if each.kind in (Own.CUE, Own.COMING))
        return next((each.value or "age" for each in cues), "")

    def _height(self, clause: Clause, term: Term) -> None:
        value, typed = amount(term), clause.typed(term)
        is_in_feet = term.kind == Own.INCHES or (term.kind == Kind.NUMBER and 3 <= value < 8)
        if is_in_feet and typed[1:2] == "." and typed[2:3].isdigit():
            # 5.9 is 5 ft 9 in to most people, and 5 ft 11 in to a ruler.
            self.heard.doubt("height_cm", "unit", typed[: 3 + typed[3:4].isdigit()])
        elif is_in_feet:
            self._take("height_cm", value * (12 if term.kind == Kind.NUMBER else 1) * CM_PER_INCH, clause)
        else:
            # "1.80 cm" and "180 m" are slips that have only one reading.
            cm = value * 100 if value < 3 else value / 100 if value > 9999 else value
            self._take("height_cm", cm, clause)

    def _weight(self, clause: Clause, term: Term, cue: str) -> bool:
        situation, heard = self.situation, self.heard
        if cue == "load" or clause.has(Own.EQUIPMENT) or clause.before(term) in (Kind.PAST, Own.TRAIN):
            return True
        now = heard.facts.get("weight_kg") or situation.known.weight_kg
        if not (said := weight_in(clause, term, now, self.imperial)):
            return cue == "weight" and self._own_weight(clause, term, kg_in(term, self.imperial))
        which, kg = said
        if which == "target" and term.kind == Kind.NUMBER and now and not is_likely(kg, now):
            return False  # "I want to run a 10k"
        if which == "target":
            sure = is_sure(clause, "primary_goal", situation) or situation.asks("target_weight_kg")
            heard.take("target_weight_kg", float(kg), sure)
        elif which == "now" or not now or situation.asks("weight_kg"):
            self._own_weight(clause, term, kg)
        elif situation.asks("target_weight_kg") or self._mends_target(amount(term), kg, now):
            heard.take("target_weight_kg", float(kg), not clause.unknown)
        elif self.corrects and not clause.unknown:
            self._own_weight(clause, term, kg)
        else:
            self._guess(clause, term)
        return True

    def _mends_target(self, figure: float, kg: float, now: float) -> bool:
        """ "Sorry, 170 lb" mends the weight or the target, whichever it is closer to."""
        target = self.situation.known.target_weight_kg
        return bool(self.corrects and target and (figure == target or abs(kg - target) < abs(kg - now)))

    def _own_weight(self, clause: Clause, term: Term, kg: float) -> bool:
        is_metric = term.kind == Kind.NUMBER and not self.imperial
        if is_metric and _COULD_BE_POUNDS[0] <= amount(term) <= _COULD_BE_POUNDS[1]:
            self.heard.doubt("weight_kg", "unit", amount(term))
        elif not clause.has(Kind.PAST):
            self._take("weight_kg", kg, clause)
            self.heard.weighs_in = "lb" if self.in_feet and term.kind == Kind.NUMBER else str(term.kind)
        return True

    def _years(self, clause: Clause, term: Term, cue: str) -> None:
        situation, years, before = self.situation, amount(term), clause.before(term)
        lasted = before in (Kind.FOR, Kind.AT, Kind.PAST, Own.TRAIN, Kind.WORD) or clause.has(Kind.PAST)
        is_of_self = before in (Kind.SUBJECT, Kind.HAS) and years >= 18
        is_of_self |= self.corrects and abs(years - (situation.known.age or -9)) <= 3
        if term.kind == Own.AGE or cue == "age" or (not lasted and (is_of_self or situation.asks("age"))):
            self._take("age", years - clause.has(Own.COMING), clause)  # "Turning 18" is said at 17.
        elif any(each.has(Own.STOPPED, Kind.PAST) for each in self.clauses) or before == Kind.AT:
            return  # These may be years of training or years without it.
        elif situation.asks("fitness_level") or (clause.has(Own.TRAIN) and not clause.unknown):
            self.heard.take("experience_years", years)

    def _is_a_habit(self, clause: Clause) -> bool:
        """ "I walk 30 minutes" and "I train twice a week" describe today, and ask nothing of a programme."""
        is_about_today = self.situation.asks("activity_level", "fitness_level", "limitations", "primary_goal")
        return (is_about_today or clause.has(*_OF_THE_DAY)) and not clause.has(Kind.PUT)

    def _minutes(self, clause: Clause, term: Term, minutes: float) -> None:
        if self.situation.asks("meal_prep_level"):
            self.heard.take("meal_prep_level", _on_scale({"low": 0, "medium": 31, "high": 61}, minutes))
        elif self.situation.about_food and not (clause.has(Own.TRAIN) or "frequency" in self.heard.facts):
            return
        elif clause.after(term) != Own.WEEKLY:
            self._of_training("duration_minutes", minutes, clause)

    def _of_training(self, name: str, value: float, clause: Clause) -> None:
        if self._is_a_habit(clause):
            if self.heard.is_open(name) and not clause.has(*_OF_THE_DAY, Own.DAILY):
                self.heard.take(name, value, is_sure=False)
        elif self.situation.asks(*WORKOUT_QUESTIONS) and self._is_free(name):
            self.heard.take(name, value)
        elif not clause.unknown or clause.has(Own.TRAIN, Own.LOCATION, Kind.PUT, Own.ONLY):
            self._take(name, value, clause)

    def _count(self, clause: Clause, term: Term) -> None:
        count, after = amount(term), clause.after(term)
        of_meals = after == Own.DAILY or (self.situation.asks("meal_frequency") and after != Own.WEEKLY)
        is_of_the_day = clause.has(Own.TRAIN) or self._is_a_habit(clause)
        if term.kind == Own.SNACKS:
            self.snacks += count
        elif term.kind == Own.MEALS or (of_meals and term.kind != Kind.DAY_COUNT and not is_of_the_day):
            self._take("meal_frequency", count, clause)
        elif not (
            of_meals or clause.has(Kind.PAST) or term.kind in (Own.KG, Own.LB) or after in (Own.KG, Own.LB)
        ):
            self._of_training("frequency", count, clause)
            if self.situation.asks("activity_level") and clause.has(Own.TRAIN, Own.LOCATION):
                self.heard.offer({"activity_level": _on_scale(_FROM_DAYS, count)})

    def _bare(self, clause: Clause, term: Term) -> None:
        situation, value = self.situation, amount(term)
        earlier = up_to(clause.without(*clause.of(Own.CORRECTION, Own.HEDGE, Own.LIMIT)), term)
        is_of_self = any(each.value == "self" or each.kind == Kind.HAS for each in earlier[-1:])
        if clause.before(term) in (Own.COUNT, Kind.SOMEONE):
            return  # "Two children of 20"
        if clause.after(term) in (Kind.WORD, Kind.FOOD, Kind.SOMEONE) and value < 18 and not is_of_self:
            return  # It counts something else: "2 dogs".
        asked = [name for name in _LIKELY if situation.asks(name) and self._is_free(name)]
        if situation.imperial and value > 8:
            asked.sort(key=lambda name: name == "height_cm")
        is_like_the_age = value < 100 and abs(value - (situation.known.age or value)) <= 3
        is_alone = sum(len(each.terms) for each in self.clauses) == 1
        name = next((name for name in asked if _fits(name, value)), asked[0] if asked and is_alone else "")
        if name == "height_cm":
            self._height(clause, term)
        elif name == "weight_kg":
            self._own_weight(clause, term, kg_in(term, self.imperial))
        elif name:
            self._take(name, value - (name == "age" and clause.has(Own.COMING)), clause)
        elif is_of_self and not clause.unknown and is_like_the_age:
            self._take("age", value, clause) if self.heard.is_open("age") else None  # "I'm 36" is an age.
        elif len(clause.unknown) < 3 and not (clause.has(Kind.PAST) or situation.asks("limitations")):
            self._guess(clause, term)

    def _guess(self, clause: Clause, term: Term) -> None:
        """A figure that nothing vouches for is offered as a fact that it is near, or the first open one."""
        value, kg, known = amount(term), kg_in(term, self.imperial), self.situation.known
        said = {"age": value, "height_cm": value * (100 if value % 1 else 1), "weight_kg": kg}
        old = {name: getattr(known, name) for name in said if self.heard.is_open(name)}
        old = {name: old[name] for name in old if term.kind == Kind.NUMBER or name == "weight_kg"}
        names = [name for name in old if old[name] and abs(said[name] / old[name] - 1) < _NEAR]
        names += [name for name in old if not old[name] and _fits(name, said[name])][:1]
        if known.weight_kg and is_likely(kg, known.weight_kg) and not self.corrects:
            names.insert(0 if self.situation.asks("primary_goal") else len(names), "target_weight_kg")
        is_a_count = len(clause.terms) == 1 or clause.has(Kind.PUT, Own.TRAIN)
        names += ["frequency"] * (is_a_count and self.situation.asks(*ABOUT_THE_DAY))
        said |= {"target_weight_kg": kg, "frequency": round(value)}
        fitting = (name for name in names if RANGES[name][0] <= said[name] <= RANGES[name][1])
        self.heard.offer(*({name: round(said[name], 1)} for name in fitting if self.heard.is_open(name)))

    def finish(self) -> None:
        heard, situation = self.heard, self.situation
        if self.snacks and (meals := heard.facts.get("meal_frequency")):
            heard.take("meal_frequency", meals + self.snacks)
        units = [unit for each in self.clauses for unit in each.values(Kind.UNIT) if unit in ("kg", "lb")]
        if situation.unsure_weight and units and heard.is_open("weight_kg"):
            heard.take("weight_kg", situation.unsure_weight * (KG_PER_LB if units[0] == "lb" else 1.0))
            heard.weighs_in = units[0]
        years = heard.facts.get("experience_years")
        if years is not None and not any(each.has(Own.FITNESS_LEVEL) for each in self.clauses):
            level = _on_scale(_FROM_YEARS, years)
            is_plain = any(each.has(Own.TRAIN, Own.LOCATION, Own.EQUIPMENT) for each in self.clauses)
            is_plain |= not any(each.unknown for each in self.clauses)
            heard.take("fitness_level", level, is_plain and situation.asks("fitness_level"))


def _on_scale(scale: dict[str, int], figure: float) -> str:
    return [level for level, least in scale.items() if figure >= least][-1]


def _fits(name: str, value: float) -> bool:
    in_metres_or_feet = name == "height_cm" and (1.2 < value < 2.4 or 4 <= value < 7.5)
    return _LIKELY[name][0] <= value <= _LIKELY[name][1] or in_metres_or_feet
