"""Weigh-ins, the diary and check-ins in the API, in files and in the household's archive."""

import io
from datetime import date, timedelta

import pytest
from django.db import connection

from planner.actions.erasure import delete_account
from planner.actions.members import update_member
from planner.models import CheckIn, DiaryEntry, WeighIn
from tests.conftest import Api, signed_in
from tests.factories import ADULT, AccountFactory, MemberFactory
from tests.tracking import keep_track

FILES = {
    "MyFitnessPal": "Date,Weight\n2024-02-10,80.5\n2024-02-11,80.1\n2024-02-12,\n",
    "Cronometer": "Day,Time,Group,Metric,Unit,Amount\n2024-02-10,9:10 PM,,Weight,kg,81.4\n"
    "2024-02-10,10:00 AM,,Weight,kg,80.5\n2024-02-10,,,Heart Rate,bpm,61\n2024-02-11,,,Weight,lbs,176.6\n",
    "Withings": 'Date,"Weight (lb)","Fat mass (lb)",Comments\n"2024-02-11 07:01:02",176.6,33,\n'
    '"2024-02-10 21:00:00",179,,\n"2024-02-10 07:00:00",177.47,,\n',
    "Libra": "#Version: 6\n#Units: kg\n\n#date;weight;weight trend;body fat;log\n"
    "2024-02-10T07:00:00.000Z;80.5;80.5;;\n2024-02-11T07:00:00.000Z;80.1;80.4;;\n",
    "openScale": "biceps,bone,comment,dateTime,fat,waist,weight\n0.0,0.0,,2024-02-10 07:00,20,0,80.5\n"
    "0.0,0.0,,11.02.2024 07:00,20,0,80.1\n",
    "a spreadsheet": "Mi peso\n\nFecha;Peso (kg)\n10 feb 2024;80,5\n11 feb 2024;80,1\n",
}


@pytest.fixture
def member(bare_account):
    update_member(bare_account.member, **ADULT)
    return bare_account.member


@pytest.fixture
def api(bare_account):
    return Api(bare_account)


def ago(member, days):
    return str(member.household.today() - timedelta(days=days))


def upload(api, member, text, query=""):
    path = f"/api/v1/members/{member.pk}/history/import{query}"
    return api.client.post(path, {"file": io.BytesIO(text.encode())}).json()


def test_the_profile_follows_the_latest_weight_that_can_be_believed(api, member):
    path = f"/members/{member.pk}"
    items = [{"date": ago(member, n), "weight_kg": kg} for n, kg in ((2, 80.4), (1, 80.2), (0, 79.9))]
    assert api.post(f"{path}/weigh-ins", items=items).status_code == 201
    assert api.get(path).json()["weight_kg"] == 79.9

    (slip,) = api.post(f"{path}/weigh-ins", items=[items[-1] | {"weight_kg": 97.9}]).json()["items"]
    assert api.get(path).json()["weight_kg"] == 79.9
    assert api.get(f"{path}/progress").json()["doubted"] == [slip]

    assert api.delete(f"{path}/weigh-ins/{slip['id']}").status_code == 204
    assert api.get(path).json()["weight_kg"] == 80.2
    api.put(path, weight_kg=81)
    assert [each["weight_kg"] for each in api.get(f"{path}/weigh-ins").json()["items"]] == [81, 80.2, 80.4]


@pytest.mark.parametrize(
    ("route", "good", "bad"),
    [
        ("weigh-ins", {"weight_kg": 80}, {"weight_kg": 8}),
        ("weigh-ins", {"weight_kg": 80}, {"weight_kg": 80, "date": "2999-01-01"}),
        ("diary", {"kcal": 2000}, {}),
        ("diary", {"kcal": 2000}, {"share": 0.5}),
        ("diary", {"kcal": 2000}, {"text": "a zorblax"}),
    ],
)
def test_one_bad_item_saves_none(api, member, route, good, bad):
    items = [{"date": ago(member, 1)} | each for each in (good, bad)]

    assert api.post(f"/members/{member.pk}/{route}", items=items).status_code in (400, 422)
    assert (member.weigh_ins.count(), member.diary_entries.count()) == (1, 0)


