"""What the frame of every page needs."""

from django import template
from django.conf import settings

from campaigns.models import User
from posts.models import Notice

register = template.Library()


@register.simple_tag
def unread_notices(user: User) -> int:
    return Notice.objects.filter(member__user=user, read=False).count()


@register.filter
def of(mapping: dict[str, str], key: str) -> str:
    return mapping.get(key, "")


@register.simple_tag
def sends_mail() -> bool:
    return bool(settings.SENDS_MAIL)
