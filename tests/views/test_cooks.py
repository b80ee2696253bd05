"""Leftovers, batches and second dishes, wherever a week is shown."""

import re
from datetime import UTC, datetime, time, timedelta

import icalendar
import pytest
from django.urls import reverse
from django.utils import timezone

from planner.actions import calendars
from planner.actions.households import update_household, update_rules
from planner.actions.members import update_member
from planner.actions.planning.approval import approve_plan
from planner.queries.week_outline import week_outline
from planner.queries.weeks import week_of
from tests.conftest import signed_in
from tests.factories import ADULT, MemberFactory
from tests.views.reading import cell, rows, text, texts
from tests.weeks import MONDAY, approved, dish, edited, in_style, proposed

EVE = MONDAY - timedelta(days=1)


@pytest.fixture
def go_to(monkeypatch):
    def go_to(day):
        monkeypatch.setattr(timezone, "now", lambda: datetime.combine(day, time(12), UTC))

    go_to(EVE)
    return go_to


@pytest.fixture
def me(bare_account, go_to):
    update_member(bare_account.member, name="Ana")
    update_rules(bare_account.household, {"standing": []})
    return bare_account


@pytest.fixture
def site(me):
    return signed_in(me)


@pytest.fixture
def stew(me):
    times = {"active_minutes": 20, "total_minutes": 80}
    return dish(me, "Stew", "600 g beef", "600 g carrots", servings=4, keeps=True, freezes=True, **times)


@pytest.fixture
def rice(me):
    times = {"active_minutes": 2, "total_minutes": 18}
    return dish(me, "Rice", "300 g rice", servings=4, meal_type="side", keeps=True, **times)


@pytest.fixture
def salad(me):
    return dish(
        me, "Bean salad", "150 g green beans", effort=2, active_minutes=10, total_minutes=10, keeps=True
    )


@pytest.fixture
def pot(me, stew):
    """Monday's stew is eaten again on Wednesday, and from the freezer on Saturday."""
    session = proposed(me, {0: stew})
    for day in (2, 5):
        edited(session, "leftovers", day, source=(0, "dinner"))
    return session


def cook_page(site, session, day, meal="dinner"):
    return site.get(reverse("cook", args=[session.pk, day, meal]))


def make_extra(site, session, **form):
    form = {"day_index": 0, "meal_type": "dinner", **form}
    response = site.post(reverse("week-make-extra", args=[session.pk]), form, follow=True)
    session.refresh_from_db()
    return response


def reminders(site):
    return texts(site.get("/"), "//section[@aria-label='To do today']//*[self::strong or self::small]")


def events(site, account):
    feed = site.get(f"/calendar/{calendars.issue_feed(account, 'en')}.ics")
    return [(e["summary"], e["description"]) for e in icalendar.Calendar.from_ical(feed.content).events]


def test_leftovers_name_their_meal_and_the_pot_says_what_it_is_cooked_larger_for(site, pot):
    for page in (site.get(pot.get_absolute_url()), site.get(reverse("week-fridge", args=[pot.pk]))):
        assert "Cook extra for Wednesday dinner and Saturday dinner" in text(page)
        assert text(page).count("Leftovers of Monday dinner") == 1
        assert text(page).count("Frozen leftovers of Monday dinner") == 1
    assert week_outline(pot)[3].rows[2] == ("Dinner", "Stew · Leftovers of Monday dinner")


def test_the_pots_page_makes_all_of_it_and_says_what_to_put_where(site, pot):
    edited(pot, "attendance", 2, guests=2)
    edited(pot, "freeze", 0, servings=3)

    page = cook_page(site, pot, 0)

    assert "Make 8 servings" in text(page)
    assert [line.text for line in page.context["pots"][0].ingredients] == ["1200 g beef", "1200 g carrots"]
    assert [(row[0], row[2]) for row in rows(page, "Put by")] == [
        ("Wednesday dinner", "Fridge"),
        ("Saturday dinner", "Freezer"),
        ("For another week", "Freezer"),
    ]
    mine, (wednesday, saturday, _frozen) = rows(page, "Who gets how much")[0], rows(page, "Put by")
    assert mine == ["Ana", saturday[1]] != ["Ana", wednesday[1]]


