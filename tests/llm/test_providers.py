import os
import subprocess
import sys

import pytest
from django.core.exceptions import ImproperlyConfigured

from nutrition_site import environment
from planner.llm.providers import DEFAULT_MODEL, GEMINI_URL, HELICONE_URL, OPENAI_URL, Provider

LOCAL = "http://127.0.0.1:11434/v1"
GEMINI = Provider("gemini-x", GEMINI_URL, "g", is_gemini=True)


def providers(monkeypatch, variables):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    environment.positive("LLM_TIMEOUT", 60)
    return environment.model_providers()


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({}, []),
        ({"LLM_MODEL": "m", "GOOGLE_API_KEY": "g", "HELICONE_API_KEY": "h"}, []),
        ({"OPENAI_API_KEY": " k\n"}, [Provider(DEFAULT_MODEL, OPENAI_URL, "k")]),
        ({"OPENAI_BASE_URL": LOCAL, "LLM_MODEL": "m"}, [Provider("m", LOCAL)]),
        ({"OPENAI_API_KEY": "k", "HELICONE_API_KEY": "h"}, [Provider(DEFAULT_MODEL, HELICONE_URL, "k", "h")]),
        ({"LLM_MODEL": "gemini-x", "GOOGLE_API_KEY": "g", "HELICONE_API_KEY": "h"}, [GEMINI]),
        ({"LLM_MODEL": "gemini-x", "OPENAI_BASE_URL": LOCAL}, [Provider("gemini-x", LOCAL)]),
        (
            {"OPENAI_API_KEY": "k", "LLM_CONTEXT_TOKENS": "9000", "LLM_TEMPERATURE": "0"},
            [Provider(DEFAULT_MODEL, OPENAI_URL, "k", context_tokens=9000, temperature=0)],
        ),
        (
            {"OPENAI_API_KEY": "k", "LLM_FALLBACK_MODEL": "gemini-x", "GOOGLE_API_KEY": "g"},
            [Provider(DEFAULT_MODEL, OPENAI_URL, "k"), GEMINI],
        ),
    ],
)
def test_settings_choose_the_providers(monkeypatch, variables, expected):
    assert list(providers(monkeypatch, variables)) == expected


@pytest.mark.parametrize(
    ("variables", "named"),
    [
        ({"OPENAI_BASE_URL": "localhost:11434"}, "OPENAI_BASE_URL"),
        ({"OPENAI_BASE_URL": "http:///v1"}, "no host"),
        ({"OPENAI_BASE_URL": f"{LOCAL}/chat/completions"}, "Leave out"),
        ({"OPENAI_API_KEY": "Bearer secret"}, "OPENAI_API_KEY"),
        ({"OPENAI_API_KEY": "“secret”"}, "OPENAI_API_KEY"),
        ({"LLM_MODEL": "gemini-x"}, "GOOGLE_API_KEY"),
        ({"LLM_FALLBACK_MODEL": "gemini-x", "GOOGLE_API_KEY": "secret"}, "LLM_MODEL needs"),
        ({"OPENAI_API_KEY": "secret", "LLM_CONTEXT_TOKENS": "8k"}, "LLM_CONTEXT_TOKENS"),
        ({"OPENAI_API_KEY": "secret", "LLM_REASONING_EFFORT": "hard"}, "one of: none"),
        ({"OPENAI_API_KEY": "secret", "LLM_TEMPERATURE": "3"}, "from 0 to 2"),
        ({"LLM_TIMEOUT": "0"}, "LLM_TIMEOUT"),
        ({"LLM_TIMEOUT": "1 min"}, "LLM_TIMEOUT"),
    ],
)
def test_a_wrong_setting_is_named_without_its_secret(monkeypatch, variables, named):
    with pytest.raises(ImproperlyConfigured, match=named) as caught:
        providers(monkeypatch, variables)
    assert "secret" not in str(caught.value)


def test_a_site_without_a_model_never_loads_the_sdk():
    code = (
        "import django, sys; django.setup(); import nutrition_site.urls, planner.tasks; print(*sys.modules)"
    )
    variables = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"}
    loaded = subprocess.check_output([sys.executable, "-c", code], env=variables, text=True).split()
    assert "planner.llm.client" in loaded and "openai" not in loaded


@pytest.mark.parametrize(
    ("base_url", "key", "tokens"),
    [
        (OPENAI_URL, "k", 120_000),
        ("https://models.example.org/v1", "k", 120_000),
        ("https://models.example.org/v1", "", 4_000),
        ("https://192.168.1.5/v1", "k", 4_000),
        ("https://ollama/v1", "k", 4_000),
        (LOCAL, "k", 4_000),
    ],
)
def test_only_a_hosted_service_is_taken_to_have_a_large_context(base_url, key, tokens):
    assert Provider("any", base_url, key).prompt_tokens == tokens
