from datetime import date, timedelta
from enum import StrEnum

import pytest

from planner.core.language.clauses import split_clauses
from planner.core.language.days import join_ranges, with_dates, with_open_ranges
from planner.core.language.foods import Foods
from planner.core.language.kinds import Kind
from planner.core.language.lexer import load_phrases
from planner.core.language.people import People, headcount, members_in
from planner.core.language.quantities import join_numbers, join_units

SHARED = ("common", "grammar", "dates", "units", "people")
DATES = [date(2027, 3, 8) + timedelta(days=day) for day in range(7)]
FOODS, PEOPLE = Foods(["Mac and cheese", "Fish pie"]), People({1: "Ana", 2: "Will Smith"})


def clauses(text):
    terms = load_phrases(*SHARED, kinds=Kind).scan(text, spare=FOODS.knows)
    terms = with_dates(join_numbers(FOODS.marked(PEOPLE.marked(terms, text), text)), text, DATES, DATES[1])
    return split_clauses(with_open_ranges(join_ranges(join_units(terms), text), range(7)), text)


def test_a_kind_that_no_reader_knows_is_refused_at_load():
    with pytest.raises(ValueError, match="assent"):
        load_phrases("common", "assent", kinds=StrEnum("Mine", "ASIDE"))


@pytest.mark.parametrize(
    "parts",
    [
        ["fish on Monday and Tuesday"],
        ["fish on Monday", " and ", "pasta on Tuesday"],
        ["pescado el lunes", " y ", "el martes pollo"],
        ["no fish, pork or beef on Monday"],
        ["no fish, pork and beef"],
        ["no fish", ", ", "soup on Monday"],
        ["no fish", " and ", "a soup"],
        ["mac and cheese on Mon, Tue and Wed"],
        ["Ana and Will on Monday"],
        ["soup on Monday", " when ", "we have judo"],
    ],
)
def test_a_list_stays_in_its_clause(parts):
    assert [clause.text for clause in clauses("".join(parts))] == parts[::2]


@pytest.mark.parametrize(
    ("text", "denied"),
    [
        ("no fish or pork", ["fish", "pork"]),
        ("chicken without rice", ["rice"]),
        ("no fish but pork", ["fish"]),
        ("no fish more pork", ["fish"]),
        ("pescado no", ["pescado"]),
        ("dairy free pasta", ["dairy"]),
        ("fish on Monday not Tuesday", []),
        ("no quiero nada de pescado", ["pescado"]),
    ],
)
def test_what_a_no_reaches(text, denied):
    assert [t.value for each in clauses(text) for t in each.of(Kind.FOOD) if each.denies(t)] == denied


@pytest.mark.parametrize(
    ("text", "asks"),
    [
        ("why fish on Monday", True),
        ("is it dairy free", True),
        ("¿el lunes hay pescado?", True),
        ("can we have fish?", False),
        ("is there anything without fish?", False),
        ("is there anything with fish?", True),
        ("es pescado", False),
    ],
)
def test_a_polite_request_is_no_question(text, asks):
    assert clauses(text)[0].is_question == asks


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("tomorrow", [("day", "2")]),
        ("Thursday 11th", [("day", "3")]),
        ("20 March", [("elsewhen", "")]),
        ("del lunes al miércoles", [("days", "012")]),
        ("a partir del viernes", [("days", "456")]),
        ("every other day", [("days", "0246")]),
        ("two hours", [("minutes", "120")]),
        ("$150", [("money", "150")]),
        ("veinte minutos", [("minutes", "20")]),
    ],
)
def test_days_and_quantities_are_one_term(text, terms):
    assert [term[:2] for term in clauses(text)[0].terms] == terms


def test_members_pronouns_and_guests():
    first, second = clauses("Will has judo so he will eat later")
    assert members_in(first) == members_in(second) == [2]
    assert headcount(clauses("my brother and his wife")[0]) == 2
    assert headcount(clauses("my sister and her kids")[0]) is None
