"""Issue #2's special rules, joined to The Justice Club's."""

from collections.abc import Iterator

from rules.core.fields import Ask, dice
from rules.core.moves import Decision
from rules.core.sheet import AnyPart, Board, Grid, Ladder, Rated, RatedList, Rung, Text, Value
from rules.core.state import AnyTable
from rules.core.turn import AnyChair, AnyTurn
from rules.duality.state import Character
from rules.duality.style import LADDER
from rules.duality.styles.justice_club.game import JusticeClub
from rules.duality.styles.justice_club_2 import authors, changes, fame, fanboy_support, objections, proposals
from rules.duality.styles.justice_club_2.state import COMIC, ComicOptions, ComicState, Table, first_die, target_name


def _support_parts(table: Table, target: str) -> Iterator[AnyPart]:
    support = table.state.support[target]
    name, best, aspect = ("Comic", "Bigger", "Power") if target == COMIC else ("Hero", "Smaller", "Karma")
    yield Ladder("Fanboy Support", LADDER, [Rung(name, support.die, support.die)])
    fame = "The World's Greatest" if target == COMIC else f"Iconic: “{support.nickname}”"
    news = [
        f"{best} is better. Once an Issue, a player may roll this die in place of {aspect}.",
        f"{support.successes} of {fanboy_support.SUCCESSES_PER_LEVEL} successes towards a level."
        * bool(support.successes),
        f"{fame}." * support.famous,
        "Cancelled." if target == COMIC and table.state.cancelled else "In danger." * bool(support.danger_since),
    ]
    yield Text("With the fans", " ".join(filter(None, news)))


class JusticeClubTwo(JusticeClub):
    key = "justice-club-2"
    name = "The Justice Club: Issue #2"
    blurb = "The Justice Club, where you also write the comic: propose changes, then face the fans when the Issue ends."
    accent = "#b3261e"
    how_to_play = (
        *JusticeClub.how_to_play[:4],
        "You also write the comic: “Propose a change”, and if it is agreed, the fans judge it when the Issue ends.",
    )
    how_to_narrate = (
        *JusticeClub.how_to_narrate[:3],
        "Anyone can “Propose a change” to the comic or a hero; if you Object, the dice settle it.",
        "End the Issue from the Desk, and each agreed change faces the fans and then takes effect.",
    )
    options_type = ComicOptions
    hidden_options = ("meta_die",)
    state_type = ComicState
    moves = (
        *JusticeClub.moves,
        proposals.Propose,
        objections.AnswerChange,
        proposals.ReviseChange,
        authors.MoveAuthor,
        fame.TakeNickname,
        fanboy_support.Axe,
    )
    waivable = {
        **JusticeClub.waivable,
        "FS1": "Editor / Writer moves once, before a game",
        "FS3": "a change stands unaltered for its first Issue",
        "FS9": "no change while in danger, but for one stunt an Issue",
    }

    def option_fields(self) -> Ask:
        return {**super().option_fields(), "greatest_while": dice([10, 12, 20, 30])}

    def meta_dice(self, table: AnyTable, seat: str) -> dict[str, int]:
        if author := table.state.authors.get(seat):
            return {"Editor": author.editor, "Writer": author.writer}
        return dict.fromkeys(("Editor", "Writer"), first_die(seat))

    def decisions(self, table: AnyTable) -> Iterator[Decision]:
        yield from super().decisions(table)
        yield from objections.decisions(table)
        yield from fanboy_support.decisions(table)

    def follow(self, turn: AnyTurn) -> None:
        super().follow(turn)
        if not turn.table.state.authors:  # The first turn, which puts the comic's starting die in the log.
            turn.emit(fanboy_support.SupportStarted(COMIC, turn.table.state.support[COMIC].die))
        turn.move_into_view()
        authors.seat_authors(turn)
        objections.decide_changes(turn)
        fame.follow_fame(turn)

    def character_approved(self, turn: AnyTurn, character: Character) -> None:
        if not character.is_antagonist:
            turn.emit(fanboy_support.SupportStarted(character.id, self.style.median))

    def substitutes(self, table: AnyTable, hero: Character, aspect: str) -> dict[str, int]:
        return fame.substitutes(table, hero, aspect)

    def substituted(self, turn: AnyTurn, hero: Character, name: str) -> None:
        turn.emit(fame.Substituted(hero.id, hero.seat, name))

    def game_began(self, turn: AnyTurn, new_issue: bool) -> None:
        turn.emit(authors.AuthorsRested(new_issue))

    def issue_preview(self, table: AnyTable) -> list[str]:
        return [*fanboy_support.preview(table), *super().issue_preview(table)]

    def issue_ends(self, turn: AnyTurn) -> None:
        fanboy_support.make_checks(turn)
        super().issue_ends(turn)

    def issue_starts(self, turn: AnyTurn) -> None:
        super().issue_starts(turn)
        changes.bring_into_effect(turn)

    def sheet(self, chair: AnyChair, character: Character) -> list[AnyPart]:
        known = character.id in chair.table.state.support
        return [*super().sheet(chair, character), *(_support_parts(chair.table, character.id) if known else ())]

    def boards(self, chair: AnyChair) -> list[Board]:
        table: Table = chair.table
        if chair.scene_id:
            return super().boards(chair)
        rows = [[table.name(seat), f"d{a.editor}", f"d{a.writer}"] for seat, a in table.state.authors.items()]
        parts = list(_support_parts(table, COMIC))
        if not table.state.meta.holders:  # Otherwise the MetaDuality's board shows the same dice.
            parts.append(Grid("Who writes it: Editor rolls high, Writer low", ["Who", "Editor", "Writer"], rows))
        notes = {"proposed": "proposed", "agreed": "agreed, for the next Issue", "in_effect": "in effect"}
        if listed := [
            Rated(c.summary, target_name(table, c.target), notes[c.status]) for c in table.state.changes.values()
        ]:
            parts.append(RatedList("Changes", listed))
        return [Board("The comic", parts), *super().boards(chair)]

    def values(self, table: AnyTable, character: Character | None) -> list[Value]:
        found, target = super().values(table, character), character.id if character else COMIC
        if target in table.state.support:
            found.append(Value("Fanboy Support", ("state", "support", target, "die"), "die", dice=LADDER))
            found.append(Value("Successes with the fans", ("state", "support", target, "successes"), most=2))
            path = ("state", "support", target, "danger_since")
            found.append(Value("In danger since Issue (0 for no danger)", path, most=table.issue))
            if character and table.state.support[target].famous:
                found.append(Value("Nickname", ("state", "support", target, "nickname"), "text", 1, 80))
        for seat in () if character else table.state.authors:
            for aspect in ("Editor", "Writer"):
                path = ("state", "authors", seat, aspect.lower())
                found.append(Value(f"{aspect} die of {table.name(seat)}", path, "die", dice=LADDER))
        return found
