import json
from dataclasses import replace

import pytest

from planner.actions import jobs, members
from planner.actions.planning import approval
from planner.actions.week import critiques, inventions, weeks
from planner.core.errors import Stale
from planner.core.week.edits.operations import Operation
from planner.llm.prompt import estimate_tokens
from planner.llm.providers import LOCAL_CONTEXT
from planner.models import Job
from planner.queries.weeks import week_of
from tests.conftest import Api, signed_in
from tests.core.day.recipes import STEW, reply
from tests.factories import ADULT, AccountFactory, MealFactory, MemberFactory
from tests.model_server import completion, failure

MONDAY, TUESDAY = (0, "dinner"), (1, "dinner")


@pytest.fixture
def plan(bare_account):
    """A week from a small library, with Monday's dinner one that has easier ones."""
    household = bare_account.household
    for number in range(8):
        MealFactory(household=household, name=f"Pot {number}", effort=5, ingredients=["100 g lentils"])
    session = weeks.propose_week(household, seed=1)
    session.spare = MealFactory(household=household, name="Quick dal", effort=3, ingredients=["90 g lentils"])
    return session


def says(*changes, explanation="Here you are."):
    operations = [{"day_index": day, "meal_type": meal, "new_meal_id": new} for (day, meal), new in changes]
    return {"explanation": explanation, "operations": operations}


def dinner(plan, key=MONDAY):
    plan.refresh_from_db()
    return week_of(plan).slot(key)


@pytest.fixture
def say(plan, model_server, run_jobs):
    def say(text, *script):
        model_server.say(*script)
        critiques.critique_week(plan, text)
        run_jobs()
        return plan.messages.last()

    return say


@pytest.mark.parametrize("trouble", ["fenced", "429 once", "malformed", "429", "timeout"])
def test_a_real_worker_answers_with_the_model_or_says_that_it_failed(
    worker, plan, bare_account, model_server, settings, trouble
):
    good = says((MONDAY, str(plan.spare.pk)))
    script, failed = {
        "fenced": ([f"```json\n{json.dumps(good)}\n```"], ""),
        "429 once": ([failure(429), good], ""),
        "malformed": (['{"explanation": "Done", "operations": [{'], "not in the form"),
        "429": ([failure(429)], "too many requests"),
        "timeout": ([completion(good, delay=60)], "too long"),
    }[trouble]
    settings.LLM_TIMEOUT = 0.3 if trouble == "timeout" else 10
    model_server.say(*script)
    shown = (
        Api(bare_account).post(f"/mealplans/{plan.pk}/critique", critique="An easier Monday dinner").json()
    )
    assert (shown["state"], shown["revision"], shown["errors"]) == ("proposed", 2, [])
    assert dinner(plan).meal_id == plan.spare.pk and "Quick dal" in shown["explanation"]
    assert shown["history"][-1]["source"] == ("fallback" if failed else "model")
    assert "Here you are." not in shown["explanation"]
    assert failed in signed_in(bare_account).get(plan.get_absolute_url()).text


def test_bad_ids_and_slots_are_reported_and_the_models_claim_is_not_shown(plan, say):
    theirs = MealFactory()
    changes = [(TUESDAY, "999999"), (TUESDAY, "soup"), (TUESDAY, str(theirs.pk)), ((9, "dinner"), None)]
    answer = say(
        "Surprise me on Monday",
        says(*changes, ((2, "brunch"), None), (MONDAY, plan.spare.pk), explanation="All six done"),
    )
    assert [error["code"] for error in answer.details["errors"]] == ["unknown_meal"] + ["bad_slot"] * 2
    assert "All six" not in answer.content and "All six" in answer.details["raw"]
    assert dinner(plan).meal_id == plan.spare.pk


def test_only_the_owner_sees_the_raw_reply(plan, say, bare_account):
    say("Surprise me", says())
    for is_owner in (False, True):
        bare_account.is_site_owner = is_owner
        bare_account.save()
        assert ("raw reply" in signed_in(bare_account).get(plan.get_absolute_url()).text) == is_owner


def test_a_model_breaks_a_rule_of_taste_only_when_the_person_asked(plan, say):
    feast = MealFactory(household=plan.household, name="Wellington feast", effort=10)
    assert (
        say("Surprise me on Monday", says((MONDAY, str(feast.pk)))).details["errors"][0]["code"] == "effort"
    )
    assert dinner(plan).meal_id != feast.pk
    say("Wellington feast for Monday dinner", says((MONDAY, str(feast.pk))))
    assert dinner(plan).meal_id == feast.pk


