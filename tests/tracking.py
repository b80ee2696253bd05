"""A member's past weigh-ins and diary, for tests."""

from datetime import timedelta

from planner.actions.facts.weights import record_weights
from planner.actions.progress.diary import record_eaten
from planner.core.progress.diary import Eaten
from planner.core.progress.trend import Weight


def keep_track(member, days, kcal, kg_a_day=0.0):
    """A weight every day, falling by `kg_a_day` to the one that they have now, and a total for each day."""
    today, kg = member.household.today(), member.health.profile.weight_kg
    record_weights(member, [Weight(today - timedelta(ago), kg + kg_a_day * ago) for ago in range(days + 1)])
    record_eaten(member, [(today - timedelta(ago), Eaten(kcal=kcal)) for ago in range(1, days + 1)])
