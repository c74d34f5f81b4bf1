"""One turn: the moves, then all that follows by itself, until only people are awaited."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from rules.common.free_dice import FreeRoll
from rules.common.issues import IssueEnding
from rules.common.making import admit, make, make_as, make_default
from rules.common.orders import OrderFired, OrderStopped, orders
from rules.common.prose import PostWritten, note_turn
from rules.common.scenes import SceneClosed
from rules.common.seats import CampaignStarted, GoAway, note_return
from rules.common.veils import keep_readers
from rules.common.waiting import open_decisions, patient
from rules.core.dice import Dice, NoDice
from rules.core.events import Record
from rules.core.game import AnyGame
from rules.core.moves import Decision, Move
from rules.core.parsing import parse
from rules.core.refusal import Malformed, Refusal, RulesFault
from rules.core.state import NARRATOR, SYSTEM, AnyTable, Table
from rules.core.turn import AnyTurn, Chair, Turn

MOST_MOVES = 10
# Past these, a decision is left to its deadline, so that absent seats and habits cannot play on for ever.
MOST_DEFAULTS_PER_SEAT = 12
MOST_ORDERS = 200
MOST_STEPS = 5000


@dataclass(frozen=True)
class Request:
    seat: str
    scene: str | None = None
    moves: Sequence[Move] = ()
    prose: PostWritten | None = None
    cue: bool = False  # A Narrator's turn that waits for the cast.
    proxy: bool = False  # The Narrator is acting for this seat.
    prose_for: list[str] | None = None  # The prose's audience, if that is narrower than the Scene's.
    secrets: Sequence[tuple[PostWritten, list[str]]] = ()


def new_table(game: AnyGame, options: dict[str, Any], names: dict[str, str]) -> AnyTable:
    """The table before its first event."""
    return Table(game.key, msgspec.convert(options, game.options_type), game.state_type(), names)


def start(game: AnyGame, options: object, names: dict[str, str]) -> tuple[AnyTable, list[Record]]:
    chosen = game.prepare(parse(options, game.options_type, "Options"))
    started = CampaignStarted(game.key, msgspec.to_builtins(chosen), game.narrated(chosen))
    turn: AnyTurn = Turn(game, new_table(game, started.options, names), SYSTEM, None, NoDice())
    turn.via = "rules"
    turn.emit(started)
    return turn.table, turn.records


def take(game: AnyGame, table: AnyTable, request: Request, dice: Dice) -> list[Record]:
    """Play a turn on `table`, in place. After a Refusal the table is spoilt and must be thrown away."""
    if len(request.moves) > MOST_MOVES:
        raise Malformed(f"A turn holds at most {MOST_MOVES} moves.")
    if table.archived and request.seat != SYSTEM:
        raise Refusal("This campaign is archived. Its Narrator can reopen it.")
    if request.prose and table.halted(request.scene) and request.seat != NARRATOR and NARRATOR in table.seats:
        raise Refusal("This Scene is paused by the X-card. Talk it over in the out-of-character thread.")
    turn: AnyTurn = Turn(game, table, request.seat, request.scene, NoDice())
    via = turn.via = "rules" if request.seat == SYSTEM else "proxy" if request.proxy else "hand"
    free = [move for move in request.moves if isinstance(move, FreeRoll)]
    moves = [move for move in request.moves if not isinstance(move, FreeRoll)]
    for roll in free:
        admit(turn, roll)
        roll.weigh(turn)
    if request.prose:
        turn.emit(request.prose, only=request.prose_for)
    for secret, readers in request.secrets:
        turn.emit(secret, only=readers)

    for number, move in enumerate(moves, 1):
        if number == len(moves):
            turn.dice = dice
        make(turn, move)
        # Orders wait for the whole turn: were they to fire here, a later refusal could betray them.
        while number < len(moves) and _follow(turn):
            pass
        turn.seat, turn.via, turn.scene_id = request.seat, via, turn.home
    turn.dice = dice
    for roll in free:
        roll.play(turn)

    if via != "rules" and any(record.audience in (None, table.audience(turn.home)) for record in turn.records):
        note_turn(turn, cue=request.cue)
        if via == "hand" and not any(isinstance(move, GoAway) for move in moves):
            note_return(turn)
    try:
        _settle(turn)
    except Refusal as refusal:
        raise RulesFault(f"Something that must be legal was refused: {refusal}") from refusal
    return turn.records


def _follow(turn: AnyTurn) -> bool:
    turn.seat, turn.via, turn.scene_id, turn.answering = SYSTEM, "rules", turn.home, None
    before = turn.table.seq
    turn.game.follow(turn)
    turn.scene_id = turn.home
    return turn.table.seq > before


def _settle(turn: AnyTurn) -> None:
    unattended: Counter[str] = Counter()
    for _ in range(MOST_STEPS):
        if turn.table.phase == "ending":
            return
        if _follow(turn):
            continue
        decisions = open_decisions(turn.game, turn.table)
        running = [decision for decision in decisions if not turn.table.halted(decision.scene)]
        if not (
            keep_readers(turn, decisions)
            or _fire_order(turn, running, unattended)
            or _play_default(turn, running, unattended)
            or _close(turn)
            or _stop_spent_order(turn)
        ):
            return
    raise RulesFault(f"{turn.game.name} did not come to rest within {MOST_STEPS} steps.")


def _fire_order(turn: AnyTurn, decisions: list[Decision], unattended: Counter[str]) -> bool:
    if unattended["orders"] >= MOST_ORDERS:
        return False
    # An order for this one contest speaks before a habit of its kind.
    ranked = sorted(orders(turn.game, turn.table), key=lambda pair: (pair[1].precedence, not pair[1].contest))
    for decision in decisions:
        for standing, order in ranked:
            if (
                standing.seat != decision.seat
                or decision.kind not in order.answers
                or order.character not in ("", decision.character)
                or order.contest not in ("", decision.subject)
            ):
                continue
            chair = Chair(turn.game, turn.table, decision.seat, decision.scene)
            chair.answering, before = decision, turn.table.seq
            try:
                order.verify(chair)
                if (move := order.answer(chair, standing)) is None:
                    continue
                make_as(turn, decision.seat, "order", msgspec.structs.replace(move, decision=decision.id))
                if standing.id in turn.table.orders:
                    turn.emit(OrderFired(standing.id), only=[standing.seat])
            except Refusal as refusal:
                if turn.table.seq > before:
                    raise
                turn.emit(OrderStopped(standing.id, standing.seat, refusal.message, "failed"), only=[standing.seat])
            unattended["orders"] += 1
            return True
    return False


def _stop_spent_order(turn: AnyTurn) -> bool:
    for standing, order in orders(turn.game, turn.table):
        try:
            order.verify(Chair(turn.game, turn.table, standing.seat))
        except Refusal as refusal:
            turn.emit(OrderStopped(standing.id, standing.seat, refusal.message, "expired"), only=[standing.seat])
            return True
    return False


def _play_default(turn: AnyTurn, decisions: list[Decision], unattended: Counter[str]) -> bool:
    table = turn.table
    for decision in decisions:
        if decision.optional or patient(decision):
            continue
        closing = table.winding_down(decision.scene) and not decision.carries_over
        sidelined = decision.character in table.characters and not table.characters[str(decision.character)].in_play
        absent = (table.seats[decision.seat].away and not table.stopped) or sidelined
        if closing or (absent and unattended[decision.seat] < MOST_DEFAULTS_PER_SEAT):
            unattended[decision.seat] += 1
            make_default(turn, decision)
            return True
    return False


def _close(turn: AnyTurn) -> bool:
    for scene in turn.table.scenes.values():
        if scene.phase == "closing":
            turn.move_to(scene.id)
            turn.game.scene_ends(turn)
            turn.move_to(scene.id)
            turn.emit(SceneClosed(scene.id))
            if turn.home == scene.id and scene.id in turn.table.veiled:
                turn.home = None
            return True
    if turn.table.phase == "closing":
        turn.move_to(None)
        turn.emit(IssueEnding(turn.table.issue, turn.game.issue_word))
        return True
    return False
