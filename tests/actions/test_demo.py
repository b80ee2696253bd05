import re
from io import StringIO

import pytest
from django.core.management import call_command

from planner.core.week.styles import rules_of
from planner.models import Account
from planner.queries.kitchen_pages import boxes_today
from planner.queries.weeks import week_of


@pytest.mark.django_db
def test_the_demo_prints_a_working_sign_in_to_a_household_with_every_kind_of_plan(client):
    call_command("demo", stdout=(output := StringIO()))

    email, password = re.findall(r"(?:Email|Password): +(\S+)", output.getvalue())
    home = client.post("/accounts/login/", {"login": email, "password": password}, follow=True)

    assert home.context["menu"].meals[0].cell.dish
    assert 'name="weight"' in home.text and "Your weekly check-in" in client.get("/progress/").text
    household = Account.objects.get().household
    assert household.ratings.exists() and boxes_today(household) and household.stock.exists()
    [picture] = re.findall(
        r'<img [^>]*src="(/meals/[^"]+)"', client.get("/meals/?q=our+sunday+traybake").text
    )
    assert client.get(picture)["Content-Type"] == "image/webp"
    assert household.rules == rules_of("everyday", "GB")
    assert any(slot.guests for slot in week_of(household.plans.get(kind="week", state="proposed")).slots)
    lifted = Account.objects.get().member.sets.all()
    assert len({each.date for each in lifted}) == 12
    assert len({each.figures.weight_kg for each in lifted} - {0}) > 1
    assert set(household.plans.values_list("kind", "state")) == {
        ("week", "approved"),
        ("week", "proposed"),
        ("workout", "approved"),
        ("diet", "approved"),
        ("day", "proposed"),
    }
