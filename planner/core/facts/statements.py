"""What a message says about somebody's health."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from planner.core.foods.avoid import describe, read_avoid
from planner.core.i18n import gettext as _
from planner.core.i18n import gettext_noop
from planner.core.text import fold
from planner.core.values import Value

FactKind = Literal["allergy", "condition", "concern"]
Stance = Literal["stated", "denied", "asked", "unsure"]
Who = int | str
"""A member's id, or "self", "partner", "child", "children", "someone" (a bare "he") or "outsider"."""
Setting = Literal["meals", "personal", "health"]
"""Where it was said. Of meals, "dairy-free" is a wish for those meals; on a diet plan it lasts. In answer to
the question about health, "kidneys" needs no more words."""

CONDITION_NAMES = {
    "pregnancy": gettext_noop("Pregnancy"),
    "breastfeeding": gettext_noop("Breastfeeding"),
    "kidney_disease": gettext_noop("Kidney disease"),
    "medicated_diabetes": gettext_noop("Diabetes treated with medicine"),
    "eating_disorder": gettext_noop("A history of eating disorder"),
}


class Fact(Value):
    kind: FactKind
    value: str
    """A food as it was typed, a `Condition`, or a concern as `HealthRecord.concerns` keeps it."""

    def is_same(self, other: "Fact") -> bool:
        """An allergy to "egg" is one to "huevos"."""
        if self.kind != other.kind or fold(self.value) == fold(other.value):
            return self.kind == other.kind
        if self.kind != "allergy":
            return False
        one, two = read_avoid(self.value), read_avoid(other.value)
        meanings = {(each.allergens, each.families, each.unknown) for each in (one, two)}
        return one.understood and len(meanings) == 1

    def is_named_by(self, other: "Fact") -> bool:
        """As `is_same`, but a concern in a person's own words, "mild asthma", is named by "asthma"."""
        return self.is_same(other) or (
            self.kind == other.kind == "concern" and other.value in self.value.lower()
        )

    @property
    def label(self) -> str:
        """As in a sentence."""
        if self.kind == "allergy":
            return _("an allergy to %(food)s") % {"food": describe(read_avoid(self.value))}
        if self.kind == "condition":
            return _(CONDITION_NAMES[self.value]).lower()
        return _("heart disease, chest pain or fainting") if self.value == "heart" else self.value


def facts_from(
    allergies: Iterable[str] = (), conditions: Iterable[str] = (), concerns: Iterable[str] = ()
) -> list[Fact]:
    lists: dict[FactKind, Iterable[str]] = {
        "allergy": allergies,
        "condition": conditions,
        "concern": concerns,
    }
    return [Fact(kind=kind, value=value) for kind, values in lists.items() for value in values]


@dataclass(frozen=True)
class Statement:
    kind: FactKind
    values: tuple[str, ...]
    """Empty for an allergy that names no food."""
    who: tuple[Who, ...]
    stance: Stance
    start: int
    end: int
    """`text[start:end]` is what said it."""
    is_joint: bool = False
    """A pregnancy is said of a couple: "we're expecting"."""
    weeks: int | None = None
    """How far along a pregnancy is."""

    @property
    def is_own(self) -> bool:
        return self.stance == "stated" and "self" in self.who

    @property
    def facts(self) -> list[Fact]:
        return [Fact(kind=self.kind, value=value) for value in self.values]


@dataclass(frozen=True)
class FactReading:
    statements: tuple[Statement, ...] = ()
    rest: str = ""
    """What else the message says, for the plan's own reader."""

    @property
    def own(self) -> list[Fact]:
        """What the speaker states of themselves."""
        return [fact for each in self.statements if each.is_own for fact in each.facts]

    @property
    def own_weeks(self) -> int | None:
        """How far along the speaker says that her pregnancy is."""
        return next((each.weeks for each in self.statements if each.is_own and each.weeks), None)

    def said_by(self, gender: str | None) -> "FactReading":
        """A man's "we're pregnant" is about his partner."""
        if gender != "male":
            return self
        statements = (replace(each, who=("partner",)) if each.is_joint else each for each in self.statements)
        return replace(self, statements=tuple(statements))

    def rules_out(self, fact: Fact) -> bool:
        """Whether it is named only to be denied, asked about or said of someone else."""
        named = (other for each in self.statements for other in each.facts)
        return any(map(fact.is_named_by, named)) and not any(map(fact.is_named_by, self.own))

    def stated(self, kind: FactKind, who: Who = "self") -> tuple[str, ...]:
        found = (each for each in self.statements if (each.kind, each.stance) == (kind, "stated"))
        return tuple(dict.fromkeys(value for each in found if who in each.who for value in each.values))
