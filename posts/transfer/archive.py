"""An admin's full export of one campaign: a zip of its whole chain, its forum and its pictures."""

import zipfile
from dataclasses import replace
from typing import IO, Any

import msgspec
from django.db.models import Model, QuerySet

from campaigns.audiences import Viewer
from campaigns.custody import open_secrets
from campaigns.locking import locked
from campaigns.models import Campaign, Member
from posts.models import Boundary, Part, Picture, Post, Revision, Thread
from posts.transfer import export

EVENTS, FORUM = "events.jsonl", "forum.json"
# What travels, in the order in which it can be loaded. Accounts, invites, webhooks, HTML and the pending seed do not.
TABLES: dict[str, tuple[type[Model], str, str]] = {
    "campaign": (Campaign, "id", "id name game_key public try_out created time_zone"),
    "members": (Member, "campaign", "id actor seat player_seat name host"),
    "threads": (Thread, "campaign", "id kind scene issue title created audience length"),
    "posts": (
        Post,
        "thread__campaign",
        "id thread_id position public author_id seat speaker character proxy hidden created",
    ),
    "parts": (
        Part,
        "thread__campaign",
        "id post_id thread_id number text readers salt seqs audience rolled created edited changed_after_roll erased "
        "rolled_in_secret secret_edits",
    ),
    "revisions": (Revision, "part__thread__campaign", "part_id text readers replaced"),
    "pictures": (Picture, "campaign", "id uploader_id portrait_of format"),
    "boundaries": (Boundary, "campaign", "kind text"),
}


def _rows(table: str, campaign: Campaign) -> QuerySet[Any]:
    model, owner, _ = TABLES[table]
    return model._base_manager.filter(**{owner: campaign.id}).order_by("pk")


def write_archive(viewer: Viewer, reason: str, file: IO[bytes]) -> None:
    """Taking it is recorded first, so the archive holds the record of its own making."""
    with locked(viewer.campaign.id), zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        seq = open_secrets(viewer, reason, "export")
        campaign = Campaign.objects.get(id=viewer.campaign.id)
        with archive.open(EVENTS, "w") as events:
            events.writelines(export.lines(replace(viewer, campaign=campaign, unsealed=seq)))
        forum = {name: list(_rows(name, campaign).values(*fields.split())) for name, (_, _, fields) in TABLES.items()}
        archive.writestr(FORUM, msgspec.json.encode(forum))
        for picture in _rows("pictures", campaign):
            archive.write(picture.path, f"pictures/{picture.path.name}")
