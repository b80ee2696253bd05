"""The whole URL table, walked with one household's real ids by people who should get nothing from it."""

import io
import re
import zipfile
from contextlib import contextmanager

import pytest
from django.db import connection, models, transaction
from django.test import Client

from onboarding.models import Conversation
from planner.actions import accounts
from planner.models import Account, Household, Member
from tests.factories import ADULT, AccountFactory, MemberFactory
from tests.furnished import PERSONAL, SHARED
from tests.routes import ACCESS, routes

pytestmark = pytest.mark.django_db

PERSONAL_MARKS = re.compile(
    rf"{PERSONAL}|(?<![\w-])(137\.3(?= ?kg|\"|, \"height)|2,?917(?![\w-]))", re.IGNORECASE
)
ALL_MARKS = re.compile(rf"{SHARED}|{PERSONAL_MARKS.pattern}", re.IGNORECASE)
API_METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
# No page tells the other methods apart, so one stands for them all.
PAGE_METHODS = ("GET", "htmx", "POST", "DELETE")
_WRITE = re.compile(r'(INSERT INTO|UPDATE|DELETE FROM) "(?!cache|django_session)')


class Visitor:
    """Has a session and a token, and names the household's things in every query and body as well."""

    def __init__(self, home, account=None):
        self.home, self.client = home, Client()
        self.headers = {}
        if account:
            self.client.force_login(account)
            self.headers = {"Authorization": f"Bearer {accounts.issue_token(account, 'walk')}"}
        member, meal = home.member.pk, home.meal.pk
        self.query = f"?for={member}&meal={meal}&q={SHARED[:4]}"
        self.form = dict.fromkeys(("member", "member_id", "place"), member)
        self.form |= dict.fromkeys(("meal", "meal_id", "_selected_action"), meal)
        self.form |= {"recipients": home.account.pk, "remove": home.item.pk, "food": home.food.key}
        self.form |= {"action": "delete_selected", "post": "yes", "message": "No fish", "weight": 70}
        self.form |= {"email": "guest@example.org", "date": home.household.today(), "weekday": 1, "hour": 1}
        self.form |= {"day_index": 0, "meal_type": "dinner", "do": f"use_up {home.food.key}"}
        self.forms = {
            "week-event": {"do": "skipped 0 dinner"},
            "week-move": {"meal": "0 dinner", "to": "1 dinner"},
        }
        sets = {"items": [{"date": home.household.today(), "exercise": "Squat", "reps": 5}]}
        day = {"date": home.household.today()}
        self.bodies = {
            "api:critique": {"critique": "No fish"},
            "api:critique_workout": {"critique": "More cardio"},
            "api:critique_diet": {"critique": "More protein"},
            "api:generate_diet": {"member_id": member},
            "api:edit_week": {"action": "lock", "date": home.week.starts_on, "meal_type": "dinner"},
            "api:add_event": {"event": "skipped", "date": home.week.starts_on, "meal_type": "dinner"},
            "api:send_message": {"message": "Hello"},
            "api:review_day": {"action": "approve"},
            "api:generate_day": {"member_id": member},
            "api:add_sets": sets,
            "api:list_sets": sets,
            "api:add_weigh_ins": {"items": [day | {"weight_kg": 70}]},
            "api:list_weigh_ins": {"items": [day | {"weight_kg": 70}]},
            "api:add_to_diary": {"items": [day | {"kcal": 2000}]},
            "api:list_diary": {"items": [day | {"kcal": 2000}]},
            "api:answer_check_in": {"kcal": 2000},
            "api:put_member": {"weight_kg": 70},
            "api:put_household": {
                "rules": {"standing": [{"day_index": 0, "meal_type": "dinner", "meal_id": meal}]}
            },
            "api:generate_workout": {"member_id": member, "fitness_level": "beginner", "location": "gym"}
            | {"primary_goal": "general_fitness", "frequency": 2, "duration_minutes": 30},
        }

    def ask(self, route, path, method):
        if method in ("GET", "htmx"):
            headers = self.headers | ({"HX-Request": "true"} if method == "htmx" else {})
            return self.client.get(path + self.query, headers=headers)
        if method == "POST" and not route.is_api:
            return self.client.post(path, self.form | self.forms.get(route.name, {}))
        if method == "POST" and route.name == "api:import_history":
            file = io.BytesIO(b"Date,Exercise,Weight (kg),Reps\n2024-02-10,Squat,60,5")
            return self.client.post(path, {"file": file}, headers=self.headers)
        send = getattr(self.client, method.lower())
        return send(path, self.bodies.get(route.name, {}), "application/json", headers=self.headers)

    def walk(self, route, have_changed=lambda: False, only_looking=lambda path: False):
        """Each method on each path, then undone: (path, method, response, whether watched rows changed)."""
        for path in self.home.paths(route):
            methods = API_METHODS if route.is_api else ["GET"] if only_looking(path) else PAGE_METHODS
            # The OpenAPI document takes a second to make, and its view never looks at the method.
            for method in ["GET"] if route.name == "api:openapi-json" else methods:
                with self._undone() as writes:
                    response = self.ask(route, path, method)
                    changed = bool(writes) and have_changed()
                yield path, method, response, changed

    @contextmanager
    def _undone(self):
        writes, cookies = [], dict(self.client.cookies)

        def note(execute, sql, *rest):
            writes.extend(_WRITE.findall(sql))
            return execute(sql, *rest)

        with transaction.atomic(), connection.execute_wrapper(note):
            yield writes
            transaction.set_rollback(True)
        self.client.cookies.clear()
        self.client.cookies.update(cookies)


