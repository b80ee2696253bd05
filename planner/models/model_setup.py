from django.db import models

from planner.models.fields import EncryptedField


class ModelSetup(models.Model):
    """The model that the site's owner has set up on a page. There is one row at most."""

    ONLY = 1

    id = models.PositiveSmallIntegerField(primary_key=True)
    base_url = models.CharField(max_length=300)
    """Always spelt out, since the key belongs to this address and to no other."""
    model = models.CharField(max_length=200)
    api_key = EncryptedField(default=str)
    context_tokens = models.PositiveIntegerField(null=True)
    reasoning_effort = models.CharField(max_length=10, blank=True)
    temperature = models.FloatField(null=True)
    timeout = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_model_setup")]

    def __str__(self) -> str:
        return self.model
