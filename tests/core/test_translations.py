"""Every starter recipe in every version, read back as if someone had typed it."""

import re
from functools import cache

import pytest

from planner.core.foods.analysis import analyse, read_line
from planner.core.starters import starter_meals
from planner.core.temperatures import in_fahrenheit
from planner.core.translations.lines import translated_line
from planner.core.translations.locales import ORIGINAL, TRANSLATED, Locale, locale_for, table
from planner.core.translations.recipes import translated
from tests.core.builders import analysed

AMERICAN, SPANISH = Locale("en-US", True), Locale("es")
BRITISH_WORDS = re.compile(
    r"\b(mince|courgettes?|aubergines?|prawns?|yoghurt|chilli|rocket|soya|tray|traybake|hob|wholemeal|pitta"
    r"|cornflour|sweetcorn|jacket|kettle|a \S+ heat)\b|°C",
    re.IGNORECASE,
)
read = cache(read_line)


def figures(steps):
    return set(re.findall(r"\d+", re.sub(r" \(\d+°F\)", "", " ".join(steps))))


def test_every_starter_is_written_in_spanish_with_the_same_steps_times_and_temperatures():
    assert table("es").keys() == {starter.key for starter in starter_meals()}
    for starter in starter_meals():
        spanish = translated(starter.key, SPANISH)
        assert (len(spanish.steps), figures(spanish.steps)) == (len(starter.steps), figures(starter.steps))
        assert bool(spanish.piece_name) == bool(starter.piece_name), starter.key


def test_the_american_version_has_no_british_word():
    assert table("en-US")["names"].keys() <= {starter.key for starter in starter_meals()}
    for starter in starter_meals():
        dish = translated(starter.key, AMERICAN)
        assert not BRITISH_WORDS.search(
            " ".join([dish.name, *dish.ingredients, *dish.steps, dish.piece_name])
        )


@pytest.mark.parametrize("locale", TRANSLATED)
def test_each_version_has_the_same_foods_allergens_and_calories(locale):
    """Amounts are rounded as a cook would, so they are near. What is planned is the original's, exactly."""
    same = {"food_key", "other_food_keys", "status", "allergens", "may_contain", "vegan", "vegetarian"}
    dishes = [translated(starter.key, locale) for starter in starter_meals()]
    assert len({dish.name for dish in dishes}) == len(dishes)
    for starter, dish in zip(starter_meals(), dishes, strict=True):
        originals, lines = list(map(read, starter.ingredients)), list(map(read, dish.ingredients))
        for original, line in zip(originals, lines, strict=True):
            assert line.model_dump(include=same) == original.model_dump(include=same), line.text
            assert line.grams == pytest.approx(original.grams, rel=0.06, abs=3), line.text
        kcal = [sum(line.kcal for line in each) for each in (lines, originals)]
        assert kcal[0] == pytest.approx(kcal[1], rel=0.04, abs=15), dish.name


@pytest.mark.parametrize("locale", [AMERICAN, SPANISH])
def test_no_title_or_step_brings_a_food_or_a_hazard_of_its_own(locale):
    wrong = []
    for starter in starter_meals():
        found = analysed(translated(starter.key, locale)).composition
        if found.unlisted or (found.hazards and found.hazards != analysed(starter).composition.hazards):
            wrong.append((starter.key, found.unlisted, found.hazards))
    assert wrong == []


@pytest.mark.parametrize(
    ("text", "locale", "expected"),
    [
        ("2 medium carrots (120 g), grated", SPANISH, "2 zanahorias medianas (120 g), ralladas"),
        ("1 1/2 cups (168 g) grated cheddar", SPANISH, "170 g de queso cheddar rallado"),
        ("1 medium onion (110 g), sliced", SPANISH, "1 cebolla mediana (110 g), en juliana"),
        ("1/2 cup (122 g) milk", SPANISH, "120 ml de leche"),
        ("1100 g (2 1/2 lb) potatoes", SPANISH, "1,1 kg de patatas"),
        ("2 tbsp (28 g) olive oil", SPANISH, "2 cucharadas de aceite de oliva (28 g)"),
        ("1/2 cup (122 g) milk", Locale("es", True), "1/2 taza de leche (122 g)"),
        ("450 g (1 lb) beef mince", AMERICAN, "1 lb (450 g) ground beef"),
        ("500 g (1 lb) beef mince", AMERICAN, "18 oz (500 g) ground beef"),
        ("2 cans (400 g each) chopped tomatoes", AMERICAN, "2 cans (14 oz each) diced tomatoes"),
        ("450 g (1 lb) beef mince", Locale("en-US"), "450 g ground beef"),
    ],
)
def test_a_line_reads_as_a_cook_there_writes_it(text, locale, expected):
    assert translated_line(text, locale) == expected


def test_ovens_follow_the_units():
    locales = (ORIGINAL, *TRANSLATED)
    steps = [translated("beef-lasagne", locale).steps[2].partition(".")[0] for locale in locales]
    assert steps == [
        "Heat the oven to 180°C (350°F)",
        "Preheat the oven to 350°F",
        "Preheat the oven to 180°C",
        "Precalienta el horno a 180 °C",
        "Precalienta el horno a 350 °F",
    ]


def test_the_language_comes_before_the_region():
    assert locale_for("es", "US", "imperial") == Locale("es", True)
    assert locale_for("en", "US", "imperial") == AMERICAN
    assert locale_for("en", "ES", "metric") == locale_for("en", "GB", "imperial") == ORIGINAL


@pytest.mark.parametrize(
    ("step", "expected"),
    [
        ("Bake at 200°C, to 74 °C inside.", "Bake at 400°F, to 166°F inside."),
        ("Heat the oven to 180°C (350°F).", "Heat the oven to 180°C (350°F)."),
    ],
)
def test_any_step_can_be_given_in_fahrenheit(step, expected):
    assert in_fahrenheit(step) == expected


@pytest.mark.parametrize(
    "step",
    ["Pocha la cebolla hasta que esté dorada.", "Pasa la cebolla a un plato.", "Sirve el huevo frito."],
)
def test_everyday_spanish_steps_name_no_beans_bream_or_raisins(step):
    assert analyse(["1 cebolla", "1 huevo"], 1, steps=[step]).composition.unlisted == ()
