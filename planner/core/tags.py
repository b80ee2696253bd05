"""A meal's tags."""

from collections.abc import Iterable, Sequence

from planner.core import limits
from planner.core.errors import TooLarge
from planner.core.i18n import gettext as _
from planner.core.text import fold


def tidy_tags(texts: Iterable[str]) -> list[str]:
    """Split at commas, and each once, as it was first spelt."""
    tags: dict[str, str] = {}
    for text in texts:
        for part in text.split(","):
            if tag := " ".join(part.split()):
                tags.setdefault(fold(tag), tag)
    return list(tags.values())


def check_tags(tags: Sequence[str]) -> None:
    if len(tags) > limits.TAGS or any(len(tag) > limits.TAG_CHARACTERS for tag in tags):
        raise TooLarge(
            _("A meal can have %(limit)s tags of up to %(length)s characters.")
            % {"limit": limits.TAGS, "length": limits.TAG_CHARACTERS}
        )
