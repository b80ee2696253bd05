"""Translation for the core, which speaks English until the site plugs its catalogue in."""

from collections.abc import Sequence
from typing import Protocol


class Translator(Protocol):
    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, singular: str, plural: str, number: int, /) -> str: ...
    def get_language(self) -> str | None: ...


_translator: Translator | None = None


def use(translator: Translator) -> None:
    global _translator
    _translator = translator


def gettext(message: str) -> str:
    return _translator.gettext(message) if _translator else message


def ngettext(singular: str, plural: str, number: int) -> str:
    if _translator:
        return _translator.ngettext(singular, plural, number)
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
    return gettext("%(first)s and %(last)s") % {"first": ", ".join(items[:-1]), "last": items[-1]}
