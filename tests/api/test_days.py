import threading
from datetime import timedelta

import pytest

from planner.actions import jobs, members
from planner.actions.day import days
from planner.actions.planning.kinds import reopen_plan, undo_change
from planner.core.errors import Stale
from planner.models import Job, PlanSession
from planner.queries.shopping import Span, list_for_dates
from tests.conftest import Api, signed_in
from tests.core.day.recipes import BOWL, STEW, reply
from tests.factories import ADULT, AccountFactory, MealFactory, MemberFactory
from tests.model_server import failure

LIBRARY = {
    "Porridge": ("breakfast", ["1 cup rolled oats", "250 ml whole milk", "1 banana"]),
    "Chicken rice": ("lunch", ["150 g chicken breast", "80 g white rice", "1 tbsp olive oil"]),
    "Bean pot": ("dinner", ["1 can (400 g) black beans, drained", "1 onion, diced", "1 tbsp olive oil"]),
    "Salmon plate": ("dinner", ["150 g salmon", "300 g potatoes", "salt, to taste"]),
}


@pytest.fixture
def eater(bare_account):
    member = bare_account.member
    members.update_member(member, **ADULT | {"name": "Philippa"})
    for name, (meal_type, lines) in LIBRARY.items():
        MealFactory(household=member.household, name=name, meal_type=meal_type, ingredients=lines)
    return member


@pytest.fixture
def api(bare_account):
    return Api(bare_account)


@pytest.fixture
def generate(api, eater, run_jobs):
    return lambda **body: api.post("/dayplans/generate", member_id=eater.pk, **body).json()


def review(api, day, action, **body):
    return api.post(f"/dayplans/{day['session_id']}/review", action=action, **body)


def assert_on_target(day):
    assert day["totals"]["kcal"] == pytest.approx(day["targets"]["kcal"], rel=0.02)
    for meal in day["meals"]:
        assert sum(line["kcal"] or 0 for line in meal["ingredients"]) == pytest.approx(
            meal["target_kcal"], rel=0.05
        )


def test_without_a_model_the_library_makes_the_day(generate):
    day = generate(wish="something with salmon")
    assert [(meal["meal_time"], meal["title"], meal["source"]) for meal in day["meals"]] == [
        ("breakfast", "Porridge", "library"),
        ("lunch", "Chicken rice", "library"),
        ("dinner", "Salmon plate", "library"),
    ]
    assert (day["state"], day["revision"], day["errors"], Job.objects.count()) == ("proposed", 1, {}, 0)
    assert_on_target(day)


def test_a_real_worker_writes_six_meals_at_once(worker, api, eater, model_server):
    members.update_member(eater, meals_per_day=6, allergies=["kiwi"], dislikes=["olives"])
    together = threading.Barrier(6, timeout=9)
    model_server.say(lambda _request: reply(times=0.2 + together.wait()))
    day = api.post("/dayplans/generate", member_id=eater.pk, wish="comforting").json()
    assert [meal["source"] for meal in day["meals"]] == ["model"] * 6 and day["revision"] == 1
    assert_on_target(day)
    [rice] = [item for item in day["shopping_list"] if "rice" in item["food"].lower()]
    assert rice["grams"] == sum(meal["ingredients"][1]["grams"] for meal in day["meals"])
    assert (
        len({request.data["cuisine"] for request in model_server.requests}) == len(model_server.requests) == 6
    )
    for request in model_server.requests:
        assert all(word in request.prompt for word in ("kiwi", "olives", "comforting"))
        assert not any(word in request.prompt for word in ("Philippa", "example.org", "male", "height"))


def test_a_bad_reply_is_asked_again_with_its_fault(generate, eater, model_server):
    members.update_member(eater, meals_per_day=1, allergies=["peanuts"])
    model_server.say(reply(title="Hm"), reply(BOWL | {"peanut butter": 20}), reply())
    day = generate()
    _first, second, third = (request.data.get("faults") for request in model_server.requests)
    assert "title" in second and third == "It contains peanuts."
    assert (day["meals"][0]["source"], day["errors"]) == ("model", {})
    assert "large_meal" in [notice["code"] for notice in day["notices"]]


