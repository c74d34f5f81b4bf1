"""Full-text search by the database's own engine. Each audience's reading of a post is indexed by itself."""

import re
import unicodedata
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db import connection, connections
from django.db.models import BooleanField, Exists, OuterRef, Q, QuerySet
from django.db.models.expressions import RawSQL

from campaigns.audiences import packed, viewer_in
from campaigns.models import Access, Member, User
from posts.models import Part, Passage
from posts.prose.rendering import plain
from rules.core.refusal import Malformed

LONGEST_QUERY = 200
MOST_HITS = 1000
HITS_PER_PAGE = 20
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]")


def terms(text: str) -> list[str]:
    """Words without case or accents, so both engines agree. In scripts without spaces, each sign is a word."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    return [word[:100] for word in re.findall(r"[^\W_]+", _UNSPACED.sub(r" \g<0> ", bare))]


def install_index(using: str = "default", **kwargs: Any) -> None:
    """Run after every migration, like the log's triggers, and for the same reason."""
    database = connections[using]
    if Passage._meta.db_table not in database.introspection.table_names():
        return
    statements = ["CREATE INDEX IF NOT EXISTS passage_terms ON posts_passage USING gin (to_tsvector('simple', terms))"]
    if database.vendor == "sqlite":
        statements = [
            "CREATE VIRTUAL TABLE IF NOT EXISTS passage_terms "
            "USING fts5(terms, content=posts_passage, content_rowid=id)",
            "CREATE TRIGGER IF NOT EXISTS passage_added AFTER INSERT ON posts_passage BEGIN "
            "INSERT INTO passage_terms (rowid, terms) VALUES (NEW.id, NEW.terms); END",
            "CREATE TRIGGER IF NOT EXISTS passage_removed AFTER DELETE ON posts_passage BEGIN "
            "INSERT INTO passage_terms (passage_terms, rowid, terms) VALUES ('delete', OLD.id, OLD.terms); END",
        ]
    with database.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


def index(part: Part, campaign_id: str, *, new: bool = False) -> None:
    if not new:
        part.passages.all().delete()
    readings = {part.html: part.audience}
    for html in set(part.secret_html.values()):
        readings[html] = packed(seat for seat, seen in sorted(part.secret_html.items()) if seen == html)
    Passage.objects.bulk_create(
        Passage(
            part=part,
            campaign_id=campaign_id,
            audience=audience,
            terms=" ".join(terms(plain(html))),
            pictures=" ".join(re.findall(r'src="/pictures/([0-9a-f]{32})/"', html)),
        )
        for html, audience in readings.items()
        if html and not part.post.hidden
    )


def _phrases(query: str) -> list[list[str]]:
    if len(query) > LONGEST_QUERY:
        raise Malformed(f"A search is at most {LONGEST_QUERY} characters long.")
    return [words for piece in re.findall(r'["“”][^"“”]+["“”]|\S+', query) if (words := terms(piece))]


def _matching(phrases: list[list[str]]) -> RawSQL:
    """Every phrase must be there, and its last word may go on: "door" finds "doors". Terms hold no punctuation."""
    if connection.vendor == "sqlite":
        sql, query = (
            "posts_passage.id IN (SELECT rowid FROM passage_terms(%s))",
            " ".join(f'"{" ".join(p)}"*' for p in phrases),
        )
    else:
        sql, query = (
            "to_tsvector('simple', terms) @@ to_tsquery('simple', %s)",
            " & ".join(" <-> ".join(p) + ":*" for p in phrases),
        )
    return RawSQL(sql, [query], output_field=BooleanField())


class Search:
    """Through the user's campaigns and those that anyone may read, or in `campaign` alone."""

    def __init__(self, user: User | AnonymousUser, query: str, campaign: str = "") -> None:
        self.phrases = _phrases(query)
        self.campaign = campaign if campaign.isalnum() else ""
        members = Member.objects.filter(user=user.pk or 0).select_related("campaign", "user")
        self.viewers = {member.campaign_id: viewer_in(member) for member in members}

    def parts(self) -> QuerySet[Part]:
        if not self.phrases:
            return Part.objects.none()
        revealed = Access.objects.filter(campaign=OuterRef("campaign"), seat="", audience=OuterRef("audience"))
        heard = Q(campaign__public=True) & (Q(audience="") | Q(Exists(revealed)))
        for campaign, viewer in self.viewers.items():
            heard |= Q(campaign=campaign) & viewer.audible
        passages = Passage.objects.filter(_matching(self.phrases), heard)
        found = (passages.filter(campaign=self.campaign) if self.campaign else passages).values_list("part", flat=True)
        parts = Part.objects.filter(pk__in=list(found.order_by("-id")[:MOST_HITS]))
        return parts.select_related("post__author", "thread__campaign").order_by("-created")

    def html(self, part: Part) -> str:
        viewer = self.viewers.get(part.thread.campaign_id)
        return part.html_for(viewer.seat if viewer else None)

    def snippet(self, part: Part) -> list[tuple[str, bool]]:
        """Words from around the first hit, in this reader's own view, each with whether it is a hit."""
        wanted = tuple(word for phrase in self.phrases for word in phrase)
        words = [(w, any(t.startswith(wanted) for t in terms(w))) for w in plain(self.html(part)).split()]
        first = max(0, next((i for i, (_, hit) in enumerate(words) if hit), 0) - 12)
        return [("…", False)] * bool(first) + words[first : first + 36] + [("…", False)] * (len(words) > first + 36)
