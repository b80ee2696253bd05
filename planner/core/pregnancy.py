"""What pregnancy and breastfeeding add to a day's needs, by the Dietary Reference Intakes."""

from collections.abc import Iterator
from datetime import date, timedelta

from planner.core.errors import Refused
from planner.core.i18n import gettext as _
from planner.core.i18n import gettext_noop
from planner.core.people import Condition, Profile

# Weeks are counted from the last period, 40 before the due date.
SECOND_TRIMESTER_LEFT, THIRD_TRIMESTER_LEFT = timedelta(weeks=40 - 14), timedelta(weeks=40 - 28)
FURTHEST_DUE_DATE = timedelta(weeks=44)
ENERGY_BY_TRIMESTER = {
    1: (gettext_noop("With pregnancy, first trimester"), 0),
    2: (gettext_noop("With pregnancy, second trimester"), 340),
    3: (gettext_noop("With pregnancy, third trimester"), 452),
    None: (gettext_noop("With pregnancy, until a due date is given"), 340),
}
BREASTFEEDING_ENERGY = (gettext_noop("With breastfeeding"), 330)
LEAST_PROTEIN_G = 71
PROTEIN_G_PER_KG = {"pregnancy": 1.1, "breastfeeding": 1.3}


def trimester(due_date: date, on: date) -> int:
    """Past the due date it stays the third, until the person says what holds."""
    left = due_date - on
    return 1 if left > SECOND_TRIMESTER_LEFT else 2 if left > THIRD_TRIMESTER_LEFT else 3


def due_date_at(weeks: int, today: date) -> date:
    return today + timedelta(weeks=max(40 - weeks, 0))


def added_energy(profile: Profile, on: date | None) -> Iterator[tuple[str, int]]:
    """Each addition's untranslated label, and its kcal a day."""
    if "pregnancy" in profile.conditions:
        yield ENERGY_BY_TRIMESTER[trimester(profile.due_date, on) if profile.due_date and on else None]
    if "breastfeeding" in profile.conditions:
        yield BREASTFEEDING_ENERGY


def least_protein_g(profile: Profile) -> int:
    """The Recommended Dietary Allowance. With kidney disease, only a clinician's figure holds."""
    rates = [rate for condition, rate in PROTEIN_G_PER_KG.items() if condition in profile.conditions]
    if not rates or "kidney_disease" in profile.conditions:
        return 0
    return max(LEAST_PROTEIN_G, round(max(rates) * (profile.weight_kg or 0)))


def is_past_due(profile: Profile, today: date) -> bool:
    return "pregnancy" in profile.conditions and profile.due_date is not None and profile.due_date < today


def after_pregnancy(profile: Profile, is_breastfeeding: bool) -> tuple[Condition, ...]:
    """The conditions that then hold."""
    others = tuple(each for each in profile.conditions if each not in ("pregnancy", "breastfeeding"))
    return (*others, "breastfeeding") if is_breastfeeding else others


def with_checked_due_date(profile: Profile, before: Profile, today: date) -> Profile:
    """The date ends with the pregnancy, so that a later one does not inherit it."""
    is_pregnant = "pregnancy" in profile.conditions
    if profile.due_date and profile.due_date != before.due_date:
        if not is_pregnant:
            raise Refused(_("A due date needs the condition “pregnancy”."), "invalid")
        if profile.due_date - today > FURTHEST_DUE_DATE:
            raise Refused(_("The due date is more than ten months away. Check the year."), "invalid")
    return profile if is_pregnant else profile.replace(due_date=None)
