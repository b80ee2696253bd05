"""A dish of an approved week that has become unsafe is marked wherever it shows, and no other is."""

import icalendar
import lxml.html
import pytest
from django.urls import reverse

from planner.actions import calendars, members
from planner.actions.day import days
from planner.actions.library import foods
from planner.actions.planning import plans
from planner.actions.planning.approval import approve_plan
from planner.actions.week.weeks import edit_week
from planner.core.week.edits.operations import Operation
from planner.core.week.plan import Extra
from planner.core.week.portions.cook_amounts import cooks_of
from planner.models import CalendarFeed
from planner.queries.calendars import events_of
from planner.queries.meals import dishes_of
from planner.queries.weeks import week_of
from planner.views.shopping import SEEN_HEADER
from tests.conftest import signed_in
from tests.factories import ADULT, MemberFactory
from tests.weeks import approved, dish, proposed

MARK = "Not for everyone"


class Home:
    """Chicken with jam tonight and rice tomorrow. Ana has toast with jam and an apple today as extras."""

    def __init__(self, account):
        self.account, self.site, self.ana = account, signed_in(account), account.member
        self.ben = MemberFactory(household=account.household, name="Ben")
        today = account.household.today()
        self.today, self.tomorrow = today.weekday(), (today.weekday() + 1) % 7
        chicken = dish(account, "Sticky chicken", "300 g chicken breast", "20 g jam", "1 egg")
        dinners = {self.today: chicken, self.tomorrow: dish(account, "Plain rice", "150 g white rice")}
        self.toast = dish(account, "Toast", "2 slices bread", "20 g jam", meal_type="snack")
        self.apple = dish(account, "Apple slices", "1 apple", meal_type="snack")
        self.plan = proposed(account, dinners, today)
        week, snacks = week_of(self.plan), dishes_of(account.household, [self.toast.pk, self.apple.pk])
        extras = [Extra(day_index=self.today, member_id=self.ana.pk, meal_id=pk, servings=1) for pk in snacks]
        plans.add_revision(self.plan, week.replace(extras=tuple(extras), dishes=week.dishes | snacks))
        approve_plan(self.plan, account)

    def reveal_peanuts(self):
        foods.correct_food(self.account.household, "jam", "peanut-butter")

    def make_ben_vegetarian(self):
        members.update_member(self.ben, diet_type="vegetarian", own_dish=True)

    def recipe(self, day):
        return f"/weeks/{self.plan.pk}/recipes/{day}/dinner/"

    def extra(self, meal):
        return f"/weeks/{self.plan.pk}/extras/{meal.pk}/4/"

    def texts(self, path, xpath):
        page = lxml.html.fromstring(self.site.get(path).text)
        return [" ".join(each.text_content().split()) for each in page.xpath(xpath)]

    def alerts(self, path):
        return self.texts(path, "//main//*[@role='alert']")

    def marked(self, path):
        """The dishes that are named beside a mark."""
        places = self.texts(
            path, f"//span[contains(., '{MARK}')][not(span)]/ancestor::*[self::a or self::div][1]"
        )
        names = ("Sticky chicken", "Plain rice", "Toast", "Apple slices")
        return [name for name in names if any(name in place for place in places)]

    def kept(self):
        return self.site.get("/offline/pages/").json()["pages"]


@pytest.fixture
def home(bare_account):
    members.update_member(bare_account.member, allergies=["peanuts"])
    return Home(bare_account)


def test_the_recipe_warns_of_a_plate_that_its_eater_may_no_longer_have(home):
    assert home.alerts(home.recipe(home.today)) == []

    home.make_ben_vegetarian()

    [warning] = home.alerts(home.recipe(home.today))
    assert "Sticky chicken is not vegetarian" in warning
    assert home.alerts(home.recipe(home.tomorrow)) == []


def test_a_vegetarian_who_has_his_own_dish_earns_the_others_no_warning(bare_account):
    MemberFactory(household=bare_account.household, diet_type="vegetarian", own_dish=True)
    dish(bare_account, "Beans", "200 g black beans", "1 tomato", effort=2)
    today = bare_account.household.today()
    plan = approved(
        bare_account, {today.weekday(): dish(bare_account, "Roast", "300 g chicken breast")}, today
    )

    page = signed_in(bare_account).get(f"/weeks/{plan.pk}/recipes/{today.weekday()}/dinner/")

    assert [(pot.dish.name, pot.warnings) for pot in page.context["pots"]] == [("Roast", []), ("Beans", [])]


def test_an_extras_recipe_is_judged_for_whoever_eats_it(home):
    foods.correct_food(home.account.household, "jam", "bacon")
    home.make_ben_vegetarian()
    assert home.alerts(home.extra(home.toast)) == []

    members.update_member(home.ana, diet_type="vegetarian", own_dish=True)

    assert "Toast is not vegetarian" in home.alerts(home.extra(home.toast))[0]
    assert home.alerts(home.extra(home.apple)) == []


