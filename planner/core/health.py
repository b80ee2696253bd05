"""A member's profile, as it is stored."""

from datetime import date, datetime, timedelta
from typing import Any, Literal, Self

from pydantic import model_validator

from planner.core.facts import Fact
from planner.core.hazards import hazards_for
from planner.core.people import Adjustment, Profile, Targets
from planner.core.pregnancy import with_checked_due_date
from planner.core.targets import ADULT_AGE, MOST_HELD_KG, compute_targets
from planner.core.values import Value

WEIGH_EVERY = timedelta(weeks=4)


class Noted(Value):
    """A fact that was only just saved, and may be a slip or a misreading."""

    fact: Fact
    at: datetime
    denied: bool = False
    """It was saved earlier, and the words went against it."""
    in_words: bool = True
    """False if it was entered on the member's own form."""
    said_of: str = ""
    """As "child", where several fit: it was saved under the speaker, who may yet say whose it is."""


class HealthRecord(Value):
    schema_version: Literal[1] = 1
    profile: Profile = Profile()
    age_given_on: date | None = None
    weighed_on: date | None = None
    """The date of the profile's weight. All weights are rows of their own."""
    goal_since: date | None = None
    training_kcal_per_kg: float = 0
    """A day's net energy of the approved programme, kept by the kilogram so that it follows the weight."""
    concerns: tuple[str, ...] = ()
    """What needs a clinician's clearance before any programme: "heart", or the person's own words."""
    noted: tuple[Noted, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _upgraded(cls, stored: Any) -> Any:
        """The first release kept the weights here, by their dates."""
        weights = stored.get("weights_kg") if isinstance(stored, dict) else None
        return stored | {"weighed_on": max(weights)} if weights and isinstance(weights, dict) else stored

    def profile_on(self, today: date) -> Profile:
        """The profile, a year older for each full year since the age was given."""
        given = self.age_given_on
        if self.profile.age is None or given is None:
            return self.profile
        years = today.year - given.year - ((today.month, today.day) < (given.month, given.day))
        return self.profile.replace(age=min(100, self.profile.age + max(0, years)))

    def updated(self, facts: dict[str, Any], today: date) -> Self:
        """With some facts of the profile replaced. Raises pydantic's error for one out of range."""
        before = self.profile_on(today)
        profile = with_checked_due_date(Profile.model_validate(before.model_dump() | facts), before, today)
        record = self.replace(profile=profile.replace(age=self.profile.age))
        if profile.age != before.age:
            record = self.replace(profile=profile, age_given_on=today)
        if (profile.objective, profile.keto) != (before.objective, before.keto):
            record = record.replace(goal_since=today)
        if profile.weight_kg in (None, before.weight_kg):
            return record
        has_learnt = profile.adjustment and profile.adjustment.kcal
        return (record if has_learnt else record.adjusted(None)).replace(weighed_on=today)

    def weighed(self, kg: float, on: date) -> Self:
        """With a weigh-in. Someone who wants to gain and has lost a little must not be given less to eat."""
        record = self.replace(profile=self.profile.replace(weight_kg=kg), weighed_on=on)
        before, held = self.profile.weight_kg or kg, self.profile.adjustment
        if self.profile.objective != "muscle_gain" or (held and held.kcal):
            return record
        highest = held.weight_kg if held else before
        return record.adjusted(Adjustment(weight_kg=highest) if 0 < highest - kg <= MOST_HELD_KG else None)

    def adjusted(self, adjustment: Adjustment | None) -> Self:
        return self.replace(profile=self.profile.replace(adjustment=adjustment))

    def targets_on(self, today: date, on: date | None = None) -> Targets | None:
        """`on` is the date being planned, where that is not today."""
        profile = self.profile_on(today)
        return compute_targets(profile, self.training_kcal_per_kg * (profile.weight_kg or 0), on or today)

    def is_child(self, today: date) -> bool:
        age = self.profile_on(today).age
        return age is not None and age < ADULT_AGE

    def hazards_on(self, today: date) -> frozenset[str]:
        return hazards_for(self.profile_on(today).age, "pregnancy" in self.profile.conditions)

    def weight_is_due(self, today: date) -> bool:
        return self.weighed_on is not None and today - self.weighed_on >= WEIGH_EVERY
