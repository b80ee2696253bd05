"""Whether a dish is what someone wished for."""

from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from planner.core.dishes import Dish
from planner.core.foods.avoid import read_avoid
from planner.core.foods.kitchen import families, kitchen_foods
from planner.core.foods.names import Name, kitchen_index, name_of
from planner.core.foods.wording import table
from planner.core.language.lexer import expand, load_table
from planner.core.safety import Avoid
from planner.core.text import stem, stems
from planner.core.values import Value
from planner.core.vocabulary import Diet, suits
from planner.core.week.plan import Leanings
from planner.core.week.traits import has_powder

LOW_CARB_NET_G = 20
EXCLUDING = frozenset({"without_words", "diet", "no_red_meat", "low_carb", "kid_friendly", "most_minutes"})
"""The fields of a wish that a dish can already meet, so that it need not change."""
_LINKS = frozenset(stems("and with the of on in a y con de del la el al en"))

_avoid = lru_cache(maxsize=4096)(read_avoid)


class Wish(Value):
    """What a slot is to be filled with."""

    with_words: tuple[str, ...] = ()
    """Foods, or words of a dish's name, that it must have."""
    without_words: tuple[str, ...] = ()
    diet: Diet | None = None
    no_red_meat: bool = False
    easier: bool = False
    """Than the dish that is there now."""
    harder: bool = False
    lighter: bool = False
    more_protein: bool = False
    more_vegetables: bool = False
    low_carb: bool = False
    kid_friendly: bool = False
    cheaper: bool = False
    most_minutes: int | None = None
    different: bool = False
    """Another dish is wanted even if the present one meets the rest of the wish."""

    def joined(self, later: "Wish") -> "Wish":
        """Both. Where they disagree, the later holds."""
        wanted = later.with_words or tuple(w for w in self.with_words if w not in later.without_words)
        unwanted = [w for w in dict.fromkeys(self.without_words + later.without_words) if w not in wanted]
        lists = {"with_words": wanted, "without_words": tuple(unwanted)}
        return self.replace(**later.model_dump(exclude_defaults=True) | lists)


class Sort(NamedTuple):
    """A sort of dish, such as a soup or something Mexican."""

    named: tuple[str, ...]
    kinds: tuple[str, ...]


@cache
def sorts() -> Mapping[tuple[str, ...], Sort]:
    """By the stems of what people say."""
    return {
        tuple(map(stem, said)): Sort(
            tuple(f" {' '.join(map(stem, name))} " for name in expand(entry["named"])),
            tuple(entry.get("kinds", ())),
        )
        for entry in load_table("dishes").values()
        for said in expand(entry["said"])
    }


@cache
def family_names() -> frozenset[Name]:
    said = [name for family in families().values() for name in (*family.names, *family.names_es)]
    said += [name for group in table("avoids")["groups"] for name in group["names"].split()]
    return frozenset(map(name_of, said))


@cache
def food_names() -> frozenset[Name]:
    return family_names().union(kitchen_index().names["en"].meanings)


def is_food(words: str) -> bool:
    """Exactly the name of a food, a family of foods or an allergen, and not of a sort of dish."""
    said = name_stems(words)
    head = said[:1] if "de" in said else said[-1:]
    return name_of(words) in food_names() and said not in sorts() and head not in sorts()


@lru_cache(maxsize=20_000)
def name_stems(name: str) -> tuple[str, ...]:
    return tuple(stems(name))


def is_called(dish: Dish, words: str) -> bool:
    """By name or sort: "the curry" is a korma, and "fish" is baked salmon but no dash of fish sauce."""
    return _is_called(dish, words) or ((parts := _parts(words)) != [words] and _all_called(dish, parts))


def contains(dish: Dish, words: str) -> bool:
    """In any amount, as someone who wants none of it would judge."""
    parts = _parts(words)
    if is_called(dish, words) or name_stems(words) in sorts():
        return is_called(dish, words)
    return len(parts) == 1 and _is_in(dish, _avoid(words))


def _all_called(dish: Dish, parts: list[str]) -> bool:
    return bool(parts) and all(_is_called(dish, part) for part in parts)


