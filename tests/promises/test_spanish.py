"""Every text has its Spanish. When one of these fails, run `make messages` and translate what is new."""

import ast
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import polib
import pytest
from django.template.base import Lexer, TokenType
from django.utils import translation
from lxml import html

ROOT = Path(__file__).parents[2]
CATALOGUE = ROOT / "planner/locale/es/LC_MESSAGES/django.po"
SOURCES = ("nutrition_site", "onboarding", "planner", "templates")
PLACEHOLDER = re.compile(r"%\(\w+\)[-.\d]*\w|%[sd]|\{\w*\}|\[\w+\]|</?\w[^>]*>")
READ_ALOUD = "//@alt | //@title | //@placeholder | //@aria-label | //@data-done"
# A class name for the page, and a partial of attributes: both are put inside a tag elsewhere.
NOT_SHOWN = re.compile(r'{% block width %}[\w ]*|{% partialdef [\w-]+ %}[\w-]+=".*')
FOR_THE_BROWSER = (
    "//svg//@*[name()!='points'] | //@id | //@href | //@action | //@min | //@max | //@step"
    " | //@value[../@type!='text']"
)
SAME_IN_SPANISH = {"Weekplate", "kcal", "kg", "min"}


def key(entry):
    return entry.msgctxt, entry.msgid, entry.msgid_plural


def forms(entry):
    return list(entry.msgstr_plural.values()) if entry.msgid_plural else [entry.msgstr]


@pytest.fixture(scope="module")
def catalogue():
    return [entry for entry in polib.pofile(CATALOGUE) if not entry.obsolete]


@pytest.fixture
def extracted(tmp_path):
    if not shutil.which("xgettext"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Finding the messages needs GNU gettext.")
    without_texts = shutil.ignore_patterns("__pycache__", "locale", "data")
    for name in SOURCES:
        shutil.copytree(ROOT / name, tmp_path / name, ignore=without_texts)
    (tmp_path / "locale").mkdir()
    # With the site's settings, it would write to the real catalogue.
    environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    command = [sys.executable, "-m", "django", "makemessages", "--locale=es", "--extension=html,txt,py"]
    subprocess.run(command, cwd=tmp_path, env=environment, check=True)
    return polib.pofile(tmp_path / "locale/es/LC_MESSAGES/django.po")


def test_every_message_in_the_source_is_in_the_catalogue(extracted, catalogue):
    known = set(map(key, catalogue))

    assert len(extracted) > 1000
    assert [entry.msgid for entry in extracted if key(entry) not in known] == []


def test_messages_inside_f_strings_are_in_the_catalogue(catalogue):
    """Debian's xgettext does not look there."""
    sources = (path.read_text() for name in SOURCES for path in (ROOT / name).rglob("*.py"))
    trees = (ast.parse(source) for source in sources if "_('" in source)
    fields = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.FormattedValue))
    calls = [node for field in fields for node in ast.walk(field) if isinstance(node, ast.Call)]
    texts = [call.args[0] for call in calls if getattr(call.func, "id", "") == "_"]

    literal = {text.value for text in texts if isinstance(text, ast.Constant)}
    assert literal - {entry.msgid for entry in catalogue} == set()


def test_no_message_is_untranslated_or_fuzzy(catalogue):
    assert [entry.msgid for entry in catalogue if entry.fuzzy or not all(forms(entry))] == []


def test_a_translation_keeps_its_placeholders_and_markup(catalogue):
    def differs(entry):
        singular, plural = (set(PLACEHOLDER.findall(text)) for text in (entry.msgid, entry.msgid_plural))
        wanted = [singular, plural] if entry.msgid_plural else [singular]
        return [set(PLACEHOLDER.findall(form)) for form in forms(entry)] != wanted

    assert [entry.msgid for entry in catalogue if differs(entry)] == []


def test_the_compiled_catalogue_is_up_to_date(catalogue):
    compiled = polib.mofile(CATALOGUE.with_suffix(".mo"))

    assert {key(e): forms(e) for e in compiled} == {key(e): forms(e) for e in catalogue}


def unmarked_words(template):
    """What a person would read or hear, once all that is translated or filled in is taken out."""
    literal, skipping = [], False
    for token in Lexer(NOT_SHOWN.sub("", template)).tokenize():
        tag = token.contents.partition(" ")[0] if token.token_type == TokenType.BLOCK else ""
        if tag.removeprefix("end") in ("blocktranslate", "comment"):
            skipping = not tag.startswith("end")
        literal.append(token.contents if token.token_type == TokenType.TEXT and not skipping else " ")
    page = html.document_fromstring("<p></p>" + "".join(literal))
    texts = page.xpath(f"//text()[not(ancestor::code or ancestor::pre or ancestor::style)] | {READ_ALOUD}")
    return set(re.findall(r"[A-Za-z]{2,}", " ".join(texts))) - SAME_IN_SPANISH


def test_no_template_has_words_that_are_not_marked_for_translation():
    templates = [path for path in (ROOT / "templates").rglob("*") if path.is_file()]
    found = {path.name: words for path in templates if (words := unmarked_words(path.read_text("utf-8")))}

    assert found == {}


def test_unmarked_words_are_found_in_text_and_in_labels():
    template = (
        '<a class="quiet" aria-label="Close">Go {% translate "home" %}</a>'
        "{% blocktranslate %}Hello {{ name }}{% endblocktranslate %} {# a remark #} later"
    )

    assert unmarked_words(template) == {"Close", "Go", "later"}


@pytest.mark.django_db
def test_numbers_that_a_browser_reads_are_not_written_the_spanish_way(home):
    home.account.language = "es"
    home.account.save()
    pages = [
        (path, html.fromstring(answer.text))
        for path, answer in home.answers()
        if answer.get("Content-Type", "").startswith("text/html") and answer.content
    ]
    local = re.compile(r"\d[,\N{NO-BREAK SPACE}]\d")

    assert sum(page.get("lang") == "es" for _path, page in pages) > 40
    assert [
        (path, value) for path, page in pages for value in page.xpath(FOR_THE_BROWSER) if local.search(value)
    ] == []


def test_the_messages_of_django_and_allauth_say_tu():
    with translation.override("es"):
        for entry in polib.pofile(ROOT / "nutrition_site/overrides/locale/es/LC_MESSAGES/django.po"):
            said = translation.ngettext(entry.msgid, entry.msgid_plural, 1) if entry.msgid_plural else None
            assert (said or translation.gettext(entry.msgid)) == forms(entry)[0]