@pytest.mark.parametrize(
    ("lunch", "calls", "source", "error"),
    [
        (reply(title="Peanut surprise"), 3, "library", "passed the checks"),
        (failure(429, kind="insufficient_quota"), 1, "library", "credit"),
        (reply(STEW | {"mushrooms": 90}), 3, "model", "mushrooms"),
        (reply({"duck egg": 70, "zorblax": 90}), 3, "library", "passed the checks"),
    ],
)
def test_one_bad_meal_says_so_and_costs_no_other(
    api, generate, eater, model_server, lunch, calls, source, error
):
    members.update_member(eater, allergies=["peanuts"], dislikes=["mushrooms"])
    model_server.say(lambda request: lunch if request.data["meal"] == "lunch" else reply())
    day = generate()
    assert [meal["source"] for meal in day["meals"]] == ["model", source, "model"]
    assert list(day["errors"]) == ["lunch"] and error in day["errors"]["lunch"] and "surprise" not in str(day)
    assert len(model_server.requests) == 2 + calls
    assert_on_target(day)
    model_server.say(reply(STEW))
    assert review(api, day, "change_meal", meal_time="lunch").json()["errors"] == {}


def test_a_change_follows_its_feedback_and_leaves_the_other_dishes_alone(api, generate, model_server):
    model_server.say(reply())
    day = generate()
    model_server.say(reply(), reply(STEW, title="Lentil hotpot"))
    changed = review(api, day, "change_meal", meal_time="dinner", feedback="make it vegetarian").json()
    assert changed["meals"][:2] == day["meals"][:2] and changed["meals"][2]["title"] == "Lentil hotpot"
    assert model_server.requests[-1].data["previous"]["title"] == "A warm bowl"
    assert_on_target(changed)
    again = review(api, day, "regenerate_all").json()
    assert again["revision"] == 3 and {meal["title"] for meal in again["meals"]} == {"Lentil hotpot"}


def test_the_library_follows_feedback_or_offers_choices(api, generate):
    day = generate(wish="salmon")
    changed = review(api, day, "change_meal", meal_time="dinner", feedback="make it vegetarian").json()
    assert (changed["meals"][2]["title"], changed["errors"]) == ("Bean pot", {})
    unsure = review(api, day, "change_meal", meal_time="dinner", feedback="blorp").json()
    assert unsure["meals"] == changed["meals"] and len(unsure["choices"]) > 1


@pytest.mark.parametrize(
    ("facts", "code"),
    [({"allergies": ["dairy"]}, "unsafe"), ({"weight_kg": 120}, "off_target"), ({"age": None}, "no_targets")],
)
def test_approval_checks_the_day_against_the_member_as_they_are_now(api, generate, eater, facts, code):
    day = generate()
    members.update_member(eater, **facts)
    refusal = review(api, day, "approve")
    assert (refusal.status_code, refusal.json()["error"]) == (400, code)


def test_a_day_with_a_missing_meal_says_what_to_do_and_cannot_be_approved(api, generate, eater):
    eater.household.meals.all().delete()
    day = generate()
    assert day["meals"] == [] and "Add one" in day["errors"]["lunch"]
    assert review(api, day, "approve").json()["error"] == "incomplete"


def test_an_approved_day_is_final_joins_the_shopping_and_gives_way_to_a_later_one(api, generate, eater):
    first, second = generate(wish="salmon"), generate(wish="no fish")
    assert review(api, first, "approve", revision=9).status_code == 409
    assert review(api, first, "approve").json()["state"] == "approved"
    assert [review(api, first, action).status_code for action in ("approve", "regenerate_all")] == [400, 400]
    review(api, second, "approve")
    assert api.get(f"/dayplans/{first['session_id']}").json()["state"] == "discarded"
    today = eater.household.today()
    rows = list_for_dates(eater.household, Span(today, today)).rows
    assert [row.item.name for row in rows] == [item["food"] for item in second["shopping_list"]]


