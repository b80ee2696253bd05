"""The Celery app: `celery -A nutrition_site worker` and `celery -A nutrition_site beat`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "nutrition_site.settings")

app = Celery("weekplate")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(["onboarding", "planner"])
app.set_default()
