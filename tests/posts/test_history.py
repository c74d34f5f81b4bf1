"""Why a number is so, and a sheet at any time."""

import re


def spend(club, aspect, **fields):
    return club.post("ann", {"type": "buy_level", "character": club.heroes["ann"], "aspect": aspect}, **fields)


def test_a_value_on_the_sheet_opens_the_events_that_made_it(club):
    post = spend(club, "Power", text="Harder!")
    link = re.search(r'href="([^"]*)" aria-label="Why\? The history of Heroism"', club.page("ann"))[1]
    page = club.page("bob", link)
    assert ("5 → 4" in page, f'href="/posts/{post["id"]}/"' in page, 'class="chart"' in page) == (True, True, True)
    assert "Experience" not in page


def test_a_sheet_as_of_a_post_and_compared_with_now(club):
    first, path = spend(club, "Power"), f"/campaigns/{club.id}/characters/{club.heroes['ann']}/"
    spend(club, "Karma")
    page = club.page("bob", f"{path}?at={first['id']}")
    assert ("4 of 5" in page, "<b>Heroism</b>: 4 → 3" in page) == (True, True)
    assert "had not been made by then" in club.page("bob", f"{path}?at=1")
    assert club.browser("bob").get(f"{path}?at=999").status_code == 400


def test_a_change_in_a_private_scene_shows_without_its_cause(club):
    cellar = club.move("narrator", "open_scene", name="Cellar", cast=[club.heroes["ann"]], private=True)["thread"]
    spend(club, "Power", thread=cellar)
    traces = club.get("bob", f"campaigns/{club.id}/characters/{club.heroes['ann']}/history/")["results"]
    heroism = next(trace["steps"] for trace in traces if trace["value"] == "Heroism")
    assert heroism[-1] == {"seq": None, "post": None, "before": 5, "after": 4}


def test_a_time_is_chosen_by_its_scene_and_a_private_one_is_not_offered(club):
    spend(club, "Power")
    club.move("narrator", "open_scene", name="Cellar", cast=[club.heroes["ann"]], private=True)
    club.post("bob", text="Where did she go?")
    path = f"/campaigns/{club.id}/characters/{club.heroes['ann']}/"
    assert ("Cellar" in club.page("ann", path), "Cellar" in club.page("bob", path)) == (True, False)
    bridge = re.search(r'<option value="(\d+)">The start of “The bridge”', club.page("bob", path))[1]
    page = club.page("bob", f"{path}?at={bridge}")
    assert ("an earlier time: the start of “The bridge”" in page, "<b>Heroism</b>: 5 → 4" in page) == (True, True)
