"""Translation for the core, which speaks English until the site plugs its catalogue in."""

import re
from collections.abc import Sequence
from typing import Protocol


class Translator(Protocol):
    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, number: int, /) -> str: ...
    def npgettext(self, context: str, singular: str, plural: str, number: int, /) -> str: ...
    def get_language(self) -> str | None: ...


_translator: Translator | None = None
# The same marks as Django's formats, which the templates use.
_SPANISH_MARKS = str.maketrans({".": ",", ",": "\N{NO-BREAK SPACE}"})
# "Ana e Inés" and "nueces e higos", but "agua y hielo".
_SOUNDS_LIKE_Y = re.compile(r"h?[ií](?![aeoáéó])", re.IGNORECASE)
_PROPER = re.compile(
    "(Brazil|Brussels|Cajun|Chinese|Dijon|English|French|Greek|Italian|Mexican|"
    "Spanish|Swiss|Thai|Worcestershire) "
)


def use(translator: Translator) -> None:
    global _translator
    _translator = translator


def gettext(message: str) -> str:
    return _translator.gettext(message) if _translator else message


def ngettext(singular: str, plural: str, number: int) -> str:
    if _translator:
        return _translator.ngettext(singular, plural, number)
    return singular if number == 1 else plural


def npgettext(context: str, singular: str, plural: str, number: int) -> str:
    """For an English word that needs two translations."""
    if _translator:
        return _translator.npgettext(context, singular, plural, number)
    return singular if number == 1 else plural


def gettext_noop(message: str) -> str:
    """Mark a constant for the catalogue; pass it to `gettext` where it is shown."""
    return message


def language() -> str:
    """The reader's language: "en" or "es"."""
    return ((_translator and _translator.get_language()) or "en")[:2]


def listed(items: Sequence[str]) -> str:
    """Join as in speech: "a, b and c"."""
    if len(items) < 2:
        return "".join(items)
    both = gettext("%(first)s and %(last)s")
    if language() == "es" and _SOUNDS_LIKE_Y.match(items[-1]):
        both = both.replace(" y ", " e ")
    return both % {"first": ", ".join(items[:-1]), "last": items[-1]}


def figure(number: float) -> str:
    """A number as its reader writes it: 1,250.5 or 1 250,5."""
    text = f"{number:,.10g}"
    return text.translate(_SPANISH_MARKS) if language() == "es" else text


def with_local_decimals(figures: str) -> str:
    """For text in which every full stop is a decimal point, such as a formula."""
    return figures.replace(".", ",") if language() == "es" else figures


def capitalised(text: str) -> str:
    """For the start of a sentence. Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def uncapitalised(name: str) -> str:
    """A food's name for the middle of a sentence: "red onion", but "Greek yoghurt"."""
    return name if _PROPER.match(name) else name[:1].lower() + name[1:]
