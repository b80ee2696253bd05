"""The hazards in a recipe: which of its foods carry one, and whether its cooking settles that."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import takewhile
from typing import NamedTuple

from planner.core.foods.book import FoodBook
from planner.core.foods.food import Food
from planner.core.foods.hazard_data import SOURCES, Source, asserted, plain, says
from planner.core.foods.line import Line
from planner.core.foods.method import Fate, Instruction, follow, instructions_in, naming_stems
from planner.core.foods.reading import LineReading

# A verdict is one of these two, or the key of the precaution that would settle the hazard.
SETTLED, REMAINS = "settled", "remains"
_SEPARATED_EGG = ("egg-yolk", "egg-white")


class Findings(NamedTuple):
    hazards: dict[str, tuple[str, ...]]
    """By hazard that remains: the keys of the foods that carry it."""
    in_lines: dict[str, tuple[str, ...]]
    """The same, without what only the title or a step names."""
    precautions: tuple[str, ...]


@dataclass(frozen=True)
class Carrier:
    source: Source
    key: str
    """The food's key, or the words that name it."""
    names: frozenset[str]
    line: str = ""
    """Empty where only the title or a step names it."""


def find_hazards(
    title: str,
    lines: Iterable[Line],
    steps: Sequence[str],
    book: FoodBook,
    unlisted: Sequence[Food],
    sentences: Iterable[str],
) -> Findings:
    """Unsure counts as uncooked.

    `unlisted` are the foods named outside the lines. `sentences` are searched for those that the food data
    lacks, and leave out what a person has said is not in the dish.
    """
    readings = [LineReading(line, _foods_of(line, book)) for line in lines if line.status != "heading"]
    recipe = _Recipe(title, readings, steps, unlisted, " . ".join(map(asserted, sentences)))
    verdicts = {carrier: recipe.verdict(carrier) for carrier in recipe.carriers}
    remaining = [carrier for carrier, verdict in verdicts.items() if verdict == REMAINS]
    return Findings(
        hazards=_by_hazard(remaining),
        in_lines=_by_hazard([carrier for carrier in remaining if carrier.line]),
        precautions=tuple(sorted(set(verdicts.values()) - {REMAINS, SETTLED})),
    )


def _by_hazard(carriers: Sequence[Carrier]) -> dict[str, tuple[str, ...]]:
    return {
        hazard: tuple(sorted({each.key for each in carriers if each.source.hazard == hazard}))
        for hazard in sorted({each.source.hazard for each in carriers})
    }


def _foods_of(line: Line, book: FoodBook) -> tuple[Food, ...]:
    return tuple(food for key in (line.food_key, *line.other_food_keys) if key and (food := book.food(key)))


def _names(food: Food) -> frozenset[str]:
    return _stems_of_label(f"{food.name} {food.name_us} {food.name_es}")


@lru_cache(maxsize=4096)
def _stems_of_label(label: str) -> frozenset[str]:
    return frozenset(naming_stems(label))


