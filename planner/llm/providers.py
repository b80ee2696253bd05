"""Which servers are asked, in which order, given an operator's settings."""

from dataclasses import dataclass, field
from ipaddress import ip_address
from urllib.parse import urlsplit

DEFAULT_MODEL = "gpt-6.1-terra"
OPENAI_URL = "https://api.openai.com/v1"
HELICONE_URL = "https://oai.helicone.ai/v1"
GEMINI_URL = "https://generativelanguage.googleapis.com/v1beta/openai/"
LOCAL_CONTEXT = 4_000
"""Ollama cuts a longer prompt without saying so."""
HOSTED_CONTEXT = 120_000
LEAST_CONTEXT = LOCAL_CONTEXT
"""A week, with the instructions and a few dishes to choose from, needs about this much."""
LOCAL_TEMPERATURE = 0.2
"""Ollama takes a missing one as 1.0. Hosted models often reject any."""
EFFORTS = ("none", "minimal", "low", "medium", "high", "xhigh")
DEFAULT_EFFORT = "low"
_HOME_DOMAINS = (".local", ".localhost", ".lan", ".internal", ".home.arpa", ".ts.net")


class BadSetting(ValueError):
    """Its message says what to set."""


@dataclass(frozen=True)
class Provider:
    """One model on one server. Whatever may hold a secret stays out of its `repr`."""

    model: str
    base_url: str = field(repr=False)
    api_key: str = field(default="", repr=False)
    helicone_key: str = field(default="", repr=False)
    is_gemini: bool = False
    # The operator's tuning. What is left unset gets a default that suits the server.
    context_tokens: int | None = None
    reasoning_effort: str = ""
    temperature: float | None = None
    timeout: float | None = None

    @property
    def host(self) -> str:
        """With its port, and without any password."""
        return urlsplit(self.base_url).netloc.rpartition("@")[2]

    @property
    def is_local(self) -> bool:
        """A hosted service wants a key, and is reached over HTTPS at a public name."""
        parts = urlsplit(self.base_url)
        return parts.scheme != "https" or not self.api_key or _is_private(parts.hostname or "")

    @property
    def prompt_tokens(self) -> int:
        return self.context_tokens or (LOCAL_CONTEXT if self.is_local else HOSTED_CONTEXT)

    @property
    def is_openai(self) -> bool:
        return self.base_url in (OPENAI_URL, HELICONE_URL)


def _is_private(host: str) -> bool:
    try:
        return not ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(_HOME_DOMAINS)


def is_plain_word(value: str) -> bool:
    """Whether a key or an address can go into a request as it is."""
    return value.isascii() and value.isprintable() and " " not in value


@dataclass(frozen=True, repr=False)
class Access:
    """The settings that open doors, by the names of their variables."""

    openai_api_key: str = ""
    openai_base_url: str = ""
    google_api_key: str = ""
    helicone_api_key: str = ""

    def providers(self, model: str = "", fallback: str = "") -> tuple[Provider, ...]:
        """The main model, then the fallback. None at all means that the site works without a model."""
        for name, value in vars(self).items():
            if not is_plain_word(value):
                raise BadSetting(f"{name.upper()} has a space or an odd character in it. Copy it again.")
        if self.openai_base_url.rstrip("/").endswith("/chat/completions"):
            raise BadSetting("OPENAI_BASE_URL ends too late. Leave out /chat/completions.")
        main = self._provider("LLM_MODEL", model or DEFAULT_MODEL)
        second = self._provider("LLM_FALLBACK_MODEL", fallback) if fallback else None
        if fallback and bool(main) != bool(second):
            name = "LLM_FALLBACK_MODEL" if main else "LLM_MODEL"
            raise BadSetting(
                f"{name} needs OPENAI_API_KEY or OPENAI_BASE_URL. Set one, or name a Gemini model."
            )
        return tuple(dict.fromkeys(provider for provider in (main, second) if provider))

    def _provider(self, setting: str, model: str) -> Provider | None:
        if model.startswith("gemini-"):
            if self.google_api_key:
                return Provider(model, GEMINI_URL, self.google_api_key, is_gemini=True)
            if not self.openai_base_url:
                raise BadSetting(f"{setting} is “{model}”, which needs GOOGLE_API_KEY. Set that too.")
        if not (self.openai_api_key or self.openai_base_url):
            return None
        url = self.openai_base_url or (HELICONE_URL if self.helicone_api_key else OPENAI_URL)
        return Provider(model, url, self.openai_api_key, self.helicone_api_key)
