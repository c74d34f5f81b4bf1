import pytest

from rules.playtest.script import Step
from tests.rules.duality.club import events, outcomes, refused, sides, told, traits
from tests.rules.duality.styles.troupe import Troupe


def toons(*builds, **options):
    return Troupe("crazy-cartoons", *builds or [{}], **options)


def bore(game, *dice):
    game.narrate("call_boring", character="@Ace", stakes="Live it down")
    return game.roll(*dice)


@pytest.mark.rule("CC1")
def test_a_toon_starts_at_d12_with_no_abilities_and_only_temporary_levels_reach_d20():
    game = toons()
    assert sides(game.contest(9, 2, aspect="Zany")) == [12, 8]
    with refused("no Abilities"):
        game.do("ann", "build_hero", name="Clerk", abilities=["Filing"])
    with refused("one of d12"):
        game.do("ann", "build_hero", name="Clerk", die=10)
    game.shift("Zany", better=True, lasting=True)
    game.shift("Zany", better=True)
    game.shift("Zany", better=True)
    assert (game.base(), game.now()) == ((12, 12), (20, 12))


@pytest.mark.rule("CC2")
def test_each_failure_to_live_down_dullness_drops_both_dice_until_erased():
    game = toons()
    assert outcomes(bore(game, 2, 3) + bore(game, 3, 3)) == ["win", "tie"]
    for die in (12, 10, 8, 6, 4):
        assert (game.base(), game.status()) == ((die, die), "approved")
        assert sides(records := bore(game, 4, 1)) == [die, 8]
    assert "Ace is Erased" in told(records)
    assert game.status() == "retired"


@pytest.mark.rule("CC2")
def test_missing_a_deadline_is_hesitating_unless_the_option_is_off():
    for on, dice, after in ((True, [9, 2], 10), (False, [], 12)):
        game = toons(deadline_is_hesitating=on)
        game.play(Step("narrator", text="An anvil!", cue=True))
        game.miss("ann", *dice)
        assert (game.base(), game.awaited()) == ((after, after), [])


@pytest.mark.rule("CC2")
def test_being_late_for_the_mundane_roll_itself_costs_only_that_roll():
    game = toons()
    game.narrate("call_boring", character="@Ace", stakes="Live it down")
    game.miss("ann", 9, 2)
    assert game.base() == (10, 10)


@pytest.mark.rule("CC3")
@pytest.mark.parametrize(("levels", "after"), [(1, 10), (3, 12)])
def test_one_ink_restores_a_lost_level_and_never_refills(levels, after):
    game = toons(levels_per_ink=levels)
    with refused("no lost level"):
        game.act("Ace", "spend_ink")
    game.correct("Ace", "Zany / Mundane", 8)
    with refused("only a d12"):
        game.act("Ace", "spend_ink", lift=True)
    game.act("Ace", "spend_ink")
    game.end_issue()
    assert (game.base(), game.sheet("Ace").resource) == ((after, after), 1)


@pytest.mark.rule("CC3")
def test_one_ink_lifts_zany_to_d20_for_the_whole_cartoon():
    game = toons()
    game.act("Ace", "spend_ink", lift=True)
    game.next_scene("The cliff")
    assert (game.now(), game.sheet("Ace").resource) == ((20, 12), 1)
    with refused("only once"):
        game.act("Ace", "spend_ink", lift=True)
    game.end_issue()
    assert game.now() == (12, 12)


@pytest.mark.rule("CC3")
def test_experience_buys_only_ink_at_five_and_up_to_four():
    game = toons()
    game.correct("Ace", "Experience", 30)
    with refused("cannot be had"):
        game.buy("aspect", aspect="Mundane")
    game.buy("resource")
    game.buy("resource")
    assert (game.shown("Ink").value, game.shown("Ink").most, game.sheet("Ace").experience) == (4, 4, 20)
    with refused("more than 4 Ink"):
        game.buy("resource")


@pytest.mark.rule("CC4")
def test_losing_in_zany_boggles_once_for_the_scene_and_never_erases():
    game = toons()
    game.contest(2, 8, aspect="Zany")
    game.contest(2, 8, aspect="Zany")
    assert (game.now(), game.awaited()) == ((10, 12), [])
    game.next_scene("Later")
    assert game.now() == (12, 12)
    game.correct("Ace", "Zany / Mundane", 4)
    game.contest(2, 8, aspect="Zany")
    assert (game.now(), game.status()) == ((4, 4), "approved")


@pytest.mark.rule("CC5")
def test_a_final_zany_roll_of_one_is_out_for_the_scene():
    game = toons({"knacks": traits("Bounce", aspect="Zany"), "enemy": "fox"}, {})
    game.contest(1, 5, aspect="Mundane")
    game.contest(1, 5, aspect="Zany")
    assert events(game.do("ann", "reroll", source="Bounce", dice=[2]), "condition_set") == []
    game.contest(1, 1, aspect="Zany")
    with refused("CC5"):
        game.call(aspect="Mundane")
    game.call("Bolt", aspect="Zany")
    with refused("not free to help"):
        game.do("bob", "team_up", helpers=["@Ace"])
    game.roll(9, 1, seat="bob")
    game.next_scene("Later")
    assert outcomes(game.contest(9, 1, aspect="Zany")) == ["win"]


@pytest.mark.rule("CC6")
def test_a_tie_never_conflicts_a_toon():
    game = toons()
    assert outcomes(game.contest(4, 4, aspect="Zany")) == ["tie"]
    assert game.now() == (12, 12)


@pytest.mark.rule("CC7")
def test_two_toons_and_no_more_team_up_unless_they_are_natural_enemies():
    game = toons({"species": "cat"}, {"enemy": "Cats"}, {}, {})
    game.call(aspect="Zany")
    with refused("at most 2"):
        game.do("ann", "team_up", helpers=["@Comet", "@Dart"])
    with refused("CC7"):
        game.do("ann", "team_up", helpers=["@Bolt"])
    game.do("ann", "team_up", helpers=["@Comet"])
    game.do("cy", "help")
    assert sides(game.roll(15, 2)) == [20, 8]


@pytest.mark.rule("CC7")
def test_an_enemy_flaw_applies_by_itself_against_that_enemy_alone():
    game = toons({"enemy": "chef"})
    game.narrate("build_antagonist", name="Gaston", die=10, species="Chef")
    assert sides(game.contest(9, 8, 2, aspect="Zany", antagonists=["@Gaston"])) == [12, 12, 10]
    assert sides(game.contest(9, 8, 2, aspect="Zany", name="the chefs")) == [12, 12, 8]
    assert sides(game.contest(9, 2, aspect="Zany", name="the waiter")) == [12, 8]
