import re

from tests.club import tampering


def listed(club, name, query=""):
    return re.findall(r'<div class="card[^>]*>.*?<p>(.*?) <', club.page(name, f"/campaigns/{club.id}/audit/?{query}"))


def test_an_admin_filters_by_type_seat_character_and_issue(club):
    club.move("bob", "buy_level", character=club.heroes["bob"], aspect="Power")
    spent = ["Nightjar spends 1 Heroism on Power, and has 4."]
    assert listed(club, "admin", "type=duality.resource_changed") == spent
    assert listed(club, "admin", f"type=duality.resource_changed&seat={club.seats['bob']}&issue=1") == spent
    assert listed(club, "admin", f"type=duality.resource_changed&character={club.heroes['ann']}") == []
    assert "Port Sorrow" in club.page("admin", "/audit/")
    assert club.browser("narrator").get("/audit/").status_code == 404


def test_the_audit_is_read_only(club):
    assert club.browser("admin").post(f"/campaigns/{club.id}/audit/").status_code == 405


def test_no_filter_tells_what_a_sealed_event_is(club):
    club.move("ann", "help_order", character=club.heroes["ann"])
    sealed = f'id="event-{club.campaign.seq}"'
    assert sealed in club.page("admin", f"/campaigns/{club.id}/audit/")
    for query in ("type=order.left", f"seat={club.seats['ann']}", f"character={club.heroes['ann']}"):
        assert sealed not in club.page("admin", f"/campaigns/{club.id}/audit/?{query}")


def test_it_says_whether_the_chain_verifies(club):
    assert "The chain verifies" in club.page("admin", f"/campaigns/{club.id}/audit/")
    with tampering():
        club.campaign.events.filter(seq=3).update(seed_hash="0" * 64)
    assert "does not verify: event 3" in club.page("admin", f"/campaigns/{club.id}/audit/")
