"""Households for the benchmarks of the running site. Import it after `sites.use(site)`."""

from datetime import timedelta

from django.core.management.color import no_style
from django.db import connection, models
from django.test import Client

from planner.actions import accounts, members
from planner.actions.planning import approval
from planner.actions.week import weeks
from planner.models import (
    Account,
    Household,
    Meal,
    Member,
    PlannedDate,
    PlannedMeal,
    PlanSession,
    Revision,
)
from planner.queries.tables import columns_of, name_of

ADULTS = [
    {"age": 41, "gender": "male", "weight_kg": 86, "height_cm": 182, "objective": "fat_loss"},
    {"age": 39, "gender": "female", "weight_kg": 64, "height_cm": 168, "allergies": ["peanuts"]},
    {"age": 19, "gender": "male", "weight_kg": 70, "height_cm": 178, "objective": "muscle_gain"},
    {"age": 68, "gender": "female", "weight_kg": 70, "height_cm": 160},
]
COPIED = [Household, Account, Member, Meal, PlanSession, Revision, PlannedDate, PlannedMeal]


def family_of_four():
    account = accounts.create_account("owner@example.org", None, "Owner")
    account.household.members.all().delete()
    for number, facts in enumerate(ADULTS):
        members.add_member(
            account.household, name=f"Adult {number}", activity_level="lightly_active", **facts
        )
    return account


def approve_week(account, weeks_ago):
    start = account.household.today() - timedelta(weeks=weeks_ago)
    session = weeks.propose_week(account.household, start, seed=account.pk + weeks_ago)
    approval.approve_plan(session, account)
    return session


def session_cookie(account):
    client = Client()
    client.force_login(account)
    return client.cookies["sessionid"].value


class Copier:
    """Copies the only household there is, with all its rows, inside PostgreSQL.

    A copied week's document still names the first household's dishes. It is history, which is not opened.
    """

    def __init__(self):
        with connection.cursor() as cursor:
            for table in COPIED:
                cursor.execute(f"CREATE TABLE original_{name_of(table)} AS TABLE {name_of(table)}")

    def add(self, count):
        with connection.cursor() as cursor:
            cursor.execute("SET session_replication_role = replica")  # no checks of foreign keys
            shifts = {table: self._shift(cursor, table) for table in COPIED}
            for table in COPIED:
                columns = columns_of(table)
                values = ", ".join(_copy_of(column, field, shifts) for column, field in columns.items())
                cursor.execute(
                    f"INSERT INTO {name_of(table)} ({', '.join(map(connection.ops.quote_name, columns))}) "
                    f"SELECT {values} FROM original_{name_of(table)} o, generate_series(1, {count}) n"
                )
            for statement in connection.ops.sequence_reset_sql(no_style(), COPIED):
                cursor.execute(statement)
            cursor.execute("RESET session_replication_role")
            cursor.execute("VACUUM ANALYZE")
            cursor.execute("CHECKPOINT")

    @staticmethod
    def _shift(cursor, table):
        """SQL for the id in copy `n` of the row whose id is `{}`."""
        if isinstance(table._meta.pk, models.UUIDField):
            return f"md5({{}}::text || n || '/{Household.objects.count()}')::uuid"
        cursor.execute(
            f"SELECT max(id), (SELECT max(id) FROM original_{name_of(table)}) FROM {name_of(table)}"
        )
        highest, stride = cursor.fetchone()
        return f"({{}} + {highest} + (n - 1) * {stride})"


def _copy_of(column, field, shifts):
    if field.primary_key or field.is_relation:
        return shifts[field.related_model or field.model].format(f"o.{column}")
    special = {"email": f"{shifts[Account].format('o.id')} || o.email", "is_site_owner": "false"}
    return special.get(column, f'o."{column}"')
