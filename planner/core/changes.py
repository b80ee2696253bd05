"""What differs between two revisions of a document, for a page to highlight."""

from collections.abc import Mapping

from planner.core.values import Value


class Difference(Value):
    key: str
    """A field's name, or the key of an exercise or a dish."""
    label: str
    before: str
    """Empty for something new."""
    after: str
    """Empty for something that is gone."""
    weekday: int | None = None


Facts = Mapping[tuple[str, int | None], tuple[str, str]]
"""By key and weekday: a label, and the value as it is shown."""


def compare(old: Facts, new: Facts) -> tuple[Difference, ...]:
    found = []
    for (key, weekday), (label, _shown) in {**old, **new}.items():
        before, after = (facts.get((key, weekday), ("", ""))[1] for facts in (old, new))
        if before != after:
            found.append(Difference(key=key, label=label, before=before, after=after, weekday=weekday))
    return tuple(found)
