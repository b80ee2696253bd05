from django.urls import include, path

from planner.admin.site import site as admin_site
from planner.views import health

urlpatterns = [
    path("health", health.health, name="health"),
    path("api/v1/", include("planner.api.urls")),
    path("admin/", admin_site.urls),
    path("", include("planner.views.urls")),
]
handler500 = "nutrition_site.failures.server_error"
