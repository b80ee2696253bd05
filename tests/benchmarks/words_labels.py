"""What a message's label asks for, and whether that is what happened.

A label has `must`, a list of checks such as "new tue.d" or "fact age 34": a method of `Checks` and its
arguments. `may` lists what else is free to change with it, and anything more is a wrong change. With
`answers`, the reply must tell something. Slots are written "tue.d", "sat,sun.*", "wk.l" (weekdays) or
"day.b" (in a day). Locks, sides and snacks are not looked at.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from statistics import mean
from typing import Any, NamedTuple

RIGHT, ONE_PRESS, WRONG, NOT_READ = "right", "one press", "wrong", "not read"
DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")

_PORK = r"pork|bacon|\bham\b|chorizo|sausage|pancetta|prosciutto|salami|gammon"
_BEEF = r"beef|steak|sirloin|veal"
FOODS = {
    "pork": _PORK,
    "beef": _BEEF,
    "meat": rf"{_PORK}|{_BEEF}|chicken|turkey|lamb|duck",
    "legume": r"(?<!green )bean|lentil|chickpea",
    "pasta": r"pasta|spaghetti|penne|macaroni|lasagn|linguine|tagliatelle|fusilli|rigatoni|orzo|tortellini",
    "rice": r"\brice\b(?! vinegar| wine)",
    "oat": r"\boat",
}
ALLERGENS = {"egg": "eggs", "dairy": "milk", "fish": "fish", "gluten": "gluten", "peanut": "peanuts"}
DISHES = {
    "taco": "taco",
    "curry": r"curry|masala|korma|rogan|jalfrezi|butter chicken|saag|\bdh?al\b",
    "pancake": "pancake|cr[eê]pe",
    "soup": r"soup|chowder|minestrone|gazpacho|salmorejo|broth|ramen|laksa|harira|borscht|\bpho\b",
    "salad": "salad|panzanella|tabbouleh|fattoush|ni[cç]oise|larb|chaat|cowboy caviar",
}
# A fact may be stored as a key, or in the person's words.
NAMES = {
    "peanut": "peanut|cacahuete", "nut": r"nuts?\b|frutos secos", "dairy": "milk|dairy|lact|leche",
    "gluten": "gluten", "shellfish": "shell?fish|crustacean|mollusc|marisco",
    "mushroom": "mushroom|champi",
    "olive": "oliv|aceituna", "tuna": "tuna|at[uú]n",
    "broccoli": "broccoli|br[oó]coli", "fish": "fish|pescado",
    "pork": "pork|cerdo", "dumbbell": "dumbbell", "band": "bands", "pull": "pull.up",
    "knee": "knee|rodilla|menisc", "back": "back|lumba", "shoulder": "shoulder|hombro",
    "pressure": "pressure|tensi[oó]n", "diabetes": "diabet", "pregnant": "pregnan",
}  # fmt: skip
VALUES = {
    "lose": ("fat_loss",), "gain": ("muscle_gain", "strength"),
    "maintain": ("general_fitness", "maintenance"),
    "low": ("sedentary", "lightly_active"), "mid": ("lightly_active", "moderately_active"),
    "high": ("very_active", "extra_active"),
}  # fmt: skip
BUTTONS = {"approve": "approve|aprob|aprueb", "undo": "undo|deshac"}
PROGRAMME = ("weekdays", "exercises", "excluded", "sets", "reps", "cardio")
DIET_FIGURES = ("protein", "carbs", "fat", "calories", "samples")


@dataclass
class State:
    values: dict[str, Any]
    """Everything whose change counts."""
    meals: dict[str, list[dict]] = field(default_factory=dict)
    """What is served in each slot, the shared dish first."""
    sources: dict[str, str] = field(default_factory=dict)
    cost: float = 0
    earlier: dict[str, Any] = field(default_factory=dict)
    """The values that undo brings back."""

    def __getitem__(self, key: str) -> Any:
        return self.values.get(key)

    def serves(self, slot: str, food: str) -> bool:
        return any(contains(meal, food) for meal in self.meals.get(slot, ()))

    def minutes(self, slot: str) -> float:
        return self.meals[slot][0]["total_minutes"] if self.meals[slot] else float("inf")


class Goal(NamedTuple):
    met: bool
    keys: tuple[str, ...] = ()
    """Patterns of what it is about. If that changes and the goal is not met, the change is wrong."""
    free: tuple[str, ...] = ()
    """Patterns of what may change on the way."""


def standard_name(stored: str) -> str:
    return next((name for name, words in NAMES.items() if re.search(words, stored.lower())), stored)


def slots_in(text: str) -> list[str]:
    days, dot, meals = text.partition(".")
    if not dot or meals.isdigit():
        return []
    named = {"*": DAYS, "wk": DAYS[:5]}.get(days) or days.split(",")
    return [f"{day}.{meal}" for day in named for meal in meals.replace("*", "b,l,d").split(",")]


def contains(meal: dict, food: str) -> bool:
    if food in DISHES:
        return bool(re.search(DISHES[food], meal["name"].lower()))
    if food in ALLERGENS:
        return any(ALLERGENS[food] in (line["allergens"] or ()) for line in meal["ingredients"])
    if food == "meat" and meal.get("vegetarian"):
        return False
    lines = [line["text"].lower() for line in meal["ingredients"]]
    return any(re.search(FOODS.get(food, food), line) for line in lines if not re.search("stock|broth", line))


def _moved(old: float, new: float, wanted: str) -> bool:
    """`wanted` is "+", "-", a step such as "+1", or the new figure."""
    if wanted in ("+", "-"):
        return new > old if wanted == "+" else new < old
    return new == float(wanted) + (old if wanted[0] in "+-" else 0)


Goals = Iterator[Goal]


@dataclass
class Checks:
    old: State
    now: State

    def _dish(self, slot: str, met: bool) -> Goal:
        return Goal(met, (f"{slot} dish",), (f"{slot} own *",))

    def _holding(self, *foods: str) -> tuple[str, ...]:
        """A new fact about someone may change the meals that go against it."""
        slots = [slot for slot in self.old.meals if any(self.old.serves(slot, food) for food in foods)]
        return tuple(f"{slot} {part}" for slot in slots for part in ("dish", "own *"))

    def _count(self, food: str, wanted: str) -> Goal:
        old, now = (sum(state.serves(slot, food) for slot in state.meals) for state in (self.old, self.now))
        return Goal(_moved(old, now, wanted), (), ("* dish",) if _moved(old, now, wanted) else ())

    def _setting(self, key: str, met: bool) -> Goal:
        """Once it is met, the plan is built again."""
        return Goal(
            met, (key,), (*PROGRAMME, *DIET_FIGURES) if met and self.old[key] != self.now[key] else ()
        )

    def new(self, slots: str) -> Goals:
        for slot in slots_in(slots):
            yield self._dish(slot, self.now[f"{slot} dish"] not in (None, self.old[f"{slot} dish"]))

    def empty(self, slots: str) -> Goals:
        for slot in slots_in(slots):
            yield self._dish(slot, self.now[f"{slot} dish"] is None)

    def from_(self, slots: str, source: str) -> Goals:
        for slot in slots_in(slots):
            is_same = self.now[f"{slot} dish"] == self.old[f"{source} dish"]
            yield self._dish(slot, is_same or self.now.sources.get(slot) == source)

    def has(self, slots: str, food: str) -> Goals:
        for slot in slots_in(slots):
            yield self._dish(slot, any(contains(meal, food) for meal in self.now.meals.get(slot, ())[:1]))

    def lacks(self, slots: str, food: str) -> Goals:
        for slot in slots_in(slots):
            yield self._dish(slot, bool(self.now[f"{slot} dish"]) and not self.now.serves(slot, food))

    def minutes(self, slots: str, most: str) -> Goals:
        for slot in slots_in(slots):
            met = self.now.minutes(slot) <= int(most)
            is_nearer = self.now.minutes(slot) < self.old.minutes(slot)
            yield Goal(met, (), (f"{slot} dish",) if met or is_nearer else ())

    def quicker(self, slot: str) -> Goals:
        yield self._dish(slot, self.now.minutes(slot) < self.old.minutes(slot))

    def cheaper(self, slots: str = "*.*") -> Goals:
        yield Goal(self.now.cost < self.old.cost, tuple(f"{slot} dish" for slot in slots_in(slots)))

    def more(self, food: str) -> Goals:
        yield self._count(food, "+")

    def less(self, food: str) -> Goals:
        yield self._count(food, "-")

    def away(self, slots: str, name: str) -> Goals:
        for slot in slots_in(slots):
            yield Goal(self.now[f"{slot} away {name}"], (f"{slot} away {name}",))

    def own(self, slot: str, name: str) -> Goals:
        yield Goal(self.now[f"{slot} own {name}"], (f"{slot} own {name}",))

    def guests(self, slot: str, count: str) -> Goals:
        yield Goal(self.now[f"{slot} guests"] == int(count), (f"{slot} guests",))

    def portion(self, name: str, wanted: str, slots: str = "*.*") -> Goals:
        keys = tuple(f"{slot} portion {name}" for slot in slots_in(slots))
        old, now = (sum(state[key] for key in keys) for state in (self.old, self.now))
        met = _moved(old, now, wanted)
        yield Goal(met, keys, ("* portion *",) if met else ())

    def rule(self) -> Goals:
        yield Goal(self.old["rules"] != self.now["rules"], ("rules",))

    def avoid(self, name: str, food: str) -> Goals:
        key = f"{'*' if name == 'all' else name} dislike:{food}"
        is_rule = name == "all" and food in str(self.now["rules"])
        is_saved = is_rule or any(fnmatchcase(each, key) for each in self.now.values)
        yield Goal(is_saved, (key, "rules") if is_rule else (key,), self._holding(food))

    def allergy(self, name: str, food: str) -> Goals:
        # What only may contain it goes too.
        is_saved = bool(self.now[f"{name} allergy:{food}"])
        yield Goal(is_saved, (f"{name} allergy:{food}",), ("* dish",) if is_saved else self._holding(food))

    def diet(self, name: str, diet: str) -> Goals:
        is_saved = self.now[f"{name} diet"] == diet
        yield Goal(is_saved, (f"{name} diet",), ("* dish", "* own *") if is_saved else ())

    def approve(self) -> Goals:
        yield Goal(self.now["state"] == "approved", ("state",))

    def undo(self) -> Goals:
        keys = [key for key, value in self.old.earlier.items() if " dish" in key and value != self.old[key]]
        yield Goal(all(self.now[key] == self.old.earlier[key] for key in keys), tuple(keys))

    def fact(self, kind: str, wanted: str) -> Goals:
        kind = {"injury": "health", "condition": "health"}.get(kind, kind)
        if kind in ("health", "equipment", "allergy", "dislike"):
            yield self._setting(f"{kind}:{wanted}", bool(self.now[f"{kind}:{wanted}"]))
        elif wanted[0].isdigit():
            slack = 0.6 if kind in ("height", "weight", "target") else 0
            yield self._setting(kind, abs((self.now[kind] or 0) - float(wanted)) <= slack)
        else:
            right = [value for word in wanted.split(",") for value in VALUES.get(word, (word,))]
            yield self._setting(kind, self.now[kind] in right)

    def _figure(self, key: str, wanted: str) -> Goals:
        yield self._setting(key, _moved(self.old[key], self.now[key] or 0, wanted))

    def days(self, wanted: str) -> Goals:
        return self._figure("days", wanted)

    def length(self, wanted: str) -> Goals:
        return self._figure("length", wanted)

    def cardio(self, wanted: str) -> Goals:
        return self._figure("cardio", wanted)

    def circuit(self) -> Goals:
        return self._figure("circuit", "+")

    def meals(self, wanted: str) -> Goals:
        return self._figure("meals", wanted)

    def macro(self, name: str, wanted: str) -> Goals:
        return self._figure(name, wanted)

    def _dose(self, key: str, wanted: str) -> Goals:
        now = self.now[key] or [0]
        is_relative = wanted in ("+", "-")
        met = _moved(mean(self.old[key]), mean(now), wanted) if is_relative else set(now) == {int(wanted)}
        yield self._setting(key, met)

    def sets(self, wanted: str) -> Goals:
        return self._dose("sets", wanted)

    def reps(self, wanted: str) -> Goals:
        return self._dose("reps", wanted)

    def offday(self, day: str) -> Goals:
        yield self._setting("weekdays", day not in (self.now["weekdays"] or DAYS))

    def kit(self, piece: str) -> Goals:
        pieces = {standard_name(each) for each in self.now["kit"] or ()}
        yield self._setting("kit", pieces == {piece} - {"none"})

    def focus(self, goal: str) -> Goals:
        yield self._setting("goal", self.now["goal"] == goal)

    def without(self, *words: str) -> Goals:
        old, now = (
            {each for each in state["exercises"] or () if " ".join(words) in each}
            for state in (self.old, self.now)
        )
        yield Goal(not now, (), PROGRAMME if old - now or not now else ())

    def with_(self, word: str) -> Goals:
        old, now = (
            sum(word in each and "pushdown" not in each for each in state["exercises"] or ())
            for state in (self.old, self.now)
        )
        yield Goal(now > old)

    def budget(self, _wanted: str) -> Goals:
        yield self._setting("budget", self.now["budget"] != self.old["budget"])

    def cooktime(self, most: str) -> Goals:
        met = all((minutes or 0) <= int(most) for minutes in self.now["samples"].values())
        yield Goal(met, (), ("cooking", "samples") if met or self.now["cooking"] == "low" else ())


def goals_of(case: dict, old: State, now: State) -> list[Goal]:
    """A check `nofact` only spells out that nothing may change."""
    checks, goals = Checks(old, now), []
    for name, *arguments in (check.split() for check in case["must"] if not check.startswith("nofact")):
        goals += (getattr(checks, name, None) or getattr(checks, f"{name}_"))(*arguments)
    return goals


def judge(case: dict, old: State, now: State, told: str) -> tuple[str, str]:
    """The verdict on one reply, and why. Half of what was asked, with nothing wrong, is not read."""
    changed = {key for key in old.values | now.values if old[key] != now[key]}
    # Every other change moves the servings too.
    changed = {key for key in changed if " portion " not in key} or changed
    goals = goals_of(case, old, now)
    allowed = [f"{each}*" for each in case.get("may", ()) if any(goal.met for goal in goals)]
    allowed += [key for goal in goals for key in (*goal.free, *(goal.keys if goal.met else ()))]
    if stray := sorted(key for key in changed if not any(fnmatchcase(key, each) for each in allowed)):
        return WRONG, "; ".join(f"{key}: {old[key]} to {now[key]}"[:120] for key in stray[:4])
    if not all(goal.met for goal in goals):
        # Where only a button does it, a reply that points to the button leaves one press.
        button = BUTTONS.get(case["must"][0])
        points_to_it = button and re.search(button, told.lower())
        return (ONE_PRESS, "the button") if points_to_it else (NOT_READ, f"changed {sorted(changed)[:6]}")
    # A wish that the plan met by chance counts only if the reply shows that it was understood.
    if (case.get("answers") or (goals and not changed)) and not told:
        return NOT_READ, "no answer"
    return RIGHT, f"changed {sorted(changed)[:6]}"
