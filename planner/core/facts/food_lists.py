"""The foods that stand beside a word such as "allergic"."""

from typing import NamedTuple

from planner.core.facts.wording import BREAKS, CUES, LINKS, PEOPLE, Wording
from planner.core.foods.avoid import read_avoid, split_avoids

ONLY = {"just", "only", "solo", "solamente"}
_PARTS = ("word", "symbol", "nonfood")
_JOINS = ("comma", "and", "or")
_LEADS = ("filler", "to", "colon", "dash")
_WITHIN_A_NAME = ("de", "del", "of", "la")
_LONGEST_UNKNOWN = 3


class Foods(NamedTuple):
    names: tuple[str, ...]
    """As typed. Pollen and penicillin take up places, and give no name."""
    first: int
    last: int


def foods_after(wording: Wording, at: int, unknown: bool = False) -> Foods | None:
    """The list that begins here. With `unknown`, it may open with a word that no table knows."""
    items: list[range] = []
    joined_by_comma = False
    while item := _item(wording, wording.skip(at, 1, _LEADS), 1):
        following = wording.skip(item.stop, 1, ("filler",))
        is_whole = wording[following].kind in (*BREAKS, *_JOINS, "polite", "ended", "dash")
        is_whole &= wording.typed(following) != "please" or not joined_by_comma
        is_known = _is_known(wording, item)
        if not items:
            fits = is_known or (unknown and len(item) <= _LONGEST_UNKNOWN)
        elif is_known:
            # The eggs of "nuts, and eggs are fine" begin a new thought.
            is_a_subject = wording[following].kind in ("their_verb", "causes", "day", "days", *CUES)
            fits = is_whole or not (joined_by_comma or is_a_subject)
        else:
            fits = unknown and is_whole and len(item) == 1
        if not fits:
            break
        items.append(item)
        joins = range(following, wording.skip(following, 1, _JOINS))
        if not joins or wording.typed(joins.stop) in ONLY:
            break
        joined_by_comma, at = wording[following].kind == "comma", joins.stop
    return _foods(wording, items)


def foods_before(wording: Wording, at: int, unknown: bool = False) -> Foods | None:
    """The list that ends here: "peanut and sesame allergy"."""
    items: list[range] = []
    while item := _item(wording, at, -1):
        if not (_is_known(wording, item) or (unknown and not items and len(item) == 1)):
            break
        if not items and (own := _after_what_is_refused(wording, item)):
            return _foods(wording, [own])
        # In "I hate olives, nut allergy" the olives are spoken for.
        opener = wording[wording.skip(item.start - 1, -1, ("filler", "to"))]
        if items and opener.kind not in (*BREAKS, *_JOINS, *LINKS, *PEOPLE, "not"):
            break
        if items and wording[item.stop].kind == "comma" and len(items) == 1:
            break
        items.insert(0, item)
        at = wording.skip(item.start - 1, -1, _JOINS)
        if at == item.start - 1:
            break
    return _foods(wording, items)


def _after_what_is_refused(wording: Wording, item: range) -> range | None:
    """The "nut" of "no more eggs nut allergy". "Peanut butter" is one food, since it names no butter."""

    def named(places: range) -> frozenset[str]:
        avoid = read_avoid(_typed(wording, places))
        return avoid.allergens | avoid.families

    if wording[wording.skip(item.start, -1, (*_PARTS, *_JOINS, "filler"))].kind not in ("not", "other"):
        return None
    return next((item[at:] for at in range(1, len(item)) if set() < named(item[at:]) < named(item)), None)


def only_foods_in(wording: Wording, places: range) -> Foods | None:
    """The clause's one list, if it has exactly one: "take out the prawns"."""
    words = [at for at in places if wording[at].kind == "word"]
    # Neither word of "frutos secos" is a food by itself.
    known = [at for at in places if wording.is_food(at)]
    known = known or [at for at in words if _is_known(wording, _item(wording, at, 1))][:1]
    foods = foods_after(wording, known[0]) if known else None
    return foods if foods and foods.last >= known[-1] else None


def _item(wording: Wording, at: int, step: int) -> range:
    """One food's words. A slash parts two foods, which `split_avoids` sees to."""
    end = at
    while wording[end].kind in _PARTS or (end != at and _is_within_a_name(wording, end, step)):
        end += step
    return range(at, end) if step > 0 else range(end + 1, at + 1)


def _is_within_a_name(wording: Wording, at: int, step: int) -> bool:
    rest = wording.skip(at, step, ("filler",))
    is_link = all(wording.typed(each) in _WITHIN_A_NAME for each in range(at, rest, step))
    return rest != at and is_link and wording[rest].kind == "word"


def _typed(wording: Wording, item: range) -> str:
    return wording.text[wording[item[0]].start : wording[item[-1]].end].lower()


def _is_known(wording: Wording, item: range) -> bool:
    return "nonfood" in wording.kinds(item) or read_avoid(_typed(wording, item)).understood


def _trimmed(wording: Wording, item: range) -> range:
    """Without the words at either end that add nothing to what a long item is understood to mean."""

    def meaning(places: range) -> tuple[frozenset[str], frozenset[str]]:
        avoid = read_avoid(_typed(wording, places))
        return avoid.allergens, avoid.families

    while len(item) > 1 and any(whole := meaning(item)):
        is_sound = len(item) == 2 and not read_avoid(_typed(wording, item)).unknown
        shorter = next((each for each in (item[1:], item[:-1]) if meaning(each) == whole), None)
        if is_sound or shorter is None:
            break
        item = range(
            wording.skip(shorter.start, 1, ("filler",)), wording.skip(shorter[-1], -1, ("filler",)) + 1
        )
    return item


def _foods(wording: Wording, items: list[range]) -> Foods | None:
    if not items:
        return None
    edible = [
        item for item in items if "nonfood" not in wording.kinds(item) or any(map(wording.is_food, item))
    ]
    names = split_avoids(", ".join(_typed(wording, _trimmed(wording, item[:12])) for item in edible))
    return Foods(tuple(names), items[0][0], items[-1][-1])
