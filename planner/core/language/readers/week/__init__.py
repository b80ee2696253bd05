"""The built-in reader of what is said about a week.

A message becomes clauses (`terms`), each clause a `Frame` of its places, people and wishes (`frame`,
`places`), and the first of the `rules` that accounts for every term of it gives its requests. A clause that
no rule accounts for changes nothing, and `offers` makes choices from what was found in it. `message` joins
the clauses up.
"""

from planner.core.language.readers.week.message import read_week

__all__ = ["read_week"]
