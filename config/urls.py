from django.urls import include, path

from config.health import healthz
from config.security import accents

urlpatterns = [
    path("healthz", healthz),
    path("accents.css", accents),
    path("accounts/", include("allauth.urls")),
    path("api/v1/", include("posts.api.urls")),
    path("", include("campaigns.urls")),
    path("", include("posts.urls")),
]
