"""Injuries, conditions, a clinician's clearance and equipment, through the programme's own readers."""

from onboarding.core.reader.scan import DENIALS, Scan
from planner.core.words.phrases import load_phrases
from planner.core.workout import read_equipment, read_limitations
from planner.core.workout.needs import VOCABULARY

_ALWAYS_HEALTH = {"pain", "serious", "alarm", "condition"}
_HEALTH = {*_ALWAYS_HEALTH, "joint", "movement", "fine"}
_YES = {"yes", "yeah", "yep", "yup", "si", "sí", "correct", "claro"}
_BESIDE_YES = {"i", "they", "he", "she", "have", "has", "did", "i've", "i’ve", "been", "ya"}
_OF_FOOD = ("allergic", "coeliac", "dislike", "avoid")


def read_clearance(scan: Scan) -> None:
    """Only a plain statement counts. "Yes, looks perfect" clears nobody."""
    hedges = {
        "maybe",
        "probably",
        "perhaps",
        "think",
        "guess",
        "suppose",
        "reckon",
        "creo",
        "almost",
        "nearly",
    }
    for at in scan.places("cleared"):
        clause = scan.clause(at)
        if not (scan.has(clause, "clinician") or "cleared" in scan.asked):
            continue
        if not scan.has(clause, "clinician") and not scan.typed(scan[at]).startswith(("clear", "autoriz")):
            continue
        unsure = scan.has(clause, *DENIALS, "unsettled", "doubtful", "want", "asking", "someone_else")
        unsure |= any(scan.typed(scan[each]) in hedges for each in clause)
        if not unsure and scan[clause.stop].kind != "question":
            scan.facts["cleared"] = True
            scan.used.update(
                each for each in clause if not _kinds(scan.typed(scan[each])) & _HEALTH or each == at
            )
    words = {scan.typed(term) for term in scan.terms if term.kind not in ("stop", "comma", "polite")}
    if scan.awaits("cleared") and words & _YES and words <= _YES | _BESIDE_YES:
        scan.facts["cleared"] = True


def read_health(scan: Scan) -> None:
    asked = "limitations" in scan.asked
    answered, texts = False, []
    for clause in scan.clauses():
        answered |= asked and scan.has(clause, "nothing")
        scan.used.update(at for at in clause if scan[at].kind == "nothing" and asked)
        for part in dict.fromkeys(scan.phrase(at) for at in clause if scan[at].kind != "and"):
            if text := _about_health(scan, part, asked):
                texts.append(text)
    # Read as one text, since "sore" in one part can belong to a joint in another.
    read = read_limitations(", ".join(texts)[: len(scan.text)])
    found = {
        "limitations": read.limitations,
        "conditions": read.conditions,
        "other_limitations": read.not_understood
        if asked or _kinds(" ".join(texts)) & {"serious", "pain"}
        else (),
    }
    kinds = _kinds(", ".join(texts))
    is_denial = bool(kinds & {"not", "fine"}) and (asked or "pain" in kinds)
    if any(found.values()) or answered or is_denial:
        scan.facts.update({name: value for name, value in found.items() if value})
        # A condition that comes up in passing does not answer the whole question.
        if asked or is_denial or not scan.known.lacks("limitations") or read.limitations:
            scan.facts.setdefault("limitations", ())
    elif asked and any(scan.typed(term) in _YES for term in scan.terms):
        scan.doubt("limitations", "which")


def _about_health(scan: Scan, part: range, asked: bool) -> str:
    text = scan.unread(part)
    kinds = _kinds(text)
    grave = bool(kinds & {"serious", "alarm", "condition"})
    if scan.is_about_another(part.stop - 1) or (
        scan.has(part, *_OF_FOOD) and not grave and "joint" not in kinds
    ):
        return ""
    is_busy = any(at in scan.used for at in part)
    if not asked or is_busy or scan.is_a_question:
        clause_kinds = _kinds(scan.unread(scan.clause(part.start)[:40]))
        hurts = "pain" in clause_kinds and bool(kinds & {"joint", "movement"})
        mentions = any(scan.typed(scan[at]).startswith(("injur", "lesi")) for at in part)
        if not (
            grave or hurts or (mentions and not scan.is_a_question) or (asked and is_busy and kinds & _HEALTH)
        ):
            return ""
    if not kinds & _HEALTH and not scan.has(part, "word", *DENIALS):
        return ""
    return text


def _kinds(text: str) -> set[str]:
    return {term.kind for term in load_phrases(*VOCABULARY).scan(text)}


def read_kit(scan: Scan) -> None:
    asked = bool({"equipment", "location"} & set(scan.asked)) or "location" in scan.facts
    clauses = [each for each in scan.clauses() if asked or scan.has(each, "have")]
    if not clauses or "limitations" in scan.asked:
        return
    # From the first mention on, so that a list is read whole.
    text = scan.unread(range(clauses[0].start, len(scan.terms)))
    read, terms = read_equipment(text), load_phrases(*VOCABULARY).scan(text)
    kinds = [term.kind for term in terms]
    if "all_equipment" in kinds and "equipment" not in scan.asked and "equipment" not in kinds:
        return
    denied = any(
        kind == "any_equipment" and "not" in kinds[max(0, at - 4) : at] for at, kind in enumerate(kinds)
    )
    has_none = denied or ("no_equipment" in kinds and asked)
    says_no = scan.places(*DENIALS, "nothing") or (read.not_understood and not scan.facts)
    if read.equipment or has_none or ("equipment" in scan.asked and says_no and not scan.is_a_question):
        scan.facts["equipment"] = read.equipment
    elif scan.facts.get("location") == "home" and any(
        scan.typed(t) in ("nothing", "nada") for t in scan.terms
    ):
        scan.facts["equipment"] = ()
    if read.missing:
        scan.facts["missing_equipment"] = read.missing
