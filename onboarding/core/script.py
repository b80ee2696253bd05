"""What the conversation asks, with the replies that it offers."""

from dataclasses import dataclass, field
from typing import Any

from onboarding.core.summary import CHOICES, described, shown
from planner.core.body_units import cm_from_ft_in, kg_from_lb
from planner.core.i18n import gettext as _
from planner.core.i18n import gettext_noop, listed, ngettext, with_local_decimals
from planner.core.language.readers.profile import RANGES, Doubt

GREETING = gettext_noop(
    "Hello! A few questions, and you will have a workout programme and a diet plan to look over. "
    "Answer in your own words, and correct me at any time."
)
ASKS: dict[tuple[str, ...], str] = {
    ("age", "gender"): gettext_noop("How old are you, and are you female or male?"),
    ("age",): gettext_noop("How old are you?"),
    ("gender",): gettext_noop("Are you female or male?"),
    ("height_cm", "weight_kg"): gettext_noop("How tall are you, and what do you weigh? Any units will do."),
    ("height_cm",): gettext_noop("How tall are you?"),
    ("weight_kg",): gettext_noop("What do you weigh?"),
    ("target_weight_kg",): gettext_noop("What weight would you like to reach?"),
    ("activity_level",): gettext_noop("Workouts aside, how active is your usual day?"),
    ("fitness_level",): gettext_noop("With exercise, are you a beginner, intermediate or advanced?"),
    ("limitations",): gettext_noop(
        "Do you have any injuries or health conditions? Tell me above all of heart disease, chest pain or "
        "fainting, pregnancy or breastfeeding, kidney disease, diabetes treated with medicine, or an eating "
        "disorder, now or in the past."
    ),
    ("primary_goal",): gettext_noop("What is your main goal? You can add a second one, or a target weight."),
    ("cleared",): gettext_noop(
        "Because of what you told me about your health, the programme is on hold. Has a doctor or another "
        "clinician cleared you to exercise?"
    ),
    ("location",): gettext_noop("Will you train at home or in a gym?"),
    ("equipment",): gettext_noop("What equipment do you have at home?"),
    ("frequency", "duration_minutes"): gettext_noop("How many days a week can you train, and for how long?"),
    ("frequency",): gettext_noop("How many days a week can you train?"),
    ("duration_minutes",): gettext_noop("How many minutes do you have for a session?"),
    ("split",): gettext_noop("Which split would you like?"),
    ("diet_type",): gettext_noop("Now for food. Do you follow a diet?"),
    ("allergies", "dislikes"): gettext_noop("Do you have any food allergies, or foods that you dislike?"),
    ("allergies",): gettext_noop("Do you have any food allergies?"),
    ("dislikes",): gettext_noop("Are there foods that you dislike?"),
    ("meal_frequency", "meal_prep_level"): gettext_noop(
        "How many meals a day suit you, and how much cooking: low, medium or high?"
    ),
    ("meal_frequency",): gettext_noop("How many meals a day suit you, snacks included?"),
    ("meal_prep_level",): gettext_noop("How much cooking suits you: low, medium or high?"),
}
_FOR_ENERGY = gettext_noop("Age, sex, height and weight give the energy that you use. Only you can see them.")
_FOR_TIME = gettext_noop("The programme is fitted to your time: 2 to 7 days, of 20 to 180 minutes.")
_FOR_FOOD = gettext_noop("An allergy is never served in your household. A dislike is left off your plate.")
EXPLANATIONS = dict.fromkeys(("age", "gender", "height_cm", "weight_kg"), _FOR_ENERGY) | {
    "activity_level": gettext_noop("Think of work, errands and getting about. Workouts are counted later."),
    "fitness_level": gettext_noop(
        "A beginner has under a year of regular training, and someone advanced has four or more."
    ),
    "limitations": gettext_noop("Anything that hurts or limits you counts. Exercises that load it stay out."),
    "primary_goal": gettext_noop(
        "Fat loss takes some calories off, muscle gain adds some, and the other goals keep your weight."
    ),
    "cleared": gettext_noop("Weekplate cannot judge whether exercise is safe for you, and a clinician can."),
    "location": gettext_noop("A gym has weights and machines. At home, I use only what you have."),
    "equipment": gettext_noop("None is needed: your own weight will do."),
    "frequency": _FOR_TIME,
    "duration_minutes": _FOR_TIME,
    "diet_type": gettext_noop(
        "Pescatarians eat fish but no meat, vegetarians eat neither, and vegans nothing from an animal. "
        "Keto, which is very low in carbohydrate, can go with any of them."
    ),
    "allergies": _FOR_FOOD,
    "dislikes": _FOR_FOOD,
    "meal_frequency": gettext_noop("Your calories are the same however you split them."),
    "meal_prep_level": gettext_noop(
        "Low is up to half an hour a dish, medium up to an hour, high any recipe."
    ),
}
_LIMITS = {
    "age": gettext_noop("These plans are for adults, from %(low)s to %(high)s years."),
    "height_cm": gettext_noop("I can work with a height from %(low)s to %(high)s."),
    "weight_kg": gettext_noop("I can work with a weight from %(low)s to %(high)s."),
    "target_weight_kg": gettext_noop("I can work with a weight from %(low)s to %(high)s."),
    "frequency": gettext_noop("A programme has %(low)s to %(high)s days a week."),
    "duration_minutes": gettext_noop("A session lasts from %(low)s to %(high)s minutes."),
    "meal_frequency": gettext_noop("A plan has %(low)s to %(high)s meals a day."),
}
_WHICH = {
    "gender": gettext_noop(
        "The formula for energy has only a female and a male form. Which is closer to your body?"
    ),
    "limitations": gettext_noop("Which injury or condition is it?"),
    "allergies": gettext_noop("Which foods are you allergic to?"),
}


