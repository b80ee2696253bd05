"""Answers about allergies, dislikes, injuries and a clearance. `core.facts` reads what is stated."""

import re
from collections.abc import Sequence
from typing import Any

from planner.core.facts import Fact, FactReading
from planner.core.foods.avoid import read_avoid
from planner.core.language.clauses import Clause
from planner.core.language.kinds import Kind
from planner.core.language.lexer import Term
from planner.core.language.readers import needs
from planner.core.language.readers.personal import Own, is_of_another, up_to, wish_for
from planner.core.language.readers.profile.situation import Heard, Situation

_YES = re.compile(
    r"(yes|yeah|yep|yup|s[ií]|correct|claro)( ?,? (i|he|she|they) (have|has|did|do))?\W*", re.IGNORECASE
)
_OPENING = re.compile(
    r"^(i (have|get|feel|take|suffer from)|i['’]ve( got)?|i['’]m on|tengo|tomo|sufro de|padezco) ",
    re.IGNORECASE,
)
_SMALL = {Kind.HAS, Kind.SUBJECT, Kind.THROUGH, Kind.PUT, Own.ONLY}
_NAMING = {*_SMALL, Kind.WORD, Kind.FOOD, Kind.NUMBER, Own.PAIN}
_LISTING = {Kind.FOOD, Kind.AND, Kind.OR, Kind.COMMA, Kind.NOT, Kind.THROUGH, Own.ONLY, Own.HEDGE, Own.DROP}
_VERDICTS = {Own.DROP, Own.LIKE}
_READ = (*needs.LIMITING, Own.STATED, Own.CLEARED)
_FUTURE = ("will", "i will", "i'll", "would")
_LONGEST_NAME = 2


def read_clearance(clauses: Sequence[Clause], situation: Situation, heard: Heard) -> None:
    """Only a plain statement counts. "Yes, looks perfect" clears nobody."""
    doubts = (Kind.NOT, Own.UNSETTLED, Own.DOUBTFUL, Own.HEDGE, Kind.PUT, Kind.ASK)
    for clause in clauses:
        is_named = any("clear" in clause.typed(term) for term in clause.of(Own.CLEARED))
        is_plain = {Own.CLEARED, Own.CLINICIAN} <= clause.kinds or (situation.asks("cleared") and is_named)
        is_future = any(clause.typed(each).lower() in _FUTURE for each in clause.spoken)
        is_unreal = is_future or clause.is_conditional or clause.has_question_mark
        if is_plain and not (is_unreal or clause.has(*doubts)):
            heard.take("cleared", True)


def says_yes(text: str) -> bool:
    return bool(_YES.fullmatch(text)) and "?" not in text


def read_foods(clauses: Sequence[Clause], situation: Situation, heard: Heard, said: FactReading) -> None:
    # "Not allergic to nuts" says nothing of other foods.
    nones = (term for each in clauses for term in each.of(Own.NONE_OF) if each.after(term) != Kind.THROUGH)
    lists: dict[str, list[str]] = {name: [] for term in nones for name in term.value.split()}
    if stated := said.stated("allergy"):
        lists["allergies"] = list(stated)
    denials = [each for each in said.statements if (each.kind, each.stance) == ("allergy", "denied")]
    if any(not each.values and "self" in each.who for each in denials):
        lists.setdefault("allergies", [])
    asked = [name for name in ("allergies", "dislikes") if name in situation.asked]
    spoken_for = [fact for each in said.statements for fact in each.facts]
    has_none, unsure, running = lists.get("allergies") == [], [], ""
    noes = [each.terms[-1].kind in (Kind.NOT, Own.NO, Own.WELL) and len(each.terms) < 4 for each in clauses]
    for at, clause in enumerate(clauses):
        for term in clause.of(Kind.FOOD):
            # A food that stands alone goes on with the list before it, or else answers the question.
            running = running if clause.joint in (Kind.COMMA, Kind.AND) else ""
            name = running = _list_for(clause, term, situation) or running or "either" * bool(asked)
            is_read = any(map(Fact(kind="allergy", value=term.value).is_named_by, spoken_for)) or any(
                each.start <= term.start < each.end for each in said.statements if each.values
            )
            if (is_read and not clause.has(Own.DROP, Own.LIKE)) or is_of_another(clause, term):
                continue
            if name == "either":
                is_plain = clause.kinds <= _LISTING and not (lists.get("allergies") and clause.has(Kind.NOT))
                # A "no" before a bare food, or a verdict on it afterwards, leaves open what it is.
                is_judged = any(each.kinds & _VERDICTS and not each.has(Kind.FOOD) for each in clauses[at:])
                if not is_plain or (not has_none and (is_judged or any(noes[:at]))):
                    is_eaten = has_none and not clause.unknown and wish_for(clause, term) != "drop"
                    unsure += [term.value] * (not is_eaten)
                    continue
                name = "allergies" if situation.asks("allergies") and not has_none else "dislikes"
            if name in ("allergies", "dislikes"):
                lists.setdefault(name, []).append(term.value)
    eats_all = heard.facts.get("diet_type") == "omnivore"
    mentions = any(needs.affirmed(each, Own.ALLERGIC) for each in clauses) and not denials
    if (any(noes) or eats_all) and not (unsure or mentions or any(each.unknown for each in clauses)):
        lists = {name: [] for name in asked} | lists
    if len(asked) == 2 and "allergies" in lists:
        lists.setdefault("dislikes", [])
    heard.facts |= {name: tuple(dict.fromkeys(foods)) for name, foods in lists.items()}
    is_unread = len(clauses) == 1 and not (lists or unsure or heard.facts or spoken_for)
    if asked and is_unread and _is_a_name(clauses[0]):
        unsure = [clauses[0].typed(*clauses[0].unknown).lower()[:100]]
    if unsure:
        options = [{name: tuple(unsure)} for name in ("allergies", "dislikes")[has_none:]]
        heard.offer(*options, *[dict.fromkeys(asked, ())] * bool(asked and any(noes) and not has_none))
    elif mentions and not lists.get("allergies") and not spoken_for:
        heard.doubt("allergies", "which")


