"""Units of measure, and the ways in which recipes spell them."""

from collections.abc import Sequence
from dataclasses import dataclass

from planner.core.foods.wording import Phrases, phrases, table

CUP_ML = 236.6


@dataclass(frozen=True, slots=True)
class Unit:
    """data/wording/units.toml explains the fields."""

    key: str
    names: str
    g: float = 0
    ml: float = 0
    inches: float = 0
    pieces: Sequence[str] = ()
    about_g: float = 0
    about_ml: float = 0
    pack: bool = False
    vague: bool = False
    ignored: bool = False

    @property
    def exact(self) -> bool:
        return bool(self.g or self.ml)


UNITS = {key: Unit(key, **fields) for key, fields in table("units").items()}
SPELLINGS = Phrases({phrase: unit for unit in UNITS.values() for phrase in phrases(unit.names)})
