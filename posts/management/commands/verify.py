import re
from argparse import ArgumentParser
from collections import deque
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from campaigns.models import Campaign
from campaigns.verification import Fault
from posts.transfer.proof import Proof
from posts.verification import verify_in_play
from rules.core.words import counted


class Command(BaseCommand):
    help = "Check every campaign or, with no database, one export. It names the first bad event."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path)
        parser.add_argument("--receipt", action="append", default=[], help="SEQ:HASH, from the foot of a turn e-mail")

    def handle(self, *args: str, file: Path | None, receipt: list[str], **options: Any) -> None:
        if receipt and not file:
            raise CommandError("A receipt is checked against an export: give its FILE.")
        self.stdout.write(self._export(file, receipt) if file else self._site())

    def _site(self) -> str:
        ids, events = list(Campaign.objects.order_by("created").values_list("id", flat=True)), 0
        for id in ids:
            try:
                verify_in_play(campaign := Campaign.objects.get(id=id))
            except Fault as fault:
                raise CommandError(f"Campaign {id}: {fault}.") from fault
            events += campaign.seq
        return f"Verified {counted(events, 'event')} in {counted(len(ids), 'campaign')}."

    def _export(self, file: Path, typed: list[str]) -> str:
        receipts = {}
        for each in typed:
            if not (match := re.search(r"([0-9]{1,10})\s*[:\s]\s*([0-9a-f]{64})\b", each.lower())):
                raise CommandError(f"A receipt is an event's number, a colon and its 64-digit hash, not “{each}”.")
            receipts[int(match[1])] = match[2]
        try:
            with file.open(encoding="utf-8-sig") as lines:
                deque((proof := Proof(receipts)).read(lines), maxlen=0)
        except (Fault, OSError, UnicodeDecodeError) as fault:
            raise CommandError(f"{file}: {fault}.") from fault
        tally = proof.tally
        held = (
            "It matches the receipt." if receipts else "Only a receipt exposes a history cut short or rewritten whole."
        )
        events, rolls = counted(tally["verified"], "event"), counted(tally["rolls"], "roll")
        prose = f"{tally['posts']} verified, {tally['replaced']} since edited, {tally['erased']} erased"
        return f"Verified {events}, with {rolls}; {tally['sealed']} sealed.\nProse: {prose}.\n{held}"
