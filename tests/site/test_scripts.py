import re
from pathlib import Path

import pytest

# Safari 16.0 lacks these. A lookbehind is a syntax error there, which stops the whole script.
TOO_NEW = re.compile(
    r"\bResponse\.json\(|\(\?<[=!]|\.groupBy\(|\.withResolvers\(|AbortSignal\.any\(|\.canParse\("
)


@pytest.mark.parametrize(
    "script", sorted(Path(__file__).parents[2].glob("static/js/*.js")), ids=lambda path: path.name
)
def test_a_script_uses_nothing_that_safari_16_is_known_to_lack(script):
    assert TOO_NEW.findall(script.read_text()) == []
