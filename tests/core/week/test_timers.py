import pytest

from planner.core.week.timers import timers_in


@pytest.mark.parametrize(
    ("step", "labels"),
    [
        ("Fry for 5 minutes, add the stock and simmer 20 mins.", ["5 min", "20 min"]),
        ("Bake at 180 °C for 25–30 minutes.", ["25 min"]),
        ("Boil 8 to 10 min. Give it a 5-minute rest.", ["8 min", "5 min"]),
        ("Roast for 1 hour 15 minutes, then a further 10 minutes.", ["1 h 15 min", "10 min"]),
        ("Braise for 1½ hours, or 2 1/2 hrs on low.", ["1 h 30 min", "2 h 30 min"]),
        ("Stew for an hour and a half; chill for half an hour.", ["1 h 30 min", "30 min"]),
        ("Bake for two and a half hours.", ["2 h 30 min"]),
        ("Bake 45 minutes to 1 hour.", ["45 min"]),
        ("Stir for a minute, then blitz for 30 seconds.", ["1 min", "30 s"]),
        ("Sear 3 minutes, turn, and sear 3 more minutes.", ["3 min"]),
        ("Sofríe cinco minutos y cuece de 15 a 20 minutos.", ["5 min", "15 min"]),
        ("Hornea a 200 °C entre 35 y 40 minutos.", ["35 min"]),
        ("Guisa hora y media y deja reposar un cuarto de hora.", ["1 h 30 min", "15 min"]),
        ("Cuece 2 horas y media, o 1,5 h en olla rápida.", ["2 h 30 min", "1 h 30 min"]),
        ("Hornea 1h20 y gratina un par de minutos.", ["1 h 20 min", "2 min"]),
        ("Heat a second pan. Add 2 handfuls, 3 huevos and 4 minced cloves.", []),
        ("Cool within 2 hours. Marinate for 24 hours, or for a few minutes.", []),
    ],
)
def test_a_steps_times_become_timers(step, labels):
    assert [timer.label for timer in timers_in(step)] == labels
