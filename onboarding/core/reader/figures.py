"""Which fact each quantity is: by its unit, by the words around it, or by the question that was asked."""

import re

from onboarding.core.answers import RANGES
from onboarding.core.reader.quantities import Quantity, quantities
from onboarding.core.reader.scan import DENIALS, SMALL_WORDS, Scan
from planner.core.body_units import CM_PER_INCH, KG_PER_LB

_KG = {"kg": 1, "lb": KG_PER_LB, "stone": 14 * KG_PER_LB}
_CM = {"cm": 1, "m": 100, "ft": 12 * CM_PER_INCH, "inches": CM_PER_INCH}
_MINUTES = {"minutes": 1, "m": 1, "hours": 60}
_WHOLE = ("frequency", "duration_minutes", "meal_frequency")
# Where a number without a unit is likely to belong, in the order in which people give them.
_LIKELY = {
    "age": (10, 100), "height_cm": (135, 215), "weight_kg": (30, 660), "frequency": (0, 14),
    "duration_minutes": (15, 600), "meal_frequency": (0, 12),
}  # fmt: skip
_BODY = ("age", "height_cm", "weight_kg")
_AROUND_A_CORRECTION = {"correction", "comma", "stop", "dash", "but", "not", "filler", "self"}
_BEFORE_A_BIRTHDAY = re.compile(
    r"\b(turning|(will|i['’]?ll) be|going on|cumplo|cumplir[eé]|(voy a|para) cumplir)( los)? $", re.IGNORECASE
)
_AFTER_A_BIRTHDAY = re.compile(r" (next|tomorrow|soon|el \w+ que viene)\b", re.IGNORECASE)
_COULD_BE_POUNDS = 130
_MOST_GAINED = 1.5
_ACTIVITY_FROM_STEPS = ((12_500, "very_active"), (8_000, "moderately_active"), (5_000, "lightly_active"))
_ACTIVITY_FROM_DAYS = ((6, "very_active"), (3, "moderately_active"), (1, "lightly_active"))


def read_figures(scan: Scan) -> None:
    figures = _Figures(scan)
    found = [each for each in _mended(scan) if figures.is_meant(each)]
    bare = [each for each in found if not figures.read(each)]
    for quantity in bare:
        figures.read_bare(quantity, alone=len(found) == 1)
    figures.finish()


def _mended(scan: Scan) -> list[Quantity]:
    """In "82 kg, no wait 84" the second figure takes the place and the unit of the first."""
    found: list[Quantity] = []
    for new in quantities(scan):
        old = found[-1] if found else new
        between = {scan[at].kind for at in range(old.last + 1, new.first)}
        corrects = "correction" in between and between <= _AROUND_A_CORRECTION and not new.unit
        # After "5 ft 10", a bare figure could mend either part.
        if (
            corrects
            and old.unit not in ("ft", "stone")
            and abs(new.value - old.value) <= max(2, old.value / 3)
        ):
            found[-1] = old._replace(value=new.value, last=new.last)
        else:
            found.append(new)
    return found


