from django.db.models import Case, QuerySet, When

from planner.models import Account


def heirs_of(owner: Account) -> QuerySet[Account]:
    """Who could own the site next: the owner's own household first, then the oldest account."""
    at_home_first = Case(When(household=owner.household_id, then=0), default=1)
    return Account.objects.exclude(email=owner.email).order_by(at_home_first, "created_at", "pk")
