from typing import Any, Literal, NamedTuple

Case = dict[str, Any]
Mark = Literal["right", "offered", "missed", "wrong"]
"""`offered` is right after one press. `wrong` made a change or saved a fact that was not asked for."""


class Result(NamedTuple):
    asked: str
    mark: Mark
    answer: str
    mark_without: Mark | None = None
    """The built-in reader's on the same case, where there is such a reader."""
