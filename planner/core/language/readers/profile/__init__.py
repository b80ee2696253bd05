"""The reader of the first conversation: the facts and the intent of a message."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from planner.core.facts import FactReading
from planner.core.language.clauses import SILENT, Clause
from planner.core.language.kinds import Kind
from planner.core.language.lexer import Phrases, Term, expand, load_table
from planner.core.language.readers.needs import GRAVE, with_statements
from planner.core.language.readers.personal import Own, is_of_another, overlaid, parse, with_foods
from planner.core.language.readers.profile import choices
from planner.core.language.readers.profile.health import read_clearance, read_foods, read_health, says_yes
from planner.core.language.readers.profile.measurements import read_figures
from planner.core.language.readers.profile.situation import RANGES, Doubt, Heard, Known, Situation
from planner.core.language.readers.profile.stated import with_what_is_stated, without_what_is_ruled_out

__all__ = ["RANGES", "Doubt", "Heard", "Known", "Situation", "read_message"]

_LISTS = ("limitations", "allergies", "dislikes")
"""A message can name some of these, and leave others in doubt."""
_BARE_BACK = ("back", "previous", "anterior")
# What a short answer may take the place of.
_WEAK = {
    *SILENT, Kind.WORD, Kind.NOT, Kind.MORE, Kind.LESS, Kind.THROUGH, Kind.AT, Kind.PUT, Kind.SO, Kind.IT,
    Kind.SOMETHING, Kind.UNIT, Kind.INSTEAD_OF, Own.USUAL, Own.HABIT, Own.FASTER, Own.KEEP, Own.LIKE,
    Own.MASS, Own.BODY_FAT, Own.SHORTFALL, Own.WELL, Own.NO_EQUIPMENT, Own.LOSE, Own.GAIN, Own.CUE,
    Own.TRAIN, Own.LIMIT, Own.STRENGTH, Own.HEDGE,
}  # fmt: skip


def read_message(text: str, situation: Situation, said: FactReading | None = None) -> Heard:
    """`said` is `situation.facts_in(text)`, for a caller that has it."""
    said = said or situation.facts_in(text)

    def prepare(terms: list[Term]) -> list[Term]:
        return with_foods(_with_short_answers(terms, text, situation), text)

    every = parse(text, "needs", "profile", prepare=prepare)
    heard = Heard(intent=_intent(every, situation))
    if heard.intent == "back":
        return heard
    own = [clause for clause in every if not (clause.is_question or is_of_another(clause))]
    read_figures(own, situation, heard)
    choices.read_choices(own, situation, heard)
    choices.read_weekdays(own, situation, heard)
    choices.read_equipment(own, situation, heard)
    read_clearance(own, situation, heard)
    read_foods(own, situation, heard, said)
    # Without a question mark, what looks like a question may still tell of a symptom.
    told = [
        each for each in every if each in own or (each.is_question and "?" not in text and each.has(*GRAVE))
    ]
    read_health([with_statements(clause, said) for clause in told], situation, heard, said)
    if says_yes(text) and situation.asks("cleared"):
        heard.take("cleared", True)
    elif says_yes(text) and situation.asks("allergies", "limitations"):
        heard.doubt(situation.asked[0], "which")
    heard.facts = with_what_is_stated(without_what_is_ruled_out(heard.facts, said), said)
    heard.doubts = _in_order(heard)
    return heard


def _in_order(heard: Heard) -> list[Doubt]:
    """Only the first is asked, so health leads, and one question confirms all that is unsure."""
    doubts = [each for each in heard.doubts if each.field not in heard.facts or each.field in _LISTS]
    doubts.sort(key=lambda each: each.field not in ("limitations", "allergies"))
    unsure = [each for each in doubts if each.reason == "confirm"]
    if len(unsure) < 2 or doubts[0].field in ("limitations", "allergies"):
        return doubts
    together = {name: value for each in unsure for name, value in each.said[0].items()}
    options = [together, *(option for each in unsure for option in each.said if option != together)]
    return [
        Doubt(unsure[0].field, "confirm", tuple(options[:4])),
        *(each for each in doubts if each not in unsure),
    ]


def _with_short_answers(terms: Sequence[Term], text: str, situation: Situation) -> list[Term]:
    """What means something only after its question, such as "medium". Its value is a field and a choice."""
    # The "m" of 1.8m is a unit, and that of 35m a man.
    units = {
        unit.start
        for number, unit in pairwise(terms)
        if (number.kind, unit.kind) == (Kind.NUMBER, Kind.UNIT)
        and not (situation.asks("gender") and 10 < float(number.value[:4]) <= 100)
    }
    # A number of meals brings its other half of the question with it: "3 meals, medium".
    names = (*situation.asked, *["meal_prep_level"] * any(term.value == "meals" for term in terms))
    found = (term for term in _short_answers(names).scan(text, typos=False) if term.kind == Own.SHORT)
    is_goal_said = any(term.kind in (Own.LOSE, Own.GAIN, Own.GOAL, Kind.NUMBER) for term in terms)
    found = (term for term in found if not (is_goal_said and term.value.startswith("primary_goal")))
    terms = overlaid(terms, found, lambda term: term.kind in _WEAK and term.start not in units)
    # A word that is still unknown may answer a neighbouring question. Its "?" has it offered, and not taken.
    names = choices.ABOUT_THE_DAY * situation.asks(*choices.ABOUT_THE_DAY)
    nearby = _short_answers(names).scan(text, typos=False)
    found = (term._replace(value=f"{term.value} ?") for term in nearby if term.kind == Own.SHORT)
    return overlaid(terms, found, lambda term: term.kind == Kind.WORD)


@cache
def _short_answers(names: tuple[str, ...]) -> Phrases:
    tables = load_table("profile_answers")
    return Phrases(
        {
            phrase: (Own.SHORT, f"{name} {value}")
            for name in reversed(names)
            for value, listing in tables.get(name, {}).items()
            for phrase in expand(listing)
        }
    )


def _intent(clauses: Sequence[Clause], situation: Situation) -> str:
    # After the health question, "back" is the one that hurts.
    words = [clause.typed(term).lower() for clause in clauses for term in clause.terms]
    if len(words) == 1 and words[0] in _BARE_BACK and not situation.asks("limitations"):
        return "back"
    for clause in clauses:
        for term in clause.of(Own.INTENT):
            is_alone = not clause.has(Kind.WORD, Kind.FOOD, Kind.NUMBER, Own.LOCATION, Own.TRAIN)
            if not clause.denies(term) and (term.value.endswith("workout") or is_alone):
                return term.value
    if clauses and all(clause.is_question for clause in clauses):
        return "question"
    return "unsure" if any(clause.has(Own.DOUBTFUL) for clause in clauses) else ""
