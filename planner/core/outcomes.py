"""What came of the typed requests to a programme or a diet plan."""

from dataclasses import dataclass

from planner.core.errors import Refused


@dataclass(frozen=True)
class Outcome:
    changed: bool = False
    said: tuple[str, ...] = ()
    """Only what was really done, and why anything was not."""
    offers: tuple[str, ...] = ()
    """Sentences that the built-in reader reads, for buttons."""

    @property
    def text(self) -> str:
        return " ".join(dict.fromkeys(filter(None, self.said)))


class Declined(Refused):
    """One request is not carried out. The others of its message still are."""

    def __init__(self, message: str, *offers: str) -> None:
        super().__init__(message)
        self.offers = offers
