from django.urls import include, path

from onboarding.api import router as onboarding_router
from planner.admin.site import site as admin_site
from planner.api.app import api
from planner.views import health

# The planner may not import onboarding, and its API takes no more routers once its URLs are included.
api.add_router("", onboarding_router)

urlpatterns = [
    path("health", health.health, name="health"),
    path("api/v1/", include("planner.api.urls")),
    path("admin/", admin_site.urls),
    path("onboarding/", include("onboarding.views")),
    path("", include("planner.views.urls")),
]
handler429 = "nutrition_site.failures.too_many_requests"
handler500 = "nutrition_site.failures.server_error"
