"""A plain form for each stage, for those who would rather not chat and for the side panel's Edit."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from onboarding.core.answers import Answers
from planner.forms.conflicts import ConflictCheck
from planner.forms.members import CONDITIONS, ProfileForm, WeightField
from planner.forms.training import EatingHabitsForm, GoalForm, LimitationsForm, TimetableForm, ticks


class StageForm(ConflictCheck, forms.Form):
    def __init__(self, data: Any, answers: Answers, imperial: bool) -> None:
        super().__init__(data, initial=answers.stored())

    def facts(self) -> dict[str, Any]:
        return self.cleaned_data


class AboutYouForm(ProfileForm):
    """The part of the profile that the conversation asks for."""

    def __init__(self, data: Any, answers: Answers, imperial: bool) -> None:
        super().__init__(data, answers.stored(), imperial)
        names = ("age", "gender", "height_cm", "feet", "inches", "weight_kg", "activity_level")
        self.fields = {name: self.fields[name] for name in names if name in self.fields}
        for name, field in self.fields.items():
            field.required = name != "inches"


class HealthForm(StageForm, LimitationsForm):
    conditions = ticks(_("Does any of these apply?"), CONDITIONS)
    field_order = ["fitness_level", "limitations", "conditions", "other_limitations", "cleared"]

    def __init__(self, data: Any, answers: Answers, imperial: bool) -> None:
        # The tick is never ticked for the person: it would cover whatever they add.
        super().__init__(data, answers.replace(cleared=None), imperial)
        # Pregnancy is asked once, among the conditions.
        limitations: Any = self.fields["limitations"]
        limitations.choices = [choice for choice in limitations.choices if choice[0] != "pregnancy"]

    def facts(self) -> dict[str, Any]:
        health = self.health()
        conditions = {*self.cleaned_data["conditions"], *health["conditions"]}
        limitations = set(health["limitations"])
        if "pregnancy" in conditions:
            limitations.add("pregnancy")
        facts = health | {"conditions": sorted(conditions), "limitations": sorted(limitations)}
        facts["fitness_level"] = self.cleaned_data["fitness_level"]
        return facts | ({"cleared": True} if self.cleaned_data["cleared"] else {})


class AimForm(StageForm, GoalForm):
    def __init__(self, data: Any, answers: Answers, imperial: bool) -> None:
        super().__init__(data, answers, imperial)
        self.fields["target_weight_kg"] = field = WeightField(_("Target weight"), imperial, required=False)
        self.initial["target_weight_kg"] = field.shown(answers.target_weight_kg)


class WorkoutsForm(StageForm, TimetableForm):
    def facts(self) -> dict[str, Any]:
        lacking = [
            each for each in self.initial["missing_equipment"] if each not in self.cleaned_data["equipment"]
        ]
        stays = self.cleaned_data["location"] == self.initial["location"]
        return self.cleaned_data | {"wants_workout": True, "missing_equipment": lacking if stays else []}


class FoodForm(StageForm, EatingHabitsForm):
    def __init__(self, data: Any, answers: Answers, imperial: bool) -> None:
        super().__init__(
            data, answers.replace(allergies=(), meal_frequency=answers.meal_frequency or 3), imperial
        )


FORMS: dict[str, type[StageForm | AboutYouForm]] = {
    "profile": AboutYouForm,
    "fitness_assessment": HealthForm,
    "goal_setting": AimForm,
    "workout_planning": WorkoutsForm,
    "diet_planning": FoodForm,
}
