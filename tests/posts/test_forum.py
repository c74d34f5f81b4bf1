"""Writing, reading and search."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from posts.models import Notice
from tests.posts.forms import Form


def test_dice_in_a_post_roll_once_and_never_on_an_edit_or_a_preview(club):
    text = "I look. [[1d20+4 perception]] [roll]2d6[/roll]"
    club.api("ann", "post", f"threads/{club.thread}/preview/", {"text": text})
    post = club.post("ann", text=text)
    assert [event["data"]["formula"] for event in post["events"] if event.get("draw")] == [
        "d20 + 4",
        "2d6",
    ]
    club.api("ann", "put", f"posts/{post['id']}/parts/0/", {"text": text + " [[d100]]"})
    assert club.types().count("dice.rolled") == 2
    assert "kh" in club.send("ann", text="[[4d6k3]]").json()["detail"]


def test_a_reply_that_came_meanwhile_is_shown_before_yours_goes_in(club):
    form, _ = Form.with_button(club.page("ann"), "Post")
    club.post("bob", text="I got here first.")
    response = club.browser("ann").post(f"/threads/{club.thread}/", form.data(text="My long reply"))
    assert (response.status_code, "I got here first." in response.text) == (409, True)
    again, _ = Form.with_button(response.text, "Post")
    assert again.fields["text"] == ["My long reply"]
    assert club.browser("ann").post(f"/threads/{club.thread}/", again.data()).status_code == 302


def test_a_draft_is_kept_until_it_is_posted_and_a_late_save_does_not_bring_it_back(club):
    ann, (form, _) = club.browser("ann"), Form.with_button(club.page("ann"), "Post")
    ann.post(f"/threads/{club.thread}/draft/", form.data(text="Half a thought"))
    assert "Half a thought</textarea>" in club.page("ann")
    ann.post(f"/threads/{club.thread}/", form.data(text="A whole thought"))
    ann.post(f"/threads/{club.thread}/draft/", form.data(text="A whole thought"))
    assert club.get("ann", f"threads/{club.thread}/draft/") == {"text": ""}


def test_a_mention_is_a_notice(club):
    club.post("ann", text="What do you think, @Bob?")
    assert Notice.objects.get(text__contains="mentioned you").member.name == "bob"


def test_the_story_only_view_has_no_dice_or_chatter(club):
    club.post("ann", text="She leaps. [ooc]brb[/ooc] [[d6]]")
    club.post("bob", text="Nice one!", speaker="")
    page = club.page("cy", f"/threads/{club.thread}/?story=1")
    assert [words in page for words in ("She leaps.", "brb", "rolls d6", "Nice one!")] == [True, False, False, False]


def test_since_you_were_here_lists_what_changed(club):
    club.page("cy")
    club.move("ann", "buy_level", character=club.heroes["ann"], aspect="Power")
    assert "Tidewall spends 1 Heroism" in club.page("cy").split("Since you were here")[1].split("</details>")[0]
    assert "Since you were here" not in club.page("cy")


def test_a_pinned_page_is_the_narrators_to_write(club):
    page = club.api("narrator", "post", f"campaigns/{club.id}/pages/", {"title": "House rules"}).json()["id"]
    club.post("narrator", text="No capes.", thread=page)
    assert club.send("ann", text="Capes!", thread=page).status_code == 403
    assert "House rules" in club.page("ann", f"/campaigns/{club.id}/")
    assert "No capes." in club.page("ann", f"/threads/{page}/")


def test_a_page_costs_the_same_queries_however_long_the_thread(club):
    def cost():
        club.page("bob")
        with CaptureQueriesContext(connection) as queries:
            bob.get(f"/threads/{club.thread}/?page=last")
        return len(queries)

    bob, first = club.browser("bob"), None
    for count in (2, 45):
        for _ in range(count):
            club.post("ann", text="On and on [[d6]]")
        bob.get(f"/threads/{club.thread}/")
        first = first or cost()
    assert cost() == first <= 10


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("ZOE", 1),
        ("door", 1),
        ("東京", 1),
        ("京都", 0),
        ("“red doors”", 1),
        ('"doors red"', 0),
        ("zoë unicorn", 0),
        ("' OR \"* NEAR( \\ & !", 0),
        ("%00", 0),
    ],
)
def test_search(club, query, found):
    club.post("ann", text="Zoë opens the *red* doors of 東京の少女.")
    assert len(club.browser("bob").get("/api/v1/search/", {"q": query}).json()["results"]) == found


def test_search_follows_an_edit(club):
    post = club.post("ann", text="A walrus.")
    club.api("ann", "put", f"posts/{post['id']}/parts/0/", {"text": "A narwhal."})
    assert [len(club.get("bob", f"search/?q={word}")["results"]) for word in ("walrus", "narwhal")] == [0, 1]
