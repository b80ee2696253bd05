"""The entries of an import's report, as they are stored."""

from typing import Literal

from planner.core.values import Value


class ReportEntry(Value):
    schema_version: Literal[1] = 1
    status: Literal["imported", "updated", "already_there", "held", "skipped"]
    name: str
    meal_id: int | None = None
    version: int = 1
    """Of the meal, as the import left it."""
    namesake_id: int | None = None
    """Another meal of its name, beside which it was added."""
    photo_link: str = ""
    """Where the file says that its photo is, if the photo did not come with it."""
    photo_fault: str = ""
    reason: str = ""
    guessed: bool = False
    """Its type or effort awaits review."""
    doubts: tuple[str, ...] = ()
    """Lines that need a look, as they were written, and a word about its servings."""
    exported_id: int | None = None
    """The id by which the rest of a household's archive knows it."""

    @property
    def is_saved(self) -> bool:
        return self.status in ("imported", "updated")

    @property
    def has_photo_on_the_web(self) -> bool:
        return self.is_saved and self.photo_link.startswith(("http://", "https://"))

    @property
    def lacks_photo(self) -> bool:
        """The file has one that cannot be read, or names one that it does not hold."""
        return self.is_saved and bool(self.photo_fault or self.photo_link) and not self.has_photo_on_the_web
