"""Each page's module holds its own routes."""

from django.urls import include, path, register_converter

from planner.views.converters import DateConverter

register_converter(DateConverter, "date")

MODULES = [
    "account",
    "app",
    "calendars",
    "cooking",
    "days",
    "diary",
    "foods",
    "erasure",
    "gym",
    "history",
    "home",
    "household",
    "import_review",
    "imports",
    "kitchen",
    "living",
    "meals",
    "members",
    "metrics",
    "model_setup",
    "moving",
    "outbox",
    "pantry",
    "plans",
    "progress",
    "ratings",
    "recipes",
    "weekly_schedule",
    "shop",
    "shopping",
    "sign_in",
    "slots",
    "start",
    "starters",
    "status",
    "training",
    "training_log",
    "usage",
    "week_history",
    "weeks",
]
urlpatterns = [path("", include(f"planner.views.{module}")) for module in MODULES]
