from planner.core.week.edits import apply_operations
from planner.core.week.operations import Operation, Reading
from tests.core import builders


def test_another_dish_is_nearly_always_one_that_someone_on_keto_can_share():
    low = [builders.dish(macros=(35, 4, 35), effort=4) for _ in range(3)]
    starchy = [builders.dish(macros=(30, 60, 18), effort=4) for _ in range(6)]
    home = builders.context(low + starchy, [builders.eater("Ana", keto=True), builders.eater("Sam")])
    fill = Reading(operations=[Operation(action="fill", day_index=0, meal_type="dinner")])

    weeks = [apply_operations(builders.week(), fill, home, seed).week for seed in range(20)]

    assert sum(week.slot((0, "dinner")).meal_id in {dish.id for dish in low} for week in weeks) >= 17
