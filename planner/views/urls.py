"""Each page's module holds its own routes."""

from django.urls import include, path

MODULES = [
    "account",
    "cooking",
    "home",
    "household",
    "members",
    "outbox",
    "plans",
    "sign_in",
    "slots",
    "training",
    "weeks",
]
urlpatterns = [path("", include(f"planner.views.{module}")) for module in MODULES]
