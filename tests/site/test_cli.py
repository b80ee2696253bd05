import re
from pathlib import Path

from nutrition_site.cli import overview


def test_the_overview_has_just_the_commands_of_the_manual_each_with_its_purpose():
    manual = (Path(__file__).parents[2] / "docs/api.md").read_text(encoding="utf-8")
    listed = re.findall(r"^  ([a-z-]+) +[A-Z]", overview(), re.MULTILINE)
    assert set(listed) == set(re.findall(r"`weekplate ([a-z-]+)", manual))
