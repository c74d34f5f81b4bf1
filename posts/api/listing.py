"""Lists, and the pages of long ones."""

from collections.abc import Callable
from functools import cache
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema_serializer, inline_serializer
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from posts.api.errors import valid
from posts.api.inputs import Paged, Shape


@cache
def list_of(shape: type[Shape]) -> Any:
    fields: dict[str, Any] = {"results": shape(many=True), "next": s.URLField(allow_null=True)}
    return extend_schema_serializer(many=False)(type(inline_serializer(f"{shape.__name__}List", fields)))


def listing(results: list[Any], request: Request | None = None, **following: Any) -> dict[str, Any]:
    """`following` is the query parameter that leads to the next page, if there is one."""
    url = None
    for name, value in following.items():
        url = replace_query_param(request.build_absolute_uri(), name, value) if request and value else None
    return {"results": results, "next": url}


def paged(request: Request, rows: QuerySet[Any], present: Callable[[Any], Any], size: int = 200) -> Response:
    page = valid(Paged, request.query_params)["page"]
    found = list(rows[(page - 1) * size : page * size + 1])
    return Response(listing(list(map(present, found[:size])), request, page=len(found) > size and page + 1))
