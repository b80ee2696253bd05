"""A weight that someone gives as their own, in the middle of talking about something else."""

import re
from dataclasses import dataclass

from planner.core.body_units import kg_from_lb

_SAID = re.compile(
    r"""(?:^|(?<=[.,;!\n])|\b(?:and|but|y|pero)\b)\s*
    (?:(?:by\ the\ way|btw|today|now|this\ morning|hoy|ahora|ya|esta\ mañana),?\s+)*
    (?:I\s+(?:now\s+)?weigh(?:ed(?:\ in\ at)?)?|my\ weight\ is(?:\ now)?
      |I(?:['’]?m|\ am)\ (?:now\ )?(?:down|up)\ to
      |peso|he\ pesado|he\ (?:bajado|subido)\ a)
    \s+(?P<number>\d{2,3}(?:[.,]\d{1,2})?)\s*(?:(?P<kg>kgs?|kilos?)|(?P<lb>lbs?|pounds|libras))?
    (?:\s+(?:now|today|this\ morning|hoy|ahora|esta\ mañana))?
    \s*(?:$|[.,;!\n](?!\d)|\b(?:and|so|but|y|pero|así\ que)\b)""",
    re.IGNORECASE | re.VERBOSE,
)


@dataclass(frozen=True)
class SaidWeight:
    kg: float
    rest: str
    """What else the message says."""


def read_weight(text: str, known_kg: float | None) -> SaidWeight | None:
    """Only a clause that says nothing else. Without a unit, it is the one that is nearer the known weight."""
    found = _SAID.search(text)
    if not found:
        return None
    number = float(found["number"].replace(",", "."))
    if found["kg"] or found["lb"]:
        kg = number if found["kg"] else kg_from_lb(number)
    elif known_kg:
        kg = min(number, kg_from_lb(number), key=lambda each: abs(each - known_kg))
    else:
        return None
    parts = (text[: found.start()].strip(" .,;!\n"), text[found.end() :].strip())
    return SaidWeight(kg, ". ".join(filter(None, parts))) if 30 <= kg <= 300 else None
