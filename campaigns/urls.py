from django.urls import path

from campaigns import audit

urlpatterns = [
    path("audit/", audit.campaigns, name="audit-index"),
    path("campaigns/<slug:campaign_id>/audit/", audit.events, name="audit"),
]
