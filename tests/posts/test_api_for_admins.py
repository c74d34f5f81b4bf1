"""The admin's pages, and deleting an account, as routes."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client

from campaigns.models import User
from tests.club import Club


def test_opening_secrets_gives_every_body_and_is_on_the_record(club):
    club.move("ann", "roll", formula="d6 sneaking", secret=True)
    opened = club.api("admin", "post", f"campaigns/{club.id}/secrets/", {"reason": "A complaint"})
    _, *events = map(json.loads, opened.getvalue().splitlines())
    assert (events[-2]["data"]["label"], events[-1]["data"]["reason"]) == ("sneaking", "A complaint")


@pytest.mark.parametrize("route", ["campaigns/{}/secrets/", "campaigns/{}/archive/", "password-links/"])
def test_a_narrator_is_no_admin(club, route):
    before = club.campaign.seq
    response = club.api("narrator", "post", route.format(club.id), {"reason": "Curious", "name": "ann"})
    assert (response.status_code in (403, 404), club.campaign.seq) == (True, before)


def test_a_campaign_is_exported_imported_and_claimed(db):
    with transaction.atomic():
        club = Club()
        archive = club.api("admin", "post", f"campaigns/{club.id}/archive/", {"reason": "Moving"}).getvalue()
        transaction.set_rollback(True)

    def send(name):
        file, token = SimpleUploadedFile("a.zip", archive), f"Token token-of-{Club.sign_up(name).username}"
        return Client().post("/api/v1/imports/", {"archive": file}, headers={"Authorization": token})

    assert send("dot").status_code == 404
    code = next(claim["path"] for claim in send("admin").json()["claims"] if claim["name"] == "bob").split("/")[2]
    assert club.api("dot", "post", f"claims/{code}/").json()["seat"] == club.seats["bob"]
    assert club.api("admin", "post", f"claims/{code}/").status_code == 404


def test_a_password_link_names_its_account_sets_the_password_and_signs_in(club):
    url = club.api("admin", "post", "password-links/", {"name": "dot", "create": True}).json()["url"]
    form = (dot := Client()).get(url.removeprefix("http://127.0.0.1:8000"), follow=True)
    assert "Set a password for dot" in form.text
    typed = dict.fromkeys(("password1", "password2"), "a long enough password")
    assert dot.post(form.request["PATH_INFO"], typed, follow=True).context["user"].username == "dot"


def test_deleting_an_account_needs_its_password(club):
    club.users["cy"].set_password("the right one")
    club.users["cy"].save()
    statuses = [club.api("cy", "post", "me/deletion/", {"password": p}).status_code for p in ("wrong", "the right one")]
    assert (statuses, User.objects.filter(username="cy").exists()) == ([400, 204], False)
