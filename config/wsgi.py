import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
application = get_wsgi_application()

if settings.PUBLIC:
    from posts.demo import check_no_demo

    check_no_demo()
    connections.close_all()
