from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from nutrition_site.evaluation import RUNS
from planner.core.workout.requests import ChangeCardio, SetCircuits
from tests.core.day.recipes import reply
from tests.model_server import KEY, asking, failure

pytestmark = pytest.mark.django_db(transaction=True)


def printed(*arguments, out=None, **options):
    call_command(*arguments, stdout=(out := out or StringIO()), **options)
    return out.getvalue()


@pytest.mark.parametrize("command", ["check-model", "eval-model"])
def test_without_a_model_the_commands_say_so(command):
    with pytest.raises(CommandError, match="No model is set up"):
        printed(command)


def test_check_model_explains_a_failure_without_the_key(model_server):
    model_server.say({"word": "plum"}, failure(401, f"Wrong key {KEY}"))
    assert "It works" in printed("check-model")
    with pytest.raises(CommandError, match="Not working: stand-in"):
        printed("check-model", out=(out := StringIO()))
    assert "Check OPENAI_API_KEY" in out.getvalue() and KEY not in out.getvalue()


def table_of(**options):
    rows = [row for row in map(str.split, printed("eval-model", **options).splitlines()) if row]
    return {row[0]: row[1:] for row in rows if row[0] in RUNS}


def test_a_case_is_right_offered_missed_or_wrong(model_server):
    case = {
        "plan": "workout",
        "text": "Abracadabra cardio circuit",
        "requests": [{"action": "cardio", "change": "none"}],
    }
    right = ChangeCardio(change="none")
    replies = asking(right), asking(right, question="Which?"), "No JSON here", asking(SetCircuits(on=True))
    model_server.say(*replies)
    marks = [result.mark for _reply in replies for result in RUNS["programmes"](case)]
    assert marks == ["right", "offered", "missed", "wrong"]


def test_eval_model_runs_every_case_and_a_silent_model_scores_as_none(model_server):
    model_server.say(lambda request: asking() if "request" in request.data else reply())
    table = table_of()
    # The vegetarian's and the pescatarian's meals are each asked for three times, and get chicken every time.
    assert table.pop("days")[:2] == ["30/30", "3/12"]
    assert len(table) == 7 and all(row[1] == row[-1] for row in table.values())


def test_eval_model_stops_at_a_server_that_refuses_everything(model_server):
    model_server.say(failure(401))
    with pytest.raises(CommandError, match="did not accept the key"):
        printed("eval-model", only=["profiles"])
    assert len(model_server.requests) == 1