def _is_in(dish: Dish, avoid: Avoid) -> bool:
    return avoid.is_in(dish.composition) if avoid.understood else avoid.is_named_by(dish.composition)


def _is_called(dish: Dish, words: str) -> bool:
    said, name = name_stems(words), name_stems(dish.name)
    spaced = f" {' '.join(name)} "
    if f" {' '.join(said)} " in spaced:
        return True
    if sort := sorts().get(said):
        return dish.kind in sort.kinds or any(named in spaced for named in sort.named)
    if len(_parts(words)) > 1 or not (avoid := _avoid(words)).understood:
        return False
    if dish.composition.known and not avoid.is_in(dish.composition):
        return False
    named = _foods_named(dish.name)
    if name_of(words) not in family_names():
        # Steak is beef, but a beef stew is no steak.
        named = named.difference(families())
    return not (avoid.allergens.isdisjoint(named) and avoid.families.isdisjoint(named))


@lru_cache(maxsize=4096)
def _parts(words: str) -> list[str]:
    """ "Chicken curry" asks for two things, and "sweet potato" for one."""
    if name_stems(words) in sorts() or is_food(words):
        return [words]
    return [word for word in words.split() if not _LINKS.issuperset(stems(word))]


@lru_cache(maxsize=20_000)
def _foods_named(name: str) -> frozenset[str]:
    """The foods in a dish's name, with their wider families and allergens."""
    keys = set(_avoid(name).families | _avoid(name).allergens)
    for key in list(keys):
        if family := families().get(key):
            keys |= family.within
        if food := kitchen_foods().get(key):
            keys |= food.families | food.allergens
    return frozenset(keys)


def only_excludes(wish: Wish) -> bool:
    return wish != Wish() and wish.model_dump(exclude_defaults=True).keys() <= EXCLUDING


def is_plain(wish: Wish) -> bool:
    return wish in (Wish(), Wish(different=True))


def meets(dish: Dish, wish: Wish, present: Dish | None) -> bool:
    """`present` is what "easier" and "lighter" compare with."""
    return (
        _compares(dish, wish, present)
        and not (wish.no_red_meat and dish.red_meat)
        and (dish.kid_friendly or not wish.kid_friendly)
        and (wish.most_minutes is None or dish.minutes_to_table <= wish.most_minutes)
        and (wish.diet is None or suits(dish.composition.diet, wish.diet))
        and not any(contains(dish, words) for words in wish.without_words)
        and all(contains(dish, words) for words in wish.with_words)
    )


def is_asked_out(dish: Dish, leanings: Leanings) -> bool:
    """Whether someone said that this week is to be without it."""
    for words in leanings.without_words:
        if contains(dish, words):
            return True
    return (
        (leanings.no_red_meat and dish.red_meat)
        or (leanings.diet is not None and not suits(dish.composition.diet, leanings.diet))
        or (leanings.no_protein_powder and has_powder(dish))
    )


def is_fulfilled(dish: Dish, wish: Wish) -> bool:
    """Whether a slot that holds this dish needs no other."""
    return meets(dish, wish, dish) and all(is_called(dish, words) for words in wish.with_words)


def _compares(dish: Dish, wish: Wish, present: Dish | None) -> bool:
    # With nothing to compare with, easier means easy and harder means hard.
    if wish.easier and dish.effort >= (present.effort if present else 4):
        return False
    if wish.easier and present and dish.minutes_to_table > present.minutes_to_table:
        return False
    if wish.harder and dish.effort <= (present.effort if present else 5):
        return False
    if wish.more_vegetables and dish.composition.vegetable_g <= (
        present.composition.vegetable_g if present else 0
    ):
        return False
    if not (wish.lighter or wish.more_protein or wish.low_carb):
        return True
    new, old = dish.composition.per_serving, present and present.composition.per_serving
    if not new or (wish.low_carb and new.net_carbs_g > LOW_CARB_NET_G):
        return False
    return not old or not (
        (wish.lighter and new.kcal >= old.kcal)
        or (wish.more_protein and new.protein_g * old.kcal <= old.protein_g * new.kcal)
    )
