"""What a file holds that no recipe took, for the report to name."""

from dataclasses import dataclass, field

MOST_NAMED = 50


@dataclass
class Unused:
    columns: dict[str, str] = field(default_factory=dict)
    """A spreadsheet's, by title, each with its first value."""
    files: list[str] = field(default_factory=list)
    """The first of those in an archive."""
    file_count: int = 0

    def add_column(self, title: str, value: str) -> None:
        if len(self.columns) < MOST_NAMED:
            self.columns.setdefault(title, value[:80])

    def add_file(self, name: str) -> None:
        self.file_count += 1
        if len(self.files) < MOST_NAMED:
            self.files.append(name)