def rows_under(rows):
    """These rows as they are stored, and all that would be deleted with them."""
    with connection.cursor() as cursor:
        cursor.execute(*rows.order_by("pk").query.sql_with_params())
        found = [cursor.fetchall()]
    for relation in rows.model._meta.related_objects if found[0] else []:
        if relation.on_delete is models.CASCADE:
            found += rows_under(relation.related_model.objects.filter(**{f"{relation.field.name}__in": rows}))
    return found


def watching(read):
    """A function that says whether `read` gives anything other than it does now."""
    before = read()
    return lambda: read() != before


def text_of(response):
    content = response.getvalue()
    if zipfile.is_zipfile(io.BytesIO(content)):
        archive = zipfile.ZipFile(io.BytesIO(content))
        content = b"".join(map(archive.read, archive.namelist()))
    return f"{response.headers} {response.cookies} {content.decode(errors='replace')}"


def is_turned_away(route, response, nobody=False):
    """As if there were no such thing, or for nobody, sent to sign in."""
    goes_to = response.get("Location") or response.get("HX-Redirect", "")
    if nobody:
        return response.status_code in (401, 405) if route.is_api else "/login/?next=" in goes_to
    # The admin says "no such meal" on its front page, and has one route that only adds "change/".
    is_admins_way = route.name.startswith("admin") and goes_to.endswith(("/admin/", "/change/"))
    return response.status_code in (404, 405) or is_admins_way


def faults(visitor, marks, watched, is_closed, nobody=False):
    """What went wrong on any route that needs no secret. `is_closed` takes a route and a path."""
    found, have_changed = [], watching(watched)
    for route in (route for route in routes() if route.access != "secret"):

        def is_shared(path, route=route):
            """The visitor may change it, and any button on it answers with the page that is read here."""
            return route.access in ("household", "plan") and not is_closed(route, path)

        for path, method, response, changed in visitor.walk(route, have_changed, is_shared):
            where = f"{method} {path} ({route.name})"
            if is_closed(route, path) and not is_turned_away(route, response, nobody):
                found.append(f"{where} answers {response.status_code}")
            if leak := marks.search(text_of(response)):
                found.append(f"{where} shows {leak[0]}")
            if changed:
                found.append(f"{where} changes rows")
    return found


