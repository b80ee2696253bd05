"""What holds for every page and form: a strict policy, a CSRF token, and people's markup staying text."""

import json

import icalendar
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from lxml import html

from planner.actions.day import days
from planner.actions.planning import approval
from planner.actions.week import critiques
from planner.models import Meal
from tests.conftest import Api, signed_in
from tests.routes import routes

pytestmark = pytest.mark.django_db

# It would close a quoted attribute, a title or a text area, and then open an element.
TYPED = "\"' x-y=1 ></title></textarea><x-y>"
POLICY = {
    "default-src 'self'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
    "object-src 'none'",
}
# A mail program posts here without a session (RFC 8058). The API takes no cookie, so it needs no token.
WITHOUT_CSRF = {"unsubscribe"}


@pytest.fixture(scope="module")
def answers(home):
    """Every route as the household gets it, and those for people who are signed out as they get them."""
    outside = [path for route in routes() if route.access in ("open", "secret") for path in home.paths(route)]
    return [*home.answers(), *((path, Client().get(path, follow=True)) for path in outside)]


@pytest.fixture(scope="module")
def pages(answers):
    return [
        (path, html.fromstring(answer.text))
        for path, answer in answers
        if answer.get("Content-Type", "").startswith("text/html") and answer.content
    ]


def matching(pages, xpath):
    return [(path, html.tostring(found)[:120]) for path, page in pages for found in page.xpath(xpath)]


def became_markup(text):
    return bool(html.fromstring(text).xpath("//x-y | //*[@x-y]"))


def test_every_answer_has_the_strict_policy(answers):
    for path, answer in answers:
        assert set(answer["Content-Security-Policy"].split("; ")) == POLICY, path
        assert answer["X-Content-Type-Options"] == "nosniff", path


def test_no_page_has_inline_script_or_style(pages):
    inline = """//style | //*[@style] | //script[not(@src) and not(@type = 'application/json')]
        | //*[@*[starts-with(name(), 'on') or starts-with(name(), 'hx-on')]]
        | //*[@*[starts-with(., 'javascript:')]]"""
    assert matching(pages, inline) == []


def test_every_form_that_posts_has_its_token(pages):
    posting = "//form[translate(@method, 'POST', 'post') = 'post']"
    guarded = [(path, page) for path, page in pages if not path.startswith("/unsubscribe/")]
    assert len(matching(guarded, posting)) > 100
    assert matching(guarded, f"{posting}[not(.//input[@name = 'csrfmiddlewaretoken'])]") == []


def test_a_post_without_the_token_is_refused_and_the_api_takes_no_cookie(home):
    site = Client(enforce_csrf_checks=True)
    site.force_login(home.account)
    for route in routes():
        expected = (401, 403, 404, 405) if route.is_api else (200,) if route.name in WITHOUT_CSRF else (403,)
        assert site.post(home.paths(route)[0]).status_code in expected, route.name


def test_markup_stays_text_in_every_page(pages):
    assert sum(TYPED in page.text_content() for _path, page in pages) > 30
    assert matching(pages, "//x-y | //*[@x-y]") == []


def test_markup_stays_text_in_mail_and_adds_no_header(home, run_jobs, mailoutbox, with_mail):
    signed_in(home.account).post("/invitations/", {"email": "guest@example.org", "place": "ours"})
    Api(home.account).put(f"/members/{home.member.pk}", name=f"Ana\r\nBcc: guest@example.org{TYPED}")
    for plan in (home.week, home.day, home.workout, home.diet):
        approval.email_plan(plan, home.account)
    run_jobs()
    assert len(mailoutbox) == 5
    assert any(home.other_meal.name in mail.body for mail in mailoutbox)
    for mail in mailoutbox:
        assert not became_markup(mail.alternatives[0].content)
        assert "Bcc" not in mail.message()


def test_a_name_stays_one_text_in_the_calendar(home, client):
    name = "Stew; LOCATION:x,\\y\r\nEND:VEVENT\r\nBEGIN:VALARM"
    api = Api(home.account)
    api.put(f"/meals/{home.meal.pk}", name=name)
    api.put(f"/members/{home.member.pk}", name=name)
    api.post(f"/mealplans/{home.week.pk}/finalize")
    calendar = icalendar.Calendar.from_ical(
        client.get(f"/calendar/{home.secrets['calendar-feed']}.ics").content
    )
    assert any(TYPED in event["summary"] for event in calendar.events)
    assert not calendar.walk("VALARM")
    assert not any("location" in event or event.errors for event in calendar.events)


def test_a_models_markup_stays_text(home, model_server, run_jobs, mailoutbox):
    said, site = f"Said{TYPED}", signed_in(home.account)
    model_server.say({"explanation": said, "operations": []})
    critiques.critique_week(home.week, "Has it the mood of a seaside holiday?")
    run_jobs()
    grams = {"chicken breast, raw": 150, "brown rice, raw": 70, "broccoli, raw": 150, "olive oil": 10}
    ingredients = [{"name": name, "grams": weight} for name, weight in grams.items()]
    texts = {
        "title": said,
        "description": said,
        "preparation": [f"Simmer it all. {said}"],
        "alternative": said,
    }
    model_server.say(texts | {"ingredients": ingredients})
    day = days.start_day(home.housemate.member)
    run_jobs()
    approval.email_plan(day, home.housemate)
    run_jobs()
    for text in (
        site.get(home.week.get_absolute_url()).text,
        signed_in(home.housemate).get(day.get_absolute_url()).text,
        mailoutbox[-1].alternatives[0].content,
    ):
        assert "Said" in text and not became_markup(text)


@pytest.mark.parametrize(
    "link",
    [
        "javascript:alert(1)",
        " JavaScript://example.org/%0Aalert(1)",
        "data:text/html,x",
        "ftp://example.org/x",
    ],
)
def test_a_meals_link_is_only_ever_http_or_https(home, link, run_jobs):
    site, fields = (
        signed_in(home.account),
        {"name": "Linked", "meal_type": "dinner", "effort": 2, "url": link},
    )
    assert Api(home.account).post("/meals", **fields).json()["message"].startswith("url")
    assert "url" in site.post("/admin/planner/meal/add/", fields).context["adminform"].form.errors
    recipe = json.dumps({"@type": "Recipe", "name": "Linked", "recipeIngredient": ["1 egg"], "url": link})
    site.post("/meals/import/", {"file": SimpleUploadedFile("recipe.json", recipe.encode())})
    run_jobs()
    assert Meal.objects.get(name="Linked").url == ""
