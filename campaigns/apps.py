from django.apps import AppConfig
from django.db.models.signals import post_migrate

from campaigns.triggers import install_triggers


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        post_migrate.connect(install_triggers, sender=self)
