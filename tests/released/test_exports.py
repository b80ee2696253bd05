"""The release's exports, imported by the present code."""

import io
import json
import zipfile

import pytest

from planner.actions.households import update_household
from tests.conftest import Api
from tests.released.lasting import HELD, SAID, assert_still_said
from tests.released.visit import FILES, MADE_AT, answers, clock_at, fetch, photo_on

# An archive brings back approved plans only, and holds no token.
NOT_RESTORED = ("proposed", "tokens")


@pytest.fixture(autouse=True)
def _on_the_day_of_the_export():
    with clock_at(MADE_AT):
        yield


def import_file(api, name):
    with (FILES / name).open("rb") as file:
        report = api.client.post("/api/v1/meals/import", {"file": file}).json()
    assert report["state"] == "done"
    return report


@pytest.mark.parametrize("name", ["meals.json", "meals.csv"])
def test_its_exported_library_comes_back_as_it_was_typed(bare_account, run_jobs, name):
    api = Api(bare_account)

    assert import_file(api, name)["skipped"] == []

    library = api.get("/meals").json()
    assert library["count"] == SAID["meals"]["count"]
    assert_still_said({"meals": library}, ["meals"])


def approved_plans(archive):
    with zipfile.ZipFile(archive) as files:
        plans = [json.loads(files.read(name)) for name in files.namelist() if name.startswith("plans/")]
    return {plan["kind"]: plan["id"] for plan in plans if plan["state"] == "approved"}


def ids_by_name(listed):
    return {entry["name"]: entry["id"] for entry in listed["items"]}


def with_ids(value, ids, field=""):
    """`ids` maps the values of each field that holds an id."""
    if isinstance(value, dict):
        return {name: with_ids(inner, ids, name) for name, inner in value.items()}
    if isinstance(value, list):
        return [with_ids(inner, ids) for inner in value]
    return ids[field].get(value, value) if field in ids else value


def test_its_archive_brings_the_household_back(account, site, api, run_jobs):
    report = import_file(api, "household.zip")
    assert not [remark for remark in report["restored"] if "Left out" in remark]

    meal_ids = ids_by_name({"items": report["imported"] + report["skipped"]})
    member_ids = ids_by_name(api.get("/members").json())
    plan_ids = approved_plans(io.BytesIO(fetch(site, "/meals/export/household.zip").getvalue()))
    old_meals = {meal_ids[name]: old for name, old in ids_by_name(SAID["meals"]).items()}
    old_members = {member_ids[name]: old for name, old in ids_by_name(SAID["members"]).items()}
    old_plans = {plan_ids[kind]: old for kind, old in approved_plans(FILES / "household.zip").items()}
    paths = {name: path for name, path in HELD["paths"].items() if not name.startswith(NOT_RESTORED)}
    for new, old in old_plans.items():
        paths = {name: path.replace(old, new) for name, path in paths.items()}
    paths["recipe page"] = f"/meals/{meal_ids['Abuela’s chicken stew']}/"
    paths["member page"] = f"/members/{member_ids['Ana']}/"

    said = answers(site, api.token, paths) | {"photo": photo_on(site, paths["recipe page"])}

    ids = {"meal_id": old_meals, "side_id": old_meals, "member_id": old_members, "session_id": old_plans}
    said = with_ids(said, ids) | {"members": with_ids(said["members"], {"id": old_members})}
    # Ben's account and profile were not Ana's to export.
    said["members"]["items"][1]["private"] = True
    assert_still_said(said, [name for name in said if name != "onboarding"])


def test_the_weights_in_its_archive_become_weigh_ins(bare_account, run_jobs):
    with zipfile.ZipFile(FILES / "household.zip") as archive:
        stored = json.loads(archive.read("household.json"))["members"][0]["health"]["weights_kg"]
    api = Api(bare_account)

    for _twice in range(2):
        import_file(api, "household.zip")

    ana = bare_account.household.members.get(name="Ana")
    assert {str(row.date): row.weight_kg for row in ana.weigh_ins.all()} == stored != {}
    assert str(ana.health.weighed_on) == max(stored)


def test_its_archive_gets_a_region_and_keeps_its_rules(bare_account, run_jobs):
    update_household(bare_account.household, style="everyday", region="US")
    api = Api(bare_account)

    import_file(api, "household.zip")

    home = api.get("/household").json()
    assert (home["time_zone"], home["region"], home["style"]) == ("Europe/Madrid", "ES", "variety")
    assert (home["weeknight_minutes"], home["rules"]["precision"]) == (None, "exact")
