"""A day of recipes that add up to one person's targets.

`split` gives each meal a budget. A recipe from a model (`judging`) or from the library (`library`) is
fitted to it (`ingredients`, `fitting`, `prose`), and `balance` spreads what is left over the day.
"""
