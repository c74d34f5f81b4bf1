"""What the frame of every page needs, and what the template language lacks."""

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.utils.http import urlencode

from campaigns.models import User
from posts.forms.inputs import Input
from posts.models import Notice
from rules.core.words import capitalised

register = template.Library()
register.filter(capitalised)


@register.simple_tag
def unread_notices(user: User) -> int:
    return Notice.objects.filter(member__user=user, read=False).count()


@register.simple_tag
def way_back(request: HttpRequest) -> str:
    """The query that brings someone back here once they have signed in, or on to where they were going."""
    here = request.GET.get("next") if request.path.startswith("/accounts/") else request.get_full_path()
    return f"?{urlencode({'next': here})}" if here and here != "/" else ""


@register.filter
def of(mapping: dict[object, str], key: object) -> str:
    return mapping.get(key, "")


@register.filter
def folded(inputs: list[Input]) -> list[Input]:
    return [each for each in inputs if each.folded]


@register.simple_tag
def sends_mail() -> bool:
    return bool(settings.SENDS_MAIL)
