"""What a household has shown that it thinks of a dish."""

from dataclasses import dataclass
from typing import Literal

from planner.core.i18n import gettext_noop

Verdict = Literal["loved", "fine", "not_again"]
VERDICTS: dict[str, str] = {
    "loved": gettext_noop("Loved it"),
    "fine": gettext_noop("Fine"),
    "not_again": gettext_noop("Not again"),
}
LONGEST_NOTE = 300


@dataclass(frozen=True)
class Taste:
    loved: tuple[int, ...] = ()
    """Members, by their latest rating, as are the next two."""
    fine: tuple[int, ...] = ()
    not_again: tuple[int, ...] = ()
    skips: int = 0
    swaps: int = 0
    """How often it was lately taken out of a proposal."""
