from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.core.day.recipes import reply
from tests.model_server import KEY, failure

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


def test_eval_model_tells_right_answers_from_wrong_ones(model_server):
    monday = [
        {"day_index": 0, "meal_type": meal, "new_meal_id": None} for meal in ("breakfast", "lunch", "dinner")
    ]
    size = [{"field": "height", "quote": "5 ft 11"}, {"field": "weight", "quote": "176 lb"}]
    critique, facts = {"explanation": "", "operations": monday}, {"facts": size}
    model_server.say(critique, critique, "No JSON here", facts, reply())
    rows = [row for row in map(str.split, printed("eval-model", limit=2).splitlines()) if row]
    table = {row[0]: row[1:4] for row in rows}
    assert [row[-1] for row in rows if row[0] in ("critiques", "profiles", "days")] == ["2/2", "2/2", "–"]
    assert table["critiques"] == ["2/2", "1/2", "1.0"] and table["profiles"] == ["1/2", "1/2", "1.0"]
    # The vegetarian's four meals are each asked for three times, and get chicken every time.
    assert table["days"] == ["15/15", "3/7", "2.1"]


def test_eval_model_stops_at_a_server_that_refuses_everything(model_server):
    model_server.say(failure(401))
    with pytest.raises(CommandError, match="did not accept the key"):
        printed("eval-model", only=["profiles"])
    assert len(model_server.requests) == 1
