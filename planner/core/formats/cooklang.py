"""Cooklang, which marks the ingredients within the steps: Boil @rice{150%g} in a #pan."""

import re
from functools import partial

from planner.core.errors import Refused
from planner.core.foods.links import link_to
from planner.core.formats import markdown, strays, tidy
from planner.core.formats.facts import recipe_from
from planner.core.formats.found import FoundRecipe
from planner.core.i18n import gettext as _

_COMMENT = re.compile(r"\[-[^\[\]]*-\]|(?<![^\s])--(?!-)[^\n]*")
_METADATA = re.compile(r"^>>([^:\n]{1,80}):(.*)$", re.MULTILINE)
_PART = re.compile(
    r"(?P<sign>[@#~])(?P<flags>[@&?+-]{0,4})(?:\([~=\d]{1,5}\))?"
    r"(?:(?P<name>[^@#~{}\n]{0,120})\{(?P<amount>[^{}\n]{0,80})\}|(?P<word>[^\W\d][\w'’-]*))"
    r"(?:\((?P<note>[^()\n]{0,200})\))?"
)
_MARKED = re.compile(r"(?<!\w)@[\w '’./&?-]{1,80}\{[^{}\n:]{0,80}\}")


def is_cooklang(head: str, file_name: str) -> bool:
    return file_name.lower().endswith(".cook") or bool(_MARKED.search(head))


def read_cooklang(text: str, name: str) -> FoundRecipe:
    """`name` is that of the file, which is the recipe's unless it has a title."""
    facts, text = markdown.front_matter(text)
    text = _COMMENT.sub("", tidy.plain(text))
    facts = markdown.facts_among(dict(_METADATA.findall(text))) | facts
    if not facts.setdefault("name", name):
        raise Refused(_("Give it a first line such as: >> title: Pea rice"), "no_name")
    lines: list[str] = []
    steps: list[str] = []
    notes: list[str] = []
    for paragraph in re.split(r"\n\s*\n|\n(?=[=>])|(?<==)\n", _METADATA.sub("", text)):
        if (written := paragraph.strip()).startswith("="):
            title, _break, written = written.partition("\n")
            heading = [f"# {title.strip('= ')}"] if title.strip("= ") else []
            steps += heading
            _drop_empty_part(lines)
            lines += heading
        step = " ".join(_PART.sub(partial(_take, lines), written.lstrip(">")).split())
        (notes if written.startswith(">") else steps).extend([step] if step else [])
    _drop_empty_part(lines)
    if not lines:
        raise Refused(_("It has no ingredients or steps."), "no_ingredients")
    return recipe_from(facts, strays.recipe_texts(lines, steps, notes))


def _drop_empty_part(lines: list[str]) -> None:
    if lines and lines[-1].startswith("# "):
        lines.pop()


def _take(lines: list[str], part: re.Match[str]) -> str:
    """Add an ingredient to `lines`, and return the words that stand for the part in its step."""
    name, _bar, alias = (part["word"] or part["name"]).strip().partition("|")
    amount = " ".join((part["amount"] or "").strip("=* ").replace("*", "").replace("%", " ").split())
    if part["sign"] == "~":
        return amount or name
    is_recipe = "@" in part["flags"] or name.startswith(("./", "../"))
    name = name.rpartition("/")[2].removesuffix(".cook") if is_recipe else name
    is_repeat = "&" in part["flags"] and not amount
    if part["sign"] == "@" and not is_repeat:
        asides = [part["note"], "optional" if "?" in part["flags"] else ""]
        food = f"{amount} {link_to(name) if is_recipe else name}".strip()
        lines.append(", ".join(filter(None, [food, *asides])))
    return alias or name
