"""Requests to a programme or a diet plan, as the rows of the wording files spell them."""

from pathlib import Path


def rows(name):
    for line in Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            message, meaning = line.split(" =>")
            yield message, meaning.split()


def _fields(request):
    for name, value in request:
        is_usual = name in ("extra", "disliked") and value and request.action != "stretching"
        if name == "every_lift":
            yield from [(name, "every")] * value
        elif value not in (None, ()) and not is_usual:
            text = "+".join(map(str, value)) if isinstance(value, tuple) else str(value)
            yield name, text.removesuffix(".0").replace(" ", "_")


def _is_spelt(request, spelling):
    """An exercise is given by a part of its key."""
    parts, fields = spelling.split(":"), list(_fields(request))
    return len(parts) == len(fields) and all(
        part in text if name in ("exercises", "old", "new") else part == text
        for part, (name, text) in zip(parts, fields, strict=True)
    )


def are_spelt(requests, spellings):
    return len(requests) == len(spellings) and all(
        any(_is_spelt(request, each) for request in requests) for each in spellings
    )