def test_a_day_is_known_by_its_total_or_by_all_its_meals(api, member):
    path = f"/members/{member.pk}"
    items = [{"date": ago(member, 3), "kcal": kcal} for kcal in (1800, 2100)]
    items += [{"date": ago(member, n), "meal_type": "dinner", "kcal": 900} for n in (2, 1)]
    items += [{"date": ago(member, 1), "meal_type": meal, "share": 0} for meal in ("breakfast", "lunch")]
    items += [{"date": ago(member, 1), "text": "an apple"}, {"date": ago(member, 0), "off_plan": True}]

    assert api.post(f"{path}/diary", items=items).json()["count"] == 7
    assert [day["kcal"] for day in api.get(f"{path}/progress").json()["days"][-4:]] == [2100, None, 995, None]
    newest = api.get(f"{path}/diary").json()["items"][0]
    assert api.delete(f"{path}/diary/{newest['id']}").status_code == 204
    assert api.get(f"{path}/diary").json()["count"] == 6


def test_an_approved_check_in_sets_the_target_for_a_week(api, member):
    path, figures = f"/members/{member.pk}", ("trend_kg", "kg_per_week", "estimated_tdee", "proposed_kcal")
    assert [api.get(f"{path}/progress").json()[name] for name in figures] == [80, None, None, None]
    keep_track(member, days=42, kcal=2900)

    shown = api.get(f"{path}/progress").json()
    assert [shown[name] for name in figures] == [80, 0, pytest.approx(2900, abs=40), 2649]
    assert api.post(f"{path}/check-in", kcal=2900).status_code == 409
    assert api.post(f"{path}/check-in", kcal=2649).json()["proposed_kcal"] is None
    assert api.post(f"{path}/check-in", kcal=2649).status_code == 400
    api.post(f"{path}/weigh-ins", items=[{"date": ago(member, 0), "weight_kg": 79}])
    assert api.get(path).json()["targets"]["kcal"] == 2649


@pytest.mark.parametrize("app", FILES)
def test_weights_are_imported_once(api, member, app):
    query = "?unit=kg" if app in ("MyFitnessPal", "openScale") else ""
    if query:
        assert upload(api, member, FILES[app])["error"] == "unit_needed"

    reports = [upload(api, member, FILES[app], query) for _twice in range(2)]

    assert [(each["weigh_ins"], each["skipped"]) for each in reports] == [(2, []), (0, [])]
    weights = [row.weight[:2] for row in member.weigh_ins.order_by("date")[:2]]
    assert weights == [(date(2024, 2, 10), 80.5), (date(2024, 2, 11), 80.1)]
    assert api.get(f"/members/{member.pk}").json()["weight_kg"] == 80


def test_a_bad_row_is_named_and_the_export_reads_back(api, member, bare_account):
    text = "Date,Weight (kg)\n2024-02-10,80.5\nsoon,80\n2024-02-12,805\n2024-02-13,heavy\n2024-02-14,n/a\n"
    assert [each["row"] for each in upload(api, member, text)["skipped"]] == [3, 4, 5, 6]

    exported = signed_in(bare_account).get(f"/members/{member.pk}/history/weights.csv").text
    other = MemberFactory(household=member.household, age=30)
    assert upload(api, other, exported)["weigh_ins"] == 2
    assert [row.weight_kg for row in other.weigh_ins.order_by("date")] == [80.5, 80]


def test_the_rows_are_encrypted_exported_only_by_their_owner_and_erased(api, member, bare_account, run_jobs):
    keep_track(member, days=21, kcal=2917, kg_a_day=0.01)
    api.post(f"/members/{member.pk}/check-in", kcal=2649)
    housemate = AccountFactory(household=member.household)
    with connection.cursor() as cursor:
        for table in WeighIn, DiaryEntry, CheckIn:
            cursor.execute(f"SELECT * FROM {table._meta.db_table}")
            plain = [cell for row in cursor.fetchall() for cell in row if not str(cell).startswith("gAAAA")]
            assert not any(isinstance(cell, float) or "kcal" in str(cell) or cell == 2649 for cell in plain)

    def arrives(exporter):
        archive = signed_in(exporter).get("/meals/export/household.zip").getvalue()
        newcomer = AccountFactory()
        theirs = Api(newcomer)
        for _twice in range(2):
            theirs.client.post("/api/v1/meals/import", {"file": io.BytesIO(archive)})
        return newcomer.household.members.get(name=member.name)

    def counts(of):
        return of.weigh_ins.count(), of.diary_entries.count(), of.check_ins.count()

    assert counts(arrives(housemate)) == (0, 0, 0)
    copy = arrives(bare_account)
    assert counts(copy) == counts(member) == (22, 21, 1)
    assert copy.health.targets_on(copy.household.today()).nutrients.kcal == 2649
    delete_account(bare_account)
    assert [table.objects.count() for table in (WeighIn, DiaryEntry, CheckIn)] == [22, 21, 1]
