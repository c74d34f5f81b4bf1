"""The lobby, spectators, leaving, archiving, safety tools and reports."""

from datetime import timedelta

from django.apps import apps
from django.core.management import call_command
from django.db import transaction

from posts.models import Report
from tests.club import Club


def test_an_application_from_the_lobby_ends_in_a_seat(club):
    apply = {"campaign": club.id, "message": "I have a <cape>."}
    assert club.browser("outsider").post("/lobby/", apply).status_code == 404
    club.api("narrator", "patch", f"campaigns/{club.id}/", {"pitch": "One more hero wanted."})
    assert "One more hero wanted." in club.page(None, "/lobby/")
    club.browser("outsider").post("/lobby/", apply)
    assert club.api("outsider", "get", f"campaigns/{club.id}/").status_code == 404
    people = f"/campaigns/{club.id}/people/"
    assert "I have a &lt;cape&gt;." in club.page("narrator", people)
    assert club.browser("ann").post(people, {"action": "accept", "member": "outsider"}).status_code == 403
    club.browser("narrator").post(people, {"action": "accept", "member": "outsider"})
    assert club.get("outsider", f"campaigns/{club.id}/")["seat"] == "p4"


def test_a_spectator_reads_and_does_nothing_else(club):
    club.browser("outsider").post(f"/join/{club.campaign.invite}/", {"watch": "1"})
    club.post("ann", text="On stage. [private]zebra[/private]")
    page = club.page("outsider")
    assert ("On stage." in page, "zebra" in page, "<textarea" in page) == (True, False, False)
    assert club.send("outsider", text="Boo").status_code == 403
    assert "watching" in club.page("ann", f"/campaigns/{club.id}/people/")
    assert club.table.players() == ["p1", "p2", "p3"]


def test_a_removed_member_is_out_and_the_game_goes_on(club):
    club.post("bob", text="Last words.")
    club.call("bob")
    invite, path = club.campaign.invite, f"campaigns/{club.id}/removals/"
    assert club.api("ann", "post", path, {"name": "bob"}).status_code == 403
    assert club.api("narrator", "post", path, {"name": "narrator"}).status_code == 400
    assert club.api("narrator", "post", path, {"name": "bob"}).status_code == 204
    assert club.api("bob", "get", f"campaigns/{club.id}/").status_code == 404
    assert club.api("bob", "post", f"invites/{invite}/").status_code == 404
    assert club.get("bob", "search/?q=words")["results"] == club.get("bob", "notices/")["results"] == []
    assert "Last words." in club.page("ann")
    assert not [each for each in club.waiting() if each.startswith("bob")]
    assert club.api("outsider", "post", f"invites/{club.campaign.invite}/").json()["seat"] == "p4"
    call_command("verify")


def test_an_archived_campaign_is_read_only_until_it_is_reopened(club):
    club.api("narrator", "patch", f"campaigns/{club.id}/", {"archived": True})
    assert "archived" in club.send("ann", text="Hello?").json()["detail"]
    assert "The bridge" in club.page("ann")
    assert club.get("narrator", "me/")["waiting"] == []
    club.api("narrator", "patch", f"campaigns/{club.id}/", {"archived": False})
    assert club.send("ann", text="Hello!").status_code == 201


def test_the_x_card_pauses_the_scene_and_its_deadlines(db, clock):
    club = Club()
    club.call("ann")
    roll = club.offer("ann", "roll_aspect")["example"]
    clock.run(hours=8)
    assert club.api("bob", "post", f"threads/{club.thread}/x-card/").status_code == 204
    clock.run(hours=60)
    assert all("X-card" in sent.json()["detail"] for sent in (club.send("ann", roll), club.send("cy", text="Anyway")))
    assert club.send("cy", text="All fine?", thread=club.ooc).status_code == 201
    club.answer("narrator", "resume_scene")
    assert club.campaign.waits.get(seat="p1").due == clock.now + timedelta(hours=40)


def test_the_x_card_and_a_veil_leave_the_database_the_same_whoever_asked(db, clock):
    def dump():
        tables = [model for app in ("campaigns", "posts") for model in apps.get_app_config(app).get_models()]
        chance = {"id", "salt", "post_id", "body", "hash", "body_hash", "previous", "head"}
        return [
            sorted(str({k: v for k, v in row.items() if k not in chance}) for row in m._base_manager.values())
            for m in tables
        ]

    club, dumps = Club(), []
    browsers = [club.browser(name) for name in ("ann", "narrator")]
    clock.now += timedelta(hours=1)
    for browser in browsers:
        with transaction.atomic():
            browser.post(f"/threads/{club.thread}/x-card/", follow=True)
            browser.post(f"/campaigns/{club.id}/people/", {"action": "boundary", "kind": "veil", "text": "Spiders"})
            raised = club.get("bob", f"campaigns/{club.id}/events/")["results"][-1]
            assert (raised["type"], raised["seat"], raised["actor"], raised["post"]) == (
                "scene.x_card",
                "system",
                None,
                None,
            )
            assert "Spiders" in str(club.get("bob", f"campaigns/{club.id}/")["boundaries"])
            dumps.append(dump())
            transaction.set_rollback(True)
    assert dumps[0] == dumps[1]


def test_a_reported_post_can_be_hidden_and_its_author_suspended(club):
    post, bob = club.post("bob", text="Something vile."), club.browser("bob")
    club.browser("ann").post(f"/posts/{post['id']}/report/", {"reason": "It is vile."})
    club.api("bob", "put", f"posts/{post['id']}/parts/0/", {"text": "Something vile, reworded."})
    assert "Something vile.</p>" in club.page("admin", "/reports/")
    assert club.browser("narrator").get("/reports/").status_code == 404
    for action in ("hide", "suspend"):
        club.browser("admin").post("/reports/", {"report": Report.objects.get().pk, "action": action})
    places = [
        None,
        f"/posts/{post['id']}/0/",
        "/search/?q=something",
        f"/threads/{club.thread}/?quote={post['id']}",
        f"/api/v1/threads/{club.thread}/posts/",
    ]
    assert not any("vile" in club.page("ann", path) for path in places)
    assert "An admin has hidden this post" in club.page("ann")
    assert (club.send("bob", text="Hi").status_code, bob.get(f"/threads/{club.thread}/").status_code) == (401, 404)
    call_command("verify")


def test_reopening_a_campaign_keeps_its_pause(club):
    club.move("narrator", "pause")
    club.api("narrator", "patch", f"campaigns/{club.id}/", {"archived": True})
    assert club.api("bob", "post", f"threads/{club.thread}/x-card/").status_code == 400
    club.api("narrator", "patch", f"campaigns/{club.id}/", {"archived": False})
    assert club.table.pace.paused


def test_becoming_a_narrator_stops_ones_standing_orders(club):
    club.move("ann", "conflict_order", character=club.heroes["ann"], spend=4)
    club.api("narrator", "post", f"campaigns/{club.id}/narrators/", {"name": "ann", "alongside": True})
    assert club.table.orders == {}
