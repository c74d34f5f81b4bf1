"""What someone new is told to do next, and the try-out that a Narrator can play alone."""

import pytest

from campaigns import membership, projections
from campaigns.models import Campaign
from posts.models import Notice
from tests.club import Club
from tests.posts.forms import Form


class Newcomer:
    def __init__(self, client, name):
        self.client, self.user = client, Club.sign_up(name)

    def read(self, path):
        self.client.force_login(self.user)
        self.page = self.client.get(path, follow=True)
        return self.page.text

    def press(self, words, action=None, **fields):
        form, button = Form.with_button(self.page.text, words)
        here = f"{self.page.request['PATH_INFO']}?{self.page.request['QUERY_STRING']}"
        self.client.force_login(self.user)
        self.page = self.client.post(action or here, form.data(button, hints=True, **fields), follow=True)
        assert self.page.status_code == 200
        return self.page.text


@pytest.fixture
def new(db, client):
    """A Narrator with an empty campaign, and its address."""
    narrator = Newcomer(client, "narrator")
    campaign = membership.start_campaign(narrator.user, "Port Sorrow", "justice-club")
    narrator.read(home := campaign.get_absolute_url())
    return narrator, home


def table():
    return projections.load(Campaign.objects.get())


def test_a_try_out_changes_sides_when_the_stand_in_is_asked_and_back_when_it_is_not(new, loaded_dice):
    narrator, home = new
    assert "you are narrating" in narrator.press("Try it out", f"{home}desk/?back")
    assert "You are playing <b>Tidewall</b>" in narrator.press("Call a Conflict")
    loaded_dice(12, 1)
    page = narrator.press("Roll Power")
    assert ("Tidewall wins" in page, "you are narrating" in page, Notice.objects.count()) == (True, True, 0)


def test_a_narrators_post_does_not_wait_for_the_stand_in_to_reply(new):
    narrator, home = new
    narrator.press("Try it out", f"{home}desk/?back")
    narrator.press("Post", text="The dam groans.")
    assert [wait.prompt for wait in Campaign.objects.get().waits.all()] == ["Move the story on"]


def test_ending_a_try_out_frees_its_hero_and_leaves_the_first_seat_for_a_player(new, client):
    narrator, home = new
    narrator.press("Try it out", f"{home}desk/?back")
    narrator.press("Call a Conflict")
    narrator.read(home)
    page = narrator.press("End the try-out", f"{home}desk/?back")
    assert ("Getting started" in page, "Try it out" in page) == (True, False)
    assert (table().scenes, table().heroes(), table().players()) == ({}, [], [])
    ann = Newcomer(client, "ann")
    assert membership.join(Campaign.objects.get().id, ann.user).seat == "p1"
    ann.read(f"{home}characters/new/")
    assert "Tidewall is with the Narrator for approval" in ann.press("Play Tidewall")


def test_a_hero_approved_after_the_scene_opened_is_told_so_and_brought_in_with_one_button(new, client):
    narrator, home = new
    assert "No hero is approved yet" in narrator.read(f"{home}desk/")
    narrator.press("Open a Scene")
    scene, ann = narrator.page.request["PATH_INFO"], Newcomer(client, "ann")
    membership.join(Campaign.objects.get().id, ann.user)
    assert "You have no character in play" in ann.read(scene)
    ann.read(f"{home}characters/new/")
    ann.press("Play Tidewall")
    narrator.read(f"{home}desk/")
    assert "Tidewall is approved for play." in narrator.press("Approve Tidewall")
    assert "The Narrator can bring you in" in ann.read(scene)
    narrator.read(scene)
    assert "Bring Tidewall" not in narrator.press("Bring Tidewall into this Scene")
    assert "Start a Conflict" in ann.read(scene)


def test_only_the_narrator_can_play_the_stand_in(new, client):
    narrator, home = new
    narrator.press("Try it out", f"{home}desk/?back")
    narrator.press("Call a Conflict")
    form, button = Form.with_button(narrator.page.text, "Roll Power")
    scene, ann = narrator.page.request["PATH_INFO"], Newcomer(client, "ann")
    membership.join(Campaign.objects.get().id, ann.user)
    assert "You are playing" not in ann.read(f"{scene}?seat=stand-in")
    assert client.post(scene, form.data(button)).status_code == 403
