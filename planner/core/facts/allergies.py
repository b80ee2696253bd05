"""Allergies and intolerances in a message."""

from collections.abc import Iterator
from dataclasses import replace

from planner.core.facts.food_lists import ONLY, Foods, foods_after, foods_before, only_foods_in
from planner.core.facts.statements import Setting, Stance, Statement
from planner.core.facts.wording import BREAKS, LINKS, PEOPLE, VERBS, Wording
from planner.core.foods.avoid import read_avoid

_JOINS = ("comma", "and", "but", "only", "stop", "dash")
_LIKEWISE = {"so", "too", "also", "as well", "tambien"}
_OF_ONE_MEAL = {"day", "days", "other", "unreal", "word", "number"}
_REFUSALS = ("no", "no more", "without", "sin", "nada de")
_GRAVE = ("epi", "anaph", "anaf")
_THIS_TIME = {"again", "week", "semana"}


def allergies_at(wording: Wording, at: int, setting: Setting) -> Iterator[Statement]:
    kind = wording[at].kind
    if kind == "allergic":
        yield from _allergy(wording, at)
        return
    if kind == "diagnosis":
        is_plain = "unreal" not in wording.kinds(wording.phrase(at))
        foods = Foods((wording[at].value,), at, at) if is_plain else None
    elif kind == "cannot_eat":
        foods = _cannot_eat(wording, at)
    elif kind in ("symptom", "ailing"):
        foods = _cause(wording, at)
        if foods is None and kind == "symptom":
            yield from _reaction_to_what_was_named(wording, at)
    else:
        foods = _free_from(wording, at, setting)
    if foods and foods.names:
        yield _statement(wording, at, foods)


def _allergy(wording: Wording, at: int) -> Iterator[Statement]:
    is_led = wording[wording.skip(at + 1, 1, ("filler",))].kind in ("to", "colon", "dash", "their_verb")
    is_noun, is_spanish = not wording.typed(at).endswith(("ic", "ico", "ica")), wording[at].value == "es"
    before = foods_before(wording, at - 1, unknown=is_noun and not is_led)
    after = foods_after(wording, wording.skip(at + 1, 1, ("their_verb",)), unknown=is_led)
    # "No eggs allergy" may have lost its comma, as "no egg allergy" has not.
    is_refused = (
        before
        and wording.typed(before.first - 1) in _REFUSALS
        and wording[before.first - 2].kind not in VERBS
    )
    is_plural = before and is_refused and any(name.endswith("s") for name in before.names)
    foods = (after if is_led or is_spanish or is_plural or not before else None) or before
    is_a_heading = foods is None and wording[at + 1].value == "?" and wording[at - 1].kind in BREAKS
    if is_a_heading and (foods := foods_after(wording, at + 2)):  # "Allergies? Peanuts."
        yield replace(_statement(wording, at, foods), stance="stated")
        return
    said = _statement(wording, at, foods or Foods((), at, at))
    if foods is None and said.stance == "stated" and _is_to_nothing(wording, at):
        said = replace(said, stance="denied")
    elif foods is None and said.stance == "stated":
        said = _with_foods_nearby(wording, at, said)
    elif foods and foods is before and is_refused:
        if is_spanish or not is_noun:
            said = replace(said, stance="stated")  # "No nuts allergic"
        elif is_plural or read_avoid(wording.text[wording[foods.first].start : wording[at].start]).unknown:
            said = replace(said, stance="unsure")
    elif foods and not is_noun and wording.dismissal(at, foods.last):
        said = replace(said, stance="stated")  # "Allergic to nuts fish is no problem"
    if said.values or foods is None:
        yield said
    last = max(at, foods.last if foods else at)
    if said.stance in ("denied", "unsure") and (dismissal := wording.dismissal(at, last)):
        # "Allergies are not an issue, except nuts"
        last = max(place for place, term in enumerate(wording.terms) if term.start < dismissal[1])
        said = replace(said, stance="denied")
    yield from _continued(wording, last, said)


def _is_to_nothing(wording: Wording, at: int) -> bool:
    """ "Nothing I'm allergic to", "allergic to nothing", "allergy free": the foods beside it are none."""
    after = wording.skip(at + 2, 1, ("not",))
    before = wording.skip(at - 1, -1, ("filler", "self", "own_verb"))
    is_denied = after > at + 2 or (wording[before].kind == "not" and wording.typed(before - 1) != "eat")
    link = wording[at + 1].kind
    return link == "free" or (link == "to" and is_denied and wording[after].kind in BREAKS)


def _with_foods_nearby(wording: Wording, at: int, said: Statement) -> Statement:
    """ "No prawns, I'm allergic", "el kiwi me da alergia"."""
    clause = wording.clause(at)
    earlier = wording.skip(clause.start - 1, -1, BREAKS)
    later = wording.skip(clause.stop, 1, BREAKS)
    is_refused = wording[later].kind == "not" or wording[later].kind == "word"
    places = (clause, wording.clause(earlier), wording.clause(later) if is_refused else range(0))
    for place in places:
        if foods := only_foods_in(wording, place):
            # A clause that names a day or a meal asks for more than the allergy will bring about.
            taken = place if not wording.kinds(place) & {"day", "days", "number"} else range(at, at + 1)
            start, end = wording[taken[0]].start, wording[taken[-1]].end
            return replace(said, values=foods.names, start=min(start, said.start), end=max(end, said.end))
    return said


