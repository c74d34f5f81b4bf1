"""What happens while a player is not there."""

import pytest

from tests.rules.duality.club import GIFTED, Club, events, hero, outcomes, refused, sides, told


def test_a_habit_rolls_and_stands_in_every_conflict_and_spends_nothing_unasked():
    game = Club(10)
    game.act("Ace", "conflict_order")
    for faces, outcome in [([9, 1], "win"), ([1, 9], "lose")]:
        assert outcomes(game.call(dice=faces, if_lost="Soaked")) == [outcome]
    assert (game.sheet("Ace").resource, game.awaited()) == (5, [])


def test_an_order_is_secret_but_its_moves_are_marked():
    game = Club(10)
    records = game.act("Ace", "conflict_order", spend=2) + game.call(dice=[1, 9, 10])
    assert {tuple(r.audience) for r in records if r.event.type.startswith("order.")} == {("ann",)}
    assert [(r.via, r.audience) for r in records if r.event.type == "duality.rerolled"] == [("order", None)]


def test_knacks_are_used_only_while_not_winning_and_before_heroism():
    game = Club(10, ace=GIFTED)
    game.act("Ace", "conflict_order", spend=5)
    used = [events(game.call(dice=faces), "rerolled") for faces in ([9, 1], [5, 5, 6], [1, 5, 2, 6])]
    assert [[r.source.name for r in rerolls] for rerolls in used] == [[], ["Strong"], ["Quick", "Heroism"]]


@pytest.mark.parametrize(("limit", "rerolls"), [(0, 0), (1, 0), (2, 1), (3, 1), (4, 2), (99, 2)])
def test_an_order_spends_up_to_its_limit_and_what_is_held(limit, rerolls):
    game = Club(10, ace=GIFTED)
    game.act("Ace", "conflict_order", knacks=False, spend=limit)
    assert outcomes(game.call(dice=[1, 9, *[1] * rerolls])) == ["lose"]
    assert game.sheet("Ace").resource == 5 - 2 * rerolls


def test_cancelling_a_flaw_counts_towards_the_limit():
    game = Club(10, ace=GIFTED)
    game.act("Ace", "conflict_order", knacks=False, spend=2)
    assert outcomes(game.call(involved=["@Ace:Rash"], dice=[1, 9])) == ["lose"]
    assert game.sheet("Ace").resource == 3


def test_an_order_only_to_reroll_leaves_rolling_and_standing_to_its_owner():
    game = Club(10, ace=GIFTED)
    game.act("Ace", "conflict_order", roll=False)
    game.contest(1, 9, 2, 3)
    assert game.awaited() == ["ann:reroll"]


def test_an_order_for_one_conflict_serves_no_other_then_stops_and_says_why():
    game = Club(10)
    game.call()
    second = events(game.call(), "conflict_called")[0].id
    records = game.act("Ace", "conflict_order", contest=second, dice=[9, 1])
    assert "has stopped. That Conflict is over." in told(records)
    assert (game.awaited(), game.table.orders) == (["ann:roll"], {})
    with refused("is over"):
        game.act("Ace", "conflict_order", contest=second)


def test_an_order_for_one_conflict_speaks_before_a_habit():
    game = Club(10)
    game.act("Ace", "conflict_order", roll=False, spend=4)
    conflict = events(game.call(), "conflict_called")[0].id
    assert outcomes(game.act("Ace", "conflict_order", contest=conflict, dice=[1, 9])) == ["lose"]
    assert game.sheet("Ace").resource == 5


@pytest.mark.parametrize("order", ["conflict_order", "help_order"])
@pytest.mark.parametrize(
    ("move", "fields", "why"),
    [("bench", {}, "not in play"), ("retire", {}, "not in play"), ("hand_on", {"seat": "bob"}, "not your character")],
)
def test_a_habit_stops_and_tells_its_owner_when_the_hero_is_gone(order, move, fields, why):
    game = Club(10, 10)
    game.act("Ace", order)
    [stopped] = [r for r in game.narrate(move, character="@Ace", **fields) if r.event.type == "order.stopped"]
    assert why in stopped.card.text
    assert (stopped.audience, game.table.orders) == (["ann"], {})


@pytest.mark.rule("DU12")
@pytest.mark.parametrize(("habit", "second_time"), [(True, ["ann:roll"]), (False, ["bob:help"])])
def test_a_helper_may_consent_in_advance_once_or_as_a_habit(habit, second_time):
    game = Club(10, 10)
    conflict = events(game.call(), "conflict_called")[0].id
    game.act("Bolt", "help_order", contest="" if habit else conflict)
    game.do("ann", "team_up", helpers=["@Bolt"])
    records = game.roll(9, 1)
    assert (sides(records), "That Conflict is over" in told(records)) == ([12, 10], not habit)
    game.call()
    game.do("ann", "team_up", helpers=["@Bolt"])
    assert game.awaited() == second_time


def test_defaults_roll_plainly_stand_and_leave_no_mark():
    game = Club(10, ace=GIFTED)
    game.narrate("reward", character="@Ace", prize="reroll")
    game.call()
    records = game.miss("ann", 1, 9) + game.miss("ann") + game.miss("narrator")
    assert (outcomes(records), events(records, "ruled")[0].consequence) == (["lose"], "failure")
    here = game.table.state.in_scene(game.id("Docks"), game.id("Ace"))
    assert (game.sheet("Ace").resource, here.knacks_used, here.reward_rerolls, game.now()) == (5, [], 1, (10, 10))


def test_a_default_cancels_no_flaw_and_lends_no_hand():
    game = Club(10, 10, ace=GIFTED)
    game.call(involved=["@Ace:Rash"])
    game.do("ann", "team_up", helpers=["@Bolt"])
    game.miss("bob")
    assert sides(game.miss("ann", 9, 8, 1)) == [10, 10, 10]
    assert game.sheet("Ace").resource == 5


def test_no_default_approves_a_character_a_purchase_or_a_conflict():
    game = Club(10, approve_conflicts=True)
    game.correct("Ace", "Experience", 5)
    game.act("Ace", "spend_experience", item="resource")
    game.act("Ace", "start_conflict", aspect="Power", stakes="Lift it")
    game.do("ann", "build_hero", **hero("Zed"))
    game.miss("narrator")
    game.end_issue()
    assert (game.awaited(), game.sheet("Ace").experience) == (["narrator:approval", "narrator:purchase"], 6)


@pytest.mark.parametrize("move", ["close_scene", "end_issue"])
def test_closing_settles_an_open_conflict_by_its_defaults(move):
    game = Club(10, 10)
    game.call("Ace", "Bolt")
    assert sorted(outcomes(game.narrate(move, dice=[1, 5, 9]))) == ["lose", "win"]
    assert (game.table.state.conflicts, game.sheet("Ace").resource, game.base()) == ({}, 5, (10, 10))