def test_what_whole_cans_leave_over_is_named_as_spare(site, me):
    beans = dish(me, "Beans", "1 can black beans", servings=3, keeps=True)

    page = cook_page(site, proposed(me, {0: beans}), 0)

    assert [(row[0], row[2]) for row in rows(page, "Put by")] == [("Spare", "Fridge")]


def test_leftovers_are_reheated_and_link_to_their_pot_while_a_fresh_side_has_its_recipe(site, pot, rice):
    edited(pot, "side", 5, meal_id=rice.pk)

    page = cook_page(site, pot, 5)

    stew_part, rice_part = texts(page, "//article")
    assert all(words in stew_part for words in ("Frozen leftovers of Monday dinner", "Thaw", "reheat"))
    assert ("Ingredients" in stew_part, "75 g rice" in rice_part) == (False, True)
    assert f'href="{reverse("cook", args=[pot.pk, 0, "dinner"])}#dish-' in page.text


def test_a_garnish_that_someone_dislikes_is_left_off_their_plate(site, me):
    in_style(me.household, "everyday")
    leo = MemberFactory(household=me.household, name="Leo", dislikes=["parsley"])
    session = proposed(me, {0: dish(me, "Pilaf", "100 g rice", "5 g parsley")})

    served = dict(rows(cook_page(site, session, 0), "Who gets how much"))

    assert ("without" in served["Ana"], served["Leo"].endswith(", without parsley")) == (False, True)
    assert "without parsley" in cell(site.get(session.get_absolute_url(), {"for": leo.pk}), 0)


def test_sides_and_a_second_dish_show_to_the_whole_household(site, me, stew, rice, salad, go_to):
    MemberFactory(household=me.household, name="Zoe", diet_type="vegetarian", own_dish=True)
    edited(session := proposed(me, {0: stew}), "side", 0, meal_id=rice.pk)
    approve_plan(session, me)
    go_to(MONDAY)

    for path in (session.get_absolute_url(), "/", reverse("week-fridge", args=[session.pk])):
        assert re.search(r"\+ Rice [^+]{0,60}Zoe: Bean salad", text(site.get(path))), path
    assert week_outline(session)[1].rows[2] == ("Dinner", "Stew, with Rice · Zoe: Bean salad")
    assert "Zoe: Bean salad" in events(site, me)[0][1]


def test_another_one_and_the_picker_change_the_own_dish_of_whoever_has_the_tab(site, me, stew, salad):
    zoe = MemberFactory(household=me.household, name="Zoe", diet_type="vegetarian", own_dish=True)
    session = proposed(me, {0: stew})
    omelette, pie = dish(me, "Omelette", "3 eggs", effort=2), dish(me, "Cheese pie", "90 g cheddar", effort=7)
    dish(me, "Ham hock", "300 g ham")

    def press(button, member):
        answer = site.post(f"{reverse('week-edit', args=[session.pk])}?for={member.pk}", {"do": button})
        assert answer.url.endswith(f"?for={member.pk}")
        session.refresh_from_db()
        return [plate.meal_id for plate in week_of(session).slot((0, "dinner")).plates]

    assert press("fill 0 dinner", zoe) == [stew.pk, omelette.pk]
    picker = site.get(reverse("week-slot", args=[session.pk, 0, "dinner"]), {"for": zoe.pk})
    assert [found.name for found, _breaches in picker.context["shown"]] == ["Bean salad", "Cheese pie"]
    assert f'/edit/?for={zoe.pk}"' in picker.text
    assert press(f"set 0 dinner {pie.pk}", zoe) == [stew.pk, pie.pk]
    assert press(f"set 0 dinner {salad.pk}", me.member) == [salad.pk, salad.pk]


def test_extra_is_made_for_later_meals_and_the_freezer_and_taken_back(site, me, stew):
    other, session = dish(me, "Risotto", "100 g rice"), proposed(me, {0: stew})

    make_extra(site, session, meals=["1 lunch", "3 dinner"], frozen=2)
    (cook,) = week_of(session).cooks
    assert (cook.servings, cook.frozen, session.revision) == (5, 2, 2)
    form = site.get(reverse("week-extra", args=[session.pk, 3, "dinner"])).context["form"]
    assert form.initial == {"meals": ["1 lunch", "3 dinner"], "frozen": "2"}

    make_extra(site, session, meals=["1 lunch"], frozen="")
    assert [(cook.meal_id, cook.servings) for cook in week_of(session).cooks] == [(stew.pk, 2), (other.pk, 1)]


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"frozen": 25}, "0 to 24 servings"),
        ({"frozen": "nan"}, "0 to 24 servings"),
        ({"meals": ["0 lunch"]}, "Tick later meals"),
        ({"frozen": 2, "revision": 1}, "has changed since you saw it"),
    ],
)
def test_extra_that_cannot_be_made_is_refused_with_the_cause(site, pot, form, cause):
    assert cause in make_extra(site, pot, **form).text
    assert pot.revision == 3


