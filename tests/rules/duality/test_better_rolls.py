"""Knacks, Flaws, rewards, Teaming Up and Resource."""

import pytest

from tests.rules.duality.club import GIFTED, SEATS, Club, events, outcomes, refused, sides


def reroll(game, source, face, seat="ann"):
    return game.do(seat, "reroll", source=source, dice=[face])


@pytest.mark.rule("DU8")
def test_rerolls_from_all_sources_add_up_and_keep_the_better():
    game = Club(12, ace=GIFTED)
    game.narrate("reward", character="@Ace", prize="reroll")
    game.contest(3, 10)
    tries = [("Strong", 1), ("Quick", 5), ("#reward", 4), ("#resource", 7), ("#resource", 11)]
    records = [record for source, face in tries for record in reroll(game, source, face)]
    assert [rerolled.result for rerolled in events(records, "rerolled")] == [3, 5, 5, 7, 11]
    assert (sides(records), outcomes(records), game.sheet("Ace").resource) == ([12] * 5, ["win"], 1)


@pytest.mark.rule("DU8")
def test_a_knack_serves_in_its_own_aspect_once_a_scene():
    game = Club(10)
    game.contest(1, 9)
    with refused("DU8"):
        reroll(game, "Duty", 10)
    game.do("ann", "stand")
    game.contest(8, 5, aspect="Karma")
    assert outcomes(reroll(game, "Duty", 2)) == ["win"]
    game.contest(8, 5, aspect="Karma")
    with refused("has had its re-roll"):
        reroll(game, "Duty", 2)
    game.do("ann", "stand")
    game.open("Roof")
    game.contest(8, 5, aspect="Karma")
    assert events(reroll(game, "Duty", 9), "rerolled")[0].result == 8


@pytest.mark.rule("DU8")
def test_opposed_players_dice_fall_together_and_they_take_turns_to_reroll():
    game = Club(10, 12, heroism=4)
    game.call(rivals=["@Bolt"])
    assert sides(game.roll()) == []
    assert sides(game.roll(3, 5, seat="bob")) == [10, 12]
    assert game.awaited() == ["ann:reroll"]
    reroll(game, "#resource", 5)
    assert game.awaited() == ["bob:reroll"]
    game.do("bob", "stand")
    reroll(game, "#resource", 7)
    assert game.awaited() == ["bob:reroll"]
    assert outcomes(reroll(game, "#resource", 8, "bob")) == ["lose", "win"]


@pytest.mark.rule("DU9")
def test_each_flaw_forces_the_worse_of_another_roll_every_time():
    game = Club(10, ace=GIFTED)
    for _ in range(2):
        records = game.contest(9, 2, 7, 5, involved=["@Ace:Clumsy", "@Ace:Rash"])
        assert (events(records, "rolled")[0].result, outcomes(records)) == (2, ["lose"])
    records = game.contest(2, 9, 5, aspect="Karma", involved=["@Ace:Pride"])
    assert (events(records, "rolled")[0].result, outcomes(records)) == (9, ["lose"])


@pytest.mark.rule("DU9")
@pytest.mark.parametrize(("source", "heroism"), [("Strong", 2), ("#reward", 2), ("#resource", 0)])
def test_a_reroll_of_any_source_cancels_one_flaw_and_is_used_up(source, heroism):
    game = Club(10, ace=GIFTED, heroism=2)
    game.narrate("reward", character="@Ace", prize="reroll")
    game.call(involved=["@Ace:Clumsy"])
    game.do("ann", "cancel_flaw", source=source)
    with refused("no Flaw to cancel"):
        game.do("ann", "cancel_flaw", source="Quick")
    assert sides(game.roll(1, 9)) == [10, 10]
    left = {offer.move.source for offer in game.offered("ann", "reroll")}
    assert (left, game.sheet("Ace").resource) == ({"Strong", "Quick", "#reward", "#resource"} - {source}, heroism)


