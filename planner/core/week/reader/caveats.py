"""What people ask for that Weekplate cannot know: prices, and whether food is certified."""

from collections.abc import Iterator, Sequence

from planner.core.i18n import gettext as _
from planner.core.words.phrases import Term, values


def left_out_for(observance: str) -> tuple[str, ...]:
    """As much of it as a list of ingredients can show. The words are said back, so they are translated."""
    return (_("pork"), _("alcohol") if observance == "halal" else _("shellfish"), _("gelatine"))


def no_prices() -> str:
    return _(
        "Weekplate knows no prices, so it cannot tell which dish is cheaper. "
        "You can name what to leave out, as in “no salmon” or “less meat”."
    )


def caveats(terms: Sequence[Term]) -> Iterator[str]:
    if values(terms, "price"):
        yield no_prices()
    if "halal" in values(terms, "observance"):
        yield _(
            "For halal, Weekplate can leave out pork, alcohol and gelatine. "
            "It cannot tell whether meat or anything else is certified."
        )
    if "kosher" in values(terms, "observance"):
        yield _(
            "For kosher, Weekplate can leave out pork, shellfish and gelatine. "
            "It cannot tell what is certified, and does not check other animals or keep meat and milk apart."
        )
