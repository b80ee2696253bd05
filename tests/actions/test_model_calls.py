from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from planner.actions.model_calls import ModelError, Prompt, ask_model, model_is_on
from planner.llm.replies import CheckReply
from planner.models import Household, ModelCall
from tests.factories import HouseholdFactory
from tests.model_server import KEY, failure


def outcome_of(household):
    try:
        return ask_model(household, "check", Prompt("Say a word.", {}), CheckReply).value.word
    except ModelError as error:
        return error.code


def test_without_a_model_nothing_is_asked(db):
    assert (model_is_on(), outcome_of(HouseholdFactory()), ModelCall.objects.count()) == (False, "off", 0)


def test_the_fallback_answers_and_both_calls_are_on_record(db, model_server, settings, caplog):
    settings.LLM_PROVIDERS += (replace(model_server.provider, model="second"),)
    model_server.say(failure(401, KEY), {"word": "plum"})
    household = HouseholdFactory()
    assert outcome_of(household) == "plum"
    first, second = household.model_calls.order_by("id")
    assert (first.purpose, first.model, first.outcome, first.prompt_tokens) == (
        "check",
        "stand-in",
        "bad_key",
        None,
    )
    assert (second.model, second.outcome, second.requests) == ("second", "ok", 1)
    assert second.prompt_tokens and second.completion_tokens and second.milliseconds is not None
    assert "bad_key" in caplog.text and KEY not in caplog.text


@pytest.mark.django_db(transaction=True)
def test_parallel_calls_stop_at_the_cap_of_their_own_household_and_day(model_server, settings):
    settings.LLM_DAILY_CALLS = 3
    model_server.say({"word": "plum"})
    household = HouseholdFactory()
    ModelCall.objects.create(household=household, created_at=timezone.now() - timedelta(days=1))

    def ask(_number):
        try:
            return outcome_of(Household.objects.get(pk=household.pk))
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        assert sorted(pool.map(ask, range(8))) == ["capped"] * 5 + ["plum"] * 3
    assert len(model_server.requests) == 3
    assert outcome_of(HouseholdFactory()) == "plum"
