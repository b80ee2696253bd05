from typing import Any

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _

from planner.admin.meals import MealAdmin, household_of
from planner.models import Meal

# Passwords and signing out have their own pages, and the other two look up rows of any household.
_UNUSED_ROUTES = {"password_change", "password_change_done", "logout", "autocomplete", "view_on_site"}


class LibrarySite(admin.AdminSite):
    """Open to every account. Each of its model admins is scoped to the account's household."""

    site_header = site_title = _("Weekplate library")
    index_title = _("Library")
    index_template = app_index_template = "admin/library.html"
    enable_nav_sidebar = False
    empty_value_display = ""

    def get_urls(self) -> list[Any]:
        return [url for url in super().get_urls() if getattr(url, "name", None) not in _UNUSED_ROUTES]

    def get_log_entries(self, request: HttpRequest) -> Any:
        entries = LogEntry.objects.filter(user__household=household_of(request))
        return entries.select_related("content_type")

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        guessed = household_of(request).meals.filter(needs_review=True)
        return super().each_context(request) | {"guessed": guessed.count}

    def has_permission(self, request: HttpRequest) -> bool:
        return request.user.is_authenticated

    @method_decorator(login_not_required)
    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        """The site has one sign-in page, and it is rate-limited."""
        return redirect_to_login(request.GET.get("next", "/admin/"))


site = LibrarySite()
site.register(Meal, MealAdmin)