@dataclass(frozen=True)
class ReplyButton:
    """A button. It carries its meaning, so it works in any language."""

    label: str
    facts: dict[str, Any] = field(default_factory=dict)
    intent: str = ""


@dataclass(frozen=True)
class Turn:
    """What the conversation is waiting for."""

    text: str
    replies: tuple[ReplyButton, ...] = ()
    asked: tuple[str, ...] = ()


def ask(fields: tuple[str, ...]) -> Turn:
    replies = next(filter(None, map(_replies, fields)), [])
    if fields == ("allergies", "dislikes"):
        replies = [ReplyButton(_("No allergies or dislikes"), dict.fromkeys(fields, ()))]
    return Turn(_(ASKS[fields]), tuple(replies), fields)


def ask_again(fields: tuple[str, ...]) -> Turn:
    turn = ask(fields)
    return Turn(turn.text, (*turn.replies, ReplyButton(_("Keep my answer"), intent="keep")), fields)


def leave_it() -> ReplyButton:
    return ReplyButton(_("No, leave it"), intent="keep")


def ask_about(doubt: Doubt, imperial: bool, is_open: bool = False) -> Turn:
    """`is_open` says that it is about the answer to the present question."""
    name, asked = doubt.field, (doubt.field,)
    plain = ask(asked) if asked in ASKS else Turn("")
    if doubt.reason == "range":
        low, high = (shown(name, limit, imperial) for limit in RANGES[name])
        return Turn(f"{_(_LIMITS[name]) % {'low': low, 'high': high}} {plain.text}", plain.replies, asked)
    if doubt.reason == "confirm":
        offered = [ReplyButton(described(facts, imperial), dict(facts)) for facts in doubt.said]
        # A wrong guess must not hide the question's own answers.
        others = [
            each for each in plain.replies if is_open and name in CHOICES and each.facts not in doubt.said
        ]
        replies = (*offered, *(others or [leave_it()]))
        return Turn(_("I am not sure that I understood. Do you mean this?"), replies, asked)
    if doubt.reason == "which":
        return Turn(_(_WHICH[name]), plain.replies, asked)
    options = _readings(doubt) if doubt.reason == "unit" else [_choice(name, value) for value in doubt.said]
    question = _("That could be either of these: %(options)s. Which do you mean?")
    return Turn(question % {"options": listed([each.label for each in options])}, tuple(options), asked)


def _readings(doubt: Doubt) -> list[ReplyButton]:
    """The ways to read a figure whose unit is in doubt, as far as they are in range."""
    figure = doubt.said[0]
    if doubt.field == "weight_kg":
        said = with_local_decimals(f"{figure:g}")
        options = {f"{said} kg": figure, f"{said} lb": kg_from_lb(figure)}
    else:
        heights = (cm_from_ft_in(*map(int, figure.split("."))), cm_from_ft_in(float(figure)))
        options = {shown("height_cm", height, imperial=True): height for height in heights}
    low, high = RANGES[doubt.field]
    return [
        ReplyButton(label, {doubt.field: value}) for label, value in options.items() if low <= value <= high
    ]


def _choice(name: str, value: Any) -> ReplyButton:
    return ReplyButton(shown(name, value), {name: value})


def _replies(name: str) -> list[ReplyButton]:
    none = ReplyButton(_("None"), {name: ()})
    if name in ("allergies", "dislikes", "limitations"):
        return [none]
    if name == "equipment":
        pieces = ("dumbbells", "bands", "kettlebell")
        return [none, *(ReplyButton(shown(name, piece).capitalize(), {name: (piece,)}) for piece in pieces)]
    if name == "cleared":
        return [ReplyButton(_("A clinician has cleared me"), {name: True})]
    counts = {
        "frequency": (2, 3, 4, 5, 6),
        "duration_minutes": (30, 45, 60, 90),
        "meal_frequency": (2, 3, 4, 5),
    }
    if name in counts:
        return [ReplyButton(_counted(name, count), {name: count}) for count in counts[name]]
    return [_choice(name, value) for value in CHOICES.get(name, ())]


def _counted(name: str, count: int) -> str:
    return {
        "frequency": ngettext("%(count)s day", "%(count)s days", count),
        "duration_minutes": ngettext("%(count)s minute", "%(count)s minutes", count),
        "meal_frequency": ngettext("%(count)s meal", "%(count)s meals", count),
    }[name] % {"count": count}


def explanation(asked: tuple[str, ...]) -> str:
    return " ".join(dict.fromkeys(_(EXPLANATIONS[name]) for name in asked if name in EXPLANATIONS))