def household_rows(home):
    return lambda: rows_under(Household.objects.filter(pk=home.household.pk))


def test_every_route_is_classified_and_one_with_an_id_is_closed_to_somebody():
    assert {route.name for route in routes()} == {name for names in ACCESS.values() for name in names.split()}
    unguarded = [route for route in routes() if route.access in ("open", "own")]
    assert {name for route in unguarded for name in route.parameters} == {"app_label", "stage", "url"}


def test_the_ids_are_real_and_the_marks_can_be_seen(home):
    resident, seen = Visitor(home, home.account), set()
    for route in routes():
        if route.access in ("household", "plan", "personal", "site owner"):
            walk = resident.walk(route)
            answer = next(
                (answer for _path, _method, answer, _changed in walk if answer.status_code not in (404, 405)),
                None,
            )
            assert answer is not None, route.name
            seen |= {match[0] for match in ALL_MARKS.finditer(text_of(answer))}
    assert seen >= {SHARED, PERSONAL, "137.3", "2917"}


def test_a_change_to_the_households_rows_can_be_seen(home):
    resident, have_changed = Visitor(home, home.account), watching(household_rows(home))
    walk = resident.walk(next(route for route in routes() if route.name == "delete-food"), have_changed)
    assert [method for _path, method, _answer, changed in walk if changed] == ["POST"]


def test_nobody_gets_only_the_open_pages(home):
    def is_closed(route, _path):
        return route.access != "open"

    assert faults(Visitor(home), ALL_MARKS, household_rows(home), is_closed, nobody=True) == []


def test_a_stranger_sees_and_changes_nothing(home, stranger):
    def is_closed(route, _path):
        return route.access not in ("open", "own")

    MemberFactory(household=stranger.household, account=stranger, **ADULT)
    assert faults(Visitor(home, stranger), ALL_MARKS, household_rows(home), is_closed) == []


def test_owning_the_site_opens_no_other_household(home):
    Account.objects.update(is_site_owner=False)
    owner = Visitor(home, AccountFactory(is_site_owner=True))
    for route in routes():
        if route.access != "secret":
            response = owner.ask(route, home.paths(route)[0], "GET")
            assert not ALL_MARKS.search(text_of(response)), route.name


def test_another_adult_of_the_household_gets_nothing_personal(home):
    def is_closed(route, path):
        is_a_week = any(str(week.pk) in path for week in (home.week, home.approved_week))
        return route.access in ("personal", "site owner") or (route.access == "plan" and not is_a_week)

    def personal_rows():
        member = Member.objects.filter(pk=home.member.pk)
        own = (home.member.plans, home.account.api_tokens, home.account.invitations, home.account.imports)
        own += (home.member.sets, home.member.exercises, home.member.training_days)
        own += (home.member.weigh_ins, home.member.diary_entries, home.member.check_ins)
        own += (Conversation.objects.filter(member=home.member),)
        return [list(member.values_list("stored_health")), *(rows_under(rows.all()) for rows in own)]

    assert faults(Visitor(home, home.housemate), PERSONAL_MARKS, personal_rows, is_closed) == []


def test_a_secret_that_is_one_character_off_opens_nothing(home, settings, monkeypatch):
    settings.METRICS_TOKEN = "the right token"
    altered = {
        name: secret[:-9] + "ab"[secret[-9] == "a"] + secret[-8:] for name, secret in home.secrets.items()
    }
    monkeypatch.setattr(home, "secrets", altered)
    have_changed = watching(household_rows(home))
    for route in (route for route in routes() if route.access == "secret"):
        for path, method, response, changed in Visitor(home).walk(route, have_changed):
            assert (
                response.status_code in (400, 401, 404, 405) or "That link no longer works" in response.text
            ), (
                method,
                path,
            )
            assert not changed and not ALL_MARKS.search(text_of(response)), (method, path)
