from django.http import HttpRequest, JsonResponse
from django.utils import timezone

from campaigns.deadlines import OUTAGE
from campaigns.models import Heartbeat


def healthz(request: HttpRequest) -> JsonResponse:
    """200 once the site can serve. A monitor adds `?worker`, and then gets 503 while deadlines are not being kept."""
    working = Heartbeat.objects.filter(at__gte=timezone.now() - OUTAGE).exists()
    status = 503 if "worker" in request.GET and not working else 200
    return JsonResponse({"site": "ok", "worker": "ok" if working else "stalled"}, status=status)
