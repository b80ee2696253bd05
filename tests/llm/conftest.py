import pytest

from tests.llm.kitchen import Kitchen


@pytest.fixture
def kitchen(bare_account, model_server, run_jobs):
    return Kitchen(bare_account, model_server, run_jobs)
