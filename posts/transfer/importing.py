"""Loading an archive, whole or not at all. Nothing in it is trusted: prose is rendered and pictures encoded afresh."""

import io
import re
import zipfile
import zlib
from typing import IO, Any

import msgspec
from django.core.exceptions import ValidationError
from django.db import DatabaseError, transaction

from campaigns import projections
from campaigns.custody import replace_seed
from campaigns.locking import locked
from campaigns.models import Campaign, Event, Member, User, new_id, new_invite
from campaigns.verification import Fault
from campaigns.zones import known_zones
from posts.models import Part, Picture, Worded
from posts.pictures import reencode
from posts.prose.wording import rendered
from posts.search import index
from posts.transfer.archive import EVENTS, FORUM, TABLES
from posts.transfer.proof import Proof
from posts.verification import verify_campaign
from rules.core.refusal import Malformed, Refusal
from rules.registry import GAMES

MOST_BYTES = 1_000_000_000
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, ValueError, TypeError, AttributeError, AssertionError)


def import_archive(file: IO[bytes]) -> Campaign:
    try:
        with zipfile.ZipFile(file) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MOST_BYTES:
                raise Malformed(f"it unpacks to more than the limit of {MOST_BYTES // 10**6:,} MB")
            with transaction.atomic():
                return _Import(archive).load()
    except (Fault, Refusal) as error:
        raise Malformed(f"Nothing was imported: {str(error).rstrip('.')}.") from error
    except (*DAMAGE, OverflowError, RuntimeError, ValidationError, DatabaseError) as error:
        raise Malformed(f"Nothing was imported: it is damaged, or is not a full export ({error}).") from error


class _Import:
    campaign: Campaign

    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive = archive
        self.made: dict[str, dict[Any, Any]] = {table: {} for table in TABLES}

    def load(self) -> Campaign:
        with io.TextIOWrapper(self.archive.open(EVENTS), encoding="utf-8") as lines:
            proof = Proof()
            links = [link for link, _ in proof.read(lines)]
        if proof.tally["sealed"]:
            raise Malformed("it has sealed events, so it is a member's export and not an admin's full one")
        forum = msgspec.json.decode(self.archive.read(FORUM), type=dict[str, list[dict[str, Any]]])
        (about,) = forum["campaign"]
        if about["game_key"] not in GAMES:
            raise Malformed(f"this Longbox does not know the game {about['game_key']!r}")
        if Campaign.objects.filter(id=about["id"]).exists():
            raise Malformed("that campaign is on this site already")
        self.accounts = [member["name"] for member in forum["members"]]
        for table in TABLES:
            for row in forum[table]:
                self._add(table, row)
        Event.objects.bulk_create(
            (Event(campaign=self.campaign, **msgspec.structs.asdict(link)) for link in links), 500
        )
        Campaign.objects.filter(id=about["id"]).update(seq=proof.chain.seq, head=proof.chain.head)
        projections.rebuild(about["id"])
        with locked(about["id"]) as campaign:
            replace_seed(campaign, "imported")
            verify_campaign(campaign)
        self._write_pictures()
        return campaign

    def _add(self, table: str, row: dict[str, Any]) -> None:
        model, owner, names = TABLES[table]
        fields = {name: row[name] for name in names.split()}
        # Numbered rows get new numbers here, and every reference must lead to a row of this same archive.
        old = fields.pop("id") if table in ("members", "parts") else fields.get("id")
        if "id" in fields and not re.fullmatch("[0-9a-f]+", fields["id"]):
            raise ValueError(f"a bad id among the {table}")
        for name, target in [
            ("thread", "threads"),
            ("post", "posts"),
            ("part", "parts"),
            ("author", "members"),
            ("uploader", "members"),
        ]:
            if (reference := fields.pop(f"{name}_id", None)) is not None:
                fields[name] = self.made[target][reference]
        made: Any = model(**fields, **({"campaign": self.campaign} if owner == "campaign" else {}))
        made.clean_fields(
            exclude=[field.name for field in model._meta.fields if field.name not in fields or not fields[field.name]]
        )
        if isinstance(made, Campaign):
            self.campaign, made.time_zone = made, made.time_zone if made.time_zone in known_zones() else "UTC"
        elif isinstance(made, Member):
            made.user = User.objects.create_user(f"unclaimed-{new_id()}", is_active=False)
            made.claim = new_invite() if made.seat else ""
        elif isinstance(made, Worded):
            made.html, made.secret_html = rendered(made.text, made.readers, self.accounts)
        made.save(force_insert=True)
        if isinstance(made, Part):
            index(made, self.campaign.id, new=True)
        self.made[table][old] = made

    def _write_pictures(self) -> None:
        encoded: list[tuple[Picture, bytes]] = []
        for picture in self.made["pictures"].values():
            data, picture.format = reencode(io.BytesIO(self.archive.read(f"pictures/{picture.path.name}")))
            picture.save()
            encoded.append((picture, data))
        for picture, data in encoded:
            picture.path.parent.mkdir(exist_ok=True)
            picture.path.write_bytes(data)


def claim_seat(member: Member, user: User) -> Campaign:
    with locked(member.campaign_id) as campaign:
        if Member.everyone.filter(campaign=campaign, user=user).exists():
            raise Refusal("You have a place in that campaign already.")
        if not Member.objects.filter(claim=member.claim).update(user=user, name=user.username, claim=""):
            raise Refusal("That seat has been claimed.")
        member.user.delete()
        projections.rebuild(campaign.id)
        return campaign
