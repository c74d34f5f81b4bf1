import pytest

from rules.core.refusal import Refusal
from tests.rules.heroes_of_destiny.fights import FOE, ILSE, PIA, Fight, hope, told

ON = f"@{FOE}"


@pytest.mark.rule("HD13")
def test_flashing_blades_costs_three_and_deals_the_damage_twice():
    game = Fight()
    game.roll(hope(8))
    with pytest.raises(Refusal, match="spends 9"):
        game.share(attack=6, flashing_blades=ON)
    game.share(attack=5, flashing_blades=ON)
    assert game.wounds() == 6


@pytest.mark.rule("HD14")
@pytest.mark.parametrize(("attack", "damage"), [(3, 1 + 4), (2, 4), (1, 0)])
def test_pain_rage_costs_two_and_adds_the_dice_that_are_out_to_a_hit(attack, damage):
    game = Fight(potencies=["Pain Rage"], attack=2)
    game.knock_out(hope=3, destiny=1)
    game.roll(hope(5, 6))
    with pytest.raises(Refusal, match="spends 6"):
        game.share(attack=4, pain_rage=ON)
    game.share(attack=attack, pain_rage=ON)
    assert game.wounds() == damage


@pytest.mark.rule("HD15", "HD18")
@pytest.mark.parametrize(("repeats", "damage"), [(1, 4), (2, 6)])
def test_wild_aggression_costs_one_and_repeats_an_attack_with_no_defence_or_even_free_recovery(repeats, damage):
    game = Fight(potencies=["Wild Aggression"], attack=2, options={"wild_repeats": repeats})
    game.do("narrator", "threaten_dream", dream=f"@{ILSE}:{PIA}", threat="peril")
    game.roll(hope(5))
    for shares, refusal in [({"defence": 1}, "HD15"), ({"recover": True}, "HD15"), ({"attack": 5}, "spends 6")]:
        with pytest.raises(Refusal, match=refusal):
            game.share(wild_aggression=ON, **shares)
    game.share(attack=4, wild_aggression=ON)
    assert (game.wounds(), game.out()) == (damage, (1, 0))


@pytest.mark.rule("HD16")
@pytest.mark.parametrize(
    ("damage", "shares", "out"),
    [
        (3, {"steel_hope": 1}, (1, 0)),
        (2, {"steel_hope": 1}, (0, 0)),
        (5, {"steel_hope": 2}, (1, 0)),
        (6, {"steel_hope": 2}, (2, 0)),
        (7, {"steel_hope": 2}, (2, 0)),
        (8, {"steel_hope": 2}, (3, 0)),
        (1, {"steel_destiny": 1}, (0, 0)),
        (2, {"steel_destiny": 1, "lose_destiny": 1}, (0, 1)),
    ],
)
def test_a_steeled_die_takes_one_more_point_or_soaks_a_remainder(damage, shares, out):
    game = Fight(attack=damage)
    game.roll(hope(2))
    game.share(**shares)
    assert game.out() == out


@pytest.mark.rule("HD16")
def test_take_it_costs_one_for_each_die_and_steels_it_once_for_one_exchange():
    game = Fight(attack=2)
    game.roll(hope(2))
    for shares, refusal in [({"steel_destiny": 2}, "steeled once"), ({"steel_hope": 3}, "spends 3")]:
        with pytest.raises(Refusal, match=refusal):
            game.share(**shares)
    game.share(steel_hope=1)
    game.roll(hope(0))
    game.share()
    assert game.out() == (1, 0)


@pytest.mark.rule("HD17")
def test_a_berserker_pays_one_and_rolls_every_die_next_exchange_with_no_defence_or_recovery():
    game = Fight(potencies=["Berserker"], attack=2)
    game.knock_out(hope=3, destiny=1)
    game.roll(hope(3, 6))
    with pytest.raises(Refusal, match="spends 4"):
        game.share(defence=3, berserker=True)
    game.share(defence=2, berserker=True)
    assert "rolls 9 Hope and 1 Destiny" in told(game.roll(hope(5, 10), destiny=1))
    for shares in ({"defence": 1}, {"recover": True}):
        with pytest.raises(Refusal, match="HD17"):
            game.share(**shares)
    game.share(attack=5)
    assert "rolls 5 Hope dice" in told(game.roll(hope(2, 5)))
    game.share(defence=2)
    assert game.out() == (4, 1)


@pytest.mark.rule("HD18")
def test_each_repeat_adds_the_plain_margin_and_pain_rage_is_added_once():
    game = Fight(potencies=["Flashing Blades", "Wild Aggression", "Pain Rage"], options={"potencies": 3}, defence=1)
    game.knock_out(hope=1)
    game.roll(hope(9, 9), destiny=1)
    game.share(attack=3, flashing_blades=ON, wild_aggression=ON, pain_rage=ON)
    assert game.wounds() == 2 * 3 + 1


@pytest.mark.rule("HD18")
def test_a_narrators_potency_has_tiers_of_which_one_is_bought():
    game = Fight()
    tiers = [{"cost": 1, "effect": "One flinches"}, {"cost": 3, "effect": "All flee"}]
    game.do("narrator", "add_potency", potency="Roar", tiers=tiers, heroes=[f"@{ILSE}"])
    game.roll(hope(4))
    for shares, refusal in [
        ({"tiers": ["Roar:1", "Roar:3"]}, "used once"),
        ({"tiers": ["Roar:3"], "attack": 2}, "spends 5"),
        ({"berserker": True}, "does not have Berserker"),
    ]:
        with pytest.raises(Refusal, match=refusal):
            game.share(**shares)
    assert "uses Roar: All flee." in game.share(attack=1, tiers=["Roar:3"])
