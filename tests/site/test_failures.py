import pytest
from django.db import OperationalError, connection

from tests.conftest import Api, signed_in


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [(OperationalError, 503, "cannot reach its database"), (ZeroDivisionError, 500, "fault is on our side")],
)
def test_pages_and_the_api_say_whether_the_database_is_the_trouble(bare_account, error, status, words):
    site, api = signed_in(bare_account), Api(bare_account)
    site.raise_request_exception = api.client.raise_request_exception = False

    def fail(*_query):
        raise error

    with connection.execute_wrapper(fail):
        page, call = site.get("/"), api.get("/members")

    assert (page.status_code, call.status_code) == (status, status)
    assert words in page.text
    assert words in call.json()["message"]
