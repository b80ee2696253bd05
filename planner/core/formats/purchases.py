"""Purchases in a household's archive."""

from collections import defaultdict
from datetime import UTC, date, datetime, time
from uuid import UUID

from pydantic import Field, field_serializer

from planner.core.formats.household import Amount, Key, Settings
from planner.core.references import MemberId
from planner.core.values import Value


class PurchaseRow(Value):
    uid: UUID
    item_key: Key
    sizes: dict[date, Amount] = Field(max_length=100)
    first_day: date
    last_day: date
    member_id: MemberId | None = None
    bought_at: datetime
    withdrawn: bool = False

    @field_serializer("sizes")
    def _by_iso_date(self, sizes: dict[date, float]) -> dict[str, float]:
        return {day.isoformat(): size for day, size in sizes.items()}


class _Tick(Value):
    date: date
    item_key: Key
    size: Amount


class _WithTicks(Value):
    settings: Settings
    ticks: list[_Tick] = []


def purchases_from_ticks(household_file: bytes) -> list[PurchaseRow]:
    """The first release stored what was bought for each date. Each item and week becomes one purchase."""
    stored = _WithTicks.model_validate_json(household_file)
    weeks: dict[tuple[int, str], dict[date, float]] = defaultdict(dict)
    for tick in stored.ticks:
        start = tick.date.toordinal() - (tick.date.weekday() - stored.settings.first_day) % 7
        weeks[max(1, start), tick.item_key][tick.date] = tick.size
    return [
        PurchaseRow(
            uid=UUID(int=start),
            item_key=key,
            sizes=sizes,
            first_day=min(sizes),
            last_day=max(sizes),
            bought_at=datetime.combine(date.fromordinal(start), time(12), UTC),
        )
        for (start, key), sizes in weeks.items()
    ]
