"""Text as it is compared: without case, accents or typographic variety."""

import re
import unicodedata

_WORD = re.compile(r"[^\W_]+")
# A database refuses NUL, and half of a surrogate pair cannot be written as UTF-8.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_APOSTROPHES = str.maketrans("", "", "'’‘`´")


def storable(text: str) -> str:
    return _UNSTORABLE.sub("", text)


def is_storable(text: str) -> bool:
    return not _UNSTORABLE.search(text)


def fold(text: str) -> str:
    """Lower the case and drop accents and apostrophes: "Jalapeño's" becomes "jalapenos"."""
    if text.isascii():
        return text.lower().replace("'", "").replace("`", "")
    text = text.translate(_APOSTROPHES).casefold()
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def words(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def stem(word: str) -> str:
    """One form for the singular and plural of a folded English or Spanish word. Not for display."""
    if len(word) > 3 and word.endswith("s") and not word.endswith("ss"):
        word = word[:-1]
    if len(word) > 3 and word.endswith("e"):
        word = word[:-1]
    return word[:-1] + "i" if len(word) > 3 and word.endswith("y") else word


def stems(text: str) -> list[str]:
    return [stem(word) for word in words(text)]
