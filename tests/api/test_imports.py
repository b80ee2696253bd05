import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from planner.actions import jobs
from tests.conftest import Api
from tests.core.formats.samples import SOUP, as_bytes, zipped


@pytest.fixture
def api(bare_account):
    return Api(bare_account)


def send(api, content):
    return api.client.post("/api/v1/meals/import", {"file": SimpleUploadedFile("export", as_bytes(content))})


def test_an_import_answers_with_what_came_in_and_what_did_not(api, bare_account, run_jobs):
    body = send(api, [SOUP, SOUP | {"name": ""}, SOUP]).json()
    meal = bare_account.household.meals.get()
    assert [(each["id"], each["name"]) for each in body["imported"]] == [(meal.pk, "Lentil soup")]
    assert body["skipped"] == [
        {"id": None, "name": "Recipe 2", "reason": "It has no name."},
        {"id": meal.pk, "name": "Lentil soup", "reason": "It is already in your library."},
    ]


def test_a_slow_import_is_polled_by_its_owner_alone(api, stranger, run_jobs, monkeypatch):
    monkeypatch.setattr(jobs, "WAIT_SECONDS", 0)
    response = send(api, SOUP)
    url = response.json()["url"]
    assert (response.status_code, api.client.get(url).json()["state"]) == (202, "working")
    run_jobs()
    assert [each["name"] for each in api.client.get(url).json()["imported"]] == ["Lentil soup"]
    assert Api(stranger).client.get(url).status_code == 404


def test_an_unknown_archive_is_an_error_not_an_empty_success(api, run_jobs):
    response = send(api, zipped({"a.txt": "hello"}))
    assert (response.status_code, response.json()["error"]) == (400, "unknown_format")
    assert api.client.post("/api/v1/meals/import").status_code == 422
