from django.apps import AppConfig
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from planner.core import i18n


class PlannerConfig(AppConfig):
    name = "planner"
    verbose_name = _("Library")

    def ready(self) -> None:
        i18n.use(translation)
