"""The recipes of a web page."""

import json
import re
from collections.abc import Iterator
from html.parser import HTMLParser
from typing import Any

from planner.core.formats import tidy
from planner.core.formats.found import FoundRecipe
from planner.core.formats.records import read_record, recipes_within

_SCRAPED = {
    "name": "title",
    "ingredients": "ingredients",
    "instructions": "instructions_list",
    "yield": "yields",
    "category": "category",
    "prep_time": "prep_time",
    "cook_time": "cook_time",
    "total_time": "total_time",
}


class _Page(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.address = ""
        self.scripts: list[str] = []
        self._in_linked_data = False
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        self._in_linked_data = tag == "script" and "ld+json" in given.get("type", "").lower()
        if given.get("rel") == "canonical" or (given.get("property") == "og:url" and not self.address):
            self.address = tidy.link_of(given.get("href") or given.get("content"))

    def handle_endtag(self, tag: str) -> None:
        self._in_linked_data = False

    def handle_data(self, data: str) -> None:
        if self._in_linked_data:
            self.scripts.append(data)


def read_page(html: str, address: str = "") -> list[FoundRecipe]:
    """`address` is where it was fetched from, if it was."""
    page = _Page(html.replace("<![", "<!"))  # Python's parser gives up on a marked section that is new to it.
    address = address or page.address
    stated = _recipes(record for script in page.scripts for record in recipes_within(_parsed(script)))
    # Pages also mention related recipes, without their ingredients.
    recipes = [recipe for recipe in stated if recipe.ingredients] or _recipes(_scraped(html, address))
    return [recipe.but(url=address or recipe.url) for recipe in recipes or stated[:1]]


def _recipes(records: Iterator[dict[str, Any]]) -> list[FoundRecipe]:
    by_name: dict[str, FoundRecipe] = {}
    for record in records:
        recipe = read_record(record, "")
        if isinstance(recipe, FoundRecipe) and not by_name.setdefault(recipe.name, recipe).ingredients:
            by_name[recipe.name] = recipe
    return list(by_name.values())


def _parsed(script: str) -> Any:
    opening = re.search(r"[{]|\[\s*[{]", script)
    try:
        return json.JSONDecoder(strict=False).raw_decode(script, opening.start() if opening else 0)[0]
    except (ValueError, RecursionError):
        return None


def _scraped(html: str, address: str) -> Iterator[dict[str, Any]]:
    """Microdata, damaged JSON-LD, and the layouts of the sites that recipe-scrapers knows."""
    from recipe_scrapers import scrape_html  # It takes a second to load, and most pages do without.

    for org_url in dict.fromkeys([address or "https://unknown.invalid", "https://unknown.invalid"]):
        scraper = _attempt(scrape_html, html, org_url=org_url, supported_only=False)
        record = {key: _attempt(getattr(scraper, method, None)) for key, method in _SCRAPED.items()}
        if record["name"] and record["ingredients"]:
            yield record
            return


def _attempt(call: Any, *args: Any, **options: Any) -> Any:
    """A scraper raises whatever its site's missing element happens to cause."""
    try:
        return call(*args, **options)
    except Exception:
        return None
