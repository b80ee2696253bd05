"""A dish's photo, or else its illustration. Both are decoration: the dish's name stands beside them."""

from collections.abc import Iterable
from functools import lru_cache

from django import template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from planner.core.dishes import Dish
from planner.core.illustrations import EMOJI, Shape, illustrate
from planner.models import Household
from planner.queries.meals import photo_digests
from planner.templatetags.weekplate import dish_symbol

register = template.Library()


@register.simple_tag
def photos_of(household: Household, meal_ids: Iterable[int]) -> dict[int, str]:
    """What `dish_picture` takes, for all of a page's dishes in one query."""
    return photo_digests(household, meal_ids)


@register.simple_tag
def dish_picture(dish: Dish | None, photos: dict[int, str] | None = None, wide: bool = False) -> SafeString:
    """Small and square, or `wide` for a card. Under a photo, the illustration shows offline."""
    if not dish:
        return dish_symbol("plate")
    name = dish.original_names[0] if dish.original_names else dish.name
    photo = ""
    if digest := (photos or {}).get(dish.id):
        photo = format_html(
            '<img src="{}" alt="" loading="lazy">', reverse("thumbnail", args=[dish.id, digest])
        )
    return format_html(
        '<span class="{} dish-{}">{}{}</span>',
        "picture" if wide else "picture symbol",
        dish.kind,
        _svg(dish.kind, name, tuple(dish.composition.foods.items()), wide),
        photo,
    )


@lru_cache(maxsize=1024)
def _svg(kind: str, name: str, foods: tuple[tuple[str, float], ...], wide: bool) -> SafeString:
    illustration = illustrate(kind, name, dict(foods))
    shapes = illustration.dish + illustration.around if wide else illustration.dish
    return format_html(
        '<svg viewBox="{}" fill="{}" aria-hidden="true">{}</svg>',
        "-84 -60 168 120" if wide else "-56 -56 112 112",
        illustration.glaze,
        format_html_join("", '<use href="{}" color="{}" transform="{}"/>', map(_attributes, shapes)),
    )


def _attributes(shape: Shape) -> tuple[str, str, str]:
    sprite = "vendor/fluent-emoji.svg" if shape.name.startswith(EMOJI) else "img/dishes.svg"
    return (
        f"{static(sprite)}#{shape.name.removeprefix(EMOJI)}",
        shape.colour or "inherit",
        f"translate({shape.x} {shape.y}) rotate({shape.turn}) scale({shape.scale})",
    )
