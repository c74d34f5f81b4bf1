"""Reading and posting through the pages, as a browser without JavaScript does."""

import html
import re

import pytest
from django.test import Client
from django.utils import timezone

from campaigns.models import Campaign
from posts.models import Part, Post
from tests.club import Club
from tests.posts.forms import Form


def press(club, name, words, path=None, **typed):
    path = path or f"/threads/{club.thread}/?page=last&more=1"
    form, button = Form.with_button(club.page(name, path), words)
    return club.browser(name).post(path, form.data(button, **typed))


def test_declaring_rolling_rerolling_and_narrating_build_one_post(club, loaded_dice):
    club.call("ann")
    before = Post.objects.count()
    loaded_dice(2, 7, 11)
    press(club, "ann", "Roll Power", text="I heave.")
    club.page("bob")
    press(club, "ann", "Re-roll with Leadership")
    press(club, "ann", "Post", text="It holds.")
    assert Post.objects.count() == before + 1
    last = club.page("bob").rsplit("<article", 1)[1]
    assert re.search(r"I heave.*rolls Power: 2.*>new<.*keeps 11.*>new<.*It holds", last, re.DOTALL)
    assert last.index("I heave") < last.index(">new<")


def test_a_post_is_not_continued_past_someone_elses(club):
    first = club.post("ann", {"type": "roll", "formula": "d6"}, text="One.")
    club.post("bob", text="Two.")
    assert club.post("ann", text="Three.", continues=first["id"])["id"] != first["id"]


def test_only_changing_what_stood_before_the_roll_is_flagged(club):
    post = club.post("ann", {"type": "roll", "formula": "d20"}, text="I attack.")
    club.post("ann", text="I mis.", continues=post["id"])
    club.browser("ann").post(f"/posts/{post['id']}/1/", {"text": "I miss."})
    assert "Changed after the roll" not in club.page("bob")
    club.browser("ann").post(f"/posts/{post['id']}/0/", {"text": ""})
    page = club.page("bob")
    assert "Changed after the roll" in page
    assert "rolls d20" in page
    assert "I attack." in club.page("bob", f"/posts/{post['id']}/0/")
    assert club.browser("bob").post(f"/posts/{post['id']}/0/", {"text": "Mine now"}).status_code == 403


def test_a_form_sent_twice_makes_one_post_one_roll_and_one_spend(club):
    club.call("ann")
    form, button = Form.with_button(club.page("ann"), "for the Scene, and roll")
    first, again = (
        club.browser("ann").post(f"/threads/{club.thread}/", form.data(button, text="Now!")) for _ in range(2)
    )
    assert first.url == again.url
    assert (
        Part.objects.filter(text="Now!").count(),
        club.sheet("ann").resource,
        club.types().count("duality.rolled"),
    ) == (1, 4, 2)


def test_a_refused_move_keeps_all_that_was_typed(club):
    text = "A long reply <with> odd & ends. " * 300
    response = press(
        club, "ann", "Start a Conflict", text=text, stakes="Lift the tram", aspect="Karma", flaws="Dries Out"
    )
    assert response.status_code == 400
    assert "Dries Out is not one of Tidewall’s Flaws in Karma" in response.text
    form, button = Form.with_button(response.text, "Start a Conflict")
    assert (form.fields["text"], form.fields[f"{button}-stakes"], form.fields[f"{button}-aspect"]) == (
        [text],
        ["Lift the tram"],
        ["Karma"],
    )


def test_a_stale_form_keeps_its_text(club):
    club.call("ann")
    form, button = Form.with_button(club.page("ann"), "Roll Power")
    club.answer("narrator", "default_now")
    response = club.browser("ann").post(f"/threads/{club.thread}/", form.data(button, text="Too late?"))
    assert (response.status_code, "Too late?" in response.text, "has closed" in response.text) == (409, True, True)


def test_a_reply_sent_after_the_login_expired_comes_back_whole(club):
    text = "Nine kilobytes of prose. " * 370
    response = club.browser(None).post(f"/threads/{club.thread}/", {"text": text})
    assert (response.status_code, text in response.text) == (401, True)


def test_the_narrator_speaks_as_anyone(club):
    form, _ = Form.with_button(club.page("narrator"), "Post")
    club.browser("narrator").post(
        f"/threads/{club.thread}/", form.data(text="Tickets!") | {"speaker": "A tram conductor"}
    )
    assert "<b>A tram conductor</b>" in club.page("ann")
    assert club.waiting() == ["ann:reply", "bob:reply", "cy:reply"]
    press(club, "ann", "Pass")
    assert club.waiting() == ["bob:reply", "cy:reply"]


def test_the_desk_lists_every_kind_of_ruling_and_answers_each_in_place(club, loaded_dice):
    loaded_dice(9, 2)
    club.answer("ann", "start_conflict")
    club.answer("bob", "build_hero")
    club.move("narrator", "correct", character=club.heroes["cy"], value="Experience", to="3", reason="Owed")
    club.answer("cy", "spend_experience")
    club.answer("cy", "propose_change")
    desk = f"/campaigns/{club.id}/desk/"
    for words in ("Let it stand", "Approve Mrs Marrow", "Approve for 3", "No objection"):
        assert press(club, "narrator", words, desk).url == desk
    assert [each for each in club.waiting() if each.startswith("narrator")] == ["narrator:narration"]
    assert club.browser("ann").get(desk).status_code == 404


