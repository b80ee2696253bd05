import pytest

from planner.core.foods.amounts import as_decimal, as_fraction, read_number
from planner.core.foods.analysis import read_line
from planner.core.foods.tokens import tokenise


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1,5", 1.5), ("1.5", 1.5), (" 2 ", 2), (".5", 0.5), ("0,250", 0.25), ("1,000", 1000),
        ("1.000", 1000),
        ("¾", 0.75), ("1½", 1.5), ("1 ½", 1.5), ("1 1/2", 1.5), ("1-1/2", 1.5), ("1⁄4", 0.25), ("¹⁄₂", 0.5),
        ("11/2", 1.5), ("13/4", 1.75), ("1/16", 0.0625), ("1'5", 1.5),
        ("", None), ("two", None), ("-1", None), ("1/0", None), ("1,5,2", None), ("nan", None), ("1e9", None),
        ("9" * 400, None),
    ],
)  # fmt: skip
def test_an_amount_field_is_read_as_people_type_it(text, value):
    assert read_number(text) == value


@pytest.mark.parametrize(
    ("value", "fraction", "decimal"),
    [
        (1, "1", "1"),
        (2 / 3, "2/3", "0.67"),
        (1.5, "1 1/2", "1.5"),
        (0.03, "0.03", "0.03"),
        (37.4, "37 1/2", "37"),
    ],
)
def test_numbers_are_written_as_a_cook_can_measure_them(value, fraction, decimal):
    assert (as_fraction(value), as_decimal(value)) == (fraction, decimal)


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("1½tbsp Jalapeño", ["1½", "tbsp", "jalapeno"]),
        ("2×400g all-purpose", ["2", "x", "400", "g", "all", "purpose"]),
        ("salt & pepper [fine]", ["salt", "and", "pepper", "(", "fine", ")"]),
        ("• 2 egg(s) $0.40", ["2", "egg"]),
        ("3–4 figs", ["3", "-", "4", "figs"]),
    ],
)
def test_a_line_is_cut_into_tokens(text, tokens):
    assert [token.text for token in tokenise(text)] == tokens


@pytest.mark.parametrize(
    ("text", "low", "high", "unit"),
    [
        ("¾ cup oat milk", 0.75, None, "cup"),
        ("1½ tbsp honey", 1.5, None, "tbsp"),
        ("1/3 cup tahini", 1 / 3, None, "cup"),
        ("3-4 carrots", 3, 4, None),
        ("2 to 3 tsp sugar", 2, 3, "tsp"),
        ("1/2-3/4 cup milk", 0.5, 0.75, "cup"),
        ("1-11/2 lb beef", 1, 1.5, "lb"),
        ("2 o 3 dientes de ajo", 2, 3, "clove"),
        ("cream 0.25 l", 0.25, None, "l"),
        ("cream 0,25 l", 0.25, None, "l"),
        ("cream 1/4 l", 0.25, None, "l"),
        ("pollo 150g", 150, None, "g"),
        ("Eggs x 2", 2, None, None),
        ("half a dozen eggs", 6, None, None),
        ("one and a half cups flour", 1.5, None, "cup"),
        ("three quarters of a cup of milk", 0.75, None, "cup"),
        ("medio kilo de patatas", 0.5, None, "kg"),
        ("1 taza y media de harina", 1.5, None, "cup"),
        ("a pinch of salt", 1, None, "pinch"),
        ("handful of spinach", None, None, "handful"),
        ("1 T sugar", 1, None, "tbsp"),
        ("1 t. sugar", 1, None, "tsp"),
        ("4 fl. oz. milk", 4, None, "fl oz"),
        ("2 x 400g tins chopped tomatoes", 2, None, "can"),
        ("1-15 oz can chickpeas", 1, None, "can"),
        ("1. 200 g flour", 200, None, "g"),
        ("2% milk", None, None, None),
        ("five spice", None, None, None),
        ("half and half", None, None, None),
        ("butter (see note 2)", None, None, None),
    ],
)
def test_the_amount_is_read_as_written(text, low, high, unit):
    line = read_line(text)
    assert (line.quantity, line.quantity_high, line.unit) == (low, high, unit)
