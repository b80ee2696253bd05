import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from lxml import html

from planner.actions import members
from planner.actions.households import update_household, update_rules
from planner.actions.members import update_member
from planner.actions.planning import approval, plans
from planner.actions.week import weeks
from planner.core.vocabulary import MAIN_MEALS
from planner.core.week.micronutrients import Intake
from planner.core.week.plan import Leanings
from planner.models import PlanSession
from planner.queries.weeks import summary_in, week_of
from tests.conftest import signed_in
from tests.factories import ADULT, MealFactory, MemberFactory
from tests.views.reading import cell, text, texts
from tests.weeks import proposed

HTMX = {"HX-Request": "true"}


def press(site, session, route, headers=None, **form):
    response = site.post(reverse(route, args=[session.pk]), form, headers=headers)
    session.refresh_from_db()
    return response


def slot(session, day=0, meal="dinner"):
    return week_of(session).slot((day, meal))


def test_a_button_answers_htmx_with_the_partial_and_a_plain_form_with_a_redirect(site, week):
    partial = press(site, week, "week-edit", HTMX, do="fill 0 dinner").text
    plain = press(site, week, "week-edit", do="fill 1 dinner")

    assert partial.strip().startswith('<div id="plan"')
    assert partial.count('class="slot changed"') == 1
    assert (plain.url, week.revision) == (week.get_absolute_url(), 3)


def test_a_slot_can_be_cleared_eaten_out_and_locked_through_another_week(site, week):
    kept = slot(week, 2).meal_id
    press(site, week, "week-edit", do="empty 0 dinner")
    press(site, week, "week-edit", do="eat_out 1 dinner")
    assert (slot(week, 0).meal_id, slot(week, 1).eating_out) == (None, True)

    press(site, week, "week-edit", do="lock 2 dinner")
    press(site, week, "week-again")

    assert (slot(week, 2).meal_id, slot(week, 2).locked, week.revision) == (kept, True, 5)


def test_a_dish_a_side_and_guests_are_chosen_on_the_slots_page(site, household, week):
    own = MealFactory(household=household, name="Jalapeño <poppers>", effort=9)
    side = household.meals.filter(meal_type="side").first()
    page = site.get(reverse("week-slot", args=[week.pk, 0, "dinner"]), {"q": "JALAPENO pop"})
    assert [dish.id for dish, _breaches in page.context["shown"]] == [own.pk]

    press(site, week, "week-edit", do=f"set 0 dinner {own.pk}")
    press(site, week, "week-edit", do=f"side 0 dinner {side.pk}")
    press(site, week, "week-edit", do="present 0 dinner", guests=2)

    chosen = slot(week)
    assert (chosen.meal_id, chosen.sides[0], chosen.guests, chosen.plates) == (own.pk, side.pk, 2, ())
    assert "Jalapeño &lt;poppers&gt;" in site.get(week.get_absolute_url()).text


def test_a_tick_on_the_slots_page_means_present(site, account, household):
    away = MemberFactory(household=household)
    usually_out = MemberFactory(household=household, misses=[[0, "dinner"]])
    week = weeks.propose_week(household, seed=1)

    def ticked():
        page = html.fromstring(site.get(reverse("week-slot", args=[week.pk, 0, "dinner"])).text)
        return [int(pk) for pk in page.xpath("//input[@name='present'][@checked]/@value")]

    assert ticked() == [account.member.pk, away.pk]
    present = [account.member.pk, usually_out.pk]
    press(site, week, "week-edit", do="present 0 dinner", present=present)

    assert ticked() == sorted({plate.member_id for plate in slot(week).plates}) == present
    assert slot(week).absent == (away.pk,)


def test_a_strangers_dish_cannot_be_chosen(site, week, stranger):
    theirs = MealFactory(household=stranger.household, name="Their secret")

    response = press(site, week, "week-edit", HTMX, do=f"set 0 dinner {theirs.pk}")

    assert (week.revision, "Their secret" in response.text) == (1, False)


def test_a_stale_critique_shows_the_current_week_and_keeps_what_was_typed(site, week):
    weeks.propose_again(week)

    response = press(site, week, "plan-talk", HTMX, revision=1, message="no <fish> please")

    assert response.status_code == 409
    assert "no &lt;fish&gt; please</textarea>" in response.text
    assert 'name="revision" value="2"' in response.text
    assert "has changed since you saw it" in response.text


def test_keep_it_simple_is_offered_with_the_first_week_and_rotates_three_breakfasts(site, week):
    assert "Keep it simple" in site.get(week.get_absolute_url()).text

    page = press(site, week, "week-simple", HTMX).text

    assert len({slot(week, day, "breakfast").meal_id for day in range(7)}) == 3
    assert "Keep it simple" not in page


