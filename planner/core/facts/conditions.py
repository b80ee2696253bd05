"""Health conditions in a message, and what a clinician must clear."""

import re
from collections.abc import Iterator
from dataclasses import replace

from planner.core.facts.statements import Setting, Statement
from planner.core.facts.wording import CUES, LINKS, PEOPLE, VERBS, Wording
from planner.core.text import fold

_SAYS_NO_MORE = {*LINKS, *PEOPLE, *CUES, "not", "ended", "or", "polite", "symbol"}
# These count though they are past.
_LASTING = ("eating_disorder", "heart")
# A Spanish phrase that opens with one of these names its own subject.
_OWN_VERBS = ("salgo", "espero", "esperamos", "doy", "dare", "estoy", "voy")
_JOINT = re.compile(r"(we|were|estamos|esperamos|nosotr[oa]s)\b")
_ALONG = re.compile(
    r"(?:embarazad[ao]s?|estoy) de (\d\d?) (semanas|meses)"
    r"|\b(\d\d?) (weeks|months|semanas|meses) (?:pregnant|along|gone|de embarazo|de gestacion)"
)
_WEEKS_A_MONTH = 4.35


def conditions_at(wording: Wording, at: int, setting: Setting) -> Iterator[Statement]:
    term, phrase = wording[at], wording.phrase(at)
    who, named_at = wording.subject(at)
    if who == ("someone",) and setting != "meals" and wording[named_at].kind not in PEOPLE:
        who = ("self",)  # "It is asthma"
    before = range(max(phrase.start, named_at if named_at < at else 0), at)
    if "unreal" in wording.kinds(before) or (wording[at + 1].kind == "unreal" and term.kind != "ending"):
        return
    is_alone = wording.kinds(phrase) <= _SAYS_NO_MORE
    dismissal = wording.dismissal(at, at)
    is_of_someone = named_at in before or bool(wording.kinds(before) & set(VERBS))
    is_of_someone |= wording.typed(at).partition(" ")[0] in _OWN_VERBS
    is_a_reason = wording[phrase.start].kind == "not" and wording[at - 1].kind == "word" and at == phrase[-1]
    is_of_someone |= is_a_reason and wording.typed(at) in ("pregnant", "embarazada")  # "No sushi pregnant"
    if term.kind == "condition_hint":
        is_an_answer = setting == "health" and (is_alone or term.value == "kidney_disease")
        if not (is_an_answer or (is_alone and is_of_someone and term.value != "kidney_disease")):
            return
    stance = wording.stance(at, at)
    if term.kind == "ending":
        if stance == "stated":
            yield Statement("condition", (term.value,), who, "denied", *wording.extent(at, at, named_at))
        return
    if setting == "meals" and term.value == "named" and wording[at + 1].kind == "word":
        return  # "A cancer charity run"
    if setting == "meals" and not (is_alone or is_of_someone or dismissal or stance == "asked"):
        return  # "Diabetic recipes" may be for anyone.
    is_after_when = wording[wording.clause(at).start - 1].kind == "when"
    if stance == "stated" and term.value == "pregnancy" and is_after_when:
        stance = "stated" if "question" in wording.kinds(range(at, len(wording.terms))) else "asked"
    if stance == "asked" and term.value == "heart" and is_after_when and "?" not in wording.text:
        stance = "stated"  # "When exercising chest pain"
    if stance == "denied" and term.value in _LASTING and "ended" in wording.kinds(phrase):
        stance = "stated"
    value = wording.text[term.start : term.end].lower() if term.value == "named" else term.value
    first, last = (phrase[0], phrase[-1]) if is_alone else (at, at)
    said = Statement("condition", (value,), who, stance, *wording.extent(first, last, named_at))
    if value == "pregnancy":
        words = fold(wording.text[wording[phrase[0]].start : wording[phrase[-1]].end])
        is_joint = who == ("self",) and bool(_JOINT.match(fold(wording.text[said.start :])))
        said = replace(said, is_joint=is_joint, weeks=_weeks_along(words))
    yield replace(said, kind="concern") if term.kind == "concern" else said


def _weeks_along(words: str) -> int | None:
    if not (found := _ALONG.search(words)):
        return None
    number, unit = filter(None, found.groups())
    weeks = round(int(number) * (_WEEKS_A_MONTH if unit.startswith("m") else 1))
    return weeks if 0 < weeks <= 42 else None
