import pytest

from planner.actions.model_calls import model_is_on, providers
from planner.llm.providers import GEMINI_URL
from planner.models import ModelSetup
from tests.conftest import signed_in
from tests.model_server import KEY, ModelServer, failure


@pytest.fixture
def site(bare_account):
    bare_account.is_site_owner = True
    bare_account.save()
    return signed_in(bare_account)


@pytest.fixture
def server(model_server, settings):
    """It runs, but the environment knows nothing of it."""
    settings.LLM_PROVIDERS = ()
    model_server.say({"word": "plum"})
    return model_server


def save(site, address, **fields):
    return site.post("/model/", {"model": "small", "address": address, **fields}, follow=True)


def test_the_owner_sets_up_a_model_and_a_worker_checks_it(site, server, run_jobs):
    page = save(site, server.url, api_key=KEY, temperature="0,5", reasoning_effort="medium").text
    assert "Asking the model" in page and KEY not in page and model_is_on()
    run_jobs()
    [request] = server.requests
    assert request.headers["authorization"] == f"Bearer {KEY}"
    assert [request.body[name] for name in ("model", "temperature", "reasoning_effort")] == [
        "small",
        0.5,
        "medium",
    ]
    polled = site.get("/model/", headers={"HX-Request": "true"}).text
    assert "It works" in polled and "hx-get" not in polled


def test_a_failed_check_names_the_field_and_never_the_key(site, server, run_jobs):
    save(site, server.url, api_key=KEY)
    server.say(failure(401, f"<b>Wrong</b> key {KEY}"))
    site.post("/model/check/")
    run_jobs()
    page = site.get("/model/").text
    assert "Check “API key”." in page and "&lt;b&gt;Wrong" in page and KEY not in page


def test_a_stored_key_goes_to_its_own_address_and_to_no_other(site, server, run_jobs):
    save(site, server.url, api_key=KEY)
    save(site, f"{server.url}/", model="larger")
    run_jobs()
    assert server.requests[-1].headers["authorization"] == f"Bearer {KEY}"
    with ModelServer() as other:
        save(site, other.url)
        run_jobs()
    assert other.requests[0].headers["authorization"] == "Bearer no-key"


def test_a_name_that_means_another_service_needs_its_own_key(site):
    save(site, "", api_key=KEY)
    assert "Enter the key" in save(site, "", model="gemini-x").text
    save(site, "", model="gemini-x", api_key="other")
    assert [(each.base_url, each.api_key, each.is_gemini) for each in providers()] == [
        (GEMINI_URL, "other", True)
    ]


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"address": "localhost:11434"}, "Write it like"),
        ({"address": "http://me:secret@localhost/v1"}, "no password"),
        ({"address": "http://localhost:port/v1"}, "Write it like"),
        ({"api_key": f"Bearer {KEY}"}, "Copy it again"),
        ({"context_tokens": "10"}, "4000"),
    ],
)
def test_a_wrong_entry_is_explained_and_the_key_is_not_shown(site, fields, said):
    answer = save(site, **{"address": "", "api_key": KEY} | fields)
    assert (answer.status_code, said in answer.text, KEY in answer.text) == (422, True, False)
    assert not ModelSetup.objects.exists()


def test_the_environment_wins(site, server, settings):
    settings.LLM_TUNING = {"context_tokens": 9000}
    assert "The environment sets this" in save(site, server.url, context_tokens="3000").text
    assert (providers()[0].prompt_tokens, ModelSetup.objects.get().context_tokens) == (9000, None)
    settings.LLM_PROVIDERS = (server.provider,)
    assert "cannot be changed here" in save(site, server.url, model="other").text
    assert providers() == (server.provider,) and ModelSetup.objects.get().model == "small"


def test_removing_it_turns_the_model_off(site, server):
    save(site, server.url, api_key=KEY)
    assert "Save and check" in site.post("/model/remove/", follow=True).text and not model_is_on()
