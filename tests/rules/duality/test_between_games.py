"""Free change, and earning and spending Experience."""

import pytest

from tests.rules.duality.club import Club, refused


def change(game, bigger=True, aspect="Power", **fields):
    game.act("Ace", "free_change", aspect=aspect, bigger=bigger, **fields)
    return game.base()


def with_experience(points, die=10, **options):
    game = Club(die, **options)
    game.correct("Ace", "Experience", points)
    return game


def buy(game, price=0, **fields):
    game.act("Ace", "spend_experience", **fields)
    game.narrate("approve_purchase", price=price)
    return game.sheet("Ace")


@pytest.mark.rule("DU16")
@pytest.mark.parametrize("new_game", ["end_issue", "call_break"])
def test_before_a_game_lasts_until_that_heros_own_first_roll(new_game):
    game = Club(10, 10)
    game.contest(9, 1)
    with refused("has rolled"):
        change(game)
    game.act("Bolt", "free_change", aspect="Power", bigger=False)
    game.narrate(new_game)
    assert (change(game), game.base("Bolt")) == ((12, 12), (8, 8))


@pytest.mark.rule("DU17")
@pytest.mark.parametrize("ending", ["end_issue", "call_break"])
def test_an_adventure_earns_one_experience_and_up_to_two_more(ending):
    game = Club(10, 10)
    with refused("DU17"):
        game.narrate("award_experience", character="@Ace")
    game.narrate(ending)
    with refused("DU17"):
        game.narrate("award_experience", character="@Ace", points=3)
    for _ in range(2):
        game.narrate("award_experience", character="@Ace")
    with refused("DU17"):
        game.narrate("award_experience", character="@Ace")
    assert (game.sheet("Ace").experience, game.sheet("Bolt").experience) == (3, 1)


WARES = [
    ({"item": "knack", "name": "Grit", "aspect": "Power"}, 10, lambda s: [k.name for k in s.knacks], ["Duty", "Grit"]),
    ({"item": "drop_flaw", "name": "Pride"}, 20, lambda s: s.flaws, []),
    ({"item": "aspect", "aspect": "Power"}, 10, lambda s: s.dice, {"Power": 12, "Karma": 10}),
    ({"item": "ability", "name": "Flies"}, 2, lambda s: s.abilities, ["Flies"]),
    ({"item": "resource"}, 5, lambda s: s.most_resource, 6),
    ({"item": "track"}, 5, lambda s: s.most_track, 4),
]


@pytest.mark.rule("DU18")
@pytest.mark.parametrize(("wanted", "price", "read", "after"), WARES)
def test_each_thing_has_its_price_which_is_paid_on_approval(wanted, price, read, after):
    game = with_experience(price - 1, damage_track=3)
    with refused("costs at least"):
        game.act("Ace", "spend_experience", **wanted)
    game.correct("Ace", "Experience", price)
    game.act("Ace", "spend_experience", **wanted)
    assert game.sheet("Ace").experience == price
    assert read(game.sheet("Ace")) != after
    game.narrate("approve_purchase")
    assert (game.sheet("Ace").experience, read(game.sheet("Ace"))) == (0, after)


@pytest.mark.rule("DU18")
@pytest.mark.parametrize(("wanted", "price", "read", "after"), WARES)
def test_the_narrator_may_grant_any_of_them_free(wanted, price, read, after):
    game = with_experience(price, damage_track=3)
    game.narrate("grant", character="@Ace", **wanted)
    assert (game.sheet("Ace").experience, read(game.sheet("Ace"))) == (price, after)


@pytest.mark.rule("DU18")
def test_an_ability_costs_two_or_three_and_never_more_than_is_held():
    game = with_experience(5)
    assert buy(game, 3, item="ability", name="Flies").experience == 2
    game.act("Ace", "spend_experience", item="ability", name="Swims")
    with refused("0 to spend"):
        game.act("Ace", "spend_experience", item="ability", name="Digs")
    for price, why in [(1, "2 or 3"), (4, "2 or 3"), (3, "only 2")]:
        with refused(why):
            game.narrate("approve_purchase", price=price)
    game.narrate("decline_purchase")
    assert (game.sheet("Ace").experience, game.sheet("Ace").abilities) == (2, ["Flies"])


@pytest.mark.rule("DU18")
def test_what_cannot_be_had_is_not_sold():
    game = with_experience(50, die=30)
    for wanted, why in [
        ({"item": "aspect", "aspect": "Power"}, "end of the ladder"),
        ({"item": "aspect", "aspect": "Karma"}, "cannot be bought alone"),
        ({"item": "track"}, "no damage track"),
        ({"item": "drop_flaw", "name": "Rash"}, "one of the character's Flaws"),
        ({"item": "knack", "name": "duty", "aspect": "Power"}, "not on the sheet yet"),
    ]:
        with refused(why):
            game.act("Ace", "spend_experience", **wanted)


@pytest.mark.rule("DU18")
def test_the_options_sell_the_low_aspect_alone_and_tie_a_flaw_to_a_new_knack():
    game = with_experience(20, low_aspect_alone=True, knack_needs_flaw=True)
    assert buy(game, item="aspect", aspect="Karma").dice == {"Power": 10, "Karma": 8}
    with refused("needs a new Flaw"):
        buy(game, item="knack", name="Grit", aspect="Power")
    assert buy(game, item="knack", name="Grit", aspect="Power", flaw="Rash").flaws[-1].name == "Rash"


@pytest.mark.rule("DU19")
def test_a_hero_starts_unsplit_and_cannot_split_by_free_change():
    game = Club(10)
    with refused("DU19"):
        change(game, alone=True)
    assert [offer.move.alone for offer in game.offered("ann", "free_change")] == [False, False]


@pytest.mark.rule("DU19")
def test_three_levels_bought_allow_d20_with_d8_and_no_wider():
    game = with_experience(30, die=8)
    assert [buy(game, item="aspect", aspect="Power").dice["Power"] for _ in range(3)] == [10, 12, 20]
    assert game.base() == (20, 8)
    for aspect, bigger in [("Power", True), ("Karma", False)]:
        with refused("at most 3 levels"):
            change(game, bigger, aspect, alone=True)
    assert change(game, False, alone=True) == (12, 8)
    game.end_issue()
    assert change(game, False, "Karma", alone=True) == (12, 6)
    game.end_issue()
    assert change(game) == (20, 8)
