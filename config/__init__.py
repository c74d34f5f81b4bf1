"""Settings, URLs, Celery, the `longbox` command, the base template and the stylesheet."""

from config.celery import app as celery_app

__all__ = ["celery_app"]
