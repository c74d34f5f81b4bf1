"""Every refusal is a 4xx with a `detail` that names the cause."""

from typing import Any

from django.core.exceptions import RequestDataTooBig
from rest_framework.exceptions import ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from posts.pages.sending import status_of
from rules.core.refusal import Refusal


def _flat(detail: Any) -> str:
    if isinstance(detail, dict):
        return " ".join(f"{name}: {_flat(value)}" for name, value in detail.items())
    return " ".join(map(_flat, detail)) if isinstance(detail, list) else str(detail)


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Refusal):
        return Response({"detail": str(error), "rule": error.rule}, status=status_of(error))
    if isinstance(error, ValidationError):
        return Response({"detail": _flat(error.detail), "rule": ""}, status=400)
    if isinstance(error, RequestDataTooBig):
        return Response({"detail": "A request is at most 2.5 MB.", "rule": ""}, status=413)
    return exception_handler(error, context)
