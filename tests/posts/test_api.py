import pytest
from django.core.management import call_command

from campaigns.models import ApiToken


def test_the_schema_is_valid_and_has_its_page(club, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")
    assert "/api/v1/threads/{thread_id}/posts/" in club.get(None, "schema/?format=json")["paths"]
    assert "swagger-ui" in club.page(None, "/api/v1/docs/")


def test_a_campaign_can_be_started_and_joined(club):
    made = club.api(
        "outsider", "post", "campaigns/", {"name": "Mine", "game": "justice-club", "options": {"damage_track": 3}}
    ).json()
    assert (made["seat"], made["options"]["damage_track"]) == ("narrator", 3)
    for _ in range(2):
        joined = club.api("ann", "post", f"invites/{made['invite']}/").json()
        assert (joined["seat"], joined["invite"]) == ("p1", None)
    club.api("outsider", "patch", f"campaigns/{made['id']}/", {"renew_invite": True})
    assert club.api("bob", "post", f"invites/{made['invite']}/").status_code == 404


def test_lists_lead_to_their_next_page(club):
    for _ in range(26):
        club.post("ann", *[{"type": "roll", "formula": "d6"}] * 8)
    for path, key, total in [
        (f"campaigns/{club.id}/events/", "seq", club.campaign.seq),
        (f"threads/{club.thread}/posts/", "id", 27),
    ]:
        first = club.get("bob", path)
        rest = club.get("bob", first["next"].split("/api/v1/")[1])
        assert (len({each[key] for each in first["results"] + rest["results"]}), rest["next"]) == (total, None)


def test_an_offer_carries_its_exact_odds(club):
    club.call("bob", die=12, barred=[f"{club.heroes['bob']}:Detective"])
    assert club.offer("bob", "roll_aspect")["odds"] == {"win": "7/24", "tie": "1/12", "lose": "5/8"}


def test_sheets_can_be_had_as_of_an_event(club):
    before = club.campaign.seq
    club.move("ann", "buy_level", character=club.heroes["ann"], aspect="Power")
    then, now = (
        club.get("bob", f"campaigns/{club.id}/characters/{query}")["results"][0] for query in (f"?at={before}", "")
    )
    assert (then["values"]["resource"], now["values"]["resource"]) == (5, 4)


def test_preview_gives_the_prose_and_records_nothing(club):
    before = club.campaign.seq
    assert club.api("ann", "post", f"threads/{club.thread}/preview/", {"text": "*Hi*"}).json() == {
        "html": "<p><em>Hi</em></p>"
    }
    assert club.campaign.seq == before


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"{", "JSON object"),
        (b"[1]", "JSON object"),
        (b'{"text": "\\ud800"}', "JSON object"),
        (b'{"moves": [' + b"[" * 100_000, "JSON object"),
        ({}, "nothing to post"),
        ({"moves": "roll"}, "moves"),
        ({"moves": [{}]}, "type"),
        ({"moves": [{"type": ["roll"]}]}, "type"),
        ({"moves": [{"type": "roll"}]}, "“Dice” is needed"),
        ({"moves": [{"type": "roll", "formula": "d6"}] * 11}, "at most 10 moves"),
        ({"text": "x" * 50_001}, "at most 50,000 characters"),
        ({"text": "x" * 3_000_000}, "at most 2.5 MB"),
    ],
    ids=range(12),
)
def test_bad_input_is_a_4xx_that_names_the_cause(club, body, cause):
    before = club.campaign.seq
    response = club.api("ann", "post", f"threads/{club.thread}/posts/", body)
    assert (response.status_code // 100, club.campaign.seq) == (4, before)
    assert cause in response.json()["detail"]


def test_tokens_are_stored_hashed_and_can_be_revoked(club):
    page = club.browser("ann").post("/settings/", {"action": "token"})
    token = page.context["token"]
    assert token not in ApiToken.objects.values_list("digest", flat=True)
    me = lambda: club.api(None, "get", "me/", Authorization=f"Token {token}")  # noqa: E731
    assert me().json()["username"] == "ann"
    club.browser("ann").post("/settings/", {"action": "revoke"})
    assert me().status_code == 401
