"""Facts that are one of a few: sex, activity, level, goal, place, split, diet and cooking."""

from functools import cache
from itertools import pairwise
from typing import get_args

from onboarding.core.reader.scan import Scan
from planner.core.foods.avoid import read_avoid
from planner.core.people import Activity
from planner.core.words.phrases import Phrases, expand, load_table
from planner.core.words.weekdays import weekdays_in

_EXCLUSIVE = ("gender", "fitness_level", "location", "split", "diet_type", "meal_prep_level")
_LEVEL_FROM_YEARS = ((4, "advanced"), (1, "intermediate"), (0, "beginner"))
_ABOUT_TODAY = frozenset({"activity_level", "fitness_level"})
_WORKOUT_QUESTIONS = {"location", "equipment", "frequency", "duration_minutes"}


def read_choices(scan: Scan) -> None:
    for name in _EXCLUSIVE:
        _choose(scan, name, _stated(scan, name))
    levels = [value for _, value in _stated(scan, "activity_level")]
    if "activity_level" in scan.asked and not levels:
        # A job is only a guess at the day, so whatever they say of the day itself goes first.
        levels = [
            scan[at].value for at in scan.stated("occupation") if not scan.has(scan.phrase(at), "retired")
        ]
    if levels:
        # A desk job and a daily walk are both true, and the day is as active as its most active part.
        corrected = bool(scan.places("correction"))
        scan.facts["activity_level"] = levels[-1] if corrected else max(levels, key=get_args(Activity).index)
    if keto := scan.places("keto"):
        scan.facts["keto"] = bool(list(scan.stated("keto"))) and not scan.is_denied(keto[-1])
    for at in scan.stated("meal_count"):
        scan.facts["meal_frequency"] = int(scan[at].value)
    if _WORKOUT_QUESTIONS & set(scan.asked):
        scan.facts.update(("frequency", int(scan[at].value)) for at in scan.stated("days_a_week"))
    _read_goals(scan)
    _read_weekdays(scan)


def _stated(scan: Scan, name: str) -> list[tuple[int, str]]:
    found = [(at, scan[at].value) for at in scan.stated(name)]
    if name in ("gender", "activity_level") and getattr(scan.known, name) and name not in scan.asked:
        return [(at, value) for at, value in found if _is_said_of_self(scan, at)]
    if name == "location":
        return _places(scan, found)
    if name == "diet_type" and name in scan.asked and not found:
        found = [(at, "vegetarian") for at in scan.places("word") if _refuses_meat(scan, at)]
        scan.used.update(at for at, _ in found)
    if name == "diet_type" and list(scan.stated("fish")):
        clash = [(at, "pescatarian") for at, value in found if value == "vegan"]
        return [(at, "pescatarian" if value == "vegetarian" else value) for at, value in found] + clash
    return found


def _refuses_meat(scan: Scan, at: int) -> bool:
    """All of it, so "no red meat" and "not much meat" do not count."""
    is_plain = scan[at].value in ("meat", "carne") and "word" not in (scan[at - 1].kind, scan[at + 1].kind)
    return is_plain and scan.is_denied(at) and not scan.is_about_another(at)


def _is_said_of_self(scan: Scan, at: int) -> bool:
    """ "Thanks, man" corrects nothing."""
    opening = range(scan.clause(at).start, at)
    return (
        scan.has(opening, "self", "have")
        or bool(scan.places("correction"))
        or scan.typed(scan[at]).startswith("soy")
    )


def _places(scan: Scan, found: list[tuple[int, str]]) -> list[tuple[int, str]]:
    if "limitations" in scan.asked or {"activity_level", "fitness_level"} & set(scan.asked):
        # "I go to the gym twice a week" and "I hurt it at home" choose nothing.
        return [
            (at, value) for at, value in found if scan.has(scan.clause(at), "want") and value != "elsewhere"
        ]
    if "location" not in scan.asked:
        cues = ("train", "want", "have", "correction", "number", "span", "weekly")
        found = [(at, value) for at, value in found if scan.places(*cues) or len(scan.clause(at)) <= 3]
    refuses_gym = any(scan[at].value == "gym" and scan.is_denied(at) for at in scan.places("location"))
    return [each for each in found if each[1] != "elsewhere"] or [(0, "home")] * refuses_gym


def _choose(scan: Scan, name: str, found: list[tuple[int, str]]) -> None:
    marked = [at for at in scan.places("correction", "mainly") if found and at < found[-1][0]]
    if marked:
        found = [each for each in found if each[0] > marked[-1]]
        found = found[:1] if scan[marked[-1]].kind == "mainly" else found
    values = list(dict.fromkeys(value for _, value in found))
    if name == "diet_type" and len(values) > 1 and "omnivore" in values and scan.places("except", "but"):
        values.remove("omnivore")
    earlier = getattr(scan.known, name)
    if name == "diet_type" and len(values) == 1 and earlier and scan.has(scan.phrase(found[0][0]), "also"):
        values = list(dict.fromkeys([earlier, *values]))
    if "other" in values:
        scan.doubt(name, "which")
    elif len(values) > 1:
        scan.doubt(name, "conflict", *values)
    elif values:
        scan.facts[name] = values[0]


