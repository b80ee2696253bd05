"""Each page's module holds its own routes."""

from django.urls import include, path

MODULES = [
    "account",
    "app",
    "calendars",
    "cooking",
    "home",
    "household",
    "members",
    "outbox",
    "pantry",
    "plans",
    "rhythm",
    "shopping",
    "sign_in",
    "slots",
    "training",
    "week_history",
    "weeks",
]
urlpatterns = [path("", include(f"planner.views.{module}")) for module in MODULES]
