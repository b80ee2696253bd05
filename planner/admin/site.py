from typing import Any

from django.contrib import admin
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _


class LibrarySite(admin.AdminSite):
    """Open to every account. Each of its model admins is scoped to the account's household."""

    site_header = site_title = _("Weekplate library")
    index_title = _("Library")

    def has_permission(self, request: HttpRequest) -> bool:
        return request.user.is_authenticated

    @method_decorator(login_not_required)
    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        """The site has one sign-in page, and it is rate-limited."""
        return redirect_to_login(request.GET.get("next", "/admin/"))


site = LibrarySite()
