"""Facts that are one of a few, or some of a few: sex, activity, level, goal, place, diet, days and kit."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple, get_args

from planner.core.language.clauses import Clause
from planner.core.language.kinds import Kind
from planner.core.language.readers.needs import equipment_in, has_no_equipment
from planner.core.language.readers.personal import Own, goals_in, is_of_another, weekdays_in, wish_for
from planner.core.language.readers.profile.situation import Heard, Situation, is_sure
from planner.core.people import Activity

WORKOUT_QUESTIONS = ("location", "equipment", "frequency", "duration_minutes")
ABOUT_THE_DAY = ("activity_level", "fitness_level", "frequency")
_EXCLUSIVE = (Own.GENDER, Own.FITNESS_LEVEL, Own.LOCATION, Own.SPLIT, Own.DIET_TYPE, Own.MEAL_PREP_LEVEL)

_AS_THEY_ARE = (Own.ACTIVITY_LEVEL, Own.FITNESS_LEVEL)
_WISHED = re.compile(r"\b(want|wanna|like to|wish|hope|need to|quiero|gustaría)\b", re.IGNORECASE)


class Said(NamedTuple):
    value: str
    clause: Clause
    start: int
    is_sure: bool


def read_choices(clauses: Sequence[Clause], situation: Situation, heard: Heard) -> None:
    for name in _EXCLUSIVE:
        found = _in_context(name, _stated(clauses, name, situation), clauses, situation)
        _choose(name, found, clauses, heard)
    found = _stated(clauses, Own.ACTIVITY_LEVEL, situation)
    if situation.asks(*ABOUT_THE_DAY) and not found and "activity_level" not in heard.facts:
        # A job is only a guess at the day, so whatever they say of the day itself goes first.
        jobs = _stated(clauses, Own.OCCUPATION, situation)
        is_asked = situation.asks("activity_level")
        found = [each._replace(is_sure=is_asked) for each in jobs if not each.clause.has(Own.RETIRED)]
        found = found or _short(clauses, "activity_level")[-1:]
    # A desk job and a daily walk are both true, and the day is as active as its most active part.
    if found := _corrected(found, clauses):
        most = max(reversed(found), key=lambda each: get_args(Activity).index(each.value))
        heard.take("activity_level", most.value, most.is_sure)
    for clause in clauses:
        for term in clause.of(Own.KETO):
            heard.take("keto", wish_for(clause, term) != "drop", is_sure(clause, "keto", situation))
    if situation.asks("diet_type") and heard.is_open("diet_type"):
        refusals = [each for each in clauses if each.has(Kind.NOT, Own.NO, Own.KETO) and not each.unknown]
        if refusals and not any(each.has(Own.DOUBTFUL, Own.NONE_OF) for each in refusals):
            heard.take("diet_type", "omnivore")
    _read_goals(clauses, situation, heard)


def _stated(clauses: Sequence[Clause], kind: str, situation: Situation) -> list[Said]:
    return [
        Said(value, clause, term.start, is_sure(clause, kind, situation))
        for clause in clauses
        for term in clause.of(kind)
        for value in term.value.split()
        if not (clause.denies(term) or is_of_another(clause, term) or clause.has(Own.STOPPED))
        and not (kind in _AS_THEY_ARE and _WISHED.search(clause.message, clause.spoken[0].start, term.start))
        and clause.before(term) not in (Own.DROP, Kind.INSTEAD_OF, Kind.EXCEPT, Kind.PAST)
    ]


def _short(clauses: Sequence[Clause], name: str) -> list[Said]:
    """Beside unknown words, or right after a number, a short answer may be part of something else."""
    is_whole = not any(each.unknown for each in clauses)
    return [
        Said(term.value.split()[1], clause, term.start, is_whole and not term.value.endswith("?"))
        for clause in clauses
        for term in clause.of(Own.SHORT)
        if term.value.startswith(name) and not clause.denies(term)
        if clause.before(term) != Kind.NUMBER or name not in (Own.DIET_TYPE, Own.ACTIVITY_LEVEL)
    ]


def _in_context(name: str, found: list[Said], clauses: Sequence[Clause], situation: Situation) -> list[Said]:
    if name == Own.GENDER and situation.known.gender and not situation.asks(name):
        # "Thanks, man" corrects nothing.
        found = [each for each in found if each.clause.has(Kind.SUBJECT, Own.CORRECTION)]
    elif name == Own.LOCATION:
        found = [each for each in found if each.value != "elsewhere"]
        if situation.asks("limitations", "activity_level", "fitness_level"):
            # "I go to the gym twice a week" and "I hurt it at home" choose nothing.
            found = [each for each in found if each.clause.has(Kind.PUT)]
        elif not found and any("gym" in each.values(name) for each in clauses):
            found = [
                Said("home", each, 0, is_sure(each, name, situation)) for each in clauses if each.has(name)
            ]
    elif name == Own.DIET_TYPE:
        if _stated(clauses, Own.FISH, situation):
            fish = [each._replace(value="pescatarian") for each in found if each.value.startswith("veg")]
            found = [each for each in found if each.value != "vegetarian"] + fish
        elif any(each.clause.has(Kind.EXCEPT) or each.clause.joint == Kind.BUT for each in found[1:]):
            found = [each for each in found if each.value != "omnivore"] or found
    return found or _short(clauses, name)[-1:]


def _corrected(found: list[Said], clauses: Sequence[Clause]) -> list[Said]:
    """Those after the last "no wait", or the first after a "mainly"."""
    marks = [term for clause in clauses for term in clause.of(Own.CORRECTION, Own.MAINLY)]
    if not (marks := [term for term in marks if found and term.start < found[-1].start]):
        return found
    later = [each for each in found if each.start > marks[-1].start]
    return later[:1] if marks[-1].kind == Own.MAINLY else later


def _choose(name: str, found: list[Said], clauses: Sequence[Clause], heard: Heard) -> None:
    found = _corrected(found, clauses)
    found = [each for each in found if not each.clause.unknown] or found
    values = list(dict.fromkeys(each.value for each in found))
    if "other" in values:
        heard.doubt(str(name), "which")
    elif len(values) > 1:
        heard.doubt(str(name), "conflict", *values)
    elif values:
        heard.take(str(name), values[0], any(each.is_sure for each in found))


def _read_goals(clauses: Sequence[Clause], situation: Situation, heard: Heard) -> None:
    is_asked, known = situation.asks("primary_goal"), situation.known
    found = [
        Said(goal, clause, 0, is_sure(clause, "primary_goal", situation))
        for clause in sorted(clauses, key=lambda each: not each.has(Own.MAINLY))
        for goal in goals_in(clause, loosely=is_asked)
        if not clause.has(Kind.PAST) and (clause.has(Kind.PUT) or not situation.asks("limitations"))
        if not (clause.has_question_mark and clause.has(Kind.OR))
    ] or _short(clauses, "primary_goal")
    goals = list(dict.fromkeys(each.value for each in found))
    if goals and known.primary_goal and not is_asked and found[0].clause.has(Own.ALSO):
        goals = list(dict.fromkeys([known.primary_goal, *goals]))
    facts = dict(zip(("primary_goal", "secondary_goal"), goals, strict=False))
    if any(each.is_sure for each in found):
        heard.facts |= facts
    elif facts:
        heard.offer(facts)
    elif is_asked and known.weight_kg:
        offered = (each for doubt in heard.doubts if doubt.reason == "confirm" for each in doubt.said)
        for each in (heard.facts, *offered):
            if target := each.get("target_weight_kg"):
                each["primary_goal"] = "fat_loss" if target < known.weight_kg else "muscle_gain"


def read_weekdays(clauses: Sequence[Clause], situation: Situation, heard: Heard) -> None:
    """Only where training is the subject, since "sat", "sun" and "mar" are other words too."""
    is_asked = situation.asks(*WORKOUT_QUESTIONS) or "duration_minutes" in heard.facts
    days = [
        (clause, term)
        for clause in clauses
        for term in clause.of(Kind.DAY, *[Kind.DAYS] * (is_asked or clause.has(Own.TRAIN)))
        if not clause.has(Own.HABIT, Kind.PAST)
    ]
    is_plain = all(not each.unknown and (is_asked or {Own.TRAIN, Kind.PUT} <= each.kinds) for each, _ in days)
    wanted, refused = weekdays_in(days)
    facts: dict[str, Any] = {"days_off": refused} if 0 < len(refused) < 6 else {}
    if len(wanted) > 1 and heard.facts.get("frequency", len(wanted)) == len(wanted):
        facts |= {"weekdays": wanted, "frequency": len(wanted)}
    if is_plain:
        heard.facts |= facts
    elif facts and (situation.asks(*ABOUT_THE_DAY) or any(each.has(Own.TRAIN) for each in clauses)):
        heard.offer(facts)


def read_equipment(clauses: Sequence[Clause], situation: Situation, heard: Heard) -> None:
    is_asked = situation.asks("equipment", "location") or "location" in heard.facts
    unreal = (Kind.IF, Kind.PAST) if is_asked else (Kind.IF, Kind.PAST, Kind.PUT, Own.PAIN)
    about_kit = [each for each in clauses if not each.has(*unreal)]
    if not situation.asks("equipment"):
        is_a_gym = any(each.has(Own.ALL_EQUIPMENT) for each in about_kit) and heard.is_open("location")
        heard.offer(*[{"location": "gym"}] * is_a_gym)
        about_kit = [each.without(*each.of(Own.ALL_EQUIPMENT)) for each in about_kit]
    kit = equipment_in(about_kit)
    is_plain = all(each.has(Kind.HAS) and not each.unknown for each in about_kit if each.has(Own.EQUIPMENT))
    if situation.asks("limitations") or not (is_asked or is_plain):
        heard.offer(*[{"equipment": kit.equipment}] * bool(kit.equipment))
        return
    has_none = any(map(has_no_equipment, about_kit))
    says_no = any(each.has(Kind.NOT, Own.NO, Own.WELL) and not each.unknown for each in about_kit)
    if kit.equipment or (has_none and is_asked) or (situation.asks("equipment") and (says_no or kit.missing)):
        heard.take("equipment", kit.equipment)
    if kit.missing:
        heard.take("missing_equipment", kit.missing)