def test_meals_arrive_one_by_one_and_nothing_else_is_done_meanwhile(api, generate, model_server, monkeypatch):
    model_server.say(reply())
    day = generate()
    monkeypatch.setattr(jobs, "WAIT_SECONDS", 0)
    assert review(api, day, "regenerate_all").status_code == 202
    jobs.run(Job.objects.filter(state="queued").first().pk)
    shown = api.get(f"/dayplans/{day['session_id']}").json()
    assert (shown["state"], len(shown["meals"])) == ("working", 1)
    assert [review(api, day, action).status_code for action in ("approve", "regenerate_all")] == [409, 409]


def test_a_day_that_is_discarded_while_it_is_written_stays_discarded(eater, model_server, run_jobs):
    model_server.say(reply())
    session = days.start_day(eater)
    days.plans.discard(session)
    run_jobs()
    assert PlanSession.objects.values_list("state", "revision").get() == ("discarded", 0)


def test_bad_requests_and_other_peoples_days_are_refused(api, generate, eater):
    day, child = generate(), MemberFactory(household=eater.household, age=9)
    assert api.post("/dayplans/generate", member_id=child.pk).json()["error"] == "no_targets"
    assert (
        generate(wish="x" * 2001)["error"] == "too_large"
        and generate(date="9999-12-31")["error"] == "invalid"
    )
    for body in ({}, {"meal_time": "brunch"}):
        assert review(api, day, "change_meal", **body).json()["error"] == "bad_meal_time"
    for other in (Api(AccountFactory()), Api(AccountFactory(household=eater.household))):
        assert other.post("/dayplans/generate", member_id=eater.pk).status_code == 404
        assert other.get(f"/dayplans/{day['session_id']}").status_code == 404
        assert review(other, day, "approve").status_code == 404


def test_a_reopened_day_replaces_the_approved_one_only_when_it_is_approved(api, generate):
    review(api, generate(), "approve")
    first = PlanSession.objects.get()

    again = reopen_plan(first)
    day = review(api, {"session_id": again.pk}, "change_meal", meal_time="dinner").json()

    assert (reopen_plan(first), first.state) == (again, "approved")
    review(api, day, "approve")
    assert dict(PlanSession.objects.values_list("pk", "state")) == {
        first.pk: "discarded",
        again.pk: "approved",
    }


def test_undo_waits_for_a_meal_that_is_being_written(api, generate):
    review(api, generate(), "change_meal", meal_time="dinner")
    session = PlanSession.objects.get()
    jobs.enqueue("meal", {}, session.household, session)

    with pytest.raises(Stale, match="still being worked on"):
        undo_change(session)


@pytest.mark.parametrize("housemates", [0, 1])
def test_an_approved_day_takes_its_person_out_of_the_weeks_meals(api, generate, eater, housemates):
    household, today = eater.household, eater.household.today()
    site = signed_in(eater.account)
    others = MemberFactory.create_batch(housemates, household=household)
    api.put("/household", rules={"standing": []})
    week = api.post("/mealplans/generate", week_start=str(today)).json()
    api.post(f"/mealplans/{week['session_id']}/finalize")
    stored = api.get(f"/mealplans/{week['session_id']}").json()

    def cooked(on):
        rows = list_for_dates(household, Span(on, on)).rows
        return {(use.batch.recipe.name, use.batch.servings) for row in rows for use in row.item.uses}

    tomorrow = cooked(today + timedelta(days=1))
    assert cooked(today) and "You:" in site.get("/").text
    day = generate()
    review(api, day, "approve")

    shared = {(slot["meal_name"], 1) for slot in week["plan"][:3] if others}
    assert cooked(today) == shared | {(meal["title"], 1) for meal in day["meals"]}
    assert cooked(today + timedelta(days=1)) == tomorrow
    home = site.get("/").text
    assert "Your own day" in home and "You:" not in home and "On target" not in home
    assert ('class="tonight' in home) == bool(others)
    recipe = site.get(f"/weeks/{week['session_id']}/recipes/{today.weekday()}/lunch/").context["pots"][0]
    assert [helping.who for helping in recipe.helpings] == [other.name for other in others]
    assert api.get(f"/mealplans/{week['session_id']}").json() == stored
