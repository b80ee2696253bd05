"""The OpenAPI document is true."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.conftest import Api
from tests.furnished import Furnished


def test_the_document_is_public_and_has_whole_paths(client, db):
    assert "/api/v1/mealplans/generate" in client.get("/api/v1/openapi.json").json()["paths"]


def test_a_wrong_method_has_the_error_shape(bare_account):
    response = Api(bare_account).delete("/household")
    assert (response.status_code, response.json()["error"]) == (405, "method_not_allowed")
    assert set(response["Allow"].split(", ")) == {"GET", "PUT"}


@pytest.mark.parametrize("field", [{"effort": True}, {"effort": "3"}, {"favourite": 0}, {"last_planned": 0}])
def test_a_value_of_the_wrong_type_is_named_not_converted(bare_account, field):
    response = Api(bare_account).post("/meals", **{"name": "Soup", "meal_type": "lunch", "effort": 3} | field)
    assert response.status_code == 422
    assert next(iter(field)) in response.json()["message"]


@pytest.mark.services
def test_schemathesis_finds_no_server_error_and_no_mismatch(live_server, request, tmp_path):
    """For a longer search, set FUZZ_EXAMPLES and FUZZ_SEED."""
    home = Furnished()
    request.getfixturevalue("worker")
    ids = {"WEEK_ID": home.week, "DAY_ID": home.day, "WORKOUT_ID": home.workout, "IMPORT_ID": home.upload}
    command = [
        *(
            sys.executable,
            "-m",
            "schemathesis.cli",
            "--config-file",
            Path(__file__).with_name("schemathesis.toml"),
        ),
        *("run", f"{live_server.url}/api/v1/openapi.json", "--continue-on-failure"),
        *("--header", f"Authorization: Bearer {Api(home.account).token}"),
        *("--max-examples", os.environ.get("FUZZ_EXAMPLES", "5"), "--seed", os.environ.get("FUZZ_SEED", "1")),
        *("--phases", "coverage,fuzzing,stateful" if "FUZZ_EXAMPLES" in os.environ else "fuzzing"),
    ]
    environment = os.environ | {name: str(row.pk) for name, row in ids.items()}
    run = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=False)
    print(run.stdout, run.stderr)
    assert run.returncode == 0


def test_the_document_is_made_once(client, monkeypatch):
    first = client.get("/api/v1/openapi.json").json()
    monkeypatch.delattr("ninja.main.get_schema")
    assert client.get("/api/v1/openapi.json").json() == first