def test_reading_a_later_page_leaves_first_unread_where_it_was(club):
    for number in range(80):
        club.post("bob", text=f"Post {number}")
    ann, path = club.browser("ann"), f"/threads/{club.thread}/"
    ann.get(path)
    ann.get(f"{path}?page=4")
    assert "?page=2#post-" in ann.get(f"{path}?page=unread").url
    assert "The bridge" in club.page("ann", "/")
    for page in (2, 3, 4):
        ann.get(f"{path}?page={page}")
    assert "The bridge" not in club.page("ann", "/")


def test_home_lists_what_waits_on_you_before_what_is_unread(club):
    club.call("ann")
    page = club.page("ann", "/")
    assert page.index("Roll Power for Tidewall") < page.index("otherwise a plain roll") < page.index("Unread")
    assert "Nothing waits on you" in club.page("bob", "/")


def test_a_poll_with_no_news_is_cheap_and_says_nothing_of_secrets(club, django_assert_max_num_queries):
    bob, path, since = club.browser("bob"), f"/threads/{club.thread}/news/", {"since": timezone.now().isoformat()}
    with django_assert_max_num_queries(3):
        assert bob.get(path, since).status_code == 204
    club.move("ann", "help_order", character=club.heroes["ann"])
    assert bob.get(path, since).status_code == 204
    club.post("ann", text="Hello again")
    assert "Hello again" in bob.get(path, since).text
    assert club.browser("outsider").get(path, since).status_code == 204


@pytest.mark.parametrize("name", ["outsider", None])
def test_a_members_only_campaign_looks_like_one_that_does_not_exist(club, name):
    post = club.post("ann", text="Psst")["id"]
    pages = [f"/campaigns/ID/{rest}" for rest in ("", "desk/", "people/", "audit/", "characters/new/", "turn/table/")]
    pages += [f"/api/v1/campaigns/ID/{rest}" for rest in ("", "events/", "characters/")]
    paths = [(path, club.id) for path in [*pages, f"/campaigns/ID/characters/{club.heroes['ann']}/"]]
    paths += [
        (path, club.thread)
        for path in ("/threads/ID/", "/threads/ID/moves/", "/api/v1/threads/ID/posts/", "/api/v1/threads/ID/moves/")
    ]
    client = club.browser(name)
    for path, id in [*paths, ("/posts/ID/", post), ("/posts/ID/0/", post)]:
        real, unreal = (client.get(path.replace("ID", each)) for each in (id, "0" * 12))
        assert (real.status_code, real.text.replace(id, "0" * 12)) == (unreal.status_code, unreal.text), path
        assert real.status_code in (302, 404)
    assert "Port Sorrow" not in client.get("/").text + client.get("/api/v1/campaigns/").text


def test_anyone_can_read_a_public_campaign_but_not_post_to_it(club):
    Campaign.objects.update(public=True)
    club.post("ann", text="For all to see")
    assert "For all to see" in club.page(None)
    assert club.campaign.invite not in club.page("outsider", f"/campaigns/{club.id}/people/")
    assert club.send("outsider", text="Me too").status_code == 403


@pytest.mark.parametrize("name", ["東京", "<script>alert(1)</script>", "{{ 7|add:7 }} \"'&"])
def test_names_stay_text_on_every_page(club, name):
    club.api("narrator", "patch", f"campaigns/{club.id}/", {"name": name})
    club.move("narrator", "correct", character=club.heroes["ann"], value="Name", to=name, reason=name)
    club.move("narrator", "call_conflict", stakes=name, aspect="Power", heroes=[club.heroes["ann"]], name=name)
    home = f"/campaigns/{club.id}/"
    for path in ["/", None, home, f"{home}desk/", f"{home}audit/", f"{home}characters/{club.heroes['ann']}/"]:
        page = club.page("narrator", path)
        assert name in html.unescape(page)
        assert "<script>alert" not in page


def test_every_rule_link_on_a_card_has_its_anchor(club):
    club.call("ann")
    page, anchor = re.search(r'class="rule" href="(.*?)#(.*?)"', club.page("bob")).groups()
    assert f'id="{anchor}"' in club.page(None, page)


def test_text_survives_a_stale_form_token_and_a_thread_that_is_gone(club):
    post, sent = club.post("ann", text="Hi"), {"text": "A long reply"}
    replies = [
        Client(enforce_csrf_checks=True).post(f"/threads/{club.thread}/", sent),
        club.browser(None).post(f"/posts/{post['id']}/0/", sent),
        club.browser("outsider").post(f"/threads/{club.thread}/", sent),
    ]
    assert [(reply.status_code, "A long reply" in reply.text) for reply in replies] == [
        (403, True),
        (404, True),
        (404, True),
    ]


def test_the_narrator_marks_a_post_from_the_link_under_it(db):
    club = Club("comic-book-world")
    post = club.post("bob", text="I save the kitten first.")
    link = html.unescape(re.search(r'href="(\?page=last&amp;about=\w+)#turn">Mark', club.page("narrator"))[1])
    form = Form.with_button(club.page("narrator", f"/threads/{club.thread}/{link}"), "Post")[0]
    button = next(button for button in form.moves() if form.move_type(button) == "mark")
    assert club.browser("narrator").post(f"/threads/{club.thread}/", form.data(button)).status_code == 302
    marked = club.get("ann", f"threads/{club.thread}/posts/")["results"][-1]["events"][0]["data"]
    assert (marked["post"], marked["character"]) == (post["id"], club.heroes["bob"])
