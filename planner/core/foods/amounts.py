"""Numbers as cooks write them: 1½, 1 1/2, 1-1/2, 1,5 and 1.5."""

import html
import re
import unicodedata

_VULGAR = "¼-¾⅐-⅞"
ENTITY = r"&(?:frac[1-7][2-8]|#1(?:88|89|90));"
"""A fraction that was copied as HTML."""
_FRACTION = (
    rf"(?:[{_VULGAR}]|[0-9]{{1,2}} ?[/⁄∕] ?[0-9]{{1,2}}(?![0-9]|[.,][0-9])|[¹²³⁴-⁹][/⁄][₁-₉]|{ENTITY})"
)
_THOUSANDS = r"[1-9][0-9]{0,2}(?:,[0-9]{3}|[. ]000)+(?![0-9])"
NUMBER = (
    rf"(?:[0-9]{{1,3}}(?:\s{{0,3}}(?:[-‑+&]|and|y)\s{{0,3}}|\s{{1,3}}|(?![0-9]))(?![0-9]{{2}}))?{_FRACTION}"
    rf"|{_THOUSANDS}|[0-9]+(?:[.,'’][0-9]+)?|(?<![^\s(])[.,][0-9]+"
)
_NUMBER = re.compile(NUMBER)
_MIXED = re.compile(rf"(?:([0-9]+)(?![0-9])[^/⁄∕]*?)??({_FRACTION})")
_GROUPED = re.compile(_THOUSANDS)
# Some sites publish a third as 0.33333334326744.
_LONG_DECIMAL = re.compile(r"([.,][0-9]{6})[0-9]+$")
_LONGEST = 15
_KITCHEN_FRACTIONS = ((1, 8), (1, 4), (1, 3), (3, 8), (1, 2), (5, 8), (2, 3), (3, 4), (7, 8))


def read_number(text: str) -> float | None:
    """The number in an amount field, or None if the field holds anything else."""
    text = text.strip()
    return value_of(text) if _NUMBER.fullmatch(text) else None


def value_of(number: str) -> float | None:
    """The value of text that matches `NUMBER`; None for 1/0 and for endless digits."""
    if not number.isdigit():
        number = _LONG_DECIMAL.sub(r"\1", html.unescape(number))
    if ";" in number:
        return None
    if len(number) > _LONGEST:
        return None
    if number.isascii() and number.isdigit():
        return float(number)
    if _GROUPED.fullmatch(number):
        return float(re.sub(r"\D", "", number))
    if mixed := _MIXED.fullmatch(number):
        top, bottom = map(int, re.split("[/⁄∕]", unicodedata.normalize("NFKC", mixed[2])))
        if top > 10 and 0 < top % 10 < bottom <= 4:
            return top // 10 + top % 10 / bottom  # "11/2" is 1 1/2 that lost its space in copying.
        return int(mixed[1] or 0) + top / bottom if bottom else None
    return float(re.sub("[,'’]", ".", number))


def as_decimal(value: float) -> str:
    digits = 0 if value >= 20 else 1 if value >= 3 else 2
    return f"{round(value, digits) or float(f'{value:.1g}'):.10g}"


def as_fraction(value: float) -> str:
    """The nearest amount that cups and spoons can measure, or a decimal if none is near."""
    if value >= 10:
        whole, half = divmod(round(value * 2), 2)
        return f"{whole} 1/2" if half else str(whole)
    whole = int(value)
    choices = {float(whole): str(whole), whole + 1.0: str(whole + 1)}
    for top, bottom in _KITCHEN_FRACTIONS:
        if bottom < 8 or whole < 2:
            choices[whole + top / bottom] = f"{whole or ''} {top}/{bottom}".strip()
    nearest = min(choices, key=lambda choice: abs(choice - value))
    return choices[nearest] if abs(nearest - value) <= 0.13 * value else as_decimal(value)
