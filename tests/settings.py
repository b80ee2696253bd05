"""The real settings, on a throwaway data folder, with nothing from the developer's environment."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="weekplate-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
# Set to nothing rather than removed, so that a `.env` file cannot fill them in.
_UNSET = """DEBUG EMAIL_URL ENCRYPTION_KEYS GOOGLE_API_KEY HELICONE_API_KEY LLM_FALLBACK_MODEL LLM_MODEL
    LLM_CONTEXT_TOKENS LLM_DAILY_CALLS LLM_REASONING_EFFORT LLM_TEMPERATURE LLM_TIMEOUT LOG_FORMAT LOG_LEVEL
    METRICS_TOKEN OPENAI_API_KEY OPENAI_BASE_URL OPEN_SIGNUP REDIS_URL SECRET_KEY SITE_URL"""
os.environ.update(dict.fromkeys(_UNSET.split(), ""))
os.environ.update(WEEKPLATE_DATA_DIR=_folder, DATABASE_URL=os.environ.get("TEST_DATABASE_URL", ""))

from nutrition_site.settings import *  # noqa: E402, F403
from nutrition_site.settings import DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise each new test client begins by indexing every static file.
WHITENOISE_AUTOREFRESH = True
DATABASES["default"]["CONN_MAX_AGE"] = 0
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, since servers and workers reach it from their own threads.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
