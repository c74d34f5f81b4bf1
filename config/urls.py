from django.urls import include, path

from config.health import healthz

urlpatterns = [
    path("healthz", healthz),
    path("accounts/", include("allauth.urls")),
    path("api/v1/", include("posts.api.urls")),
    path("", include("posts.urls")),
]
