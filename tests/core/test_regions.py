import pytest

from planner.core.regions import likely_place, likely_region


@pytest.mark.parametrize(
    ("time_zone", "language", "region", "units"),
    [
        ("America/Chicago", "en-US", "US", "imperial"),
        ("America/Indiana/Knox", "es-MX", "US", "imperial"),
        ("Europe/London", "en-US", "GB", "metric"),
        ("Atlantic/Canary", "en-GB", "ES", "metric"),
        ("Europe/Berlin", "en-US", "GB", "metric"),
        ("America/Toronto", "en-US", "US", "metric"),
        ("America/Bogota", "es-419", "ES", "metric"),
        ("UTC", "en-US", "US", "imperial"),
        ("UTC", "es", "ES", "metric"),
        ("UTC", "", "GB", "metric"),
    ],
)
def test_a_browser_says_where_it_is(time_zone, language, region, units):
    place = likely_place(time_zone, language)
    assert place.pop("language") == ("es" if language.startswith("es") else "en")
    assert place == {"time_zone": time_zone, "region": region, "units": units}


def test_ounces_mean_america_unless_the_time_zone_says_otherwise():
    assert [likely_region(zone, "imperial") for zone in ("UTC", "Europe/London")] == ["US", "GB"]
