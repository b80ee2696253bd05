import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from planner.core.formats.exports import as_csv, as_json
from planner.core.formats.found import Contents, Extras, FoundRecipe
from tests.core.formats.samples import one, read

AWKWARD = [
    "=1+1",
    "+4 eggs",
    "- salt",
    "@home",
    "'=x",
    "a &amp; <b>",
    "Total",
    "# 1",
    "n/a",
    '["a"]',
    "1. Stir",
]
texts = st.sampled_from(AWKWARD) | st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=12)
recipes = st.builds(
    FoundRecipe,
    name=st.sampled_from([*AWKWARD, "Name", "---", 'Puré; "fino", 2']),
    meal_type=st.sampled_from(["side", "other", "dinner"]),
    effort=st.integers(1, 10),
    servings=st.floats(0.25, 1000),
    ingredients=st.lists(texts, max_size=3),
    steps=st.lists(texts, max_size=3),
    url=st.sampled_from(["", "https://example.org/?a=1&amp;b"]),
    active_minutes=st.sampled_from([None, 0, 75]),
    given_red_meat=st.sampled_from([None, True, False]),
    last_planned=st.none() | st.dates().filter(lambda day: day.year > 1900),
    notes=st.lists(texts, max_size=2),
    tags=st.lists(st.sampled_from(AWKWARD), max_size=2),
    description=st.sampled_from(["", "Two\nlines", *AWKWARD]),
    cuisine=st.sampled_from(["", "Thai"]),
    source=st.sampled_from(["", "=Gran"]),
    rating=st.none() | st.integers(1, 5),
    favourite=st.booleans(),
    extras=st.sampled_from(
        [Extras(), Extras(id=7, pieces=2, given_contents=Contents(contains=["milk"], diet="vegetarian"))]
    ),
)


@pytest.mark.parametrize("write", [as_csv, as_json])
@settings(derandomize=True, deadline=None, max_examples=120)
@given(library=st.lists(recipes, min_size=1, max_size=3))
def test_an_export_reads_back_as_it_was(write, library):
    assert read("".join(write(library))) == library


def test_no_cell_starts_as_a_formula():
    library = [FoundRecipe(name=text, ingredients=[text], steps=[text]) for text in AWKWARD[:4]]
    rows = list(csv.reader(io.StringIO("".join(as_csv(library)))))
    assert [row[0] for row in rows[1:]] == ["'=1+1", "'+4 eggs", "'- salt", "'@home"]
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row)


def test_a_newer_export_is_not_half_understood():
    [record] = json.loads("".join(as_json([FoundRecipe(name="Toast")])))
    record["weekplate"]["version"] = 2
    assert "newer Weekplate" in one(record).reason
