import gzip

import pytest

from planner.core.foods.usda import COLUMNS, TABLE, usda_descriptions, usda_row
from planner.core.nutrients import USDA_NUMBERS
from planner.data.build_usda import build_table

SR28_FILES = {
    "FD_GROUP": ["~1100~^~Vegetables~"],
    "FOOD_DES": ['~01234~^~1100~^~Purée, 2" deep~^~PUREE~^~~^~~^~Y~^~Skin~^12^~~^^^^'],
    "NUT_DATA": ["~01234~^~208~^52^0", "~01234~^~204~^0.00^0", "~01234~^~255~^80.5^0"],
    "WEIGHT": ["~01234~^1^.5^~cup~^61^^", "~01234~^2^5^~leaves~^2.5^^", "~01234~^3^0^~serving~^9^^"],
}


def test_the_table_holds_all_of_sr28():
    rows = list(map(usda_row, usda_descriptions()))
    assert len(rows) == 8789
    assert usda_descriptions() == {row.id: row.description for row in rows}


def test_the_shipped_table_has_the_columns_that_are_read():
    header = gzip.decompress(TABLE.read_bytes()).decode().partition("\n")[0]
    assert tuple(header.split("\t")) == COLUMNS


def test_a_row_has_its_group_refuse_nutrients_and_portions():
    banana = usda_row(9040)
    assert (banana.description, banana.group) == ("Bananas, raw", "Fruits and Fruit Juices")
    assert banana.refuse_percent == 36
    assert (banana.per_100g.kcal, banana.per_100g["potassium_mg"]) == (89, 358)
    assert banana.portions["cup, mashed"] == 225


def test_an_unmeasured_nutrient_is_absent_and_a_zero_is_kept():
    lemongrass = usda_row(11972).per_100g
    assert "fiber_g" not in lemongrass
    assert lemongrass["cholesterol_mg"] == 0


def test_a_portion_is_the_weight_of_one():
    assert usda_row(2044).portions["leaves"] == 0.5


def test_a_number_that_sr28_lacks_is_a_key_error():
    with pytest.raises(KeyError):
        usda_row(1)


def test_building_reads_sr28_as_usda_writes_it(tmp_path):
    for name, lines in SR28_FILES.items():
        (tmp_path / f"{name}.txt").write_bytes("\r\n".join(lines).encode("cp1252"))

    header, row = (line.split("\t") for line in gzip.decompress(build_table(tmp_path)).decode().splitlines())

    assert dict(zip(header, row, strict=True)) == dict.fromkeys(USDA_NUMBERS, "") | {
        "id": "1234",
        "description": 'Purée, 2" deep',
        "group": "Vegetables",
        "refuse_percent": "12",
        "kcal": "52",
        "fat_g": "0",
        "portions": "cup=122|leaves=0.5",
    }