def test_an_unsafe_dish_is_neither_offered_nor_accepted(plan, say, model_server):
    satay = MealFactory(household=plan.household, name="Satay", ingredients=["50 g peanuts"])
    say("Surprise me", says())
    MemberFactory(household=plan.household, allergies=["peanuts"])
    answer = say("Change Monday", says((MONDAY, str(satay.pk))))
    assert ["Satay" in request.prompt for request in model_server.requests] == [True, False]
    assert answer.details["errors"][0]["code"] == "unsafe"


def test_praise_asks_no_model_and_changes_nothing(plan, say, model_server):
    say("This looks good", says((MONDAY, None)))
    assert (model_server.requests, plan.revision, plan.is_proposed) == ([], 1, True)


def test_a_local_prompt_is_small_and_anonymous_and_a_hosted_one_has_everything(
    week, model_server, run_jobs, settings
):
    household = week.household
    members.update_member(household.members.get(), name="Philippa Marsh", **ADULT)
    model_server.say({"operations": [], "question": "Which dish does Person 1 mind most?"})
    for _turn in range(3):
        critiques.critique_week(week, "Philippa finds it all rather dull. " * 57)
        run_jobs()
    assert week.messages.last().content.endswith("Which dish does Philippa Marsh mind most?")
    late = MealFactory(household=household, name="Kedgeree royale")
    for tokens in (None, 120_000):
        settings.LLM_PROVIDERS = (replace(model_server.provider, context_tokens=tokens),)
        critiques.critique_week(week, "How about that kedgeree?")
        run_jobs()
    *_earlier, local, hosted = model_server.requests
    assert estimate_tokens(local.prompt) < LOCAL_CONTEXT and f"{late.pk}|Kedgeree royale" in local.prompt
    assert local.data["conversation"] and len(local.data["library"]) >= 20
    plannable = household.meals.filter(meal_type__in=["breakfast", "lunch", "dinner"]).count()
    assert len(hosted.data["conversation"]) == 8 and len(hosted.data["library"]) > 0.9 * plannable
    assert "Philippa" not in hosted.prompt and "weight" not in hosted.prompt


def test_a_second_critique_waits_its_turn_and_a_repeated_job_edits_once(plan, model_server, run_jobs):
    model_server.say(says((MONDAY, str(dinner(plan, TUESDAY).meal_id)), (TUESDAY, str(dinner(plan).meal_id))))
    before = dinner(plan).meal_id
    critiques.critique_week(plan, "Swap Monday and Tuesday dinner")
    with pytest.raises(Stale, match="still being worked on"):
        critiques.critique_week(plan, "Swap Monday and Tuesday dinner")
    run_jobs()
    jobs.run(Job.objects.get().pk)
    assert (dinner(plan, TUESDAY).meal_id, plan.revision, plan.messages.count()) == (before, 2, 2)


@pytest.mark.parametrize("meanwhile", ["approved", "same meal", "other meal"])
def test_what_happens_during_the_call_is_never_overwritten(
    plan, bare_account, model_server, run_jobs, meanwhile
):
    model_server.say(says((MONDAY, str(plan.spare.pk))))
    critiques.critique_week(plan, "Change Monday dinner")
    if meanwhile == "approved":
        approval.approve_plan(plan, bare_account)
    else:
        day = 0 if meanwhile == "same meal" else 1
        weeks.edit_week(plan, [Operation(action="eat_out", day_index=day, meal_type="dinner")])
    run_jobs()
    assert (dinner(plan).meal_id == plan.spare.pk) == (meanwhile == "other meal")
    assert dinner(plan, TUESDAY).eating_out == (meanwhile == "other meal")
    codes = {"approved": ["already_approved"], "same meal": ["stale_revision"], "other meal": []}
    assert [error["code"] for error in plan.messages.last().details["errors"]] == codes[meanwhile]


def test_an_invented_dish_suits_the_whole_table_and_joins_the_library(
    plan, bare_account, model_server, run_jobs
):
    MemberFactory(household=plan.household, diet_type="vegetarian")
    model_server.say(reply(), reply(STEW, title="Lentil hotpot"))
    site, form = signed_in(bare_account), {"day_index": 0, "meal_type": "dinner", "message": "warming"}
    assert "Invent something" in site.get(f"/weeks/{plan.pk}/slots/0/dinner/").text
    assert signed_in(AccountFactory()).post(f"/weeks/{plan.pk}/invent/", form).status_code == 404
    site.post(f"/weeks/{plan.pk}/invent/", form)
    run_jobs()
    assert plan.household.meals.get(pk=dinner(plan).meal_id).name == "Lentil hotpot"
    assert "vegetarian" in model_server.requests[1].data["faults"]


def test_a_failed_invention_takes_a_dish_from_the_library(plan, model_server, run_jobs):
    before = dinner(plan).meal_id
    model_server.say(failure(500))
    inventions.invent_dish(plan, MONDAY)
    run_jobs()
    assert dinner(plan).meal_id not in (None, before) and plan.messages.last().source == "fallback"
