"""A person's own notices and preferences."""

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.core import signing
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt

from campaigns.models import ApiToken, User
from posts import leaving
from posts.forms.settings import PreferencesForm
from posts.inbox import notices_of
from posts.lookups import signed_in
from posts.models import Notice
from posts.notices.mail import signer
from rules.core.refusal import Refusal


@login_required
def notices(request: HttpRequest) -> HttpResponse:
    latest = list(notices_of(signed_in(request))[:100])
    Notice.objects.filter(member__user=signed_in(request), read=False).update(read=True)
    return render(request, "posts/notices.html", {"notices": latest})


@login_required
def preferences(request: HttpRequest) -> HttpResponse:
    user, action = signed_in(request), request.POST.get("action")
    form = PreferencesForm(request.POST if action == "save" else None, instance=user)
    if form.is_valid() or action == "revoke":
        form.save() if form.is_bound else user.tokens.all().delete()
        messages.success(request, "Saved.")
        return redirect(request.path)
    context = {
        "form": form,
        "token": ApiToken.issue(user) if action == "token" else "",
        "tokens": user.tokens.count(),
        "sends_mail": settings.SENDS_MAIL,
        "confirmed": EmailAddress.objects.filter(user=user, verified=True).exists(),
    }
    return render(request, "posts/preferences.html", context, status=400 if form.errors else 200)


@csrf_exempt
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """Mail programs POST here with no cookie (RFC 8058). A GET only asks, since link scanners follow every link."""
    try:
        user = signer.unsign(token)
    except signing.BadSignature:
        raise Http404 from None
    if request.method == "POST":
        User.objects.filter(pk=user).update(mail=User.Mail.NEVER)
    return render(request, "posts/unsubscribe.html", {"done": request.method == "POST"})


@login_required
def own_data(request: HttpRequest) -> HttpResponse:
    download = {"Content-Disposition": 'attachment; filename="longbox-data.json"'}
    return JsonResponse(leaving.own_data(signed_in(request)), headers=download, json_dumps_params={"indent": 1})


@login_required
def delete(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "posts/delete_account.html")
    try:
        leaving.delete_account(signed_in(request), request.POST.get("password", ""), erase="erase" in request.POST)
    except Refusal as refusal:
        return render(request, "posts/delete_account.html", {"refusal": refusal}, status=400)
    logout(request)
    messages.success(request, "Your account is deleted.")
    return redirect("/")
