"""What an edit did, in plain words."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from planner.core.i18n import capitalised, gettext_noop, listed, ngettext
from planner.core.i18n import gettext as _
from planner.core.values import Notice
from planner.core.vocabulary import DIETS, MAIN_MEALS, MEAL_TYPES, slot_name, weekday_name
from planner.core.week.context import WeekContext
from planner.core.week.edits.own_dishes import own_dish_in
from planner.core.week.plan import Extra, Leanings, Plate, Slot, SlotKey, Week
from planner.core.week.serving_sizes import say_servings

_MOST_NAMED = 6
_MOST_EXPLAINED = 2
_RULE_LIKE = ("most_cost", "simple", "weeknight_minutes")
_WHY = {
    "unknown_meal": gettext_noop("the dish is not in your library"),
    "bad_slot": gettext_noop("it does not fit that day or meal"),
    "locked": gettext_noop("the meal is locked"),
    "settled": gettext_noop("the meal is cooked or its day has passed"),
    "unsafe": gettext_noop("the dish does not suit an allergy or a diet"),
    "repeat": gettext_noop("a dish would repeat"),
    "meal_type": gettext_noop("the dish is for another meal of the day"),
    "effort": gettext_noop("the effort does not suit the day"),
    "time": gettext_noop("the dish takes too long for the day"),
    "recency": gettext_noop("the dish is planned in a week close to this one"),
    "red_meat": gettext_noop("there would be too much red meat"),
    "no_match": gettext_noop("no dish in your library fits"),
}


def explain(
    before: Week, after: Week, met: Sequence[SlotKey], errors: Sequence[Notice], context: WeekContext
) -> str:
    changes = [*_dishes(before, after), *_details(before, after, context)]
    changes += _plates(before, after, context)
    changes += _rules(before.leanings, after.leanings)
    if met and not changes and not errors and not _new_bans(before.leanings, after.leanings):
        changes.append(_("Already as you ask, so left alone: %(slots)s.") % {"slots": _places(met, after)})
    return " ".join(
        [*changes, *_leanings(before.leanings, after.leanings, bool(changes or errors)), *_skipped(errors)]
    )


def _places(keys: Collection[SlotKey], week: Week) -> str:
    if len(set(keys)) == len(week.slots):
        return _("the whole week")
    daily = [meal for meal in MAIN_MEALS if all((day, meal) in keys for day in week.day_order)]
    names = [_("every %(meal)s") % {"meal": _(MEAL_TYPES[meal]).lower()} for meal in daily]
    for day in week.day_order:
        meals = [meal for meal in MAIN_MEALS if (day, meal) in keys and meal not in daily]
        names += (
            [weekday_name(day)] if len(meals) == len(MAIN_MEALS) else [slot_name(day, meal) for meal in meals]
        )
    return listed(names)


def _dishes(before: Week, after: Week) -> Iterator[str]:
    new = [(s.key, s.meal_id) for s in after.slots if s.meal_id not in (None, before.slot(s.key).meal_id)]
    if len(new) > _MOST_NAMED:
        count = len(new)
        yield ngettext("%(count)s meal has a new dish.", "%(count)s meals have new dishes.", count) % {
            "count": count
        }
        return
    for key, meal_id in new:
        yield _("%(slot)s is now %(dish)s.") % {
            "slot": capitalised(slot_name(*key)),
            "dish": after.dishes[meal_id or 0].name,
        }


def _details(before: Week, after: Week, context: WeekContext) -> Iterator[str]:
    """One sentence for all the slots to which the same thing happened."""
    keys: dict[tuple[str, str], list[SlotKey]] = defaultdict(list)
    for slot in after.slots:
        for change in _changes(before.slot(slot.key), slot, after, context):
            keys[change].append(slot.key)
    for (sentence, what), where in keys.items():
        yield sentence % {"slots": _places(where, after), "what": what}


def _changes(old: Slot, new: Slot, week: Week, context: WeekContext) -> Iterator[tuple[str, str]]:
    if new.eating_out and not old.eating_out:
        yield _("Eating out: %(slots)s."), ""
    elif new.meal_id is None and (old.meal_id, old.eating_out) != (None, new.eating_out):
        yield _("Cleared: %(slots)s."), ""
    if new.locked != old.locked:
        yield _("Locked: %(slots)s.") if new.locked else _("Unlocked: %(slots)s."), ""
    if new.meal_id == old.meal_id and new.sides != old.sides:
        names = listed([week.dishes[side].name for side in new.sides])
        yield _("With %(what)s on the side: %(slots)s.") if names else _("No side: %(slots)s."), names
    elif added := [
        side for side in new.sides if side not in (*old.sides, *week.dishes[new.meal_id or 0].sides)
    ]:
        yield _("With %(what)s on the side: %(slots)s."), listed([week.dishes[side].name for side in added])
    if new.source and new.source != old.source:
        yield _("From the same pot as %(what)s: %(slots)s."), slot_name(*new.source)
    if new.asked and new.made_on and new.made_on != old.made_on and new.made_on < week.week_start:
        yield _("Cooked ahead on %(what)s: %(slots)s."), weekday_name(new.made_on.weekday())
    if new.from_freezer and not (old.from_freezer and old.meal_id == new.meal_id):
        yield _("From the freezer: %(slots)s."), ""
    elif old.from_freezer and not new.from_freezer and old.meal_id == new.meal_id:
        yield _("Too little is frozen, so it is cooked afresh: %(slots)s."), ""
    if new.freeze != old.freeze and new.meal_id == old.meal_id:
        some = _("%(what)s more for the freezer: %(slots)s.")
        yield some if new.freeze else _("Nothing for the freezer: %(slots)s."), say_servings(new.freeze)
    if old.asked and new == old.replace(asked=False):
        yield _("Free to change in another week: %(slots)s."), ""
    for eater in context.eaters if new.meal_id == old.meal_id and new.own_dishes != old.own_dishes else ():
        if (own := own_dish_in(new, eater.id)) != own_dish_in(old, eater.id):
            dish = week.dishes[own or new.meal_id or 0]
            yield "%(what)s: %(slots)s.", _("%(name)s has %(dish)s") % {"name": eater.name, "dish": dish.name}
    if new.absent != old.absent:
        names = listed([eater.name for eater in context.eaters if eater.id in new.absent])
        yield _("Without %(what)s: %(slots)s.") if names else _("Everyone is in: %(slots)s."), names
    if joined := [eater.name for eater in context.eaters if eater.id in {*new.joining} - {*old.joining}]:
        yield _("At home this once, %(what)s: %(slots)s."), listed(joined)
    if new.guests != old.guests:
        some = ngettext("%(what)s guest: %(slots)s.", "%(what)s guests: %(slots)s.", new.guests)
        yield some if new.guests else _("No guests: %(slots)s."), str(new.guests)


def _plates(before: Week, after: Week, context: WeekContext) -> Iterator[str]:
    """A wish for other portions may meet a person's limits, so this goes by what is served."""
    for eater in context.eaters:
        old, new = ([p for p in w.leanings.portions if p.member_id == eater.id] for w in (before, after))
        if old == new:
            continue
        was, now = (_servings(week, eater.id) for week in (before, after))
        if not new:
            sentence = _("The plates of %(name)s are back to their usual size.")
        elif was == now:
            sentence = _("The portions of %(name)s stay with their usual targets.")
        elif new[0].larger:
            sentence = _("Larger portions for %(name)s: %(days)s.")
        else:
            sentence = _("Smaller portions for %(name)s: %(days)s.")
        days = new[0].days if new else ()
        names = _("the whole week") if len(days) == 7 else listed([weekday_name(day) for day in days])
        yield sentence % {"name": eater.name, "days": names}


