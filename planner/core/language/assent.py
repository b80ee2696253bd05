"""Whether a message approves what was proposed."""

import re

from planner.core.language.lexer import load_phrases

# Trailing off, a sad face, or a Spanish "si" inside a sentence, which is "if" and not "sí".
_HESITANT = re.compile(r"\.\.|…|\(\s*$|\b(?!si\b|que\b)\w+,? si \w", re.IGNORECASE)
_HARMLESS = frozenset({"assent", "aside", "polite", "and", "stop", "comma", "dash"})


def is_clear_assent(text: str) -> bool:
    """True only if the message agrees and says nothing else.

    Every word must be known to agree or to be harmless. So a question, a negation, a doubt, a condition
    or a further request is never assent, in whatever words it comes. Typos are not mended here: being
    asked again costs little, and a wrong approval much.
    """
    if _HESITANT.search(text):
        return False
    phrases = load_phrases("common", "assent")
    terms = phrases.scan(text, spare=lambda word: not _is_stretched(word))
    kinds = {term.kind for term in terms}
    return "assent" in kinds and kinds <= _HARMLESS


def _is_stretched(word: str) -> bool:
    return any(letter * 3 in word for letter in set(word))