class _Figures:
    def __init__(self, scan: Scan) -> None:
        self.scan = scan
        self.refused: list[float] = []
        self.change_kg = self.snacks = 0.0
        self.in_feet = False

    def is_meant(self, quantity: Quantity) -> bool:
        scan = self.scan
        before = scan[scan.beside(quantity.first, -1, ("filler", "have", "want"))]
        # A "no" that opens the message is an answer: "no 82 kg" corrects, and "not 82 kg" denies.
        denied = before.kind in DENIALS and scan.typed(before) not in ("no", "nope", "nah", "no more")
        denied |= scan.typed(before) == "no" and before is not scan[0]
        if denied or (
            scan.typed(scan[quantity.first - 1]) == "from" and scan[quantity.last + 1].kind == "cue"
        ):
            self.refused.append(quantity.value)
            self._use(quantity)
            return False
        return not scan.is_about_another(quantity.first)

    def read(self, quantity: Quantity) -> bool:
        """False for a number that only the question can explain."""
        scan, unit, cue = self.scan, quantity.unit, self._cue(quantity)
        following = scan[quantity.last + 1].kind
        if unit == "m" and quantity.value > 2.5 and quantity.value < 100:
            self._read_m(quantity)
        elif unit in _KG or (not unit and cue in ("weight_kg", "target_weight_kg", "load")):
            self._read_weight(quantity, cue)
        elif unit in _CM or (not unit and cue == "height_cm"):
            self._read_height(quantity)
        elif unit in ("age", "years", "months") or (not unit and cue == "age"):
            self._read_years(quantity, cue)
        elif unit in _MINUTES:
            self._read_length(quantity)
        elif unit in ("days", "times", "meals", "snacks") or (not unit and following in ("weekly", "daily")):
            self._read_count(quantity)
        elif unit == "steps":
            self._hint_activity(
                quantity, _ACTIVITY_FROM_STEPS, quantity.value * (1000 if quantity.value < 50 else 1)
            )
        else:
            return bool(unit)
        return True

    def _cue(self, quantity: Quantity) -> str:
        """The word before it that says what it is, or else one after it that no other number follows."""
        scan = self.scan
        at = scan.beside(quantity.first, -1, (*SMALL_WORDS, "correction", "symbol"))
        before, after = scan[at], scan[quantity.last + 1]
        if after.value == "load" and quantity.unit:
            return "load"
        if before.kind in ("lose", "gain", "past", "train") or (before.kind == "cue" and at not in scan.used):
            return before.value or before.kind
        if before.kind == "goal" and before.value == "fat_loss" and quantity.unit in ("", *_KG):
            # "Adelgazar hasta los 62" names the target, and "adelgazar 5 kilos" the change.
            if any(scan.typed(scan[word]) in ("to", "hasta") for word in range(at, quantity.first)):
                return "target_weight_kg"
            if quantity.unit and at == quantity.first - 1:
                return "lose"
        takes_next = scan[scan.beside(quantity.last + 1, 1)].kind == "number"
        if after.kind == "cue" and not takes_next and after.value != "load":
            scan.used.add(quantity.last + 1)
            return after.value
        return ""

    def _read_m(self, quantity: Quantity) -> None:
        """ "45m" is a session's length once training is the subject, and before that a man's age."""
        scan = self.scan
        if scan.known.age is None or "age" in scan.asked:
            self._set("age", quantity.value, quantity)
            scan.facts.setdefault("gender", "male")
        elif "height_cm" in scan.asked:
            self._set("height_cm", quantity.value * 100, quantity)
        else:
            self._read_length(quantity)

    def _read_weight(self, quantity: Quantity, cue: str) -> None:
        scan = self.scan
        self._use(quantity)
        if cue in ("load", "past", "train") or ("equipment" in scan.asked and cue != "weight_kg"):
            return
        unit = quantity.unit or ("lb" if scan.situation.imperial or self.in_feet else "kg")
        kg = quantity.value * _KG[unit]
        now = scan.facts.get("weight_kg") or scan.known.weight_kg
        wished = scan.has(scan.phrase(quantity.first), "want", "lose", "gain", "goal") and cue != "weight_kg"
        is_wish = now and wished and not scan.places("correction") and scan[quantity.first - 1].kind != "self"
        if cue in ("lose", "gain") and scan[quantity.first - 1].kind != "through":
            self.change_kg = kg if cue == "gain" else -kg
        elif cue == "target_weight_kg" or is_wish or (not cue and self._mends_target(quantity, kg)):
            # Nobody aims to gain half their weight again, so a bare figure that high is in pounds.
            in_pounds = not quantity.unit and unit == "kg" and now and kg > _MOST_GAINED * now
            self._set("target_weight_kg", kg * KG_PER_LB if in_pounds else kg, quantity)
        elif (
            now
            and not cue
            and scan.has(scan.phrase(quantity.first), "word")
            and "weight_kg" not in scan.asked
        ):
            return  # The weight of something else: "60 kg is too heavy".
        elif not quantity.unit and unit == "kg" and _COULD_BE_POUNDS <= kg <= _LIKELY["weight_kg"][1]:
            scan.doubt("weight_kg", "unit", quantity.value)
        else:
            self._set("weight_kg", kg, quantity)
            scan.heard.weighs_in = unit if quantity.unit or self.in_feet else ""

    def _mends_target(self, quantity: Quantity, kg: float) -> bool:
        """ "Sorry, 170 lb" mends the weight or the target, whichever it is closer to."""
        scan, now, target = self.scan, self.scan.known.weight_kg, self.scan.known.target_weight_kg
        if not (now and target and scan.places("correction")) or "weight_kg" in scan.asked:
            return False
        is_own = scan[scan.beside(quantity.first, -1, ("filler", "correction"))].kind == "self"
        return not is_own and (quantity.value == target or abs(kg - target) < abs(kg - now))

    def _read_height(self, quantity: Quantity) -> None:
        value = quantity.value
        unit = quantity.unit or ("m" if value < 3 else "ft" if value < 8 else "cm")
        # "1.80 cm" and "180 m" are slips that have only one reading.
        unit = {"cm": "m" if 1 < value < 2.5 else "cm", "m": "cm" if value >= 100 else "m"}.get(unit, unit)
        self.in_feet = unit in ("ft", "inches")
        if unit == "ft" and "." in self.scan[quantity.first].value:
            self._use(quantity)  # 5.9 is 5 ft 9 in to most people, and 5 ft 11 in to a ruler.
            self.scan.doubt("height_cm", "unit", self.scan[quantity.first].value)
        else:
            self._set("height_cm", value * _CM[unit], quantity)

    def _read_years(self, quantity: Quantity, cue: str) -> None:
        scan, phrase = self.scan, self.scan.phrase(quantity.first)
        years = quantity.value / (12 if quantity.unit == "months" else 1)
        before = scan[scan.beside(quantity.first, -1, ("filler",))]
        lasted = scan.typed(scan[quantity.first - 1]) in ("for", "hace", "durante", "in", "llevo")
        trained = scan.has(phrase, "train", "fitness_level", "location") or "fitness_level" in scan.asked
        is_a_break = scan.has(phrase, "past", *DENIALS) or scan.typed(scan[quantity.first - 1]) == "in"
        said_as_age = before.kind == "self" or "age" in scan.asked or (years >= 18 and before.kind == "have")
        if (
            quantity.unit == "age"
            or cue == "age"
            or (quantity.unit == "years" and said_as_age and not lasted)
        ):
            if scan.is_open("age") or quantity.unit == "age" or scan.places("correction"):
                self._set("age", years, quantity)
        elif trained and not is_a_break and "limitations" not in scan.asked:
            self._set("experience_years", years, quantity)
        elif years >= 18 and not lasted and not scan.has(phrase, "past") and scan.is_open("age"):
            self._set("age", years, quantity)
        else:
            self._use(quantity)

    def _is_a_habit(self, quantity: Quantity) -> bool:
        """ "I walk 30 minutes" and "I train twice a week" describe today, and ask nothing of a programme."""
        scan = self.scan
        if scan.has(scan.phrase(quantity.first), "habit", "meal_prep_level", "activity_level"):
            return not {"frequency", "duration_minutes"} & set(scan.asked) or not scan.places("want")
        about_today = {"activity_level", "fitness_level"} & set(scan.asked)
        return bool(about_today) and not scan.has(scan.clause(quantity.first), "want")

    def _read_length(self, quantity: Quantity) -> None:
        scan, minutes = self.scan, quantity.value * _MINUTES[quantity.unit]
        self._use(quantity)
        if scan.awaits("meal_prep_level"):
            scan.facts["meal_prep_level"] = "low" if minutes <= 30 else "medium" if minutes <= 60 else "high"
        elif (
            scan.situation.about_food
            and not scan.places("train", "each_time")
            and "frequency" not in scan.facts
        ):
            return
        elif not self._is_a_habit(quantity) and scan[quantity.last + 1].kind != "weekly":
            self._set("duration_minutes", minutes, quantity)

    def _read_count(self, quantity: Quantity) -> None:
        scan, following = self.scan, self.scan[quantity.last + 1].kind
        of_meals = following == "daily" or ("meal_frequency" in scan.asked and following != "weekly")
        if quantity.unit == "snacks":
            self.snacks += quantity.value
            self._use(quantity)
        elif quantity.unit == "meals" or (of_meals and quantity.unit != "days" and not scan.places("train")):
            if quantity.unit == "meals" or not self._is_a_habit(quantity):
                self._set("meal_frequency", quantity.value, quantity)
        elif self._is_a_habit(quantity):
            self._hint_activity(quantity, _ACTIVITY_FROM_DAYS, quantity.value)
        elif following != "past" and not of_meals:
            self._set("frequency", quantity.value, quantity)

    def _hint_activity(self, quantity: Quantity, scale: tuple[tuple[int, str], ...], amount: float) -> None:
        self._use(quantity)
        if self.scan.awaits("activity_level"):
            self.scan.facts["activity_level"] = next(
                (key for least, key in scale if amount >= least), "sedentary"
            )

    def read_bare(self, quantity: Quantity, alone: bool) -> None:
        scan, value = self.scan, quantity.value
        of_self = scan[scan.beside(quantity.first, -1, ("filler",))]
        is_personal = of_self.kind == "self" or scan.typed(of_self) in ("tengo", "soy")
        if scan[quantity.last + 1].kind == "word" and value < RANGES["age"][0] and not is_personal:
            return  # It counts something else: "2 dogs".
        name = self._corrected(value) or self._likely(value, is_personal)
        if name is None and alone and not scan.places("word"):
            name = next((each for each in scan.asked if each in _LIKELY and scan.is_open(each)), None)
        if name == "height_cm":
            self._read_height(quantity)
        elif name == "weight_kg":
            self._read_weight(quantity, name)
        elif name:
            self._set(name, value, quantity)

    def _corrected(self, value: float) -> str | None:
        """ "36, not 35" and "sorry, 82" mend the known figure that they are close to."""
        scan = self.scan
        known = {name: getattr(scan.known, name) for name in _LIKELY if getattr(scan.known, name)}
        named = next((name for name, old in known.items() if old in self.refused), None)
        if named or not scan.places("correction") or self._fits(value, scan.asked):
            return named
        close = [name for name in _BODY if name in known and abs(value / known[name] - 1) < 0.15]
        return close[0] if len(close) == 1 else None

    def _likely(self, value: float, is_personal: bool) -> str | None:
        scan = self.scan
        names = [name for name in _LIKELY if name in scan.asked]
        if scan.situation.imperial and "weight_kg" in names and value > 8:
            names.sort(key=lambda name: name == "height_cm")
        if is_personal or (set(names) & set(_BODY) and len(scan.terms) > 1 and not scan.places("unsettled")):
            names += [name for name in _BODY if scan.known.lacks(name)]
        if is_personal:
            names = [name for name in (*names, "age") if name in _BODY]
        if {"location", "equipment", *_WHOLE[:2]} & set(scan.asked) and "frequency" in scan.facts:
            names.append("duration_minutes")
        return self._fits(value, tuple(names))

    def _fits(self, value: float, names: tuple[str, ...]) -> str | None:
        for name in filter(self.scan.is_open, names):
            low, high = _LIKELY.get(name, (1, 0))
            in_metres_or_feet = name == "height_cm" and (1.2 < value < 2.4 or 4 <= value < 7.5)
            if low <= value <= high or in_metres_or_feet:
                return name
        return None

    def finish(self) -> None:
        scan = self.scan
        now = scan.facts.get("weight_kg") or scan.known.weight_kg
        if self.change_kg and now and scan.is_open("target_weight_kg"):
            self._set("target_weight_kg", now + self.change_kg)
        named = {scan[at].value for at in scan.stated("meal")} if "meal_frequency" in scan.asked else set()
        meals = scan.facts.get("meal_frequency") or (len(named) if len(named) > 1 else 0)
        if meals:
            self._set("meal_frequency", meals + self.snacks)
        units = [at for at in scan.places("unit") if scan[at].value in _KG]
        if scan.situation.unsure_weight and units and scan.is_open("weight_kg"):
            self._set("weight_kg", scan.situation.unsure_weight * _KG[scan[units[0]].value])
            scan.heard.weighs_in = scan[units[0]].value

    def _is_yet_to_come(self, age: Quantity) -> bool:
        """ "Turning 18" and "18 next month" are said by someone of 17."""
        text, start, end = self.scan.text, self.scan[age.first].start, self.scan[age.last].end
        return bool(_BEFORE_A_BIRTHDAY.search(text[:start]) or _AFTER_A_BIRTHDAY.match(text, end))

    def _use(self, quantity: Quantity) -> None:
        self.scan.used.update(range(quantity.first, quantity.last + 1))
        if (
            self.scan[cue := self.scan.beside(quantity.first, -1)].kind == "cue"
            and self.scan[cue].value != "load"
        ):
            self.scan.used.add(cue)

    def _set(self, name: str, value: float, quantity: Quantity | None = None) -> None:
        if quantity:
            self._use(quantity)
            if name == "age" and self._is_yet_to_come(quantity):
                value -= 1
        low, high = RANGES.get(name, (0, 100))
        if low <= value <= high:
            self.scan.facts[name] = int(value) if name in _WHOLE else round(value, 1)
        else:
            self.scan.doubt(name, "range", value)