def test_meals_that_are_not_planned_are_shown_nowhere(site, me, stew, go_to):
    in_style(me.household, "dinners")
    edited(session := proposed(me, {0: stew}), "eat_out", 0, "lunch")
    approve_plan(session, me)
    go_to(MONDAY)

    for path in (session.get_absolute_url(), "/", reverse("week-fridge", args=[session.pk])):
        shown = text(site.get(path))
        assert [word in shown for word in ("Stew", "Breakfast", "Lunch")] == [True, False, False], path
    assert {label for section in week_outline(session)[1:] for label, _text in section.rows} == {"Dinner"}
    assert [title for title, _description in events(site, me)] == ["Dinner: Stew"]


def test_a_dish_that_is_put_in_an_unplanned_meal_is_shown(site, me, stew):
    in_style(me.household, "dinners")
    edited(session := proposed(me, {0: stew}), "leftovers", 1, "lunch", source=(0, "dinner"))

    assert texts(site.get(session.get_absolute_url()), "//p[@class='eyebrow']").count("Lunch · changed") == 1
    fridge = site.get(reverse("week-fridge", args=[session.pk]))
    assert [found[:4] for found in texts(fridge, "//tbody/tr[position() < 3]/td")] == ["", "Stew", "Stew", ""]


def test_with_dinners_only_a_person_is_told_what_is_left_unless_they_hide_numbers(site, me, stew):
    in_style(me.household, "dinners")
    update_member(me.member, **ADULT)
    session = proposed(me, {0: stew})
    week = week_of(session)
    dinner = week.dishes[stew.pk].composition.per_serving.kcal * week.slot((0, "dinner")).plates[0].servings

    monday = texts(site.get(session.get_absolute_url()), "//section/footer")[0]
    update_member(me.member, hide_numbers=True)
    hidden = text(site.get(session.get_absolute_url()))

    assert f"Left for other meals: about {round(week.days[0].target.kcal - dinner, -1):,.0f} kcal" in monday
    assert ("kcal" in hidden, "leave room for the day’s other meals" in hidden) == (False, True)


@pytest.mark.parametrize(
    ("style", "bars"),
    [
        ("everyday", ["Calories", "Protein"]),
        ("variety", ["Calories", "Protein", "Carbs", "Fat"]),
    ],
)
def test_a_relaxed_day_shows_only_the_figures_that_it_aims_at(site, me, stew, style, bars):
    in_style(me.household, style)
    update_member(me.member, **ADULT)

    page = site.get(proposed(me, {0: stew}).get_absolute_url())

    assert texts(page, "(//div[@class='bars'])[1]//span[@class='soft']") == bars


@pytest.fixture
def batch(me, stew, rice, salad):
    """All of it is made on the eve of the week."""
    MemberFactory(household=me.household, name="Ben", portion=2)
    update_rules(me.household, {"cooking_days": [-1]})
    session = proposed(me, {0: salad, 1: stew, 4: stew})
    edited(session, "side", 1, meal_id=rice.pk)
    edited(session, "freeze", 1, servings=2)
    approve_plan(session, me)
    return session


def test_a_prep_sheet_has_the_order_of_work_the_totals_and_each_persons_boxes(site, batch):
    path = reverse("week-prep", args=[batch.pk, EVE])

    page = site.get(path)

    sheet = page.context["sheet"]
    assert [(pot.dish.name, pot.servings) for pot in sheet.pots] == [
        ("Stew", 8),
        ("Rice", 3),
        ("Bean salad", 3),
    ]
    boxes = [
        ("Monday dinner", ["Bean salad"], False),
        ("Tuesday dinner", ["Stew", "Rice"], False),
        ("Friday dinner", ["Stew"], True),
    ]
    assert {
        whose: [(box.what_for, [h.dish.name for h in box.helpings], box.is_frozen) for box in theirs]
        for whose, theirs in sheet.people
    } == {"Ana": boxes, "Ben": boxes, "What is left over": [("For another week", ["Stew"], True)]}
    assert all(words in text(page) for words in ("About 32 min of work", "1200 g beef", "Freezer"))
    assert path in site.get(batch.get_absolute_url()).text
    assert path in site.get(reverse("pages-to-keep")).json()["pages"]


