"""Writes static/vendor/fluent-emoji.svg with just the emoji that illustrations.toml names.

Run it with the `icons.json` of the npm package @iconify-json/fluent-emoji-flat:

    python -m planner.data.build_emoji icons.json
"""

import json
import re
import sys
from pathlib import Path

DATA = Path(__file__).parent
SPRITE = DATA.parents[1] / "static" / "vendor" / "fluent-emoji.svg"


def build(icons_json: Path) -> None:
    icons = json.loads(icons_json.read_text(encoding="utf-8"))["icons"]
    table = (DATA / "illustrations.toml").read_text(encoding="utf-8")
    names = sorted(set(re.findall(r'emoji(?::| = ")([a-z-]+)', table)))
    shapes = [f'<g id="{name}" transform="translate(-16 -16)">{icons[name]["body"]}</g>' for name in names]
    lines = ['<svg xmlns="http://www.w3.org/2000/svg"><defs>', *shapes, "</defs></svg>", ""]
    SPRITE.write_text("\n".join(lines), encoding="utf-8")


if __name__ == "__main__":
    build(Path(sys.argv[1]))
