"""What the gym page sends, and the form of a person's own exercise."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from planner.core.vocabulary import WEEKDAYS
from planner.core.workout import log
from planner.core.workout.log import ExerciseDetails, SetFigures
from planner.core.workout.plan import WorkoutPlan
from planner.core.workout.preferences import REPS_RANGE, SETS_RANGE
from planner.core.workout.vocabulary import EQUIPMENT, MUSCLES
from planner.forms.base import optional_choice
from planner.forms.queued import QueuedForm
from planner.forms.training import ticks
from planner.models.fields import choices


class SetForm(QueuedForm):
    exercise = forms.CharField(max_length=2000)
    """A key, or a name that was typed."""
    weight = forms.FloatField(required=False, min_value=0)
    unit = forms.ChoiceField(choices=[("kg", "kg"), ("lb", "lb")])
    """That of the page, which may be older than the household's setting."""
    reps = forms.IntegerField(required=False, min_value=0, max_value=log.MOST_REPS)
    seconds = forms.IntegerField(required=False, min_value=0, max_value=log.MOST_SECONDS)
    low = forms.IntegerField(required=False, min_value=0, max_value=log.MOST_SECONDS)
    high = forms.IntegerField(required=False, min_value=0, max_value=log.MOST_SECONDS)

    def clean(self) -> None:
        given = self.cleaned_data
        given["weight_kg"] = log.to_kg(given.get("weight") or 0, given.get("unit", "kg"))
        if given["weight_kg"] > log.MOST_KG or (given.get("reps") is None and not given.get("seconds")):
            raise forms.ValidationError("no set")

    def figures(self) -> SetFigures:
        given = self.cleaned_data
        return SetFigures(
            weight_kg=given["weight_kg"],
            reps=given["reps"] or 0,
            seconds=given["seconds"] or 0,
            aim=(given["low"], given["high"]) if given["low"] and given["high"] else None,
        )


class UndoForm(forms.Form):
    undo = forms.UUIDField()


class NoteForm(forms.Form):
    # A browser counts a line break as one character, and may send two.
    note = forms.CharField(required=False, max_length=2 * log.NOTE_CHARACTERS)

    def clean_note(self) -> str:
        return str(self.cleaned_data["note"]).replace("\r\n", "\n")[: log.NOTE_CHARACTERS]


class MoveForm(forms.Form):
    to = forms.DateField()


class ExerciseForm(forms.Form):
    name = forms.CharField(
        label=_("Name"),
        max_length=log.NAME_CHARACTERS,
        help_text=_("If another exercise has this name, the two become one."),
        widget=forms.TextInput({"list": "exercise-names", "autocomplete": "off"}),
    )
    muscle = optional_choice(_("Main muscle"), choices(MUSCLES))
    equipment = optional_choice(_("Equipment"), choices(EQUIPMENT))
    sets = forms.IntegerField(label=_("Sets"), min_value=SETS_RANGE[0], max_value=SETS_RANGE[1])
    low = forms.IntegerField(label=_("Fewest reps"), min_value=REPS_RANGE[0], max_value=REPS_RANGE[1])
    high = forms.IntegerField(label=_("Most reps"), min_value=REPS_RANGE[0], max_value=REPS_RANGE[1])

    def __init__(self, data: Any, details: ExerciseDetails | None, plan: WorkoutPlan | None) -> None:
        shown = details or ExerciseDetails(key="new")
        initial = shown.stored() | {"name": shown.label, "low": shown.reps[0], "high": shown.reps[1]}
        super().__init__(data, initial=initial)
        if shown.known:
            self.fields["name"].disabled, self.fields["name"].help_text = True, ""
            del self.fields["muscle"], self.fields["equipment"]
        if plan:
            days = [(day.weekday, f"{_(WEEKDAYS[day.weekday])}: {day.day_name}") for day in plan.workout_days]
            lifts = {each.key: each.name for each in plan.exercises if each.is_lift and each.key != shown.key}
            self.fields["weekdays"] = ticks(_("Add it to these workouts"), days, coerce=int)
            self.fields["instead_of"] = forms.ChoiceField(
                label=_("Or do it in place of"), choices=[("", "–"), *lifts.items()], required=False
            )

    def clean(self) -> None:
        if self.cleaned_data.get("low", 0) > self.cleaned_data.get("high", REPS_RANGE[1]):
            self.add_error("high", gettext("This cannot be less than the fewest reps."))

    def details(self) -> dict[str, Any]:
        given = dict(self.cleaned_data)
        reps = given.pop("low"), given.pop("high")
        return given | {"reps": reps}
