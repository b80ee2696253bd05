from planner.core.week.dish_filter import Wish, meets
from planner.core.week.edits.apply import apply_operations
from planner.core.week.edits.operations import Changes, Operation
from tests.core import builders


def test_another_dish_is_nearly_always_one_that_someone_on_keto_can_share():
    low = [builders.dish(macros=(35, 4, 35), effort=4) for _ in range(3)]
    starchy = [builders.dish(macros=(30, 60, 18), effort=4) for _ in range(6)]
    home = builders.context(low + starchy, [builders.eater("Ana", keto=True), builders.eater("Sam")])
    fill = Changes(operations=[Operation(action="fill", day_index=0, meal_type="dinner")])

    weeks = [apply_operations(builders.week(), fill, home, seed).week for seed in range(20)]

    assert sum(week.slot((0, "dinner")).meal_id in {dish.id for dish in low} for week in weeks) >= 17


def test_easier_is_never_slower():
    present, slow, quick = (builders.dish(effort=e, total_minutes=m) for e, m in ((5, 30), (2, 90), (4, 25)))

    assert [meets(dish, Wish(easier=True), present) for dish in (slow, quick)] == [False, True]


def test_easier_is_the_easiest_that_the_day_allows():
    dinners = [builders.dish(effort=effort) for effort in (8, 7, 6, 5, 4, 3)]
    saturday = (5, "dinner")
    easier = Operation(action="fill", day_index=5, meal_type="dinner", wish=Wish(easier=True), asked=True)
    planned, home = builders.week({saturday: dinners[0]}), builders.context(dinners)

    weeks = [apply_operations(planned, Changes(operations=[easier]), home, seed).week for seed in range(20)]

    assert {week.dishes[week.slot(saturday).meal_id].effort for week in weeks} == {4}
