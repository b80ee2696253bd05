"""The recipes of a web page."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import urljoin

from planner.core.formats import tidy
from planner.core.formats.found import FoundRecipe
from planner.core.formats.records import read_record, recipes_within

_OWN_ADDRESS = "//link[@rel='canonical']/@href | //meta[@property='og:url']/@content"
_END = re.compile(r"</(?:html|body)>", re.IGNORECASE)  # lxml drops what follows these.
_SCRAPED = {
    "name": "title",
    "ingredients": "ingredients",
    "instructions": "instructions_list",
    "yield": "yields",
    "category": "category",
    "description": "description",
    "cuisine": "cuisine",
    "keywords": "keywords",
    "author": "author",
    "rating": "ratings",
    "image": "image",
    "prep_time": "prep_time",
    "cook_time": "cook_time",
    "total_time": "total_time",
}


def read_page(html: str, address: str = "") -> list[FoundRecipe]:
    """`address` is where it was fetched from, if it was."""
    from lxml import etree

    # Python's own parser takes minutes over some broken pages, so the scrapers too get lxml's mended copy.
    page = etree.fromstring(_END.sub("", html).encode(), etree.HTMLParser(encoding="utf-8", huge_tree=True))
    if page is None:
        return []
    address = address or next(filter(None, map(tidy.link_of, page.xpath(_OWN_ADDRESS))), "")
    scripts = [
        script.text or "" for script in page.iter("script") if "ld+json" in script.get("type", "").lower()
    ]
    stated = _recipes(record for script in scripts for record in recipes_within(_parsed(script)))
    # Pages also mention related recipes, without their ingredients.
    recipes = [recipe for recipe in stated if recipe.ingredients] or _recipes(
        _scraped(etree.tostring(page, encoding="unicode", method="html"), address)
    )
    picture = tidy.one_line(page.xpath("//meta[@property='og:image']/@content"))
    return [_located(recipe, address, picture) for recipe in recipes or stated[:1]]


def _located(recipe: FoundRecipe, address: str, picture: str) -> FoundRecipe:
    # A graph may give only the id of a picture that it describes elsewhere.
    link = recipe.photo_link or picture
    with suppress(ValueError):
        link = urljoin(address, link) if link else ""
    return recipe.replace(url=address or recipe.url, photo_link=link)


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
        steps = _attempt(lambda found: found.schema.data["recipeInstructions"], scraper)
        if "HowToSection" in str(steps):  # The scraper prints a section of one step as a Python dict.
            record["instructions"] = steps
        if record["name"] and record["ingredients"]:
            yield record
            return


def _attempt(call: Any, *args: Any, **options: Any) -> Any:
    """A scraper raises whatever its site's missing element happens to cause."""
    try:
        return call(*args, **options)
    except Exception:
        return None
