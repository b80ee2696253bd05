"""Django's settings. What an operator may set is listed in docs/settings.md."""

import secrets
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
import environ

from nutrition_site import environment as env
from nutrition_site import logs
from nutrition_site.cli import DEFAULT_HOST, DEFAULT_PORT

django_stubs_ext.monkeypatch()
env.read_dotenv()

# A wheel carries the templates and static files inside this package; a checkout has them beside it.
_package = Path(__file__).resolve().parent
ASSETS_DIR = _package if (_package / "templates").is_dir() else _package.parent
DATA_DIR = env.data_dir()

DEBUG = env.switch("DEBUG")
SECRET_KEY = env.secret("SECRET_KEY", DATA_DIR, lambda: secrets.token_urlsafe(50))
ENCRYPTION_KEYS = env.encryption_keys(DATA_DIR)
KEY_FILES = {
    name: DATA_DIR / name.lower() for name in ("SECRET_KEY", "ENCRYPTION_KEYS") if not env.text(name)
}
DATABASES = {"default": env.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# Rate limits must be shared by all processes, and must hold while Redis is away.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        # Past this many entries, some are dropped before their time, and a limit with them.
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    },
}

# Where the site is

_host, _, _port = env.text("WEEKPLATE_LISTEN", f"{DEFAULT_HOST}:{DEFAULT_PORT}").rpartition(":")
_given_url = env.site_url()
_loopback_names = ["localhost", "127.0.0.1", "[::1]"]
SITE_URL = _given_url or env.listening_url(_host, _port)
SITE_IS_PRIVATE = not _given_url and env.is_loopback(_host)
_site_host = urlsplit(SITE_URL).hostname or ""
_site_host = f"[{_site_host}]" if ":" in _site_host else _site_host
ALLOWED_HOSTS = [_site_host, *_loopback_names] if _given_url or SITE_IS_PRIVATE else ["*"]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
PROXY_COUNT = env.count("PROXY_COUNT", 1 if SITE_URL.startswith("https://") else 0)
if SITE_URL.startswith("https://"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = urlsplit(SITE_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^health$", "^metrics$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
# With `no-referrer` Chromium sends `Origin: null` and valid forms fail. This keeps links' tokens private too.
SECURE_REFERRER_POLICY = "strict-origin"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

# Wiring

INSTALLED_APPS = [
    "nutrition_site",
    "onboarding",
    "planner",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "django_htmx",
    "template_partials",
]
MIDDLEWARE = [
    "nutrition_site.logs.request_ids",
    "nutrition_site.proxy.behind_proxy",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "nutrition_site.middleware.fragments",
    "nutrition_site.middleware.personal_settings",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "nutrition_site.middleware.RefusalMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]
ROOT_URLCONF = "nutrition_site.urls"
WSGI_APPLICATION = "nutrition_site.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "planner.templatetags.facts",
                "planner.templatetags.pictures",
                "planner.templatetags.weekplate",
            ],
        },
    }
]
FORM_RENDERER = "planner.forms.base.Renderer"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "nutrition_site.assets.VersionedStorage"},
}
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 7 * 24 * 3600

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español")]
# One catalogue serves every package and template. The second rewords messages of Django and allauth.
LOCALE_PATHS = [_package.parent / "planner" / "locale", _package / "overrides" / "locale"]
FORMAT_MODULE_PATH = "nutrition_site.formats"
TIME_ZONE = "UTC"

# Accounts

AUTH_USER_MODEL = "planner.Account"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 90 * 24 * 3600
OPEN_SIGNUP = env.switch("OPEN_SIGNUP")
ACCOUNT_ADAPTER = "planner.views.sign_in.Adapter"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_USER_MODEL_USERNAME_FIELD = None

# Mail

OUTBOX_DIR = DATA_DIR / "outbox"
EMAIL_BACKEND = "planner.actions.outbox.OutboxBackend"
EMAIL_TIMEOUT = 15
EMAIL_URL = env.url("EMAIL_URL", ("smtp", "smtp+tls", "smtp+ssl"), "smtp+tls://user:password@host:587")
DEFAULT_FROM_EMAIL = env.mail_sender(EMAIL_URL, _site_host)
if EMAIL_URL:
    globals().update(environ.Env.email_url_config(EMAIL_URL))

# The model

LLM_PROVIDERS = env.model_providers()
LLM_TUNING = env.model_tuning()
LLM_TIMEOUT = env.positive("LLM_TIMEOUT", 60)
LLM_DAILY_CALLS = env.count("LLM_DAILY_CALLS", 300)

# Background work

REDIS_URL = env.redis_url()
CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, float] = (
    {"socket_timeout": 2, "socket_connect_timeout": 2, "max_retries": 0}
    if REDIS_URL
    else {"polling_interval": 0.02}
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
# The job row is the truth: the sweeper re-sends what the broker loses, so nothing waits on it or for it.
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_POOL = "threads"
CELERY_WORKER_CONCURRENCY = env.count("WORKER_THREADS", 12, least=1)
CELERY_WORKER_HIJACK_ROOT_LOGGER = CELERY_WORKER_REDIRECT_STDOUTS = False
# It concerns no task of ours, but left unset it earns a warning whenever Redis goes away.
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True
ALIVE_FILE = env.text("WEEKPLATE_ALIVE_FILE")
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
CELERY_BEAT_SCHEDULE = {
    "sweep": {"task": "planner.sweep", "schedule": 5, "options": {"expires": 30}},
    "uploads": {"task": "planner.forget_uploads", "schedule": 600, "options": {"expires": 600}},
    "rhythm": {"task": "planner.start_due_weeks", "schedule": 60, "options": {"expires": 60}},
}

# Watching it

LOGGING = logs.config()
METRICS_TOKEN = env.text("METRICS_TOKEN")