def _servings(week: Week, member_id: int) -> list[float]:
    helpings: list[Plate | Extra] = [*(plate for slot in week.slots for plate in slot.plates), *week.extras]
    return [each.servings for each in helpings if each.member_id == member_id]


def _rules(old: Leanings, new: Leanings) -> Iterator[str]:
    if new.weeknight_minutes and new.weeknight_minutes != old.weeknight_minutes:
        yield _("This week’s limit on weeknights is %(minutes)s minutes.") % {
            "minutes": new.weeknight_minutes
        }
    if new.meals and new.meals != old.meals:
        names = [_(MEAL_TYPES[meal]).lower() for meal in new.meals]
        yield _("Planned this week: %(meals)s.") % {"meals": listed(names)}


def _new_bans(old: Leanings, new: Leanings) -> list[str]:
    bans = [_("No %(food)s") % {"food": word} for word in new.without_words if word not in old.without_words]
    if new.diet and new.diet != old.diet:
        bans.append(_(DIETS[new.diet]))
    if new.no_red_meat and not old.no_red_meat:
        bans.append(_("No red meat"))
    return bans


def _leanings(old: Leanings, new: Leanings, has_news: bool) -> Iterator[str]:
    for was, days, sentence, undone in (
        (
            old.more_protein,
            new.more_protein,
            _("More protein: %(days)s."),
            _("Protein is back to its target."),
        ),
        (
            old.lighter,
            new.lighter,
            _("Lighter portions: %(days)s."),
            _("Portions are back to their usual size."),
        ),
    ):
        if days != was:
            names = _("the whole week") if len(days) == 7 else listed([weekday_name(day) for day in days])
            yield sentence % {"days": names} if days else undone
    if bans := _new_bans(old, new):
        if not has_news:
            yield _("No meal had to change.")
        yield from (f"{ban}." for ban in bans)
        yield _("That holds for the whole week, snacks included, until you take it off.")
    elif _new_bans(new, old) or any(getattr(old, name) and not getattr(new, name) for name in _RULE_LIKE):
        yield _("That wish no longer holds. The meals stay as they are.")
    if new.no_protein_powder != old.no_protein_powder:
        yield (
            _("No protein powder this week.")
            if new.no_protein_powder
            else _("Protein powder is allowed again.")
        )


def _skipped(errors: Sequence[Notice]) -> Iterator[str]:
    if 0 < len(errors) <= _MOST_EXPLAINED:
        yield from (_("Not changed. %(reason)s") % {"reason": error.message} for error in errors)
    elif errors:
        reasons = "; ".join(_(_WHY[code]) for code in dict.fromkeys(error.code for error in errors))
        yield ngettext(
            "%(count)s change was not made: %(reasons)s.",
            "%(count)s changes were not made: %(reasons)s.",
            len(errors),
        ) % {"count": len(errors), "reasons": reasons}