class _Recipe:
    def __init__(
        self,
        title: str,
        readings: Sequence[LineReading],
        steps: Sequence[str],
        unlisted: Sequence[Food],
        told: str,
    ) -> None:
        self.told = told
        self.title, self.readings, self.steps, self.unlisted = asserted(title), readings, steps, unlisted

    @cached_property
    def prose(self) -> str:
        return " . ".join([self.title, *map(asserted, self.steps)])

    @cached_property
    def carriers(self) -> list[Carrier]:
        listed = [carrier for reading in self.readings for carrier in self._in_line(reading)]
        unlisted = [carrier for source in SOURCES for carrier in self._in_prose(source)]
        return list(dict.fromkeys(listed + unlisted))

    def _in_line(self, reading: LineReading) -> Iterator[Carrier]:
        whole, line = plain(reading.line.text), asserted(reading.line.text)
        for source in SOURCES:
            # A line with several foods may be harmless in one and not in the other.
            foods = list(filter(source.includes, reading.foods))
            word = None if foods else source.words.search(line)
            if (foods or word) and not (len(reading.foods) < 2 and source.harmless.search(whole)):
                written = frozenset(naming_stems(reading.line.name) if len(reading.foods) < 2 else ())
                yield from (Carrier(source, food.key, _names(food) | written, line) for food in foods)
                if word:
                    yield Carrier(source, word[0], written.union(naming_stems(word[0])), line)

    def _in_prose(self, source: Source) -> Iterator[Carrier]:
        yield from (Carrier(source, f.key, _names(f)) for f in self.unlisted if source.includes(f))
        words = {word for word in source.words.findall(self.told) if word not in self._lines_text}
        if not self.readings and not says("meatless", self.title):
            words.update(source.dishes.findall(self.title), source.cold_dishes.findall(self.title))
        yield from (Carrier(source, word, frozenset(naming_stems(word))) for word in words)

    @cached_property
    def _lines_text(self) -> str:
        return " . ".join(plain(reading.line.text) for reading in self.readings)

    @cached_property
    def _line_names(self) -> list[set[str]]:
        return [
            naming_stems(reading.line.name).union(*map(_names, reading.foods)) for reading in self.readings
        ]

    @cached_property
    def _lines_by_name(self) -> Counter[str]:
        return Counter(name for names in self._line_names for name in names)

    @cached_property
    def _instructions(self) -> list[Instruction]:
        names = set(self._lines_by_name).union(*(carrier.names for carrier in self.carriers))
        return instructions_in(self.steps, names)

    @cached_property
    def _stems_of_steps(self) -> set[str]:
        return {stem for step in self._instructions for stem in step.stems}

    def _fate(self, carrier: Carrier, treats: Callable[[Instruction], bool]) -> Fate:
        """Beside cheddar, only "blue" means the blue cheese. Where steps say just "cheese", all count."""
        every = carrier.names | _stems_of_label(carrier.source.called)
        own = {n for n in every if self._lines_by_name[n] <= (bool(carrier.line) and n in carrier.names)}
        if own & carrier.names & self._stems_of_steps:
            return follow(self._instructions, own, treats, is_shared=False)
        is_shared = any(
            names & every & self._stems_of_steps and not any(map(carrier.source.includes, reading.foods))
            for names, reading in zip(self._line_names, self.readings, strict=True)
        )
        return follow(self._instructions, set(every), treats, is_shared)

    def verdict(self, carrier: Carrier) -> str:
        source = carrier.source
        if not source.treatment or (source.dishes.search(self.title) and not says("cooked", carrier.line)):
            return REMAINS
        match source.treatment:
            case "cook_meat":
                return "cook_meat" if says("underdone", self.prose) else SETTLED
            case "chop_nuts" | "cut_grapes":
                return self._choking(carrier)
            case "cook_fish":
                return self._fish(carrier)
            case "cook_egg":
                return self._egg(carrier)
            case _:
                return self._ready_to_eat(carrier)

    def _is_cooked_as_a_rule(self, carrier: Carrier, fate: Fate) -> bool:
        """For fresh fish and eggs: whether the recipe leaves room for cooking them through."""
        if carrier.source.cold_dishes.search(self.title):
            return fate.by_name
        if fate.mentions:
            return fate.treated or fate.perhaps
        return not (self.steps and carrier.line) or any(step.heats for step in self._instructions)

    def _fish(self, carrier: Carrier) -> str:
        fate = self._fate(carrier, lambda step: step.heats)
        if says("cooked", carrier.line):
            return SETTLED
        if not self._is_cooked_as_a_rule(carrier, fate) or says("underdone", self.prose):
            return REMAINS
        if not fate.treated and carrier.source.words.search(carrier.line):
            return REMAINS
        return SETTLED if fate.treated and not says("searing", self.prose) else "cook_fish"

    def _egg(self, carrier: Carrier) -> str:
        if carrier.key in ("boiled-egg", "fried-egg") or says("cooked", carrier.line):
            return "firm_yolks"
        if carrier.key not in _SEPARATED_EGG and says("boiled_in_shell", self.prose):
            return "firm_yolks"
        fate = self._fate(carrier, lambda step: step.heats)
        handling = " . ".join([carrier.line, *(step.text for step in fate.mentions)])
        is_separated = carrier.key in _SEPARATED_EGG and not says("with_whole_eggs", handling)
        is_baked = says("firm_dishes", self.title)
        if not self._is_cooked_as_a_rule(carrier, fate) or (is_separated and self._is_topping(fate)):
            return REMAINS
        # Separated eggs are often left raw, as in a sauce or an icing.
        is_for_cold_use = is_separated or says("raw_egg_dishes", self.title) or says("raw", carrier.line)
        if is_for_cold_use and not (fate.treated or is_baked or says("hot_dishes", self.title)):
            return REMAINS
        if says("hard_boiling", f"{self.title} . {handling}"):
            return SETTLED
        is_beaten = says("beating", f"{self.title} . {handling}") or carrier.key == "egg-white"
        if says("left_whole", f"{self.title} . {handling}") or not (is_beaten or is_baked):
            return "firm_yolks"
        is_cooked_through = (
            is_baked or says("binders", handling) or (fate.treated and says("oven", self.prose))
        )
        return SETTLED if is_cooked_through else "firm_eggs"

    def _is_topping(self, fate: Fate) -> bool:
        """Whether it goes into an icing or a dressing once the cooking is over."""
        cold = takewhile(lambda step: not step.heats, reversed(self._instructions))
        return any(step in fate.mentions and step.says("raw_egg_dishes") for step in cold)

    def _ready_to_eat(self, carrier: Carrier) -> str:
        """Cured meat, smoked fish, cheese and drinks, which are often added cold."""
        precaution = carrier.source.treatment
        is_drink = precaution == "boil_off"
        fate = self._fate(carrier, _boils_off if is_drink else lambda step: step.heats)
        if says("serving", carrier.line):
            return REMAINS
        if fate.treated or (says("cooked", carrier.line) and not is_drink):
            return SETTLED
        return precaution if not fate.mentions and says("hot_dishes", self.title) else REMAINS

    def _choking(self, carrier: Carrier) -> str:
        precaution = carrier.source.treatment
        if says("chopping", carrier.line):
            return precaution
        if self._fate(carrier, lambda step: step.says("grinding")).treated and not says(
            "serving", carrier.line
        ):
            return SETTLED
        return precaution if self._fate(carrier, lambda step: step.says("chopping")).by_name else REMAINS


def _boils_off(step: Instruction) -> bool:
    return step.says("boiled_off") or (step.heats and not step.says("brief"))
