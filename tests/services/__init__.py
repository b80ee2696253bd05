import pytest

pytest.register_assert_rewrite("tests.services.critiques", "tests.services.sites")
