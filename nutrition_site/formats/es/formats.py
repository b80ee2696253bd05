"""Spanish writes a month in lower case, and Django's "M" always capitalises it."""

SHORT_MONTH_DAY = "j b"
SHORT_MONTH_DAY_YEAR = "j b Y"
SHORT_MONTH_YEAR = "b Y"
