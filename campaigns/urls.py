from django.urls import path

from campaigns import audit

urlpatterns = [
    path("audit/", audit.campaigns, name="audit-index"),
    path("campaigns/<slug:campaign_id>/audit/", audit.events, name="audit"),
    path("campaigns/<slug:campaign_id>/audit/open/", audit.open_secrets, name="open-secrets"),
    path("campaigns/<slug:campaign_id>/events/<int:seq>/", audit.event, name="event"),
    path("audit/events/", audit.all_events, name="audit-all"),
]
