"""The built-in reader of what is said about a week.

A message becomes clauses (`terms`), and each clause a `Frame` of its places, people and wishes. The first of
the `rules` that accounts for every term of it gives its requests, and `message` joins the clauses up. If a
clause that may ask for something is left unread, nothing changes: `offers` lists what could be asked of the
things found in it, `ranking` orders that by the words seen, and `reply` makes buttons for the whole message.
"""

from planner.core.language.readers.week.message import read_week

__all__ = ["read_week"]
