"""Every page of the site and its states, one after another in a browser.

Each function yields a name while `page` shows that screen.
"""

import io
from datetime import timedelta

from django.template.loader import render_to_string
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from planner.actions import accounts, households, jobs, members
from planner.actions.day import days
from planner.actions.facts.recording import record_facts
from planner.actions.facts.weights import record_weights
from planner.actions.importing import imports
from planner.actions.planning.approval import approve_plan
from planner.actions.progress.check_ins import link_token
from planner.actions.week import weeks
from planner.core.facts import facts_from
from planner.core.progress.trend import Weight
from planner.models import Job
from planner.queries.gym import coming_workouts
from tests.factories import ADULT, PASSWORD
from tests.journeys.conftest import sign_in
from tests.routes import routes
from tests.tracking import keep_track
from tests.weeks import edited, in_style

# Their causes are hard to arrange, and none of them shows anything of the request.
ERROR_PAGES = ("400", "403", "403_csrf", "429", "500", "503")
GUESSES = "/admin/planner/meal/?needs_review__exact=1"
START_A_TIMER = """() => {
  deviceStore[`cooking:${account}:timer:Soup`] = JSON.stringify({ name: "Soup", at: Date.now() + 6e5 });
}"""


def screens(page, home):
    """It needs the model turned on and jobs left in the queue, so that slow work is seen under way."""
    yield from _signed_out(page, home)
    sign_in(page, home.account.email)
    yield from _visits(page, [*home.pages(), GUESSES, "/no-such-page/"])
    yield from _open_things(page, home)
    yield from _at_the_gym(page, home)
    yield from _form_errors(page)
    yield from _import_questions(page, home)
    yield from _slow_work(page, home)
    yield from _unsafe_week(page, home)
    yield from _lived_week(page)
    yield from _empty_household(page)
    yield from _styles(page)
    yield from _progress(page)


def _visits(page, paths, state=""):
    for path in dict.fromkeys(paths):
        assert page.goto(path).status < 500, path
        yield f"{path} {state}".strip()


def _signed_out(page, home):
    paths = [path for route in routes() if route.access in ("open", "secret") for path in home.paths(route)]
    answers = {path: Client().get(path, follow=True) for path in paths}
    pages = [
        path for path, answer in answers.items() if "text/html" in answer["Content-Type"] and answer.content
    ]
    yield from _visits(page, [*pages, "/accounts/password/reset/key/1-used/"], "signed out")
    for name in ERROR_PAGES:
        html = render_to_string(f"{name}.html")
        page.route("**/error/", lambda route, _request, html=html: _answer(route, html), times=1)
        yield from _visits(page, ["/error/"], name)
    page.goto("/accounts/login/")
    page.locator("[name=login]").fill("nobody@example.org")
    page.locator("[name=password]").fill("a wrong guess")
    page.keyboard.press("Enter")
    expect(page.locator(".errorlist")).to_be_visible()
    yield "a wrong password"


def _answer(route, html):
    route.fulfill(body=html, content_type="text/html")


def _open_things(page, home):
    page.goto(home.week.get_absolute_url())
    page.locator("#menu-0-dinner summary").click()
    yield "a dish's menu"
    page.get_by_role("button", name="Another one").click()
    expect(page.locator("#slot-0-dinner")).to_contain_text("changed")
    page.locator("#plan-menu summary").click()
    yield "a changed dish, its toast and the plan's menu"
    page.route("**/again/", lambda route: route.abort(), times=1)
    page.locator("#again").click()
    expect(page.locator(".toast.error")).to_be_visible()
    yield "an error's toast"
    page.goto(f"/weeks/{home.approved_week.pk}/shopping/")
    page.locator("[name=on]").first.check()
    page.locator(".menu summary").click()
    yield "a tick and the list's menu"
    page.goto(f"/weeks/{home.approved_week.pk}/recipes/0/dinner/")
    page.evaluate(START_A_TIMER)
    expect(page.get_by_role("timer")).to_be_visible()
    yield "a running timer"


def _at_the_gym(page, home):
    day, _workout = coming_workouts(home.member)[0]
    page.goto(reverse("gym", args=[home.member.pk, day]))
    page.locator("#station-1 .swap > summary").click()
    page.locator("#station-2 [name=weight]").first.fill("20")
    page.locator("#station-2 .set button").first.click()
    expect(page.locator("#rest")).to_be_visible()
    yield "a workout with a swap, a logged set and the rest timer"


def _form_errors(page):
    """Empty forms, sent past the browser's own checks."""
    for path in ("/admin/planner/meal/add/", "/foods/add/", "/meals/import/"):
        page.goto(path)
        form = page.locator("main form[method=post]").first
        with page.expect_navigation():
            form.evaluate("form => form.submit()")
        expect(page.locator(".errorlist").first).to_be_visible()
        yield f"{path} with errors"


