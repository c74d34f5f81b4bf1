"""How fast one account may write. Each web process keeps its own count."""

import time

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest

from rules.core.refusal import Refusal

PER_MINUTE = {"turns": 240, "uploads": 20}


class TooFast(Refusal):
    pass


def spend(request: HttpRequest, kind: str) -> None:
    if settings.RATE_LIMITS:
        cache.add(key := f"{kind}:{request.user.pk}:{time.time() // 60}", 0, 120)
        if cache.incr(key) > PER_MINUTE[kind]:
            raise TooFast(f"The limit is {PER_MINUTE[kind]} {kind} a minute. Wait a moment, and send it again.")
