"""Where a household most likely shops, from what its browser or its older settings say."""

from planner.core.vocabulary import Region

# Each is the start of a time zone's name.
_ZONES: dict[Region, tuple[str, ...]] = {
    "ES": ("Europe/Madrid", "Atlantic/Canary", "Africa/Ceuta"),
    "GB": (
        "Europe/London", "Europe/Belfast", "Europe/Dublin", "Europe/Guernsey", "Europe/Isle_of_Man",
        "Europe/Jersey", "GB", "Eire",
    ),
    "US": (
        "America/New_York", "America/Chicago", "America/Denver", "America/Los_Angeles", "America/Phoenix",
        "America/Anchorage", "America/Adak", "America/Boise", "America/Detroit", "America/Indiana",
        "America/Juneau", "America/Kentucky", "America/Louisville", "America/Menominee", "America/Metlakatla",
        "America/Nome", "America/North_Dakota", "America/Sitka", "America/Yakutat", "Pacific/Honolulu", "US/",
    ),
}  # fmt: skip
_NOWHERE = ("UTC", "Etc/")


def likely_region(time_zone: str, units: str = "metric", language: str = "") -> Region:
    """`language` is a tag such as en-US. It comes last, since browsers say en-US all over the world."""
    for region, zones in _ZONES.items():
        if time_zone.startswith(zones):
            return region
    spoken, _dash, country = language.lower().partition("-")
    if units == "imperial" or (country == "us" and time_zone.startswith(_NOWHERE)):
        return "US"
    if spoken == "es":
        return "ES"
    return "US" if time_zone.startswith(("America/", "Canada/")) else "GB"


def likely_place(time_zone: str, language: str) -> dict[str, str]:
    """A new household's settings. The rest of the Americas has American names, but weighs in grams."""
    region = likely_region(time_zone, language=language)
    is_imperial = region == "US" and time_zone.startswith(_ZONES["US"] + _NOWHERE)
    return {
        "time_zone": time_zone,
        "region": region,
        "units": "imperial" if is_imperial else "metric",
        "language": "es" if language.lower().partition("-")[0] == "es" else "en",
    }