def _import_questions(page, home):
    for grams in 100, 200:
        sheet = f"Name,Ingredients,Who,Photo\nOur rice,{grams} g rice,Ana,https://example.org/rice.jpg"
        upload = imports.import_file(home.account, io.BytesIO(sheet.encode()), "meals.csv")
        jobs.run(upload.job_id)
        yield from _visits(page, [upload.get_absolute_url()], "with questions")


def _slow_work(page, home):
    day = days.start_day(home.member, home.household.today() + timedelta(days=1))
    upload = imports.import_file(home.account, io.BytesIO(b"name\nToast"), "meals.csv")
    waiting = Job.objects.filter(state=Job.State.QUEUED)
    waiting.update(due_at=timezone.now() + timedelta(hours=1))
    paths = [day.get_absolute_url(), upload.get_absolute_url()]
    # A poll would replace the page while it is being looked at.
    page.route("**/*", lambda route: route.fulfill(status=204) if _is_poll(route) else route.fallback())
    yield from _visits(page, paths, "working")
    page.unroute("**/*")
    waiting.update(state=Job.State.FAILED, error="TimeoutError", finished_at=timezone.now())
    yield from _visits(page, paths, "failed")


def _is_poll(route):
    return "hx-request" in route.request.headers


def _unsafe_week(page, home):
    members.update_member(home.member, allergies=["milk", "eggs"])
    yield from _visits(page, ["/", home.week.get_absolute_url(), "/shopping/"], "no longer safe")
    record_facts(home.member, facts_from(["kiwi"], concerns=["asthma"]))
    yield from _visits(page, [f"/members/{home.member.pk}/"], "with facts to take back")


def _lived_week(page):
    account = accounts.create_account("lived@example.org", PASSWORD, "Lee")
    household = account.household
    households.update_rules(household, {"standing": []})
    approve_plan(week := weeks.propose_week(household, household.today(), seed=1), account)
    members.add_member(household, name="Kim")
    page.context.clear_cookies()
    sign_in(page, account.email)
    page.locator("#today-dinner summary").click()
    yield "Today out of date, with a meal's panel open"
    page.locator("[value^=postponed]").first.click()
    expect(page.locator(".noted")).to_be_visible()
    yield from _visits(page, ["/", week.get_absolute_url()], "after a postponed dinner")


def _empty_household(page):
    newcomer = accounts.create_account("new@example.org", PASSWORD, "Noor")
    page.context.clear_cookies()
    sign_in(page, newcomer.email)
    paths = [
        "/",
        "/week/",
        "/start/dishes/",
        "/shopping/",
        "/meals/?q=nothing+like+it",
        "/meals/?cuisine=Mexican&minutes=45&suits_everyone=on",
        "/days/new/",
        "/onboarding/",
    ]
    yield from _visits(page, paths, "empty")


def _progress(page):
    account = accounts.create_account("progress@example.org", PASSWORD, "Pia")
    member, today = account.member, account.household.today()
    members.update_member(member, **ADULT, objective="fat_loss", target_weight_kg=76)
    keep_track(member, days=28, kcal=2000, kg_a_day=0.02)
    record_weights(member, [Weight(today - timedelta(days=3), 50)])
    page.context.clear_cookies()
    sign_in(page, account.email)
    paths = [reverse("progress"), reverse("check-in-by-link", args=[link_token(member, account)])]
    yield from _visits(page, paths, "with a check-in")


def _styles(page):
    """Cooking days, a frozen box and wishes, and then a week of dinners alone."""
    account = accounts.create_account("prep@example.org", PASSWORD, "Pat")
    household, today = account.household, account.household.today()
    members.update_member(account.member, **ADULT)
    page.context.clear_cookies()
    sign_in(page, account.email)
    in_style(household, "meal_prep")
    week = weeks.propose_week(household, today + timedelta(days=1), seed=1)
    second_day = (today.weekday() + 2) % 7
    edited(week, "freeze", second_day, "lunch", servings=2)
    paths = [week.get_absolute_url(), reverse("week-prep", args=[week.pk, today])]
    paths += [reverse(route, args=[week.pk, second_day, "lunch"]) for route in ("cook", "week-extra")]
    yield from _visits(page, paths, "meal prep")
    approve_plan(week, account)
    yield from _visits(page, ["/", reverse("week-fridge", args=[week.pk])], "on a cooking day")
    in_style(household, "dinners")
    yield from _visits(page, [weeks.propose_week(household, seed=1).get_absolute_url()], "dinners only")
