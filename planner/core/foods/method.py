"""Following one ingredient through a recipe's steps, to see whether it is cooked or ground."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from planner.core.foods.hazard_data import WORDS, asserted, says
from planner.core.text import fold, stem

_SENTENCE_END = re.compile(r"[.;!?](?!\d)|\n")
_CLAUSE_END = re.compile(rf"[,:()]|{WORDS['joints'].pattern}")
# After an article these are nouns: "spread the toast", "a roast".
_NOUN = re.compile(
    r"(?<!under )(?<!to )\b(?:the|an?|on|with) (?:toast|roast|stew|bake|heat|brown|grill|stir fry)\b"
)


@dataclass
class Instruction:
    """One verb with its objects: "fry the onion, garlic and chorizo"."""

    text: str
    stems: set[str] = field(init=False)
    foods: set[str] = field(default_factory=set)
    """The stems that name an ingredient."""

    def says(self, kind: str) -> bool:
        return says(kind, self.text)

    @cached_property
    def heats(self) -> bool:
        return says("heat", _NOUN.sub("", self.text)) and not (self.says("off") or self.says("serving"))


@dataclass
class Fate:
    """What the steps do with an ingredient."""

    mentions: list[Instruction] = field(default_factory=list)
    treated: bool = False
    by_name: bool = False
    """The instruction that treats it also names it."""
    perhaps: bool = False
    """It last goes into a hot pan, or something is treated after it is last named."""


def naming_stems(text: str) -> set[str]:
    return {stem(word) for word in asserted(text).split() if word.isalpha() and not says("vague", word)}


def instructions_in(steps: Iterable[str], ingredients: set[str]) -> list[Instruction]:
    """`ingredients` are the stems that name them."""
    sentences = (sentence for step in steps for sentence in _SENTENCE_END.split(fold(step)))
    found = [Instruction(text) for sentence in sentences for text in _by_verb(sentence, ingredients)]
    for each in found:
        each.stems = set(map(stem, each.text.split()))
        each.foods = (each.stems & ingredients) | set(map(stem, WORDS["others"].findall(each.text)))
    return found


def _by_verb(sentence: str, ingredients: set[str]) -> Iterator[str]:
    """A clause that opens with an ingredient goes on with the list before it."""
    parts: list[str] = []
    for clause in filter(None, map(asserted, _CLAUSE_END.split(sentence))):
        naming = (w for w in clause.split() if w.isalpha() and not (says("articles", w) or says("vague", w)))
        first = next(naming, "")
        if parts and first and (stem(first) not in ingredients or says("heat", first)):
            yield " ".join(parts)
            parts = []
        parts.append(clause)
    if parts:
        yield " ".join(parts)


def follow(
    instructions: list[Instruction], names: set[str], treats: Callable[[Instruction], bool], is_shared: bool
) -> Fate:
    """A treatment that names no food is for what is in hand. `is_shared`: other foods have these names."""
    fate, mixed_with = Fate(), set[str]()
    in_hand = is_waiting = pan_is_hot = False
    for step in instructions:
        if step.stems & names or step.says("everything"):
            if is_shared or step.says("remainder"):
                fate.treated = fate.by_name = False
            fate.mentions.append(step)
            fate.perhaps = pan_is_hot and not any(map(step.says, ("serving", "topping", "off", "waiting")))
            fate.by_name |= treats(step)
            mixed_with |= {food for food in step.foods if not says("others", food)}
            in_hand, is_waiting = True, False
        elif step.says("elsewhere"):
            in_hand = False
        elif step.foods & mixed_with or step.says("mixture"):
            in_hand, is_waiting = bool(fate.mentions), False
        elif step.foods:
            in_hand = in_hand and step.says("adding") and not is_waiting
        if fate.mentions and treats(step):
            fate.treated |= in_hand
            fate.perhaps = True
        is_waiting |= step.says("waiting")
        pan_is_hot = step.heats or (pan_is_hot and not step.says("off"))
    return fate