def test_a_prep_sheet_warns_of_a_dish_that_has_become_unsafe(site, me, batch):
    update_member(me.member, allergies=["carrots"])

    assert "Stew contains" in text(site.get(reverse("week-prep", args=[batch.pk, EVE])), "//*[@role='alert']")
    assert "Not for everyone" in text(site.get("/"), "//section[@aria-label='To do today']")


def test_a_day_without_cooking_has_an_empty_sheet_and_a_bad_date_has_none(site, batch):
    assert "Nothing is made ahead" in site.get(reverse("week-prep", args=[batch.pk, MONDAY])).text
    assert site.get(reverse("week-prep", args=[batch.pk, "2027-02-30"])).status_code == 404


def test_a_cooking_day_on_the_eve_is_in_the_grid_the_mail_and_the_calendar(site, me, batch):
    grid = site.get(batch.get_absolute_url())

    assert cell(grid, 1).endswith("Made on Sunday") and cell(grid, 4).endswith("Made on Sunday and frozen")
    assert week_outline(batch)[1].rows == [("Cooking day", "Bean salad, Stew and Rice")]
    assert [title for title, _description in events(site, me)][-2:] == ["Dinner: Stew", "Cooking day"]


@pytest.mark.parametrize(
    ("days_after_the_eve", "said"),
    [
        (-2, []),
        (-1, ["Tomorrow is a cooking day", "Bean salad, Stew and Rice"]),
        (0, ["Today is a cooking day", "Bean salad, Stew and Rice"]),
        (1, []),
        (4, ["Stew", "Move it from the freezer to the fridge, for tomorrow’s dinner"]),
        (5, []),
    ],
)
def test_today_reminds_of_a_cooking_day_and_of_a_frozen_box(me, batch, go_to, days_after_the_eve, said):
    go_to(EVE + timedelta(days=days_after_the_eve))

    assert reminders(signed_in(me)) == said


@pytest.mark.parametrize(
    ("minutes", "on_monday", "on_tuesday"),
    [
        (120, [], []),
        (495, [], ["Slow pot", "Start it by 10:15, to be ready at 18:30"]),
        (780, ["Slow pot", "Start it tonight, for tomorrow"], []),
        (1500, ["Slow pot", "Start it today, for Tuesday"], []),
    ],
)
def test_today_says_when_to_start_a_slow_dish_but_not_its_leftovers(
    me, go_to, minutes, on_monday, on_tuesday
):
    session = proposed(me, {1: dish(me, "Slow pot", "200 g beef", total_minutes=minutes)})
    edited(session, "leftovers", 2, source=(1, "dinner"))
    approve_plan(session, me)
    said = []

    for days in range(3):
        go_to(MONDAY + timedelta(days=days))
        said.append(reminders(signed_in(me)))

    assert said == [on_monday, on_tuesday, []]


def test_today_leads_with_lunch_where_that_is_the_main_meal(site, me, stew, go_to):
    in_style(me.household, "everyday", "ES")
    edited(session := proposed(me, {}), "set", 0, "lunch", meal_id=stew.pk, asked=True)
    approve_plan(session, me)
    go_to(MONDAY)

    assert text(site.get("/"), "//a[@class='tonight']").startswith("LunchStew")


def test_the_offline_grid_follows_the_budget_and_the_recipes_do_not(site, me, stew):
    session = approved(me, {0: stew})
    before = site.get(reverse("pages-to-keep")).json()["pages"]

    update_household(me.household, weekly_budget=1)

    after = site.get(reverse("pages-to-keep")).json()["pages"]
    grid, recipe = session.get_absolute_url(), reverse("cook", args=[session.pk, 0, "dinner"])
    assert [before[path] == after[path] for path in (grid, recipe)] == [False, True]
