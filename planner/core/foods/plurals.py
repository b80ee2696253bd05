"""The singular and plural of a kitchen noun, for a line whose number has changed."""

import re

# The first ending that fits is replaced.
_ENDINGS = {
    ("en", True): (
        ("(lea|loa|hal)f", r"\1ves"),
        ("(fish|squid|shrimp|salmon|trout|bass|choy|choi|garlic|celery|zucchini)", r"\1"),
        ("(tomato|potato|mango|chill?i|ch|sh|ss|x)", r"\1es"),
        ("([^aeiou])y", r"\1ies"),
        ("([^s])", r"\1s"),
    ),
    ("en", False): (
        ("(lea|loa|hal)ves", r"\1f"),
        ("(tomato|potato|mango|chill?i|[^o]ch|sh|ss|x)es", r"\1"),
        ("(cookie|brownie|pie|smoothie)s", r"\1"),
        ("ies", "y"),
        ("([^su])s", r"\1"),
    ),
    ("es", True): (
        ("ón", "ones"),
        ("ín", "ines"),
        ("z", "ces"),
        ("([aeiouéá])", r"\1s"),
        ("([^s])", r"\1es"),
    ),
    ("es", False): (
        ("ones", "ón"),
        ("ines", "ín"),
        ("ces", "z"),
        ("([aeo][lrnd])es", r"\1"),
        ("([aeiouéá])s", r"\1"),
    ),
}


def inflected(word: str, plural: bool, language: str) -> str:
    for ending, replacement in _ENDINGS[language, plural]:
        changed, count = re.subn(f"{ending}$", replacement, word)
        if count:
            return changed
    return word
