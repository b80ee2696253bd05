"""Which workouts make up a week, and on which days."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from itertools import combinations
from string import ascii_uppercase

from planner.core.i18n import gettext as _
from planner.core.i18n import gettext_noop
from planner.core.workout.preferences import WorkoutPreferences
from planner.core.workout.vocabulary import Split


@dataclass(frozen=True)
class Template:
    name: str
    region: str
    """upper, lower, whole or recovery."""
    patterns: str
    """The most important first: a short session stops early."""


TEMPLATES = {
    "full_a": Template(
        gettext_noop("Full body"),
        "whole",
        "squat horizontal_push horizontal_pull hinge core vertical_pull shoulders biceps",
    ),
    "full_b": Template(
        gettext_noop("Full body"),
        "whole",
        "hinge vertical_pull vertical_push lunge core horizontal_push triceps hamstrings",
    ),
    "full_c": Template(
        gettext_noop("Full body"),
        "whole",
        "squat horizontal_pull horizontal_push bridge core lunge upper_back calves",
    ),
    "upper_a": Template(
        gettext_noop("Upper body"),
        "upper",
        "horizontal_push horizontal_pull vertical_push vertical_pull triceps biceps upper_back chest",
    ),
    "upper_b": Template(
        gettext_noop("Upper body"),
        "upper",
        "vertical_pull horizontal_push horizontal_pull horizontal_push shoulders biceps triceps core",
    ),
    "lower_a": Template(
        gettext_noop("Lower body"), "lower", "squat hinge lunge bridge core calves hamstrings hips"
    ),
    "lower_b": Template(
        gettext_noop("Lower body"), "lower", "hinge squat bridge lunge core hamstrings calves quads"
    ),
    "push": Template(
        gettext_noop("Push"),
        "upper",
        "horizontal_push vertical_push horizontal_push shoulders triceps chest triceps core",
    ),
    "pull": Template(
        gettext_noop("Pull"),
        "upper",
        "vertical_pull horizontal_pull horizontal_pull biceps upper_back biceps core",
    ),
    "legs_a": Template(
        gettext_noop("Legs"), "lower", "squat hinge lunge bridge calves core hamstrings quads"
    ),
    "legs_b": Template(gettext_noop("Legs"), "lower", "hinge squat bridge lunge hamstrings calves core hips"),
    "chest": Template(
        gettext_noop("Chest"),
        "upper",
        "horizontal_push horizontal_push horizontal_push chest chest core triceps",
    ),
    "back": Template(
        gettext_noop("Back"),
        "upper",
        "vertical_pull horizontal_pull horizontal_pull vertical_pull upper_back core biceps",
    ),
    "shoulders": Template(
        gettext_noop("Shoulders"),
        "upper",
        "vertical_push shoulders horizontal_pull upper_back shoulders core core",
    ),
    "arms": Template(
        gettext_noop("Arms"), "upper", "vertical_pull horizontal_push biceps triceps biceps triceps core"
    ),
    "shoulders_arms": Template(
        gettext_noop("Shoulders and arms"),
        "upper",
        "vertical_push vertical_pull shoulders biceps triceps upper_back core",
    ),
    "arms_core": Template(
        gettext_noop("Arms and core"), "upper", "horizontal_pull triceps bridge biceps core triceps core hips"
    ),
    "recovery": Template(gettext_noop("Recovery"), "recovery", ""),
}
# By the number of days of lifting. A split cannot be run on fewer days than it lists.
WEEKS: dict[Split, dict[int, str]] = {
    "full_body": {days: " ".join((["full_a", "full_b", "full_c"] * 2)[:days]) for days in range(2, 7)},
    "upper_lower": {
        2: "upper_a lower_a",
        3: "upper_a lower_a full_c",
        4: "upper_a lower_a upper_b lower_b",
        5: "upper_a lower_a upper_b lower_b upper_a",
        6: "upper_a lower_a upper_b lower_b upper_a lower_a",
    },
    "push_pull_legs": {
        3: "push pull legs_a",
        4: "push pull legs_a full_c",
        5: "push pull legs_a upper_a legs_b",
        6: "push pull legs_a push pull legs_b",
    },
    "body_part": {
        4: "chest back legs_a shoulders_arms",
        5: "chest back legs_a shoulders arms",
        6: "chest back legs_a shoulders arms legs_b",
    },
}
WEEKDAYS_FOR = {2: (0, 3), 3: (0, 2, 4), 4: (0, 1, 3, 4), 5: (0, 1, 2, 4, 5), 6: (0, 1, 2, 3, 4, 5)}
RECOMMENDED_DAYS = {"beginner": (2, 4), "intermediate": (3, 5), "advanced": (4, 6)}
MOST_LIFTING_DAYS = 6
_PRESSING_DAYS = ("push", "chest", "shoulders")


def usual_split(preferences: WorkoutPreferences) -> Split:
    days, level = preferences.frequency, preferences.fitness_level
    if days <= 3:
        return "full_body"
    if days == 4 or level == "beginner":
        return "upper_lower"
    return "body_part" if level == "advanced" and days >= 6 else "push_pull_legs"


def split_for(preferences: WorkoutPreferences) -> Split:
    wanted = preferences.split
    return wanted if wanted and preferences.frequency >= min(WEEKS[wanted]) else usual_split(preferences)


def schedule(preferences: WorkoutPreferences) -> dict[int, Template]:
    """The workouts by weekday."""
    keys = WEEKS[split_for(preferences)][min(preferences.frequency, MOST_LIFTING_DAYS)].split()
    if preferences.frequency > MOST_LIFTING_DAYS:
        keys.insert(3, "recovery")
    if "shoulder" in preferences.limitations:
        keys = ["arms_core" if key in _PRESSING_DAYS else key for key in keys]
    return {weekday: TEMPLATES[key] for weekday, key in zip(training_days(preferences), keys, strict=True)}


def training_days(preferences: WorkoutPreferences) -> tuple[int, ...]:
    usual = WEEKDAYS_FOR.get(preferences.frequency) or tuple(range(7))
    if preferences.weekdays or set(usual).isdisjoint(preferences.days_off):
        return tuple(sorted(preferences.weekdays)) or usual
    return spaced(preferences.frequency, [day for day in range(7) if day not in preferences.days_off])


def spaced(count: int, among: Collection[int], kept: Collection[int] = ()) -> tuple[int, ...]:
    """So many of these weekdays, with those that are kept, as evenly as they can lie over the week."""

    def unevenness(days: tuple[int, ...]) -> int:
        return sum(((later - day - 1) % 7) ** 2 for day, later in zip(days, days[1:] + days[:1], strict=True))

    options = (days for days in combinations(sorted(among), count) if set(kept) <= set(days))
    return min(options, key=unevenness)


def day_names(templates: list[Template]) -> list[str]:
    """Workouts that share a name get a letter: "Full body A"."""
    names = [template.name for template in templates]
    seen: Counter[str] = Counter()
    lettered = []
    for name in names:
        parts = {"workout": _(name), "letter": ascii_uppercase[seen[name]]}
        lettered.append(_("%(workout)s %(letter)s") % parts if names.count(name) > 1 else _(name))
        seen[name] += 1
    return lettered
