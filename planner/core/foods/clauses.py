"""The third stage: the words that are left beside the amounts, in clauses."""

from dataclasses import dataclass

from planner.core.foods.measures import Amount
from planner.core.foods.names import SKIPPED
from planner.core.foods.tokens import Token, root
from planner.core.foods.wording import CUES, ROLES, SECTIONS

_BREAKS = frozenset(",():.-=")
JOINTS = ROLES["alternative"] | ROLES["conjunction"] | ROLES["preposition"]


@dataclass(slots=True)
class Word:
    text: str
    root: str
    start: int
    end: int
    clause: int
    """Commas, brackets and the like start a new clause."""
    bracketed: bool
    after: str = ""
    """The skipped word before it: "and", "of", "de"."""
    counted: bool = False
    """It is a number, or comes straight after an amount."""
    is_unit: bool = False
    """A unit that may also be part of a name: "2 cloves", "2 hojas de laurel"."""
    capital: bool = False


def read_words(tokens: list[Token], amount: Amount) -> list[Word]:
    measured, units = _measured_places(amount)
    words: list[Word] = []
    clause, depth, after = 0, 0, ""
    for place, token in enumerate(tokens):
        text = "or" if token.text == "/" else token.text
        if place in measured:
            continue
        if text in _BREAKS:
            clause += 1
            depth = max(0, depth + (text == "(") - (text == ")"))
        elif text in SKIPPED:
            after = after if after in JOINTS else text
        elif token.kind != "mark" or text == "or":
            counted = token.kind == "number" or place - 1 in measured
            span = token.start, token.end
            word = Word(text, root(text), *span, clause, depth > 0, after, counted, place in units)
            word.capital = token.capital
            words.append(word)
            after = ""
    return _without_label(words, tokens)


def _without_label(words: list[Word], tokens: list[Token]) -> list[Word]:
    """Drop the heading of "For the glaze: 2 tbsp honey"."""
    colon = next((place for place, token in enumerate(tokens) if token.text == ":"), None)
    if colon is None or not is_heading([token.text for token in tokens[:colon]]):
        return words
    return [word for word in words if word.start > tokens[colon].start] or words


def is_heading(texts: list[str]) -> bool:
    """ "For the topping" is one, and "For the topping chopped pecans" is not."""
    opening = CUES.at(texts, 0)
    if opening and "heading" in opening[0] and len(texts) <= 6:
        is_part = [text in ROLES["purposes"] or (text,) in SECTIONS for text in texts]
        rest = texts[is_part.index(True) :] if any(is_part) else []
        return not rest or is_part[-1] or not JOINTS.isdisjoint(rest) or "de" in rest
    return tuple(texts) in SECTIONS


def _measured_places(amount: Amount) -> tuple[set[int], set[int]]:
    measured: set[int] = set()
    units: set[int] = set()
    for measure in amount.measures:
        if measure.unit or measure is amount.main:
            measured.update(range(measure.first, measure.number_end))
        if measure.unit and measure.unit.pieces and measure.last - measure.unit_at <= 1:
            units.add(measure.unit_at)
        elif measure.unit:
            measured.update(range(measure.unit_at, measure.last))
    return measured, units
