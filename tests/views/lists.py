"""Reading a household's shopping list."""

from planner.queries.shopping import Span, list_for_dates
from planner.views.shopping import list_url
from tests.weeks import MONDAY

WEEK = Span.week_from(MONDAY)


def rows(account, span=WEEK):
    return {row.item.key: row for row in list_for_dates(account.household, span).rows}


def as_text(client, span=WEEK):
    return client.get(f"{list_url(span)}&text=1").content.decode()
