"""Rendering a page inside a campaign's frame."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.audiences import Viewer


def campaign_page(
    request: HttpRequest, viewer: Viewer, template: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    return render(request, template, {"viewer": viewer, "campaign": viewer.campaign} | context, status=status)
