"""Checking what is sent. Every refusal is a 4xx with a `detail` that names the cause."""

from typing import Any

from django import forms
from django.core.exceptions import RequestDataTooBig
from rest_framework.exceptions import ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from posts.api.inputs import Shape
from posts.statuses import status_of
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


def checked(form: forms.BaseForm) -> Any:
    if not form.is_valid():
        raise ValidationError({name: list(map(str, errors)) for name, errors in form.errors.items()})
    return form


def valid(shape: type[Shape], data: Any) -> dict[str, Any]:
    read = shape(data=data)
    read.is_valid(raise_exception=True)
    return dict(read.validated_data)
