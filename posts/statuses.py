"""The HTTP status of each kind of refusal."""

from campaigns.turns import KeyReused
from posts import limits
from rules.core.refusal import NotYours, Refusal, Stale


def status_of(refusal: Refusal) -> int:
    if isinstance(refusal, limits.TooFast):
        return 429
    return 403 if isinstance(refusal, NotYours) else 409 if isinstance(refusal, Stale | KeyReused) else 400
