"""The piece of work that the faults interrupt: a critique that only the model understands."""

from tests.model_server import completion
from tests.services.servers import eventually

WORDS = "Tuesday dinner clashes with bridge club, you know what that means"
REPLY = {
    "explanation": "Tuesday's dinner is free now.",
    "operations": [{"day_index": 1, "meal_type": "dinner", "new_meal_id": None}],
}
HANG = completion(REPLY, delay=3600)


def ask(owner):
    """A new week, with a critique that the site has acknowledged."""
    week_id = owner.new_week()
    assert owner.press(f"/plans/{week_id}/talk/", message=WORDS, revision=1).ok
    return week_id


def ask_until_the_model_is_called(owner, model, first=HANG):
    model.say(first, REPLY)
    week_id = ask(owner)
    eventually(lambda: model.requests)
    return week_id


def assert_shown_as_working(owner, week_id):
    page = owner.quick_page(f"/plans/{week_id}/")
    assert page.ok
    assert "Working on it" in page.text
    assert owner.quick_page("/").ok
    week = owner.week(week_id)
    assert (week["state"], [said["content"] for said in week["history"]]) == ("working", [WORDS])


def assert_applied_once(owner, week_id):
    week = owner.once(week_id, lambda week: week["state"] != "working")
    assert (week["state"], week["revision"]) == ("proposed", 2)
    assert [(said["role"], said["source"]) for said in week["history"]] == [
        ("user", ""),
        ("assistant", "model"),
    ]
    assert [(s["day_index"], s["meal_type"]) for s in week["plan"] if not s["meal_name"]] == [(1, "dinner")]
