"""Rules for sides."""

from collections.abc import Sequence

from planner.core.dishes import Dish
from planner.core.i18n import gettext as _
from planner.core.language.kinds import Kind
from planner.core.language.readers.meal_words import DAYS, Said
from planner.core.language.readers.wanted import is_request
from planner.core.language.readers.week.dishes import EXTRAS, served
from planner.core.language.readers.week.frame import ANOTHER, Frame, Requests, Scene, UnsureError, each
from planner.core.vocabulary import MAIN_MEALS
from planner.core.week import requests
from planner.core.week.dish_filter import contains, is_called, name_stems
from planner.core.week.plan import SlotKey
from planner.core.week.sides import has_side_of


def of_a_planned_dish(frame: Frame) -> Requests | None:
    """ "Rice instead of the potatoes" and "the schnitzel with rice" leave the main dish alone."""
    scene, week, subjects, wish = frame.scene, frame.scene.week, frame.wanted.subjects, frame.wanted.wish
    main, served_with = _main_dish(frame)
    named = wish.with_words, (*subjects, *wish.without_words)
    new, old = (tuple(food for food in foods if food != main) for foods in named)
    keys = served_with or [key for key in frame.where.keys(week) if key in scene.held]
    if frame.denies(Said.CHANGE, Said.SWAP, Said.REMOVE, Said.DISLIKE) or not (new or main or subjects):
        return None
    # "No potatoes on Wednesday, rice instead".
    last = next((each for each in reversed(scene.requests) if not isinstance(each, requests.Lasting)), None)
    goes_on = False
    if isinstance(last, requests.Restrict) and not (old or main or frame.has(*DAYS)):
        goes_on, old, keys = True, last.without_words, [key for key in keys if key in last.keys(week)]
    beside = (
        [key for key in keys if any(has_side_of(f, week.slot(key), week) for f in old)]
        if old
        else served_with
    )
    if not beside:
        return None
    groups = [new] if new and not frame.has(Kind.AND) else [(food,) for food in new]
    sides = [dish for words in groups if (dish := side_called(words, scene)) and dish.meal_type == "side"]
    is_no_side = len(sides) < len(groups)
    if is_no_side and (not old or (wish.without_words and is_request(frame.clause, wish))):
        return None
    without = each(requests.Restrict, beside, without_words=old) if old and not goes_on else []
    found = [
        request
        for at, dish in enumerate(sides)
        for request in each(requests.SetSide, beside, meal_id=dish.id, instead_of=() if at else old)
    ] or without
    # The dish may have the food too, or another dish may be called after it.
    dishes = [key for key in beside if any(contains(scene.held[key], food) for food in old)]
    dishes += [
        key for key in keys if any(is_called(scene.held[key], food) for food in subjects if food in old)
    ]
    if is_no_side or (dishes and not frame.has(Said.SIDE)):
        another = served(ANOTHER.replace(with_words=new), dishes or beside, scene)
        raise UnsureError(offers=[found, another + without * is_no_side])
    return found or None


def _main_dish(frame: Frame) -> tuple[str, list[SlotKey]]:
    """The word for a planned dish that something is to go with, and its meals. A meal may stand for it."""
    clause, scene = frame.clause, frame.scene
    if frame.has(Said.CHANGE, Said.SWAP):
        return "", []
    keys, usual = (frame.where.keys(scene.week, meals) for meals in (MAIN_MEALS, scene.main))
    for term in clause.of(Kind.FOOD):
        is_linked = clause.before(term) == Kind.WITH or clause.after(term) in (Kind.WITH, Kind.NOT)
        called = [key for key in keys if key in scene.held and is_called(scene.held[key], term.value)]
        if is_linked and called and (term.value in frame.wanted.definite or called == usual):
            return term.value, called
    is_meal = frame.names_the_meal and frame.where.names_days and len(clause.of(Kind.FOOD)) == 1
    return "", [key for key in usual if is_meal and frame.follows(Kind.FOOD, Kind.WITH) and key in scene.held]


def side(frame: Frame) -> Requests | None:
    scene, clause, words = frame.scene, frame.clause, frame.wanted.wish.with_words
    if frame.denies(Said.SIDE) or frame.has(Said.REMOVE, Kind.NOT):
        is_of_sides = frame.has(Said.SIDE) and not frame.denies(Said.REMOVE)
        keys = [key for key in frame.where.keys(scene.week) if scene.week.slot(key).sides]
        return each(requests.SetSide, keys or frame.named_keys(scene.main)) if is_of_sides else None
    if not words:
        return None
    called = scene.called(words)
    links = (Kind.WITH, Kind.THROUGH) if "add" in clause.values(Kind.PUT) else (Kind.WITH,)
    goes_with = any(clause.after(term) in links for term in clause.of(Kind.FOOD)[:1])
    is_added = goes_with and len(words) == 1
    if not (frame.has(Said.SIDE) or is_added or (called and all(d.meal_type == "side" for d in called))):
        return None
    if not (dish := side_called(words, scene)):
        raise UnsureError(_("No side in your library matches “%(words)s”.") % {"words": words[0]})
    return each(requests.SetSide, frame.named_keys(scene.main), meal_id=dish.id)


def side_called(words: Sequence[str], scene: Scene) -> Dish | None:
    found = [dish for dish in scene.called(words) if dish.meal_type in EXTRAS and not dish.hidden] or [
        dish
        for dish in scene.context.dishes.values()
        if dish.meal_type == "side" and not dish.hidden and all(contains(dish, each) for each in words)
    ]
    allows, said = scene.context.shared.allows, name_stems(" ".join(words))
    return max(
        found,
        key=lambda d: (name_stems(d.name) == said, allows(d.composition), d.meal_type == "side", d.favourite),
        default=None,
    )
