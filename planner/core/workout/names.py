"""Which exercise a name means, as people and other apps write it."""

from collections.abc import Iterable
from functools import cache, lru_cache

from planner.core.formats.wording import meaning_of, phrases
from planner.core.text import stems, words
from planner.core.workout.exercises import exercise_library
from planner.core.workout.log import ExerciseDetails

_FILE = "exercises"


def identify(name: str, logged: Iterable[ExerciseDetails] = ()) -> ExerciseDetails:
    """One of the person's own, else one of the library, else a new one of their own.

    Every word must agree, since a near match would mix the loads of two exercises.
    """
    name, logged = " ".join(name.split()), list(logged)
    own_key = _own_key(name)
    for each in logged:
        if each.key == name or (each.name and _own_key(each.name) == own_key):
            return each
    key = name if name in exercise_library() else _library_keys().get(_bag(name), own_key)
    if found := next((each for each in logged if each.key == key), None):
        return found
    if key != own_key:
        return ExerciseDetails(key=key)
    pieces = (meaning_of(word, _FILE, "equipment") for word in words(name))
    return ExerciseDetails(key=key, name=name, equipment=next(filter(None, pieces), None))


@lru_cache(maxsize=2048)
def _own_key(name: str) -> str:
    return "own:" + (" ".join(words(name)) or name)


def _bag(name: str) -> frozenset[str]:
    """The words in any order: "Bench Press (Barbell)" is the barbell bench press."""
    same = (meaning_of(word, _FILE, "same") or word for word in words(name))
    return frozenset(stems(" ".join(same)))


@cache
def _library_keys() -> dict[frozenset[str], str]:
    library = exercise_library()
    names = [(name, key) for key, each in library.items() for name in (each.name.en, each.name.es)]
    names += [(name, key) for key, others in phrases(_FILE, "names").items() for name in others]
    kit_words = phrases(_FILE, "equipment")
    with_kit = [
        (f"{name} {word}", key)
        for name, key in names
        for piece in library[key].equipment
        for word in kit_words.get(piece, ())
    ]
    return {_bag(name): key for name, key in reversed(names + with_kit)}
