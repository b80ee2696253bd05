"""The built-in reader of critiques, in English and Spanish. A wrong change is worse than none.

A message becomes terms (`terms`, with `dates`, `ranges`, `names` and `people`), the terms are cut into
pieces that each ask one thing (`pieces`), a piece is parsed into a request (`request`, with `places` and
`wishing`), and the requests become operations (`intents`, `fills`, `orders`). Its words are in
`planner/data/words/week.toml`.
"""

from planner.core.week.reader.asked import mark_asked
from planner.core.week.reader.critique import read_critique

__all__ = ["mark_asked", "read_critique"]
