"""What sheets and boards show, and what the Narrator may correct. None of it looks at a ceiling."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.comic_book_world import fanboy_support, pools
from rules.comic_book_world.characters import MEANINGS
from rules.comic_book_world.state import Bidding, Chair, Character, Share, Side, Table, points
from rules.core.sheet import AnyPart, Board, Pool, Raises, Rated, RatedList, Text, Value
from rules.core.state import NARRATOR
from rules.core.words import listed, signed

LONGEST_TRACK = 12


def as_seen(chair: Chair) -> Table:
    """The table without the biddings of private Scenes that this seat cannot read."""
    table = chair.table
    biddings = {id: each for id, each in table.state.biddings.items() if table.may_read(chair.seat, each.scene)}
    return replace(table, state=replace(table.state, biddings=biddings))


def _pool(table: Table, bidder: str) -> Pool:
    sp, held = pools.current(table, bidder), pools.held(table, bidder)
    note = f"{held} held by open bids." if held else ""
    if not sp and bidder != NARRATOR:
        note = "Cannot bid, and is in the Narrator’s hands."
    return Pool("Story Points", sp, pools.maximum(table, bidder), note)


def parts(table: Table, character: Character) -> Iterator[AnyPart]:
    sheet, hero = character.sheet, not character.is_antagonist
    if hero:
        yield _pool(table, character.id)
    if sheet.specialties:
        yield RatedList("Specialties", [Rated(s.name, str(s.rating), MEANINGS[s.kind]) for s in sheet.specialties])
    counting = fanboy_support.lines(table, character) if hero and character.in_play else []
    so_far = listed(f"{words} ({signed(change)})" for words, change in counting)
    note = "At 0, the character is written out." + f" So far this Issue: {so_far}." * bool(counting)
    yield Pool("Fanboy Support", sheet.support, note=note)
    texts = {
        "Motivation": sheet.motivation,
        "Personality": sheet.personality,
        "Powers": "; ".join(sheet.powers),
        "Skills": "; ".join(sheet.skills),
        "Bonus points due when the Issue ends": str(sheet.bonus or ""),
        "Bonus points that may go into a Specialty": str(sheet.allowance or ""),
    }
    yield from (Text(label, text) for label, text in texts.items() if text)


def _share(side: Side, share: Share) -> Rated:
    leaning = f", leaning on {share.specialty.name}" if share.specialty and side.discounts(share) else ""
    note = f"would pay {side.cost(share)}{leaning}" if share.amount else "withdrawn"
    return Rated(share.name, str(share.amount), note)


def bidding_board(bidding: Bidding) -> Board:
    shown: list[AnyPart] = [Raises("Bids so far", bidding.track[-LONGEST_TRACK:])]
    for side in sorted(bidding.sides, key=lambda side: (side is not bidding.leader, -side.total)):
        place = f"Leads at {side.total}" if side is bidding.leader else f"At {side.total}, needs {bidding.needed(side)}"
        shown.append(RatedList(f"{place}: {side.intent}", [_share(side, share) for share in side.shares]))
    return Board(f"A change for {points(bidding.price)}" if bidding.price else "Bidding", shown)


def narrator_board(table: Table) -> Board:
    return Board("The Narrator’s pool", [_pool(table, NARRATOR)])


def values(character: Character) -> Iterator[Value]:
    sheet, at = character.sheet, ("characters", character.id, "sheet")
    if not character.is_antagonist:
        yield Value("Story Points", (*at, "sp"), most=sheet.maximum)
        yield Value("Maximum Story Points", (*at, "maximum"), most=max(999, sheet.maximum))
    yield Value("Fanboy Support", (*at, "support"), most=max(999, sheet.support))
    for index, specialty in enumerate(sheet.specialties):
        yield Value(f"Rating of {specialty.name}", (*at, "specialties", index, "rating"))
        yield Value(f"Name of {specialty.name}", (*at, "specialties", index, "name"), "text", least=1, most=80)
    yield Value("Motivation", (*at, "motivation"), "text", most=300)
    yield Value("Personality", (*at, "personality"), "text", most=300)
    yield Value("Powers", (*at, "powers"), "list")
    yield Value("Skills", (*at, "skills"), "list")
    if not character.is_antagonist:
        yield Value("Bonus points due", (*at, "bonus"))
        yield Value("Bonus points for Specialties", (*at, "allowance"))
        yield Value("Issues with no lasting change", (*at, "unchanged"))
        yield Value("Mark: had a lasting change", (*at, "marks", "changed"), "flag")
        for mark, (words, _) in fanboy_support.MARKS.items():
            yield Value(f"Mark: {words}", (*at, "marks", mark), "flag")
