"""Dates with the month in words, which read the same on both sides of the Atlantic."""

DATE_FORMAT = "j F Y"
DATETIME_FORMAT = "j F Y, H:i"
MONTH_DAY_FORMAT = "j F"
TIME_FORMAT = "H:i"

SHORT_MONTH_DAY = "j M"
SHORT_MONTH_DAY_YEAR = "j M Y"
SHORT_MONTH_YEAR = "M Y"
