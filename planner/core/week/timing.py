"""When meals are eaten, and so when a dish that takes hours must be started."""

import calendar
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from planner.core.dishes import SLOW_MINUTES, Dish
from planner.core.foods.amounts import as_fraction
from planner.core.i18n import gettext as _
from planner.core.i18n import language
from planner.core.text import stems
from planner.core.vocabulary import MainMeal
from planner.core.week.plan import Cook, Week

_MEAL_TIMES = {
    "en": {"breakfast": time(8), "lunch": time(12, 30), "dinner": time(18, 30)},
    "es": {"breakfast": time(8), "lunch": time(14), "dinner": time(21)},
}
EARLIEST_START = time(7)
LEAVING_HOME = time(9)
_SLOW_COOKERS = ("slow cooker", "crock pot", "crockpot", "olla lenta", "cocción lenta")


class HeadStart(NamedTuple):
    start: datetime
    ready: datetime
    holds: bool = False
    """It is in a slow cooker, which keeps it warm if it is done early."""

    @property
    def in_the_morning(self) -> bool:
        """On a workday nobody is home to start it at noon."""
        is_workday = self.ready.weekday() < calendar.SATURDAY
        return self.holds and is_workday and not self.days_ahead and self.start.time() > LEAVING_HOME

    @property
    def day(self) -> date:
        """Nobody gets up in the small hours to start a dish, so that is done the evening before."""
        return self.start.date() - timedelta(days=self.start.time() < EARLIEST_START)

    @property
    def days_ahead(self) -> int:
        return (self.ready.date() - self.day).days


def say_minutes(minutes: int) -> str:
    if minutes <= SLOW_MINUTES:
        return _("%(minutes)s min") % {"minutes": minutes}
    return _("%(hours)s h") % {"hours": as_fraction(round(minutes / 15) / 4)}


def meal_time(meal_type: MainMeal) -> time:
    return _MEAL_TIMES[language()][meal_type]


def head_start(week: Week, cook: Cook) -> HeadStart | None:
    """For a slow cooker, a soak or a slow breakfast. A cooking day's work is done by dinner."""
    dish, (day_index, meal_type) = week.dishes[cook.meal_id], cook.slot
    is_ahead = cook.date != week.date_of(day_index)
    # A breakfast that is made ahead does its waiting in the fridge.
    if not (dish.is_slow and not is_ahead if meal_type == "breakfast" else dish.is_unattended):
        return None
    ready = datetime.combine(cook.date, meal_time("dinner" if is_ahead else meal_type))
    start = ready - timedelta(minutes=dish.total_minutes or 0)
    return HeadStart(start.replace(minute=start.minute // 15 * 15), ready, _is_in_a_slow_cooker(dish))


def _is_in_a_slow_cooker(dish: Dish) -> bool:
    said = {*stems(dish.name), *dish.composition.stems.split(), *dish.composition.step_stems.split()}
    return any(said.issuperset(stems(name)) for name in _SLOW_COOKERS)
