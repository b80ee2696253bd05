"""A request as the plain sentence that asks for it. The built-in reader reads each of them."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from planner.core.foods.shop import money
from planner.core.i18n import capitalised, gettext_noop, listed, ngettext
from planner.core.i18n import gettext as _
from planner.core.language.reading import Choice
from planner.core.vocabulary import DIETS, MAIN_MEALS, MainMeal, weekday_name
from planner.core.week import requests
from planner.core.week.context import WeekContext
from planner.core.week.dish_filter import Wish

_MEAL_OF = {
    "breakfast": gettext_noop("%(days)s breakfast"),
    "lunch": gettext_noop("%(days)s lunch"),
    "dinner": gettext_noop("%(days)s dinner"),
}
_EVERY = {
    "breakfast": gettext_noop("breakfasts"),
    "lunch": gettext_noop("lunches"),
    "dinner": gettext_noop("dinners"),
}
_QUALITIES = {
    "easier": gettext_noop("easier"),
    "harder": gettext_noop("special"),
    "lighter": gettext_noop("lighter"),
    "cheaper": gettext_noop("cheaper"),
    "more_protein": gettext_noop("with more protein"),
    "more_vegetables": gettext_noop("with more vegetables"),
    "low_carb": gettext_noop("low carb"),
    "kid_friendly": gettext_noop("kid friendly"),
    "no_red_meat": gettext_noop("without red meat"),
}
# In Spanish a dish has another gender than a diet.
_DISH_DIETS = {
    "pescatarian": gettext_noop("pescatarian"),
    "vegetarian": gettext_noop("vegetarian"),
    "vegan": gettext_noop("vegan"),
}
_MARKS = {
    "empty": gettext_noop("Clear %(meals)s"),
    "eat_out": gettext_noop("Eat out %(when)s"),
    "lock": gettext_noop("Lock %(meals)s"),
    "unlock": gettext_noop("Unlock %(meals)s"),
}
_PORTIONS = {
    "smaller": gettext_noop("Smaller portions %(when)s"),
    "larger": gettext_noop("Larger portions %(when)s"),
    "more_protein": gettext_noop("More protein %(when)s"),
    "no_protein_powder": gettext_noop("No protein powder"),
    "protein_powder": gettext_noop("Use protein powder"),
}
_EVENTS = {
    "cooked": gettext_noop("We cooked %(meals)s"),
    "skipped": gettext_noop("We skipped %(meals)s"),
    "postponed": gettext_noop("Postpone %(meals)s"),
}
_QUESTIONS = {
    "menu": gettext_noop("What is planned %(when)s?"),
    "time": gettext_noop("How long does %(meals)s take?"),
    "ingredients": gettext_noop("What is in %(meals)s?"),
    "why": gettext_noop("Why %(meals)s?"),
    "who": gettext_noop("Who eats %(when)s?"),
    "cost": gettext_noop("How much does this week cost?"),
    "nutrition": gettext_noop("How many calories are in %(meals)s?"),
}


def choice_for(request: requests.WeekRequest, context: WeekContext) -> Choice:
    """Raises `KeyError` for a member or a dish that the household does not have."""
    return Choice.saying(capitalised(getattr(_Sentences(context), request.kind)(request)))


def wish_in_words(wish: Wish) -> str:
    qualities = " ".join(_qualities(wish))
    if wish.with_words:
        return f"{listed(wish.with_words)} {qualities}".strip()
    return _("something %(qualities)s") % {"qualities": qualities} if qualities else _("something else")


def _qualities(wish: Wish) -> Iterator[str]:
    if wish.diet:
        yield _(_DISH_DIETS.get(wish.diet, DIETS[wish.diet])).lower()
    yield from (_(words) for name, words in _QUALITIES.items() if getattr(wish, name))
    if wish.most_minutes:
        yield _("in under %(minutes)s minutes") % {"minutes": wish.most_minutes}
    if wish.without_words:
        yield _("without %(foods)s") % {"foods": listed(wish.without_words)}


def _places(days: Sequence[int], meals: Sequence[MainMeal]) -> dict[str, str]:
    """As a noun, and as it follows what is asked for."""
    if 2 < len(days) < 7 and all((later - day) % 7 == 1 for day, later in pairwise(days)):
        span = _("from %(first)s to %(last)s") % {
            "first": weekday_name(days[0]),
            "last": weekday_name(days[-1]),
        }
        if len(set(meals)) in (0, len(MAIN_MEALS)):
            return {"meals": f"{_('everything')} {span}", "when": span}
        noun = f"{listed([_(_EVERY[meal]) for meal in meals])} {span}"
        return {"meals": noun, "when": _("for %(meals)s") % {"meals": noun}}
    names = listed([weekday_name(day) for day in days]) if len(set(days)) < 7 else ""
    if len(set(meals)) in (0, len(MAIN_MEALS)):
        if not names:
            return {"meals": _("everything"), "when": _("this week")}
        return {"meals": _("all of %(days)s") % {"days": names}, "when": _("on %(days)s") % {"days": names}}
    if names:
        noun = listed([_(_MEAL_OF[meal]) % {"days": names} for meal in meals])
    else:
        noun = _("the week’s %(meals)s") % {"meals": listed([_(_EVERY[meal]) for meal in meals])}
    return {"meals": noun, "when": _("for %(meals)s") % {"meals": noun}}


def _one(meal: requests.OneMeal) -> dict[str, str]:
    return _places([meal.day], [meal.meal])


class _Sentences:
    """Each kind of request has the method of its name."""

    def __init__(self, context: WeekContext) -> None:
        self._context, self._main = context, (context.rules.main_meal,)
        self._names = {eater.id: eater.name for eater in context.eaters}

    def _for(self, what: str, request: requests.Meals, member_id: int | None = None) -> str:
        when = _places(request.days, request.meals or self._main)["when"]
        if len(set(request.meals)) == len(MAIN_MEALS):
            when = _("for %(meals)s") % _places(request.days, ())
        return self._addressed(f"{what} {when}", member_id)

    def _addressed(self, sentence: str, member_id: int | None) -> str:
        if member_id is None:
            return sentence
        return _("%(request)s, just for %(name)s") % {"request": sentence, "name": self._names[member_id]}

    def set_dish(self, request: requests.SetDish) -> str:
        return self._for(self._context.dishes[request.meal_id].name, request, request.member_id)

    def change_dish(self, request: requests.ChangeDish) -> str:
        what = wish_in_words(request.wish)
        if not request.times:
            return self._for(what, request, request.member_id)
        times = ngettext("%(what)s %(count)s more time", "%(what)s %(count)s more times", request.times)
        return self._for(times % {"what": what, "count": request.times}, request)

    def restrict(self, request: requests.Restrict) -> str:
        when = _places(request.days, request.meals)["when"]
        foods = [*request.without_words, *[_("red meat")] * request.no_red_meat]
        if request.fewer:
            foods += [_("meat")] * bool(request.diet)
            return _("Less %(foods)s %(when)s") % {"foods": listed(foods), "when": when}
        others = list(_qualities(request.wish.replace(without_words=(), no_red_meat=False)))
        return " ".join([*others, *[_("no %(foods)s") % {"foods": listed(foods)}] * bool(foods), when])

    def mark(self, request: requests.Mark) -> str:
        meals = request.meals or (self._main if request.mark == "eat_out" else ())
        return _(_MARKS[request.mark]) % _places(request.days, meals)

    def exchange(self, request: requests.Exchange) -> str:
        values = {"first": _one(request.first)["meals"], "second": _one(request.second)["meals"]}
        return _("Swap %(first)s with %(second)s") % values

    def shift(self, request: requests.Shift) -> str:
        sentence = _("Move %(meals)s a day earlier") if request.earlier else _("Move %(meals)s a day later")
        return sentence % _places(request.days, request.meals)

    def attend(self, request: requests.Attend) -> str:
        when, parts = _places(request.days, request.meals)["when"], []
        for ids, sentence in (
            (
                request.away,
                ngettext("%(name)s is away %(when)s", "%(name)s are away %(when)s", len(request.away)),
            ),
            (
                request.home,
                ngettext("%(name)s is home %(when)s", "%(name)s are home %(when)s", len(request.home)),
            ),
        ):
            parts += [sentence % {"name": listed([self._names[id] for id in ids]), "when": when}] * bool(ids)
        if count := request.guests:
            guests = ngettext("%(count)s guest", "%(count)s guests", count) % {"count": count}
            parts.append(self._for(guests, request))
        elif count == 0:
            parts.append(_("No guests %(when)s") % {"when": when})
        return ". ".join(parts)

    def set_side(self, request: requests.SetSide) -> str:
        if request.meal_id is None:
            return self._for(_("No side"), request)
        dish = self._context.dishes[request.meal_id].name
        what = (
            _("%(dish)s on the side instead of %(foods)s")
            if request.instead_of
            else _("%(dish)s on the side")
        )
        return self._for(what % {"dish": dish, "foods": listed(request.instead_of)}, request)

    def batch(self, request: requests.Batch) -> str:
        dish = self._context.dishes[request.meal_id].name if request.meal_id else ""
        parts = [_("Batch cook %(dish)s %(when)s") % (_one(request.cooked) | {"dish": dish})]
        if request.days:
            parts.append(_("eat it %(when)s") % _places(request.days, request.meals or [request.cooked.meal]))
        if count := round(request.freeze):
            freeze = ngettext("freeze %(count)s serving", "freeze %(count)s servings", count)
            parts.append(freeze % {"count": count})
        return " ".join(listed(parts).split())

    def portions(self, request: requests.Portions) -> str:
        return self._addressed(_(_PORTIONS[request.change]) % _places(request.days, ()), request.member_id)

    def budget(self, request: requests.Budget) -> str:
        if request.most is None:
            return _("Make the week cheaper")
        return _("Keep it under %(cost)s") % {"cost": money(request.most, self._context.shop.region)}

    def plan_only(self, request: requests.PlanOnly) -> str:
        return _("Only plan %(meals)s") % {"meals": listed([_(_EVERY[meal]) for meal in request.meals])}

    def simplify(self, request: requests.Simplify) -> str:
        return _("Leftovers for the week’s lunches") if request.leftovers else _("Less variety")

    def happened(self, request: requests.Happened) -> str:
        return _(_EVENTS[request.event]) % _one(request)

    def ask(self, request: requests.Ask) -> str:
        if request.words and request.topic == "menu":
            return _("Which meals have %(food)s?") % {"food": request.words}
        return _(_QUESTIONS[request.topic]) % _places(request.days, request.meals)

    def undo(self, _request: requests.Undo) -> str:
        return _("Undo")

    def save_diet(self, request: requests.SaveDiet) -> str:
        values = {"name": self._names[request.member_id], "diet": _(DIETS[request.diet]).lower()}
        if request.own_dish:
            return _("Save for %(name)s: %(diet)s, with a separate dish") % values
        return _("Save for %(name)s: %(diet)s, with a shared menu") % values

    def save_dislike(self, request: requests.SaveDislike) -> str:
        values = {"name": self._names[request.member_id], "foods": listed(request.foods)}
        return _("Save for %(name)s: no %(foods)s") % values

    def save_rule(self, request: requests.SaveRule) -> str:
        if request.weeknight_minutes:
            rule = _("under %(minutes)s minutes on weeknights") % {"minutes": request.weeknight_minutes}
        elif request.weekly_budget:
            rule = self.budget(requests.Budget(most=request.weekly_budget))
        else:
            rule = self.plan_only(requests.PlanOnly(meals=request.planned_meals or MAIN_MEALS))
        return _("Save for every week: %(rule)s") % {"rule": rule[0].lower() + rule[1:]}

    def save_standing(self, request: requests.SaveStanding) -> str:
        what = self._context.dishes[request.meal_id].name if request.meal_id else _("eat out")
        return _("Save for every week: %(rule)s") % {"rule": f"{what} {_one(request)['when']}"}

    def add_dish(self, request: requests.AddDish) -> str:
        return self._for(_("Add “%(name)s” as a new dish") % {"name": request.name}, request)
