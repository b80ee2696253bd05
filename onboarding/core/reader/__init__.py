"""The built-in reader: the facts and the intent of a message, in English or Spanish."""

from onboarding.core.reader.choices import infer_the_rest, read_choices, read_short_answers
from onboarding.core.reader.figures import read_figures
from onboarding.core.reader.foods import read_foods
from onboarding.core.reader.health import read_clearance, read_health, read_kit
from onboarding.core.reader.scan import Doubt, Heard, Scan, Situation
from planner.core.limits import refuse_if_long

__all__ = ["Doubt", "Heard", "Situation", "read_message"]

_SAFETY = ("allergies", "limitations", "other_limitations", "conditions")
_BARE_BACK = {"back", "previous", "anterior"}


def read_message(text: str, situation: Situation) -> Heard:
    refuse_if_long(text)
    scan = Scan(text, situation)
    scan.heard.intent = _intent(scan)
    if scan.heard.intent == "back" and not scan.places("word", "number"):
        return scan.heard
    # Each step marks the terms that it has used, and the later ones read what is left.
    for step in (
        read_choices,
        read_figures,
        read_clearance,
        read_short_answers,
        read_foods,
        read_kit,
        read_health,
    ):
        step(scan)
    infer_the_rest(scan)
    if scan.heard.intent in ("question", "unsure"):
        # "What is keto?" chooses nothing, but no wording makes an allergy or an injury go unheard.
        keeps_all = scan.heard.intent == "unsure" and scan.facts
        if not keeps_all:
            scan.heard.facts = {
                name: value for name, value in scan.facts.items() if name in _SAFETY and value
            }
            scan.heard.doubts = []
    return scan.heard


def _intent(scan: Scan) -> str:
    words = [scan.typed(term) for term in scan.terms if term.kind not in ("polite", "stop")]
    # After the health question, "back" is the one that hurts.
    if len(words) == 1 and words[0] in _BARE_BACK and "limitations" not in scan.asked:
        return "back"
    for at in scan.stated("intent"):
        intent = scan[at].value
        if intent.endswith("workout") or not scan.has(scan.phrase(at), "word", "meal", "location", "train"):
            return intent
    if scan.is_a_question and len(scan.clauses()) == 1 and not scan.places("number", "span"):
        return "question"
    return "unsure" if scan.places("doubtful") else ""