def test_a_recipe_for_four_planned_for_three_shows_amounts_for_three(site, household, week):
    MemberFactory.create_batch(2, household=household)
    meal = MealFactory(household=household, servings=4, ingredients=["400 g rice", "4 eggs"], steps=["Fry."])
    press(site, week, "week-edit", do=f"set 0 dinner {meal.pk}")

    [pot] = site.get(reverse("cook", args=[week.pk, 0, "dinner"])).context["pots"]

    assert ([line.text for line in pot.ingredients], len(pot.helpings)) == (["300 g rice", "3 eggs"], 3)


def test_calories_are_on_an_adults_page_and_never_on_a_childs_or_the_menu(site, household, week):
    adult, child = MemberFactory(household=household, **ADULT), MemberFactory(household=household, age=9)

    pages = [
        site.get(week.get_absolute_url(), query).text for query in ({"for": adult.pk}, {"for": child.pk}, {})
    ]
    intakes = [site.get(reverse("week-intake", args=[week.pk, member.pk])) for member in (adult, child)]

    assert ["kcal" in page for page in pages] == [True, False, False]
    assert [response.status_code for response in intakes] == [200, 404]
    assert "of the food had data" in intakes[0].text


def test_the_intake_page_words_only_shortfalls_limits_and_unusual_gaps(site, account, week, monkeypatch):
    figures = [("Iron", 20, 0.9), ("Zinc", 10, 0.87), ("Folate", 2, 0.9), ("Copper", 12, 0.4)]
    figures += [("Sodium", 9, 0.9), ("Fat", 11, 0.9), ("Selenium", None, 0)]
    rows = [
        Intake(
            key=name,
            label=name,
            unit="g",
            amount=amount,
            reference=10,
            ceiling=name in ("Sodium", "Fat"),
            coverage=coverage,
        )
        for name, amount, coverage in figures
    ]
    monkeypatch.setattr("planner.views.weeks.daily_intake", lambda *_: rows)

    page = site.get(reverse("week-intake", args=[week.pk, account.member.pk])).text

    shown = html.fromstring(page).find_class("intake")[0]
    assert [" ".join(row.text_content().split()) for row in shown] == [
        "Iron 20 / 10 g",
        "Zinc 10 / 10 g",
        "Folate Falls short 2 / 10 g",
        "Copper 12 / 10 g 40% of the food had data.",
        "Sodium Within the limit 9 / 10 g",
        "Fat Over the limit 11 / 10 g",
        "Selenium Unknown / 10 g 0% of the food had data.",
    ]
    assert "about 90% of the food had data" in page


def test_the_home_page_shows_todays_meals_my_servings_and_what_awaits_approval(site, account, household):
    members.update_member(account.member, **ADULT | {"activity_level": "extra_active"})
    update_rules(household, {"standing": []})
    site.post(reverse("new-week"), {"week_start": household.today()})
    session = PlanSession.objects.get()
    assert "Awaiting approval" in site.get("/").text
    assert site.get(reverse("week")).url == session.get_absolute_url()

    approval.approve_plan(session, account)

    page = site.get("/")
    document = week_of(session)
    dinner = document.dishes[slot(session, household.today().weekday()).meal_id]
    assert page.context["menu"].meals[2].cell.dish == dinner
    assert page.text.count("You:") == 3
    assert "Awaiting approval" not in page.text
    extra = document.extras[0]
    assert site.get(reverse("cook-extra", args=[session.pk, extra.meal_id, 4])).status_code == 200


def test_a_discarded_week_leaves_the_home_page(site, week):
    press(site, week, "discard-plan")

    assert "Awaiting approval" not in site.get("/").text
    assert site.get(reverse("week")).url == reverse("new-week")


def test_the_week_page_takes_as_many_queries_for_four_as_for_one(site, household, week):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            site.get(week.get_absolute_url())
        return len(captured)

    update_member(household.members.get(), **ADULT)
    for_one = queries()
    MemberFactory.create_batch(3, household=household, **ADULT)

    assert queries() == for_one


def wishes(site, session):
    """Each wish's label, with the value of its button."""
    buttons = html.fromstring(site.get(session.get_absolute_url()).text).xpath("//button[@name='wish']")
    return {button.text_content().removeprefix("Take back: "): button.get("value") for button in buttons}


def test_the_line_above_the_grid_sums_up_the_week(site, household, week):
    summary = summary_in(household, week_of(week))

    line = text(site.get(week.get_absolute_url()), "//div[@class='summary']/p")

    assert line.startswith(f"{summary.cooks} to cook ")
    assert line.endswith(f" h of work {summary.foods} to buy about £{round(summary.cost)} (estimate)")


