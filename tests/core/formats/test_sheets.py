from datetime import date, datetime
from io import BytesIO

import pytest
from openpyxl import Workbook

from planner.core.errors import Refused
from planner.core.formats.found import Unreadable
from tests.core.formats.samples import one, read

CLEAN = """Name,Type,Effort,Red meat,Last planned
Puré de calabaza,lunch,2,no,2027-03-08
Ragù,dinner,6,yes,2027-02-20
"""
MEALS = [
    ("Puré de calabaza", "lunch", 2, False, date(2027, 3, 8)),
    ("Ragù", "dinner", 6, True, date(2027, 2, 20)),
]
SPELLINGS = {
    "clean": CLEAN,
    "semicolons": "sep=;\r\n" + CLEAN.replace(",", ";").replace("\n", "\r\n"),
    "tabs in utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows": CLEAN.encode("cp1252"),
    "carriage returns": CLEAN.replace("\n", "\r"),
    "mark and padding": "\ufeff" + CLEAN.replace(",", " , "),
    "title, gaps and total": "Meals\n\n,,,,\n" + CLEAN.replace("\n", "\n,,,,\n") + "Total,,8,,\n",
    "other headers": CLEAN.replace("Name,Type,Effort,Red meat", "DISH,Meal,effort (1-10),hasRedMeat?"),
    "misspelt headers": CLEAN.replace("Effort,Red meat,Last planned", "Efort,REDMEAT,lastplaned"),
    "wide digits": CLEAN.replace("6", "６").replace("2", "２"),
    "day first": CLEAN.replace("2027-03-08", "8/3/27").replace("2027-02-20", "20/2/27"),
    "month first": CLEAN.replace("2027-03-08", "03/08/2027").replace("2027-02-20", "02/20/2027 0:00"),
    "words and serials": CLEAN.replace("2027-03-08", '"March 8th, 2027"').replace("2027-02-20", "46438"),
    "spanish": "Plato;Tipo;Dificultad;¿Carne roja?;Última vez\nPuré de calabaza;Almuerzo;fácil;FALSO;"
    "8 de marzo de 2027\nRagù;CENA;6,0;Sí;20-feb-27",
}


def summary(found):
    return [(m.name, m.meal_type, m.effort, m.given_red_meat, m.last_planned) for m in found]


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_list_reads_the_same_however_it_is_saved(spelling):
    assert summary(read(SPELLINGS[spelling])) == MEALS


def test_a_workbook_is_read_from_every_tab_with_a_header():
    workbook = Workbook()
    workbook.active.append(["Just some notes"])
    for name, *rest, day in MEALS:
        tab = workbook.create_sheet()
        for row in (
            ["Our meals"],
            [],
            CLEAN.split("\n")[0].split(","),
            [name, *rest, datetime.fromisoformat(str(day))],
        ):
            tab.append(row)
    workbook.save(file := BytesIO())
    assert summary(read(file.getvalue())) == MEALS


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Stew,dinner,4,no,03/04/2027", "either number could be the month"),
        ("Stew,dinner,4,no,2027-02-30", "not a whole date"),
        ("Stew,dinner,4,no,March 2027", "not a whole date"),
        ("Stew,dinner,11,no,", "not an effort from 1 to 10"),
        ("Stew,dinner,4,maybe,", "neither yes nor no"),
        ("Stew, thick,dinner,4,no,2027-01-01", "more cells than the header"),
        (",dinner,4,no,", "no name"),
    ],
)
def test_an_unclear_row_is_named_with_its_cause(row, cause):
    *good, bad = read(CLEAN + row)
    assert summary(good) == MEALS
    assert isinstance(bad, Unreadable)
    assert bad.reason.startswith("Row 4: ")
    assert cause in bad.reason


def test_an_unclosed_quote_does_not_swallow_the_rows_below():
    with pytest.raises(Refused, match="Row 2 opens a quotation mark"):
        read(CLEAN.replace("Puré", '"Puré'))


def test_a_list_without_a_header_is_told_what_to_add():
    with pytest.raises(Refused, match="first row"):
        read(CLEAN.partition("\n")[2])


def test_a_single_column_keeps_its_commas():
    assert [meal.name for meal in read("Meals\nRice, beans and egg\nToast")] == [
        "Rice, beans and egg",
        "Toast",
    ]


@pytest.mark.parametrize(
    "text",
    [
        'Name,Ingredients\nStew,"1 onion, diced, 0,5 l water, salt"',
        'Name,Ingredients\nStew,"1 onion, diced; 0,5 l water; salt"',
        'Name,Ingredients\nStew,"- 1 onion, diced\n- 0,5 l water\n- salt"',
        "Name;Ingredient 1;Ingredient 2;Ingredient 3\nStew;1 onion, diced;0,5 l water;salt",
    ],
)
def test_ingredients_come_apart_however_they_are_listed(text):
    assert one(text).ingredients == ("1 onion, diced", "0,5 l water", "salt")
