"""British wording as an American cook would put it, by a glossary of words and phrases."""

import re
from functools import cache

from planner.core.i18n import capitalised
from planner.core.translations.locales import table


def americanised(text: str, section: str) -> str:
    """`section` adds the phrases that hold only in "lines" or in "steps"."""
    pattern, glossary = _glossary(section)

    def replacement(found: re.Match[str]) -> str:
        phrase = glossary[found[0].lower()]
        return capitalised(phrase) if found[0][0].isupper() else phrase

    return pattern.sub(replacement, text)


@cache
def _glossary(section: str) -> tuple[re.Pattern[str], dict[str, str]]:
    glossary = table("en-US")["words"] | table("en-US")[section]
    longest_first = sorted(glossary, key=len, reverse=True)
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, longest_first))})\b", re.IGNORECASE), glossary