def _continued(wording: Wording, last: int, said: Statement) -> Iterator[Statement]:
    """What leans on the words before it: "except kiwi", "but I am to shellfish", "and so is Leo"."""
    while said.stance != "asked":
        joint = wording.skip(last + 1, 1, ("filler", "to", "not", "ended"))
        if wording.typed(joint) in ("anything", "else", "nada"):
            joint += 1
        start = wording.skip(joint, 1, (*_JOINS, "because"))
        at = wording.skip(start, 1, (*LINKS, *PEOPLE, "not"))
        lead, joints = wording.kinds(range(start, at)), wording.kinds(range(joint, start))
        words = {wording.typed(each) for each in range(joint, at)}
        is_exception = "only" in joints or bool(words & ONLY) or (not lead and "but" in joints)
        is_exception &= said.stance == "denied"
        who = wording.subject(at)[0] if lead & {*PEOPLE, "own_verb"} else said.who
        stance: Stance = "denied" if "not" in lead else "stated"
        foods = foods_after(wording, at, unknown="to" in lead or ("only" in joints and is_exception))
        if foods and (is_exception or ("to" in lead and joints)) and _ends_after(wording, foods.last):
            if wording.typed(foods.last + 1) == "no":
                stance = "denied"
            last, values = foods.last, foods.names
        elif who != said.who and said.values and _ends_after(wording, at - 1):
            is_alike = bool({*words, wording.typed(at)} & _LIKEWISE)
            if not (is_alike or lead & set(VERBS)):
                return
            last, values, stance = at - 1, said.values, said.stance if is_alike else stance
        else:
            return
        said = Statement("allergy", values, who, stance, said.start, wording[last].end)
        if values:
            yield said


def _ends_after(wording: Wording, at: int) -> bool:
    following = wording.skip(at + 1, 1, ("filler", "self", *VERBS))
    return wording[following].kind in (*BREAKS, "and", "polite") or wording.typed(following) == "no"


def _cannot_eat(wording: Wording, at: int) -> Foods | None:
    """ "I can't have fish on Friday" and "we can't have pasta again" are about the menu."""
    foods = foods_after(wording, at + 1) or (
        foods_before(wording, at - 1) if wording.typed(at).startswith(("sensi", "reac")) else None
    )
    if foods is None or wording.typed(at - 1) == "we":
        return None
    tail = range(foods.last + 1, wording.phrase(foods.last).stop)
    is_for_once = wording.kinds(tail) & _OF_ONE_MEAL or set(map(wording.typed, tail)) & _THIS_TIME
    is_on_a_day = wording.kinds(range(wording.phrase(at).start, at)) & {"day", "days"}
    return None if is_for_once or is_on_a_day else foods


def _cause(wording: Wording, at: int) -> Foods | None:
    """ "Prawns give me hives", "me sienta mal la leche"."""
    clause = wording.clause(at)
    causes = next((each for each in range(clause.start, at) if wording[each].kind == "causes"), None)
    is_unreal = wording.kinds(wording.phrase(at)) & {"unreal", "day"}
    if is_unreal or (wording[at].kind == "ailing" and causes is None):
        return None
    before = wording.skip((at if causes is None else causes) - 1, -1, (*PEOPLE, "not", "filler"))
    foods = foods_before(wording, before) or foods_after(wording, at + 1)
    if foods is None and wording[clause.stop].kind in ("when", "if"):
        return only_foods_in(wording, wording.clause(clause.stop + 1))
    return foods


def _reaction_to_what_was_named(wording: Wording, at: int) -> Iterator[Statement]:
    """ "No prawns, they give Leo hives". With no food in sight, "Leo has an EpiPen" is asked about."""
    clause, is_grave = wording.clause(at), wording.typed(at).startswith(_GRAVE)
    kinds, said = wording.kinds(clause), _statement(wording, at, Foods((), at, at))
    if said.stance != "stated" or kinds & {"unreal", "day", "not"} or not (is_grave or "causes" in kinds):
        return
    follows_a_refusal = "not" in wording.kinds(wording.clause(wording.skip(clause.start - 1, -1, BREAKS)))
    if follows_a_refusal or wording.typed(clause.start) in ("it", "they", "those"):
        said = _with_foods_nearby(wording, at, said)
    if said.values or is_grave:
        yield said


def _free_from(wording: Wording, at: int, setting: Setting) -> Foods | None:
    """Of a person it is an allergy. Of a meal it is a wish, unless the plan is the person's own diet."""
    foods = foods_before(wording, at - 1) if wording[at].kind == "free" else foods_after(wording, at + 1)
    if foods is None or not all(read_avoid(name).allergens for name in foods.names):
        return None
    first = min(at, foods.first)
    person = wording.skip(first - 1, -1, ("filler", "not", "ended", "and", "free", "word", *VERBS))
    is_of_a_person = wording[person].kind in PEOPLE and (
        wording[person + 1].kind in VERBS[1:] or wording.typed(person) in ("im", "hes", "shes")
    )
    opener = wording[wording.clause(at).start - 1]
    is_asked = opener.kind == "whether" or (opener.value == "¿" and wording[at - 1].kind == "their_verb")
    return foods if is_of_a_person or is_asked or setting != "meals" else None


def _statement(wording: Wording, at: int, foods: Foods) -> Statement:
    first, last = min(at, foods.first), max(at, foods.last)
    who, named_at = wording.subject(at)
    # Whatever denies a reaction stands before its verb, and not before the food.
    verb = next(
        (each for each in range(wording.clause(at).start, at) if wording[each].kind == "causes"), first
    )
    stance = wording.stance(verb, last)
    return Statement("allergy", foods.names, who, stance, *wording.extent(min(first, verb), last, named_at))
