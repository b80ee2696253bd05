"""What a message wants done with a thing or an amount, over the vocabulary in `plan_changes.toml`."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from planner.core.words.phrases import Term

Wish = Literal["more", "less", "drop", "want", ""]

_BEFORE: dict[str, Wish] = {
    "more": "more", "too_little": "more", "less": "less", "too_much": "less", "drop": "drop", "not": "drop",
    "cannot": "drop", "dislike": "drop", "instead": "drop", "except": "drop", "want": "want", "only": "want",
}  # fmt: skip
_AFTER: dict[str, Wish] = {
    "too_much": "less",
    "too_little": "more",
    "more": "more",
    "less": "less",
    "out": "drop",
}
_DENIALS = ("not", "cannot", "dislike")
_SIGNS = {"more": 1, "less": -1}
_REACH = 8
_HUGE = 1e6


def wish_for(clause: Sequence[Term], index: int) -> Wish:
    """The nearest word that says what to do with this term: before it if there is one, else after it."""
    before = [term.kind for term in reversed(clause[max(0, index - _REACH) : index])]
    after = [term.kind for term in clause[index + 1 : index + _REACH]]
    after = after[: after.index("and")] if "and" in after else after
    trailing: Wish = next((_AFTER[kind] for kind in after if kind in _AFTER), "")
    for at, kind in enumerate(before):
        if (
            kind == "for" and "drop" in before[at + 2 :] and before[at + 1] not in ("unit", "drop")
        ):  # "swap this for that"
            return "want"
        if kind == "and" and trailing:
            break
        if kind in _BEFORE:
            just_before = before[at + 1 : at + 3]
            denied = "and" not in just_before and any(earlier in _DENIALS for earlier in just_before)
            if denied and kind in ("want", "more", "less", "drop"):
                return "drop" if kind == "want" else ""
            return (trailing or "want") if kind == "want" else _BEFORE[kind]
    return trailing


class Amount(NamedTuple):
    unit: str
    """The value of a term of kind "unit", or empty for a bare number."""
    value: float | None
    """None in "fewer days"."""
    sign: int
    """Whether to go up or down; 0 for "make it this"."""
    refused: bool = False
    """The value is what the person does not want, as in "90 minutes is too long"."""


def amounts(clause: Sequence[Term]) -> Iterator[Amount]:
    """Numbers with the units that follow them, and units that stand alone with a wish."""
    claimed = set()
    for index, term in enumerate(clause):
        if term.kind == "number":
            unit_at = _unit_after(clause, index)
            claimed.add(unit_at)
            following = clause[index + 1].kind if index + 1 < len(clause) else ""
            if unit_at or following != "word":
                yield _amount(clause, index, unit_at)
        elif term.kind == "unit" and index not in claimed:
            yield Amount(term.value, None, (_SIGNS | {"drop": -1}).get(wish_for(clause, index), 0))


def _unit_after(clause: Sequence[Term], index: int) -> int | None:
    for at in range(index + 1, min(index + 4, len(clause))):
        if clause[at].kind == "unit":
            return at
        if clause[at].kind not in ("more", "less", "dash", "of"):
            break
    return None


def _amount(clause: Sequence[Term], index: int, unit_at: int | None) -> Amount:
    unit, value = clause[unit_at].value if unit_at else "", min(float(clause[index].value), _HUGE)
    before = clause[index - 1].kind if index else ""
    beside = [term.kind for term in clause[index + 1 : (unit_at or index) + 3] if term.kind != "of"]
    for kind in beside[: 1 + bool(unit_at)]:
        if kind in _SIGNS:
            return Amount(unit, value, _SIGNS[kind])
    wish = wish_for(clause, index)
    if before in ("through", "only"):
        return Amount(unit, value, 0)
    if before == "drop":  # "drop 200 calories"
        return Amount(unit, value, -1)
    judged = any(term.kind in ("too_much", "too_little") for term in clause[index : index + _REACH])
    if wish == "drop" or (judged and wish in _SIGNS):
        return Amount(unit, value, _SIGNS.get(wish, -1), refused=True)
    return Amount(unit, value, _SIGNS.get(wish, 0) if before in ("by", *_SIGNS) else 0)


def settle(found: Sequence[Amount], current: float, step: Callable[[float, int], float]) -> float | None:
    """The amount that is wanted. `step` gives the next one up or down, for when none is named."""
    for amount in reversed(found):
        if amount.value is not None and not amount.refused:
            return current + amount.sign * amount.value if amount.sign else amount.value
    for amount in found:
        if amount.value is not None:
            already_past = (current - amount.value) * amount.sign > 0
            return step(current if already_past else amount.value, amount.sign)
    return next((step(current, amount.sign) for amount in found if amount.sign), None)
