from datetime import date, timedelta

import pytest

from planner.core.health import HealthRecord
from planner.core.people import Adjustment
from planner.core.progress import check_in, trend
from planner.core.progress.energy import KCAL_PER_KG, Intake
from planner.core.progress.trend import Rate, Weight
from tests.benchmarks.energy import Habits, errors

START = date(2031, 1, 6)
BODY = {"age": 35, "gender": "male", "weight_kg": 80, "height_cm": 190, "activity_level": "lightly_active"}
FORMULA = 2499


def day(number):
    return START + timedelta(days=number)


def person(**facts):
    return HealthRecord().updated(BODY | facts, START)


def found(health, uses, eats, days=42, extra_kg=lambda n: 0, known=lambda n: True, off_plan=()):
    last = health.profile.weight_kg
    weights = [
        Weight(day(n), last + (n - days) * (eats - uses) / KCAL_PER_KG + extra_kg(n)) for n in range(days + 1)
    ]
    intake = Intake({day(n): eats for n in range(days) if known(n)}, set(map(day, off_plan)))
    return check_in.find(health, weights, intake, day(days))


def proposed(health, uses, eats=None, days=42, **how):
    eats = eats or health.targets_on(START).nutrients.kcal
    return check_in.propose(health, found(health, uses, eats, days, **how), day(days))


def test_the_estimate_leaves_the_formula_and_narrows_as_the_data_grows():
    early, late = (found(person(), 2900, 2500, days).estimate for days in (14, 63))

    assert FORMULA < early.kcal < late.kcal == pytest.approx(2900, abs=40)
    assert early.margin_kcal > 2 * late.margin_kcal
    assert found(person(), 2900, 2500, 10).estimate is None


def test_unknown_days_are_not_zero_and_a_holiday_is_left_out():
    weekdays = found(person(), 2200, 2200, 56, known=lambda n: n % 7 < 5)
    holiday = range(21, 35)
    gained = found(
        person(), 2200, 2200, 56, lambda n: min(max(n - 35, -14), 0) / 7, lambda n: n not in holiday, holiday
    )

    assert weekdays.estimate.kcal == pytest.approx(2200, abs=50)
    assert gained.estimate.kcal == pytest.approx(2200, abs=90)
    assert found(person(), 2200, 2200, known=lambda n: n < 5).estimate is None


@pytest.mark.parametrize("slip_on", [0, 20, 42])
def test_a_mistyped_weight_moves_nothing(slip_on):
    slipped = found(person(), 2300, 2300, extra_kg=lambda n: -10 * (n == slip_on))

    assert (slipped.now.kg, slipped.rate.kg_per_week) == pytest.approx((80, 0), abs=0.01)
    assert slipped.estimate.kcal == pytest.approx(2300, abs=30)


def test_of_two_weights_that_disagree_the_later_is_doubted_until_it_is_confirmed():
    first, second = Weight(day(0), 80), Weight(day(1), 60)

    assert trend.believed([first, second]) == [first]
    assert trend.since_last_jump(trend.believed([first, second._replace(confirmed=True)]))[0].kg == 60
    assert trend.contradicted_by(Weight(day(200), 70), [first]) is None


def test_the_first_fortnights_water_is_not_taken_for_fat():
    health = person(objective="fat_loss")
    with_water = found(health, FORMULA, 2000, 28, lambda n: 1.8 * max(0, 1 - n / 7))

    assert with_water.estimate.kcal == pytest.approx(FORMULA, abs=100)
    assert with_water.rate.kg_per_week == pytest.approx(-0.45, abs=0.02)
    assert proposed(health, FORMULA, days=14, extra_kg=lambda n: 2 * max(0, 1 - n / 5)).reason != "too_fast"


def test_a_goal_has_a_date_only_when_the_trend_leads_there():
    now = Weight(START, 80)

    assert trend.goal_date(now, Rate(-0.5, False), 75) == day(70)
    assert trend.goal_date(now, Rate(0.5, False), 75) is trend.goal_date(now, Rate(-0.5, True), 75) is None


@pytest.mark.parametrize("objective", ["fat_loss", "maintenance", "muscle_gain"])
@pytest.mark.parametrize(("uses", "change"), [(1900, -150), (FORMULA, 0), (2850, 150)])
def test_a_check_in_moves_the_target_by_150_kcal_at_most(objective, uses, change):
    health = person(objective=objective)
    proposal = proposed(health, uses)

    assert proposal.kcal - proposal.before_kcal == change
    assert (
        check_in.with_target(health, proposal.kcal, START).targets_on(START).nutrients.kcal == proposal.kcal
    )


def test_fast_loss_raises_the_target_whatever_the_diary_says():
    health = person(objective="fat_loss")
    for proposal in proposed(health, 2000, 900), proposed(health, 3200, known=lambda n: False):
        assert (proposal.reason, proposal.kcal - proposal.before_kcal) == ("too_fast", 100)


@pytest.mark.parametrize(
    "facts",
    [
        {"weight_kg": 62},
        {"conditions": ["breastfeeding"]},
        {"conditions": ["medicated_diabetes"]},
        {"gender": "female", "age": 70, "weight_kg": 52, "height_cm": 155, "objective": "fat_loss"},
    ],
)
def test_a_check_in_lowers_no_target_past_a_limit(facts):
    health = person(**facts)
    proposal = proposed(health, 0.8 * check_in.formula_kcal(health, START))

    assert (proposal.is_change, proposal.reason) == (False, "at_limit")


def test_what_was_learnt_is_bounded_and_gives_way_to_a_condition():
    health = person().adjusted(Adjustment(kcal=-2000, weight_kg=80))
    disorder = {"conditions": ["eating_disorder"]}

    assert health.targets_on(START).tdee == pytest.approx(0.7 * FORMULA, abs=1)
    assert health.updated(disorder, START).targets_on(START) == person(**disorder).targets_on(START)


@pytest.mark.parametrize(
    "facts",
    [{"conditions": ["pregnancy"]}, {"conditions": ["eating_disorder"]}, {"own_kcal": 2000}, {"age": None}],
)
def test_some_people_have_no_check_in(facts):
    assert check_in.why_no_check_in(person(**facts), False, START)
    assert check_in.why_no_check_in(person(), True, START)
    assert not check_in.why_no_check_in(person(), False, START)


def test_losing_a_little_on_a_bulk_does_not_lower_the_target():
    health = person(objective="muscle_gain")
    before, lighter = health.targets_on(START).nutrients.kcal, health.weighed(78.6, day(7))

    assert lighter.weighed(79, day(8)).targets_on(START).nutrients.kcal == before
    assert lighter.weighed(82, day(60)).targets_on(START).nutrients.kcal > before


def test_simulated_people_are_estimated_within_the_floors():
    formula, four_weeks, eight_weeks, _covered = errors(300, Habits())

    assert eight_weeks <= 70 and four_weeks <= 120 < formula
