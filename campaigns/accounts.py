"""Who may sign up, and getting into an account with no mail server."""

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse

from campaigns.models import User
from rules.core.refusal import Malformed

INVITED = "invited"


class AccountAdapter(DefaultAccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return settings.OPEN_SIGNUP or INVITED in request.session


def note_invitation(request: HttpRequest) -> None:
    """Someone who has opened a real invite may sign up, even where others may not."""
    if not settings.OPEN_SIGNUP:
        request.session[INVITED] = True


def account(name: str, *, create: bool) -> User:
    name = name.strip()
    if name.isprintable() and (user := User.objects.filter(username__iexact=name).first()):
        return user
    if not create:
        raise Malformed(f"Nobody is called “{name}”.")
    try:
        return User.objects.create_user(User._meta.get_field("username").clean(name, None))
    except ValidationError as error:
        raise Malformed(" ".join(error.messages)) from error


def password_link(user: User) -> str:
    """It sets their password, once, within three days."""
    key = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    return str(settings.SITE_URL) + reverse("account_reset_password_from_key", kwargs=key)