@pytest.mark.rule("DU9")
def test_there_is_no_reroll_while_one_flaw_is_uncancelled():
    game = Club(10, ace=GIFTED)
    game.act("Ace", "start_conflict", aspect="Power", stakes="Leap", flaws=["Clumsy", "Rash"])
    game.do("ann", "cancel_flaw", source="Strong")
    assert outcomes(game.roll(9, 1, 5)) == ["lose"]


@pytest.mark.rule("DU11")
def test_a_rewarded_level_adds_to_anything_else_and_serves_for_one_roll():
    game = Club(10)
    game.act("Ace", "buy_level", aspect="Power")
    game.narrate("reward", character="@Ace", prize="level")
    game.contest(1, 9)
    assert sides(reroll(game, "#resource", 20)) == [20]
    assert sides(game.contest(9, 1)) == [12, 10]


@pytest.mark.rule("DU11")
def test_a_rewarded_reroll_serves_once():
    game = Club(10, heroism=0)
    game.narrate("reward", character="@Ace", prize="reroll")
    game.contest(1, 9)
    assert outcomes(reroll(game, "#reward", 10)) == ["win"]
    assert outcomes(game.contest(1, 9)) == ["lose"]


@pytest.mark.rule("DU12")
@pytest.mark.parametrize(("team", "die"), [(2, 10), (3, 10), (4, 12), (5, 12), (6, 12)])
def test_the_leader_alone_rolls_a_level_better_for_every_two_up_to_two(team, die):
    game = Club(*[8] * team)
    game.call(*game.heroes)
    game.do("ann", "team_up", helpers=[f"@{name}" for name in game.heroes[1:]])
    for name in game.heroes[1:]:
        game.do(SEATS[name], "help")
    assert game.awaited() == ["ann:roll"]
    assert sides(game.roll(8, 1)) == [die, 10]
    assert (game.awaited(), game.now()) == ([], (8, 8))


@pytest.mark.rule("DU12")
def test_a_helper_must_consent_and_cannot_also_roll():
    game = Club(8, 8, 8)
    game.call("Ace", "Comet")
    game.do("ann", "team_up", helpers=["@Bolt", "@Comet"])
    game.do("bob", "help", agree=False)
    game.roll(8, 1, seat="cy")
    with refused("cannot also help"):
        game.do("cy", "help")
    game.do("cy", "help", agree=False)
    assert sides(game.roll(8)) == [8]


@pytest.mark.rule("DU12")
@pytest.mark.parametrize("helper", ["@Ace", "@Bolt"])
def test_nobody_helps_themselves_or_the_other_side(helper):
    game = Club(8, 8)
    game.call(rivals=["@Bolt"])
    with refused("not free to help"):
        game.do("ann", "team_up", helpers=[helper])


@pytest.mark.rule("DU13", "JC2")
def test_one_heroism_buys_one_level_of_each_aspect_in_each_scene():
    game = Club(10)
    game.act("Ace", "buy_level", aspect="Power")
    game.act("Ace", "buy_level", aspect="Karma")
    assert (game.now(), game.base(), game.sheet("Ace").resource) == ((12, 8), (10, 10), 3)
    with refused("DU13"):
        game.act("Ace", "buy_level", aspect="Power")
    game.call()
    with refused("DU13"):
        game.roll(9, 1, buy_level=True)
    game.roll(9, 1)
    game.open("Roof")
    game.call()
    assert sides(game.roll(9, 1, buy_level=True)) == [12, 10]
    assert (game.now(), game.sheet("Ace").resource) == ((12, 10), 2)


@pytest.mark.rule("DU13", "JC2")
def test_two_heroism_buy_a_reroll_and_nothing_is_bought_on_credit():
    game = Club(10, heroism=3)
    game.contest(1, 9)
    assert outcomes(reroll(game, "#resource", 2)) == ["lose"]
    assert game.sheet("Ace").resource == 1
    game.act("Ace", "buy_level", aspect="Power")
    with refused("DU13"):
        game.act("Ace", "buy_level", aspect="Karma")
