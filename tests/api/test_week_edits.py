import pytest

from planner.actions.households import update_rules
from planner.actions.planning.approval import approve_plan
from tests.conftest import Api
from tests.factories import MealFactory, MemberFactory
from tests.weeks import dish, proposed

MONDAY, TUESDAY, WEDNESDAY, SATURDAY = "2027-03-08", "2027-03-09", "2027-03-10", "2027-03-13"
MONDAYS_POT = {"date": MONDAY, "meal_type": "dinner"}


@pytest.fixture
def stew(bare_account):
    fields = {"active_minutes": 25, "keeps": True, "freezes": True}
    return dish(bare_account, "Stew", "200 g beef", "200 g carrots", **fields)


@pytest.fixture
def session(bare_account, stew):
    return proposed(bare_account, {0: stew})


@pytest.fixture
def edit(bare_account, session):
    api = Api(bare_account)

    def edit(action, date=MONDAY, **fields):
        body = {"action": action, "date": date, "meal_type": "dinner", **fields}
        return api.post(f"/mealplans/{session.pk}/edits", **body)

    return edit


def dinner(answer, date=MONDAY):
    return next(s for s in answer.json()["plan"] if (s["date"], s["meal_type"]) == (date, "dinner"))


def test_each_button_of_a_meal_is_an_edit(bare_account, stew, edit):
    pilaf, peas = dish(bare_account, "Pilaf", "80 g rice"), dish(bare_account, "Peas", meal_type="side")

    another = edit("fill", revision=1).json()
    assert (another["revision"], another["explanation"]) == (2, "Monday dinner is now Pilaf.")
    assert another["operations"] == [
        {"action": "fill", "day_index": 0, "meal_type": "dinner", "new_meal_id": str(pilaf.pk)}
    ]
    for action, fields, expected in [
        ("set", {"meal_id": stew.pk}, {"meal_id": stew.pk, "asked": True}),
        ("release", {}, {"meal_id": stew.pk, "asked": False}),
        ("side", {"meal_id": peas.pk}, {"sides": [peas.pk]}),
        ("side", {}, {"sides": []}),
        ("freeze", {"servings": 2}, {"freeze": 2}),
        ("freeze", {"servings": 0}, {"freeze": 0}),
        ("attendance", {"absent": [bare_account.member.pk], "guests": 2}, {"plates": [], "guests": 2}),
        ("lock", {}, {"locked": True}),
        ("unlock", {}, {"locked": False}),
        ("eat_out", {}, {"meal_id": None, "meal_name": "Eating out"}),
        ("empty", {}, {"meal_id": None, "meal_name": None}),
    ]:
        assert expected.items() <= dinner(edit(action, **fields)).items(), action


def test_leftovers_are_one_cook_and_each_plate_says_when_it_is_cooked(edit):
    edit("leftovers", WEDNESDAY, source=MONDAYS_POT)

    answer = edit("leftovers", SATURDAY, source=MONDAYS_POT)

    slots = [dinner(answer, date) for date in (MONDAY, WEDNESDAY, SATURDAY)]
    assert [(slot["source"], slot["plates"][0]["cooked_on"]) for slot in slots] == [
        (None, MONDAY),
        (MONDAYS_POT, MONDAY),
        (MONDAYS_POT, None),
    ]
    summary = answer.json()["summary"]
    assert 0 <= summary.pop("waste_cost") < summary.pop("cost")
    assert summary == {"cooks": 1, "active_minutes": 25, "foods": 2, "currency": "GBP"}


def test_a_batch_may_be_cooked_on_the_eve_of_the_week(bare_account, stew, edit):
    update_rules(bare_account.household, {"cooking_days": [-1]})

    assert dinner(edit("lock"))["plates"][0]["cooked_on"] == "2027-03-07"


def test_a_member_gets_a_dish_of_their_own(bare_account, stew, edit):
    zoe, pilaf = MemberFactory(household=bare_account.household), dish(bare_account, "Pilaf", "80 g rice")

    slot = dinner(edit("set", member_id=zoe.pk, meal_id=pilaf.pk))

    assert [plate["meal_id"] for plate in slot["plates"]] == [stew.pk, pilaf.pk]


def test_an_edit_that_cannot_be_made_names_the_cause_and_changes_nothing(
    bare_account, stranger, session, edit
):
    theirs, outsider = MealFactory(household=stranger.household), MemberFactory(household=stranger.household)
    for answer, status, cause in [
        (edit("boil"), 422, "action"),
        (edit("set"), 400, "set needs meal_id"),
        (edit("leftovers"), 400, "leftovers needs source"),
        (edit("lock", meal_type="tea"), 422, "meal_type"),
        (edit("lock", "2027-03-15"), 400, "2027-03-15 is not in this week"),
        (edit("set", meal_id=theirs.pk), 400, "not in your library"),
        (edit("attendance", absent=[outsider.pk]), 400, "not in your household"),
        (edit("attendance", guests=51), 400, "0 to 50 guests"),
        (edit("fill", member_id=bare_account.member.pk), 400, "no dish of their own"),
        (edit("freeze", servings=25), 400, "0 to 24 servings"),
        (edit("leftovers", source=MONDAYS_POT | {"date": TUESDAY}), 400, "an earlier meal"),
        (edit("lock", revision=7), 409, "has changed"),
    ]:
        assert (answer.status_code, cause in answer.json()["message"]) == (status, True), answer.json()
    session.refresh_from_db()
    assert session.revision == 1


def test_a_locked_meal_and_an_approved_week_refuse_an_edit(bare_account, session, edit):
    edit("lock")
    assert edit("empty").json()["error"] == "locked"

    approve_plan(session, bare_account)

    assert edit("unlock").status_code == 400
