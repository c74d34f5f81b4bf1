import re
from pathlib import Path

import msgspec
import pytest

from rules.core.parsing import describe
from rules.core.refusal import Malformed
from rules.duality import style as formats
from rules.duality.game import DualityGame
from rules.playtest.bots import Bots
from rules.registry import GAMES
from tests.rules.duality.club import outcomes, refused, sides, told, traits
from tests.rules.duality.styles.troupe import Troupe

pytestmark = pytest.mark.rule("HS1")

HOUSE = GAMES["house-style"]
GUIDE = (Path(__file__).parents[4] / "docs" / "house-styles.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", GUIDE, re.DOTALL)[1]
BUILT_IN = {key: game.style for key, game in GAMES.items() if isinstance(game, DualityGame)}
EVERYTHING = """
name = "Salt and Sail"
ladder = [4, 6, 8, 12]
ladder_names = ["Hand", "Mate", "Master", "Legend"]
median = 6
free_knacks = 2
team_up = ["Caution"]
buys_levels = ["Speed"]
dualities = [{ high = "Daring", low = "Caution", starts = [4, 6], splits = false }, { high = "Speed", low = "Cargo" }]
resource = { name = "Rum", start = 9, level_price = 3, reroll_price = 4 }
fates = [{ text = "retires to an inn", aspect = "Daring", past = "bottom" }]
meta = { high = "Captain", low = "Crew" }
"""


def read(text):
    return HOUSE.read_design(text.encode())


def playing(text, *builds):
    return Troupe("house-style", *builds, style=msgspec.to_builtins(read(text)))


def complaint(text):
    with pytest.raises(Malformed) as caught:
        HOUSE.read_design(text if isinstance(text, bytes) else text.encode())
    return str(caught.value)


def test_the_guides_example_is_the_forms_and_plays_as_the_guide_says():
    assert read(EXAMPLE) == HOUSE.example()
    game = playing(EXAMPLE, {"die": 12})
    assert (game.shown("Nerve").value, game.base()) == (3, (12, 12))
    for sanity in (12, 20, 30):
        assert (game.base(), game.status()) == ((12, sanity), "approved")
        game.contest(9, 2, aspect="Sanity", consequence="lasting")
        records = game.do("ann", "stand")
    assert "Ace goes mad." in told(records)
    assert game.status() == "retired"


def test_only_a_lasting_shift_of_that_aspect_past_that_end_is_the_fate():
    game = playing(EXAMPLE, {"die": 6})
    game.correct("Ace", "Insight", 30)
    game.shift("Insight", better=True, lasting=True)
    for _ in range(2):
        game.shift("Sanity", better=True, lasting=True)
    game.correct("Ace", "Sanity", 30)
    game.shift("Sanity")
    assert game.status() == "approved"


def test_every_part_of_the_format_takes_effect():
    ace = {"die": 4, "other_dice": {"Speed": 8}, "knacks": traits("Bold", "Loud", aspect="Daring")}
    game = playing(EVERYTHING, ace, {})
    assert (game.base(), game.base("Bolt")) == ((4, 4, 8, 8), (6, 6, 6, 6))
    assert game.shown("Daring / Caution").step_names == ["Hand", "Mate", "Master", "Legend"]
    with refused("DU13"):
        game.act("Ace", "buy_level", aspect="Daring")
    game.act("Ace", "buy_level", aspect="Speed")
    assert sides(game.contest(1, 5, aspect="Speed")) == [12, 6]
    assert outcomes(game.do("ann", "reroll", source="#resource", dice=[9])) == ["win"]
    game.call("Bolt", aspect="Caution")
    game.do("bob", "team_up", helpers=["@Ace"])
    game.do("ann", "help")
    assert sides(game.roll(1, 5, seat="bob")) == [4, 6]
    game.end_issue()
    assert game.sheet("Ace").resource == 2
    with refused("no free change"):
        game.act("Ace", "free_change", aspect="Speed", bigger=True)
    assert game.table.state.meta.holders["ann"].dice == {"Captain": 6, "Crew": 6}
    assert "Ace retires to an inn." in told(game.shift("Caution", better=True, lasting=True))


@pytest.mark.parametrize("style", [*BUILT_IN.values(), read(EVERYTHING)], ids=[*BUILT_IN, "everything"])
def test_every_style_is_a_valid_file_that_bots_can_play_as_a_house_style(style):
    assert read(HOUSE.write_design(style)) == style
    assert HOUSE.preview(style)[1].title == style.name

    class Housebound(Bots):
        def _options(self, game):
            return {"style": msgspec.to_builtins(style)}

    Housebound(HOUSE, style.name).run(80)


