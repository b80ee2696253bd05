"""The one long page in which Recipe Keeper or Copy Me That exports a collection."""

import re
from collections.abc import Iterator
from typing import IO, Any

from planner.core.formats import tidy
from planner.core.formats.found import FoundRecipe, Unreadable
from planner.core.formats.records import read_record

_SIGNS = re.compile(r"""itemprop=["']?recipe(?:Ingredients|Directions)\b|id=["']?recipeIngredients\b""")
_CHUNK = 256 * 1024
_BLOCKS = ("p", "li", "div", "br")


def is_html_export(head: str) -> bool:
    return bool(_SIGNS.search(head)) and "ld+json" not in head


def read_html_export(text: IO[str], place: str) -> Iterator[FoundRecipe | Unreadable]:
    from lxml import etree

    parser = etree.HTMLPullParser(events=["end"], tag="div", huge_tree=True)
    while True:
        chunk = text.read(_CHUNK)
        parser.feed(chunk) if chunk else parser.close()
        for _event, element in parser.read_events():
            shape = next(filter(None, map(_SHAPES.get, element.get("class", "").split())), None)
            if shape and (record := shape(element))["name"]:
                yield read_record(record, place)
                element.clear()
        if not chunk:
            return


def _recipe_keeper(recipe: Any) -> dict[str, Any]:
    def given(name: str) -> list[str]:
        return _lines(recipe, f".//*[@itemprop='{name}']")

    return {
        "name": given("name")[:1],
        "ingredients": given("recipeIngredients"),
        "directions": given("recipeDirections"),
        "notes": given("recipeNotes"),
        "yield": given("recipeYield"),
        "prep_time": given("prepTime"),
        "cook_time": given("cookTime"),
        "course": given("recipeCourse"),
        "tags": given("recipeCategory") + given("recipeCollection"),
        "rating": given("recipeRating"),
        "favorite": given("recipeIsFavourite") == ["True"],
        "source": given("recipeSource"),
        "url": recipe.xpath(".//*[@itemprop='recipeSource']//@href"),
        "image": recipe.xpath(".//img/@src"),
    }


def _copy_me_that(recipe: Any) -> dict[str, Any]:
    def given(name: str) -> list[str]:
        return _lines(recipe, f".//*[@id='{name}']")

    for heading in recipe.xpath(".//*[contains(@class, '_subheader')]"):
        heading.text = f"## {(heading.text or '').strip()}"
    return {
        "name": given("name")[:1],
        "description": "\n".join(given("description")),
        "ingredients": given("recipeIngredients"),
        "directions": given("recipeInstructions"),
        "notes": _lines(recipe, ".//*[@class='recipeNote']"),
        "yield": given("recipeYield"),
        "categories": _lines(recipe, ".//*[@class='recipeCategory']"),
        "rating": given("ratingValue"),
        "favorite": bool(given("starred")),
        "url": recipe.xpath(".//*[@id='original_link']/@href") + given("original_link"),
        "image": recipe.xpath(".//img[@class='recipeImage']/@src"),
    }


_SHAPES = {"recipe-details": _recipe_keeper, "recipe": _copy_me_that}


def _lines(recipe: Any, path: str) -> list[str]:
    texts = (element.get("content") or "".join(_pieces(element)) for element in recipe.xpath(path))
    return [line for text in texts for line in tidy.lines_of(text)]


def _pieces(element: Any) -> Iterator[str]:
    """Its text, with a line break around each block and nowhere else."""
    from lxml import etree

    for event, inner in etree.iterwalk(element, events=("start", "end", "comment")):
        text = inner.text if event == "start" else inner.tail if inner is not element else ""
        yield "\n" * (inner.tag in _BLOCKS) + (text or "").replace("\n", " ")
