from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from planner.forms.base import NumberField
from planner.llm import providers
from planner.models import ModelSetup

_TUNING = ("context_tokens", "reasoning_effort", "temperature", "timeout")
_VERBATIM = {"autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}


class ModelSetupForm(forms.Form):
    model = forms.CharField(
        label=_("Model name"),
        max_length=200,
        widget=forms.TextInput(_VERBATIM),
        help_text=_("As the service or your server calls it."),
    )
    api_key = forms.CharField(
        label=_("API key"),
        required=False,
        max_length=1000,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text=_("It is stored encrypted and never shown again. A server of your own may need none."),
    )
    address = forms.CharField(
        label=_("Server address"),
        required=False,
        max_length=300,
        widget=forms.TextInput(_VERBATIM | {"inputmode": "url"}),
        help_text=_("Leave it empty for OpenAI or Gemini. For Ollama it is often http://localhost:11434/v1"),
    )
    context_tokens = forms.IntegerField(
        label=_("Longest prompt, in tokens"),
        required=False,
        min_value=providers.LEAST_CONTEXT,
        max_value=10**7,
        help_text=_("If empty, 4,000 for a server of your own and 120,000 for a hosted service."),
    )
    reasoning_effort = forms.ChoiceField(
        label=_("Reasoning effort"),
        choices=[(effort, effort) for effort in providers.EFFORTS],
        required=False,
        help_text=_("More is slower and dearer."),
    )
    temperature = NumberField(
        label=_("Temperature"),
        required=False,
        min_value=0,
        max_value=2,
        help_text=_("If empty, 0.2 for a server of your own. A hosted service then uses its own."),
    )
    timeout = forms.IntegerField(
        label=_("Seconds to wait"), required=False, min_value=1, max_value=3600, help_text=_("If empty, 60.")
    )

    def __init__(self, data: Any, stored: ModelSetup | None) -> None:
        initial = {"model": providers.DEFAULT_MODEL, "reasoning_effort": providers.DEFAULT_EFFORT}
        if stored:
            initial |= {name: getattr(stored, name) for name in ("model", *_TUNING)}
            if stored.base_url not in (providers.OPENAI_URL, providers.GEMINI_URL):
                initial["address"] = stored.base_url
        super().__init__(data, initial=initial | settings.LLM_TUNING)
        if stored and stored.api_key:
            self.fields["api_key"].help_text = _(
                "A key is stored. Leave this empty to keep it. For another address, enter the key again."
            )
        for name in settings.LLM_TUNING:
            self.fields[name] = forms.CharField(
                label=self.fields[name].label, disabled=True, help_text=_("The environment sets this.")
            )

    def tuning(self) -> list[forms.BoundField]:
        return [self[name] for name in _TUNING]

    def tuning_has_errors(self) -> bool:
        return any(field.errors for field in self.tuning())

    def clean_api_key(self) -> str:
        key: str = self.cleaned_data["api_key"].strip()
        if not providers.is_plain_word(key):
            raise forms.ValidationError(_("The key has a space or an odd character in it. Copy it again."))
        return key

    def clean_address(self) -> str:
        address: str = self.cleaned_data["address"]
        if address and not _is_base_url(address):
            raise forms.ValidationError(_("Write it like http://localhost:11434/v1, with no password in it."))
        return address.removesuffix("/chat/completions")

    def clean(self) -> dict[str, Any]:
        # What the environment sets is not stored, so that it ends when the variable is taken away.
        return {
            name: value
            for name, value in self.cleaned_data.items()
            if name not in _TUNING or name not in settings.LLM_TUNING
        }


def _is_base_url(address: str) -> bool:
    """It is stored as plain text and shown again, so it may hold no secret."""
    try:
        parts = urlsplit(address)
        is_web = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return is_web and providers.is_plain_word(address) and not set("@?#") & set(address)