@pytest.mark.rule("HS2")
@pytest.mark.parametrize("key", ["house-style", "justice-club"])
def test_a_campaign_keeps_its_style_when_the_original_is_edited(key, monkeypatch):
    game = Troupe(key, {"ready_made": GAMES[key].ready_made("heroes")[0]["name"]})
    before = GAMES[key].style.resource.start
    edited = msgspec.structs.replace(GAMES[key].style, median=4, resource=formats.Resource("Doom", 50))
    monkeypatch.setattr(GAMES[key], "style", edited)
    game.do("ann", "build_hero", ready_made=GAMES[key].ready_made("heroes")[1]["name"], name="Late")
    assert game.sheet("Late").resource == before
    assert sides(game.contest(12, 1, aspect=edited.aspects[0])) == [12, 10]
    game.check_replay()


@pytest.mark.parametrize(
    "saved",
    [
        EXAMPLE.encode("utf-8-sig"),
        EXAMPLE.replace("\n", "\r\n").encode(),
        EXAMPLE.replace("\n", "\r").replace(" ", "\xa0").encode(),
        EXAMPLE.replace(" = ", "\t=").rstrip().encode(),
        EXAMPLE.replace('"Sanity"', "' Sanity '").replace("= 3", '= "3"  # for now').encode(),
    ],
)
def test_a_file_as_an_editor_saves_it_just_works(saved):
    assert HOUSE.read_design(saved) == HOUSE.example()


def test_the_guides_messages_are_the_real_ones():
    rows = re.findall(r"^\| `((\w+) = .*?)` \| (“.*) \|$", GUIDE, re.MULTILINE)
    assert len(rows) == 3
    for line, key, message in rows:
        assert complaint(re.sub(rf"(?m)^{key}s? = [^\[\n]*$", line, EXAMPLE)) == message


def test_the_guide_explains_every_key():
    structs = (formats.Style, formats.Duality, formats.Resource, formats.Fate, formats.MetaDuality)
    assert [key for struct in structs for key in describe(struct) if not re.search(rf"`\[*{key}\]*`", GUIDE)] == []


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('low = "Sanity"', "", "“dualities[1].low” is missing. Give it text"),
        ('low = "Sanity"', 'low = "insight"', "“dualities[1].low” is “insight”, which is on the sheet already"),
        ("[6, 8,", '["d6", 8,', "“dualities[1].starts[1]” must be a whole number, such as 6, not “d6”"),
        ("[6, 8,", "[7, 8,", "“dualities[1].starts” cannot have a d7. Choose from 4, 6"),
        ("[6, 8, 10, 12]", "6", "“dualities[1].starts” must be a list in square brackets"),
        ("[[dualities]]", "[dualities]", "each is headed [[dualities]]"),
        ("[resource]", "[[resource]]", "“resource” must be a table headed [resource], with name and start"),
        ("start = 3", "start = -1", "“resource.start” must be a whole number from 0 to 99"),
        ("start = 3", "start = 3\nmost = 2", "“resource.most” is less than the start. Make it 3 or more"),
        ("start = 3", "start = 3\nmedian = 8", "“resource.median” is not a key here. Move it to the top"),
        ("start = 3", "start = 3\nstart = 4", "“start = 4”. It is given twice"),
        ("refills = true", 'refills = "often"', "“resource.refills” must be true or false"),
        ("refills = true", "refills = True", "Line 12 cannot be read as TOML: “refills = True”"),
        ('"Nerve"', "“Nerve”", '"straight quotes"'),
        ('"top"', '"over"', '“fates[1].past” must be "bottom" or "top", not “over”'),
        ("free_change = true", "colour = 1", "“colour” is not a key here. The keys here are name, dualities"),
        ("free_change = true", "ladder = [6, 8, 12]", "“median” is 10, which is off the ladder. Make it 6, 8 or 12"),
        ("free_change = true", "ladder = [12, 10]", "“ladder” needs two dice or more"),
        ("free_change = true", "ladder = [10, 100]", "“ladder” cannot have a d100"),
        ("free_change = true", 'ladder_names = ["Calm"]', "“ladder_names” has 1 name for 7 dice"),
        ("free_change = true", "lasting_top = 10", "“dualities[1].starts” cannot have a d12"),
        ("free_change = true", 'team_up = ["Luck"]', "“team_up” names “Luck”, which is not an Aspect"),
        ("free_change = true", "lasting_shifts = false", "no fate can ever be met"),
        ("free_change = true", "median = 2026-01-01", "“median” must be a whole number"),
    ],
)
def test_a_wrong_file_is_told_the_key_and_the_fix(old, new, message):
    assert message in complaint(EXAMPLE.replace(old, new))


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (b"", "“name” is missing"),
        (EXAMPLE.encode("utf-16"), "choosing UTF-8"),
        (b"#" * 60_000, "too big"),
        (b"a = " + b"[" * 9000, "nested too deeply"),
        (b"a = " + b"9" * 9000, "cannot be read as TOML"),
    ],
    ids=["empty", "utf-16", "huge", "deep", "long number"],
)
def test_a_file_that_is_no_style_at_all_is_refused(file, message):
    assert message in complaint(file)


def test_a_campaign_cannot_start_with_an_unplayable_style():
    with refused("“median” is 7"):
        Troupe("house-style", style=msgspec.to_builtins(HOUSE.example()) | {"median": 7})