def test_cheaper_says_what_it_saved_and_can_be_taken_back(site, household, week):
    before = summary_in(household, week_of(week)).cost

    page = press(site, week, "week-cheaper", HTMX).text

    saved = before - summary_in(household, week_of(week)).cost
    assert saved >= 1 and f"about £{round(saved)} cheaper" in page
    (wish,) = wishes(site, week).values()
    press(site, week, "week-withdraw", wish=wish)
    assert week_of(week).leanings == Leanings()


def test_the_budget_notice_follows_the_budget_of_today(site, household, week):
    def notices(budget):
        update_household(household, weekly_budget=budget)
        return site.get(week.get_absolute_url()).text.count("over your budget")

    assert [notices(10), notices(1000)] == [1, 0]


def test_wishes_hold_through_another_week_and_are_removed_in_one_press(site, week):
    for message in ("No fish this week", "We are away on Sunday"):
        press(site, week, "plan-talk", message=message)
    press(site, week, "week-again")
    press(site, week, "week-edit", do="fill 0 dinner")
    held = wishes(site, week)
    assert list(held) == ["No fish", "Nothing planned: Sunday"]
    assert not any("fish" in dish.composition.families for dish in week_of(week).dishes.values())
    assert [slot(week, 6, meal).meal_id for meal in MAIN_MEALS] == [None] * 3

    for value in held.values():
        press(site, week, "week-withdraw", wish=value)

    assert (wishes(site, week), week_of(week).leanings) == ({}, Leanings())
    assert all(slot(week, 6, meal).meal_id for meal in MAIN_MEALS)
    assert "no such wish" in press(site, week, "week-withdraw", wish=held["No fish"]).text


@pytest.mark.parametrize(
    ("leanings", "label"),
    [
        ({"diet": "vegetarian"}, "Vegetarian"),
        ({"no_red_meat": True}, "No red meat"),
        ({"no_protein_powder": True}, "No protein powder"),
        ({"lighter": (0, 1)}, "Lighter: Monday and Tuesday"),
        ({"more_protein": tuple(range(7))}, "More protein: the whole week"),
        ({"simple": "rotation"}, "Kept simple"),
        ({"most_cost": 80}, "Aim for under £80"),
    ],
)
def test_every_kind_of_wish_is_shown_and_removed_alone(bare_account, leanings, label):
    site, session, other = (
        signed_in(bare_account),
        proposed(bare_account, {}),
        Leanings(without_words=("kale",)),
    )
    plans.add_revision(session, week_of(session).replace(leanings=other.replace(**leanings)))

    page = press(site, session, "week-withdraw", HTMX, wish=wishes(site, session)[label]).text

    assert (week_of(session).leanings, "Nothing has changed" in page) == (other, False)


def test_a_named_dish_stays_through_keep_it_simple_and_undo_leaves_the_rules(site, household, week):
    own, rules = MealFactory(household=household, name="Gran’s pie"), household.rules
    press(site, week, "week-edit", do=f"set 2 dinner {own.pk}")
    named = week_of(week)

    press(site, week, "week-simple")
    held = wishes(site, week)
    assert list(held) == ["Kept simple", "Wednesday dinner: Gran’s pie"]
    press(site, week, "undo-plan")
    household.refresh_from_db()
    assert (week_of(week), household.rules) == (named, rules)

    press(site, week, "week-withdraw", wish=held["Wednesday dinner: Gran’s pie"])
    assert (slot(week, 2).meal_id, slot(week, 2).asked) == (own.pk, False)


def test_six_ordinary_edits_leave_no_warning_and_no_mark(site, api, household, week):
    for day in range(6):
        feast = MealFactory(household=household, effort=10, ingredients=["200 g beef"])
        press(site, week, "week-edit", do=f"set {day} dinner {feast.pk}")

    page = site.get(week.get_absolute_url())

    assert (
        texts(
            page, "//*[@id='plan']/*[contains(@class, 'note warn')] | //p[@class='facts']/*[@class='badge']"
        )
        == []
    )
    assert "effort_relaxed" in {
        notice["code"] for notice in api.get(f"/mealplans/{week.pk}").json()["notices"]
    }


def test_a_bent_rule_is_a_mark_on_its_meal_and_opening_it_gives_the_reason(bare_account):
    site, session = signed_in(bare_account), proposed(bare_account, {})
    MealFactory(household=bare_account.household, name="Soufflé", effort=9)

    press(site, session, "week-edit", do="fill 0 dinner")

    page = site.get(session.get_absolute_url())
    assert "Unusual effort" in cell(page, 0) and page.context["notices"] == []
    for route in ("cook", "week-slot"):
        assert "Soufflé has an effort of 9" in site.get(reverse(route, args=[session.pk, 0, "dinner"])).text
