"""Making one move: whose it is, where it is made, and which decision it answers."""

from rules.common.safety import ResumeScene
from rules.common.scenes import CloseScene, SetCast
from rules.common.waiting import find_decision
from rules.common.waivers import WaiverUsed
from rules.core.events import Via
from rules.core.moves import Answer, Decision, Move
from rules.core.refusal import Malformed, NotYours, Refusal, RulesFault
from rules.core.state import SYSTEM
from rules.core.turn import AnyChair, AnyTurn


def suits(kind: type[Move], chair: AnyChair) -> bool:
    if chair.seat == SYSTEM:
        return kind.by == "system"
    return kind.by in ("anyone", "narrator" if chair.narrates else "player")


def admit(chair: AnyChair, move: Move) -> None:
    """Refuse a move that is not this seat's to make here, and seat the chair at the decision it answers."""
    if not suits(type(move), chair):
        raise NotYours(f"“{move.title}” is {'a player’s' if move.by == 'player' else 'the Narrator’s'} move.")
    if chair.table.phase == "ending" and move.by != "system":
        raise Refusal(f"This {chair.game.issue_word} is ending. Only prose is accepted until its checks are made.")
    if isinstance(move, Answer):
        if not move.decision:
            raise Malformed(f"“{move.title}” must name the decision that it answers.")
        decision = find_decision(chair.game, chair.table, move.decision)
        if decision.seat != chair.seat:
            raise NotYours(f"That decision is for {chair.table.name(decision.seat)} to make.", decision.rule)
        if decision.kind not in move.answers:
            raise Refusal(f"“{move.title}” does not answer this: {decision.prompt}", decision.rule)
        chair.answering = decision
        chair.scene_id = decision.scene or (None if chair.scene_id in chair.table.veiled else chair.scene_id)
    elif move.in_scene and chair.scene_id not in chair.table.scenes:
        raise Refusal(f"“{move.title}” is made in an open Scene.", move.rule)
    elif leaves_privacy(chair, type(move)):
        chair.scene_id = None
    if halts(chair, type(move)):
        raise Refusal("This Scene is paused by the X-card.")


def leaves_privacy(chair: AnyChair, kind: type[Move]) -> bool:
    """What concerns the whole table is not hidden in the private Scene where it happened to be sent."""
    wide = kind.table_wide or (kind.shelf in ("desk", "builder") and not kind.in_scene)
    return wide and chair.scene_id in chair.table.veiled


def halts(chair: AnyChair, kind: type[Move]) -> bool:
    return chair.table.halted(chair.scene_id) and kind not in (ResumeScene, CloseScene, SetCast) and kind.by != "system"


def make(turn: AnyTurn, move: Move) -> None:
    admit(turn, move)
    fallen, turn.waived = turn.fallen, {}
    try:
        move.play(turn)
    except Refusal as refusal:
        if turn.fallen > fallen:
            raise RulesFault(f"{move.type_name()} was refused after its dice fell: {refusal}") from refusal
        raise
    for waiver in turn.waived.values():
        turn.emit(WaiverUsed(waiver.id))


def make_as(turn: AnyTurn, seat: str, via: Via, move: Move) -> None:
    before = turn.seat, turn.via, turn.scene_id, turn.answering, turn.waived
    turn.seat, turn.via = seat, via
    try:
        make(turn, move)
    finally:
        turn.seat, turn.via, turn.scene_id, turn.answering, turn.waived = before


def make_default(turn: AnyTurn, decision: Decision) -> None:
    make_as(turn, decision.seat, "default", decision.default)