def _list_for(clause: Clause, term: Term, situation: Situation) -> str:
    """ "allergies", "dislikes", "either" for an answer that does not say which, "likes", or empty."""
    wish, earlier = wish_for(clause, term), {each.kind for each in up_to(clause, term)}
    is_asked = situation.asks("allergies", "dislikes")
    if needs.affirmed(clause, Own.ALLERGIC) and Own.DROP not in earlier:
        return "allergies"
    if wish == "drop" and clause.has(Own.DROP, Own.LIKE, Kind.EXCEPT, Kind.PUT):
        is_avoided = clause.typed(*clause.of(Own.DROP)).lower().startswith(("no puedo", "avoid", "evit"))
        return "either" if is_avoided and read_avoid(term.value).allergens else "dislikes"
    if wish == "drop":
        is_plain = is_asked or situation.asks("diet_type") or not clause.unknown
        return "dislikes" if is_plain and not read_avoid(term.value).allergens else "either"
    if (wish in ("like", "keep", "more") and (Own.LIKE in earlier or not clause.unknown)) or clause.has(
        Own.DIET_TYPE, Own.FINE
    ):
        return "likes"
    return "either" if (is_asked and len(clause.terms) > 1) or needs.complains(clause) else ""


def _is_a_name(clause: Clause) -> bool:
    return 0 < len(clause.unknown) <= _LONGEST_NAME and clause.kinds <= _NAMING


def read_health(clauses: Sequence[Clause], situation: Situation, heard: Heard, said: FactReading) -> None:
    """An answer that is not read whole is never "none": it is kept for a clinician, or asked about."""
    is_asked = situation.asks("limitations")
    says_no = any(each.has(Kind.NOT, Own.NO, Own.WELL, Own.JOINT) for each in clauses)
    limitations: list[Any] = []
    others, unread, is_well = [], [], False
    for clause, following in zip(clauses, [*clauses[1:], None], strict=False):
        # The complaint may come a clause later: "my shoulders, they hurt".
        hurts = needs.complains(clause) or bool(
            following and needs.complains(following) and not following.has(*needs.LIMITING)
        )
        named = list(needs.limitations_in(clause, said))
        is_alarm = "heart" in clause.values(Own.ALARM)
        limitations += named if is_asked or hurts else ["heart"] * (is_alarm and "heart" in named)
        is_vague = needs.complains(clause) and is_asked and not (limitations or clause.has(Own.STATED))
        # Beside a "no" or in a sentence, unknown words are as likely to be chatter as the name of an illness.
        is_bare = not clause.has(Kind.SUBJECT, Own.ONLY)
        is_named = is_asked and _is_a_name(clause) and (clause.has(Kind.HAS) or (is_bare and not says_no))
        if needs.is_serious(clause) or (is_named and not clause.has(Own.STATED)):
            others.append(_OPENING.sub("", clause.text))
        elif is_asked and (clause.unknown or is_vague) and not clause.has(*_READ):
            unread.append(_OPENING.sub("", clause.text)[:200])
        denies_pain = clause.has(Own.PAIN, *needs.LIMITING) and not (named or needs.complains(clause))
        is_bare_no = clause.has(Kind.NOT, Own.NO, Own.FINE, Own.KEEP) and not clause.has(Own.DOUBTFUL)
        is_well |= denies_pain or (is_asked and is_bare_no)
        is_well |= clause.has(Own.WELL) and (is_asked or "fitness_level" in heard.facts)
    if others:
        heard.take("other_limitations", tuple(others))
    found = tuple(dict.fromkeys(limitations))
    is_stated = is_asked and any(fact.kind != "allergy" for fact in said.own)
    if unread and heard.intent != "unsure":
        heard.offer({"limitations": found, "other_limitations": tuple(unread)}, {"limitations": found})
    is_answered = (is_well or is_stated or (others and is_asked)) and not unread
    if found or (is_answered and (is_asked or not any(clause.unknown for clause in clauses))):
        heard.take("limitations", found)
