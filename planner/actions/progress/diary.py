"""Recording what differed from the plan."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from uuid import UUID, uuid4

from django.db import transaction
from django.utils.translation import gettext as _

from planner.actions.households import lock_and_reload
from planner.actions.progress.checks import refuse_unless_recordable
from planner.actions.reloading import reload
from planner.actions.validation import refusing_invalid
from planner.core.errors import Refused, TooLarge
from planner.core.i18n import capitalised, figure
from planner.core.progress.diary import LONGEST_TEXT, Eaten, Meal, refitted
from planner.core.progress.typed_line import read_eaten, stated_kcal
from planner.core.week import traits
from planner.core.week.serving_sizes import say_servings
from planner.models import DiaryEntry, Household, Member
from planner.queries.diary import diary_day
from planner.queries.foods import book_of
from planner.queries.meals import dishes_of
from planner.queries.members import targets_of

MOST_A_DAY = 50


def eaten_from_text(household: Household, text: str, meal_type: Meal) -> Eaten:
    stated = stated_kcal(text)
    found = read_eaten(text, book_of(household), household.region == "US") if stated is None else []
    foods = [f"{capitalised(food.label)}, {figure(round(food.grams))} g" for food in found]
    kcal = stated or round(sum(food.kcal for food in found))
    with refusing_invalid():
        return Eaten(meal_type=meal_type, kcal=kcal, text=text, foods=tuple(foods))


def eaten_from_library(household: Household, meal_id: int, servings: float, meal_type: Meal) -> Eaten:
    dish = dishes_of(household, [meal_id]).get(meal_id)
    if dish is None:
        raise Refused(_("That dish is not in your library."), "unknown_meal")
    if not (nutrients := traits.nutrition(dish)):
        message = _("The calories of “%(dish)s” are not known. Enter them yourself.")
        raise Refused(message % {"dish": dish.name}, "unknown_food")
    text = f"{dish.name}, {say_servings(servings)}"[:LONGEST_TEXT]
    with refusing_invalid():
        return Eaten(meal_type=meal_type, kcal=round(nutrients.kcal * servings), text=text)


@transaction.atomic
def record_eaten(
    member: Member, entries: Sequence[tuple[date, Eaten]], uid: UUID | None = None
) -> list[DiaryEntry]:
    """Returns the new rows. `uid` is that of a form, which adds nothing when it is sent again."""
    lock_and_reload(member.household)
    reload(member)
    dates = {day for day, _eaten in entries}
    refuse_unless_recordable(member, dates)
    if not entries or (uid and member.diary_entries.filter(uid=uid).exists()):
        return []
    rows: dict[date, list[DiaryEntry]] = defaultdict(list)
    before = list(member.diary_entries.filter(date__in=dates))
    for row in before:
        rows[row.date].append(row)
    for day, eaten in entries:
        rows[day] = [row for row in rows[day] if not eaten.replaces(row.eaten)]
        rows[day].append(DiaryEntry(member=member, uid=uid or uuid4(), date=day, stored_eaten=eaten.stored()))
        uid = None
        if len(rows[day]) > MOST_A_DAY:
            raise TooLarge(_("A day of the diary can have %(limit)s entries.") % {"limit": MOST_A_DAY})
    after = [row for day in sorted(rows) for row in rows[day]]
    member.diary_entries.filter(pk__in={row.pk for row in before} - {row.pk for row in after}).delete()
    return DiaryEntry.objects.bulk_create([row for row in after if row.pk is None], 500)


def delete_entry(member: Member, entry_id: int) -> None:
    member.diary_entries.filter(pk=entry_id).delete()


@transaction.atomic
def refit_today(member: Member) -> None:
    """The shares are entries of their own diary, so the shared week and its pots stay as they are."""
    lock_and_reload(member.household)
    reload(member)
    today = member.household.today()
    targets = targets_of(member, today)
    if not (targets and (shares := refitted(diary_day(member, today), targets))):
        raise Refused(_("The rest of today’s plates can stay as they are."), "nothing_to_refit")
    record_eaten(member, [(today, share) for share in shares])
