"""The times in a recipe's step, in English or Spanish, as timers to start."""

import re
import unicodedata
from typing import NamedTuple

from planner.core.i18n import gettext as _

LONGEST_SECONDS = 12 * 3600
MOST_A_STEP = 4
_NUMBERS = {
    word: number
    for number, words in {
        1: "a an one another un una uno otra otro", 2: "two dos", 3: "three tres", 4: "four cuatro",
        5: "five cinco", 6: "six seis", 7: "seven siete", 8: "eight ocho", 9: "nine nueve", 10: "ten diez",
        11: "eleven once", 12: "twelve doce", 15: "fifteen quince", 20: "twenty veinte",
        25: "twenty-five veinticinco", 30: "thirty treinta", 35: "thirty-five", 40: "forty cuarenta",
        45: "forty-five", 50: "fifty cincuenta", 60: "sixty sesenta", 90: "ninety noventa",
    }.items()
    for word in words.split()
}  # fmt: skip
_UNITS = {
    3600: r"hours?|hrs?|horas?|h",
    60: r"minutes?|minutos?|minutitos|mins?",
    1: r"seconds?|segundos?|secs?|seg",
}
_IN_FIGURES = [
    (re.compile(pattern), figures)
    for pattern, figures in {
        r"\b(?:three[ -]quarters of an hour|tres cuartos de hora)": "45 min",
        r"\b(?:(?:a )?quarter of an hour|(?:un )?cuarto de hora)": "15 min",
        r"\b(?<!and a )(?:half an hour|half[ -]hour|media hora)\b": "30 min",
        r"\b(?:half a minute|medio minuto)": "30 sec",
        r"\b(?:a couple of|un par de)\b": "2",
        r"\b(?:un )?minuto y medio": "90 sec",
        r"\b(?:una )?hora y media": "90 min",
        r"\b(?:una )?hora y cuarto": "75 min",
        r"\bcuarenta y cinco": "45",
        r"\btreinta y cinco": "35",
        # In "a second pan" and "una segunda" nothing is timed.
        r"\b(?:a|one|another|un|otro) (?:second|segundo)\b": "",
    }.items()
]
_WORD = "|".join(sorted(_NUMBERS, key=len, reverse=True))
_AMOUNT = rf"(?:\d{{1,3}} )?\d/[1-9]|\d{{1,4}}(?:[.,]\d{{1,2}})?|(?:{_WORD})\b"
_HALF = r" (?:and a half|y medi[ao])"
_TIME = re.compile(
    rf"(?<![\w.,/])(?:(?P<low>{_AMOUNT}) ?(?:[-–—]|to|or|a|o|u) ?)?(?P<amount>{_AMOUNT})(?P<half>{_HALF})?"
    rf"[ -]?(?:(?:more|further|extra) )?(?P<unit>{'|'.join(_UNITS.values())})(?![^\W\d])"
    rf"(?P<and_half>{_HALF})?"
)
_BETWEEN = re.compile(rf"\b(?:between|entre) ({_AMOUNT}) (?:and|y) ")
_ADDS_UP = re.compile(r"\.? ?(?:and |y )?")
_OR_LONGER = re.compile(r"\.? ?(?:[-–—]|to|a) ?")
# "1h30" leaves its minutes unnamed.
_BARE_MINUTES = re.compile(r"(?<=\d)h([0-5]\d)\b(?! ?min)")
_NOT_A_WAIT = re.compile(r"(?:within|up to|no more than|keeps? for|antes de|hasta|dentro de) $")


class Timer(NamedTuple):
    seconds: int
    """The shorter end of a range, since that is when to look."""

    @property
    def label(self) -> str:
        hours, rest = divmod(self.seconds, 3600)
        minutes, seconds = divmod(rest, 60)
        parts = [
            hours and _("%(hours)s h") % {"hours": hours},
            minutes and _("%(minutes)s min") % {"minutes": minutes},
            seconds and _("%(seconds)s s") % {"seconds": seconds},
        ]
        return " ".join(part for part in parts if part)


def timers_in(step: str) -> list[Timer]:
    """Each length of time once, in the order of the step. A limit such as "within 2 hours" is none."""
    text = _plain(step)
    found: list[float] = []
    end, last_unit, is_kept = 0, 0, False
    for time in _TIME.finditer(text):
        unit = next(seconds for seconds, names in _UNITS.items() if re.fullmatch(names, time["unit"]))
        seconds, gap = _amount(time) * unit, text[end : time.start()]
        if unit < last_unit and _ADDS_UP.fullmatch(gap):
            if is_kept:
                found[-1] += seconds
        elif is_kept := not (last_unit and _OR_LONGER.fullmatch(gap)) and not _NOT_A_WAIT.search(gap):
            found.append(seconds)
        end, last_unit = time.end(), unit
    lengths = dict.fromkeys(round(seconds) for seconds in found if 1 <= seconds <= LONGEST_SECONDS)
    return [Timer(seconds) for seconds in lengths][:MOST_A_STEP]


def _plain(step: str) -> str:
    text = re.sub(r"([¼½¾⅓⅔])", r" \1", step.lower())
    text = " ".join(unicodedata.normalize("NFKC", text).replace("⁄", "/").split())
    for pattern, figures in _IN_FIGURES:
        text = pattern.sub(figures, text)
    return _BETWEEN.sub(r"\1-", _BARE_MINUTES.sub(r" h \1 min", text))


def _amount(time: re.Match[str]) -> float:
    amount = _number(time["amount"]) + 0.5 * bool(time["half"] or time["and_half"])
    # In "turn down to 160 or 20 minutes" and "a 10 minute rest", the first number starts no range.
    is_range = time["low"] and time["low"] not in ("a", "an", "another") and _number(time["low"]) < amount
    return _number(time["low"]) if is_range else amount


def _number(text: str) -> float:
    if text in _NUMBERS:
        return _NUMBERS[text]
    parts = (part.replace(",", ".").partition("/") for part in text.split())
    return sum(float(above) / float(below or 1) for above, _slash, below in parts)