def _read_goals(scan: Scan) -> None:
    found = [(at, goal) for at in scan.stated("goal") for goal in scan[at].value.split()]
    for at in scan.places("lose", "gain"):
        near = [each for each in scan.phrase(at) if at < each <= at + 6]
        things = [each for each in near if scan[each].kind in ("fat", "muscle") or _is_weight(scan, each)]
        if not things:
            continue
        scan.used.update(range(at, things[0] + 1))
        wrong_way = "muscle" if scan[at].kind == "lose" else "fat"
        if scan[things[0]].kind != wrong_way and not scan.is_denied(at) and not scan.is_about_another(at):
            found.append((at, "fat_loss" if scan[at].kind == "lose" else "muscle_gain"))
    found.sort(key=lambda each: (not scan.has(scan.phrase(each[0]), "mainly"), each[0]))
    goals = list(dict.fromkeys(goal for _, goal in found))
    if goals and scan.known.primary_goal and scan.places("also") and "primary_goal" not in scan.asked:
        goals = list(dict.fromkeys([scan.known.primary_goal, *goals]))
    scan.facts.update(zip(("primary_goal", "secondary_goal"), goals, strict=False))


def _is_weight(scan: Scan, at: int) -> bool:
    return scan[at].value in ("weight_kg", "kg", "lb", "stone")


def _read_weekdays(scan: Scan) -> None:
    """Only where training is the subject, since "sat", "sun" and "mar" are other words too."""
    places = scan.places("day", "days")
    asked = bool(_WORKOUT_QUESTIONS & set(scan.asked))
    # Several days and a length, as in "Mon Wed Fri, about an hour", can be about little else.
    is_timetable = (
        len(places) > 1 and scan.places("span", "unit") and not scan.places("habit", "word", "meal")
    )
    asked |= bool(is_timetable) and not scan.situation.about_food and _ABOUT_TODAY.isdisjoint(scan.asked)
    if not places or not (asked or (scan.places("train", "location") and scan.places("want"))):
        return
    scan.used.update(places)
    terms = scan.terms[max(scan.phrase(places[0]).start, places[0] - 4) : places[-1] + 1]
    scan.facts["weekdays"] = tuple(weekdays_in(terms, scan.text))


def read_short_answers(scan: Scan) -> None:
    """What means something only after its question, such as "medium"."""
    # A number of meals brings its other half of the question with it: "3 meals, medium".
    for name in (*scan.asked, *["meal_prep_level"] * ("meal_frequency" in scan.facts)):
        if scan.is_open(name) and (phrases := _short_answers().get(name)) and scan.terms:
            # "Very" in "very lazy" only strengthens the word after it.
            most = None if name == "gender" else 1
            terms = phrases.scan(_without_other_facts(scan), typos=False)
            denied = {term.start for at, term in enumerate(scan.terms) if scan.is_denied(at)}
            denied |= {term.start for before, term in pairwise(terms) if before.kind == "not"}
            affirmed = [term for term in terms if term.kind == name and term.start not in denied]
            _choose(
                scan,
                name,
                [(0, term.value) for term in affirmed[-1 if name == "activity_level" else 0 :][:most]],
            )
            if name in scan.facts:
                words = {term.start for term in affirmed}
                scan.used.update(at for at, term in enumerate(scan.terms) if term.start in words)


def _without_other_facts(scan: Scan) -> str:
    """The same length as the message, so that places in one are places in the other."""
    letters = list(scan.text)
    for at, term in enumerate(scan.terms):
        following = scan[at + 1]
        is_food = following.kind == "word" and read_avoid(scan.typed(following)).understood
        denies_a_thing = term.kind == "not" and (
            is_food or following.kind in ("allergic", "keto", "diet_type")
        )
        if (
            at in scan.used
            or denies_a_thing
            or term.kind in ("none_of", "doubtful", "dislike", "avoid", "span")
        ):
            letters[term.start : term.end] = " " * (term.end - term.start)
    return "".join(letters)


def infer_the_rest(scan: Scan) -> None:
    facts, known = scan.facts, scan.known
    if scan.awaits("fitness_level") and "experience_years" in facts:
        facts["fitness_level"] = next(
            key for least, key in _LEVEL_FROM_YEARS if facts["experience_years"] >= least
        )
    if scan.awaits("primary_goal") and facts.get("target_weight_kg") and known.weight_kg:
        facts["primary_goal"] = "fat_loss" if facts["target_weight_kg"] < known.weight_kg else "muscle_gain"
    if scan.awaits("diet_type") and facts.get("keto") and scan.known.lacks("diet_type"):
        facts["diet_type"] = "omnivore"
    if days := facts.pop("weekdays", ()):
        is_rest = (
            len(days) > 4 and scan.places("not") and not scan.places("days")
        )  # "not Sundays" is no count
        if scan.is_open("frequency") and len(days) > 1 and not is_rest:
            facts["frequency"] = len(days)
        if facts.get("frequency") == len(days):
            facts["weekdays"] = days


@cache
def _short_answers() -> dict[str, Phrases]:
    denials = dict.fromkeys(expand("not, no, don't, isn't"), ("not", ""))
    return {
        name: Phrases(
            denials | {p: (name, value) for value, listing in table.items() for p in expand(listing)}
        )
        for name, table in load_table("onboarding_answers").items()
    }
