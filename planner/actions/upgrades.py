"""Brings a site's stored data up to this release."""

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from planner.actions.starters import data_version, refresh_library
from planner.models import Household


def bring_up_to_date() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", interactive=False, verbosity=0)
    for household in list(Household.objects.exclude(data_version=data_version())):
        refresh_library(household)
