"""Asking what a message about any plan requests, and what of a model's own words may be shown."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from planner.core.i18n import language
from planner.core.model_critique import Turn
from planner.llm.prompt import LANGUAGE_NAMES, Cut, Prompt, instructions
from planner.llm.unions import described

_LONGEST_EARLIER = 600
_LONGEST_ANSWER = 600
_KEPT_LONGEST = 4
"""Messages that are only left out when nothing else is left to cut."""
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
# Only the code may say that something was done, approved or is safe.
_CLAIMS = re.compile(
    r"\b(I|we)(['’]ve|['’]ll| have| will)? (\w+ed|set|put|made|took|swap|change|add|remove)\b|"
    r"\b(has|have) been\b|\b(is|are) now\b|\bdone\b|\bapproved\b|\bcleared\b|\bsafe\b|allerg|-free\b|"
    r"\b(he|hemos|se han?) \w+(ado|ido|sto|cho)\b|\bhecho\b|aprobad|alerg|alérg|\bsegur[oa]s?\b|sin gluten|"
    r"https?:|www\.",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Briefing:
    """What a model is told about one plan."""

    name: str
    """Of its instructions in `prompts/`."""
    union: Any
    data: Mapping[str, Any]
    """What stays the same from one message to the next comes first, where a server's cache can reuse it."""
    cuts: tuple[Cut, ...] = ()
    aliases: Mapping[str, str] = field(default_factory=dict)
    """What stands in for each member's name."""
    package: str = "planner.llm"


@dataclass(frozen=True)
class ModelProposal:
    """A model's reply, without any of its words that may not be shown."""

    operations: Sequence[Any] = ()
    """Each is a request of the union, or `Unread`."""
    question: str = ""
    answer: str = ""
    raw: str = ""


def critique_prompt(briefing: Briefing, text: str, earlier: Sequence[Turn]) -> Prompt:
    """The whole conversation goes in. A small context loses its start first, and the request never."""
    names = briefing.aliases
    data = {
        **briefing.data,
        "conversation": [{role: renamed(said, names)[:_LONGEST_EARLIER]} for role, said in earlier],
        "language": LANGUAGE_NAMES.get(language(), "English"),
        "request": renamed(text, names),
    }
    parts = (instructions(briefing.name, briefing.package), instructions("reply"), described(briefing.union))
    cuts = (
        Cut("conversation", _KEPT_LONGEST, from_start=True),
        *briefing.cuts,
        Cut("conversation", from_start=True),
        *(Cut(cut.key) for cut in briefing.cuts),
    )
    return Prompt("\n\n".join(parts), data, cuts)


def renamed(text: str, names: Mapping[str, str]) -> str:
    """Names count only with a capital, so that Olive is hidden and olive oil is not."""
    spelt = {form: new for name, new in names.items() for form in _forms(name)}
    pattern = "|".join(map(re.escape, sorted(spelt, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)({pattern})(?!\w)", lambda found: spelt[found[0]], text) if spelt else text


def _forms(name: str) -> set[str]:
    whole = name[:1].upper() + name[1:]
    first = whole.partition(" ")[0]
    return {form for form in (whole, first) if len(form) > 1 and form not in ("Person", "Me", "My", "The")}


def checked_question(question: str | None, text: str, briefing: Briefing, prompt: Prompt) -> str:
    """A small model hands the person's own message back."""
    asked = checked_words(question, briefing, prompt)
    return asked if asked.endswith("?") and asked.casefold().strip("¿?") not in text.casefold() else ""


def checked_words(words: str | None, briefing: Briefing, prompt: Prompt) -> str:
    """Empty if they claim something that is the code's to say, or have a figure that was not handed over."""
    said = " ".join((words or "").split())
    handed = set(map(_digits, _NUMBER.findall(prompt.text.replace(",", ", "))))
    handed |= set(map(_digits, _NUMBER.findall(prompt.text)))
    if (
        len(said) > _LONGEST_ANSWER
        or _CLAIMS.search(said)
        or not handed.issuperset(map(_digits, _NUMBER.findall(said)))
    ):
        return ""
    return renamed(said, {alias: name for name, alias in briefing.aliases.items()})


def _digits(number: str) -> str:
    """The same for 2,100 and 2100, and for 1.5 and 1,5."""
    return re.sub(r"[.,](?=\d{3}\b)", "", number).replace(",", ".").removesuffix(".0")