def test_the_recipe_names_each_allergy_once_and_its_footer_has_what_was_revealed(home):
    members.update_member(home.ben, allergies=["eggs"])
    home.reveal_peanuts()

    path = home.recipe(home.today)
    assert sorted(home.alerts(path)) == ["Sticky chicken contains eggs.", "Sticky chicken contains peanuts."]
    assert "peanuts" in home.texts(path, "//p[contains(., 'Brands differ')]")[0].lower()


def test_today_the_week_and_the_fridge_mark_those_dishes_alone(home):
    paths = ["/", f"{home.plan.get_absolute_url()}?for={home.ana.pk}", f"/weeks/{home.plan.pk}/fridge/"]
    assert [home.marked(path) for path in paths] == [[], [], []]

    home.reveal_peanuts()

    both = ["Sticky chicken", "Toast"]
    assert [home.marked(path) for path in paths] == [both, both, ["Sticky chicken"]]


def test_tomorrows_breakfast_is_marked_when_it_is_started_tonight(bare_account):
    members.update_member(bare_account.member, allergies=["peanuts"])
    today = bare_account.household.today()
    tomorrow = (today.weekday() + 1) % 7
    oats = dish(bare_account, "Overnight oats", "80 g rice", "20 g jam", total_minutes=480)
    week = week_of(plan := proposed(bare_account, {tomorrow: oats}, today))
    swap = {"breakfast": week.slot((tomorrow, "dinner")), "dinner": week.slot((tomorrow, "breakfast"))}
    slots = [
        swap.get(s.meal_type, s).replace(meal_type=s.meal_type) if s.day_index == tomorrow else s
        for s in week.slots
    ]
    week = week.replace(slots=tuple(slots))
    plans.add_revision(plan, week.replace(cooks=cooks_of(week)))
    approve_plan(plan, bare_account)
    assert MARK not in signed_in(bare_account).get("/").text

    foods.correct_food(bare_account.household, "jam", "peanut-butter")

    assert MARK in signed_in(bare_account).get("/").text


@pytest.mark.parametrize("change", [Home.reveal_peanuts, Home.make_ben_vegetarian])
def test_an_open_list_and_the_offline_pages_are_fetched_again(home, change):
    seen, kept = {SEEN_HEADER: home.site.get("/shopping/").context["etag"]}, home.kept()
    dish(home.account, "Not on the menu", "40 g peanut butter")
    assert (home.site.get("/shopping/", headers=seen).status_code, home.kept()) == (204, kept)

    change(home)

    assert home.site.get("/shopping/", headers=seen).status_code == 200
    assert "dinner: Sticky chicken" in home.alerts("/shopping/")[0]
    assert {path for path, etag in home.kept().items() if kept[path] == etag} <= {"/offline/"}


def test_an_offline_footer_follows_in_a_house_without_allergies(bare_account):
    home = Home(bare_account)
    before = home.kept()[home.recipe(home.today)]

    home.reveal_peanuts()

    assert home.kept()[home.recipe(home.today)] != before


def test_the_calendar_marks_the_title_and_counts_it_as_a_change(home, client):
    calendars.issue_feed(home.account, "en")

    def events():
        feed = icalendar.Calendar.from_ical(
            client.get(f"/calendar/{CalendarFeed.objects.get().token}.ics").text
        )
        return [(str(event["SUMMARY"]), event["SEQUENCE"]) for event in feed.walk("VEVENT")]

    (title, sequence), (rice, _sequence) = events()
    home.reveal_peanuts()

    (marked, later), (other, _sequence) = events()
    assert (marked, later > sequence, other) == (f"⚠ {MARK} · {title}", True, rice)


def test_a_day_of_recipes_is_marked_in_the_calendar_and_on_an_open_list(bare_account):
    members.update_member(bare_account.member, **ADULT, meals_per_day=1, allergies=["peanuts"])
    dish(bare_account, "Sticky bowl", "150 g chicken breast", "100 g white rice", "40 g jam")
    approve_plan(days.start_day(bare_account.member), bare_account)
    site = signed_in(bare_account)
    seen = {SEEN_HEADER: site.get("/shopping/").context["etag"]}
    assert MARK not in events_of(bare_account)[0].title

    foods.correct_food(bare_account.household, "jam", "peanut-butter")

    assert MARK in events_of(bare_account)[0].title
    assert "no longer suits" in site.get("/shopping/", headers=seen).text


def test_an_unsafe_side_is_named_at_the_top_of_its_meal(bare_account):
    today = bare_account.household.today()
    side = dish(bare_account, "Satay dip", "60 g peanut butter", meal_type="side")
    plan = proposed(
        bare_account, {today.weekday(): dish(bare_account, "Plain rice", "150 g white rice")}, today
    )
    edit_week(
        plan, [Operation(action="side", day_index=today.weekday(), meal_type="dinner", meal_id=side.pk)]
    )
    approve_plan(plan, bare_account)
    members.update_member(bare_account.member, allergies=["peanuts"])

    page = signed_in(bare_account).get(reverse("cook", args=[plan.pk, today.weekday(), "dinner"]))
    header = lxml.html.fromstring(page.content).xpath("//article/header")[0]
    assert "Satay dip contains peanuts" in header.text_content()
