import secrets
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.db import models
from django.urls import reverse

from campaigns.chain import digest
from campaigns.models import Campaign, Member, User, new_id
from posts.prose import secret_tags
from posts.prose.pieces import Piece

NEVER = datetime(1970, 1, 1, tzinfo=UTC)


def new_salt() -> str:
    return secrets.token_hex(16)


class Thread(models.Model):
    class Kind(models.TextChoices):
        TABLE = "table", "Out of character"
        SCENE = "scene", "Scene"
        LETTERS = "letters", "Letters"
        PAGE = "page", "Pinned page"
        NOTEBOOK = "notebook", "Only the Narrator sees this"

    id = models.CharField(primary_key=True, max_length=12, default=new_id)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="threads")
    kind = models.CharField(max_length=10, choices=Kind)
    scene = models.CharField(max_length=20, blank=True)
    issue = models.PositiveIntegerField()
    title = models.CharField(max_length=200)
    created = models.DateTimeField()
    audience = models.TextField(blank=True)
    length = models.PositiveIntegerField(default=0)  # Of the posts that are for all who can open it.

    def get_absolute_url(self) -> str:
        return reverse("thread", args=[self.id])

    @property
    def takes_moves(self) -> bool:
        return self.kind not in (self.Kind.PAGE, self.Kind.NOTEBOOK)


class Post(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_id)
    thread = models.ForeignKey(Thread, models.CASCADE, related_name="posts", db_index=False)
    # A secret post shares the position of the post before it, so that neither numbers nor pages betray it.
    position = models.PositiveIntegerField()
    public = models.BooleanField()
    author = models.ForeignKey(Member, models.PROTECT, null=True, related_name="posts")  # None for the rules' own.
    seat = models.CharField(max_length=20, blank=True)
    speaker = models.CharField(max_length=80, blank=True)
    character = models.CharField(max_length=20, blank=True)
    proxy = models.BooleanField(default=False)
    hidden = models.BooleanField(default=False)  # By an admin.
    created = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["thread", "position"])]

    def get_absolute_url(self) -> str:
        return reverse("post", args=[self.id])


class Worded(models.Model):
    """Prose as typed, and as rendered for each kind of reader."""

    text = models.TextField(blank=True)
    readers = models.JSONField(default=list)  # For each secret in `text`, in order: the seats that it is for.
    html = models.TextField(blank=True)  # Without its secrets.
    secret_html = models.JSONField(default=dict)  # By seat, for those who see more.

    class Meta:
        abstract = True

    def html_for(self, seat: str | None) -> str:
        return str(self.secret_html.get(seat, self.html))

    def text_for(self, seat: str | None) -> str:
        return secret_tags.as_read_by(self.text, self.readers, seat)


class Part(Worded):
    """What one turn added to a post: prose, then the events that it brought about."""

    # A wordless, secret part is numbered from here on, so that it leaves no gap among those that others see.
    FIRST_SECRET = 1000

    post = models.ForeignKey(Post, models.CASCADE, related_name="parts", db_index=False)
    thread = models.ForeignKey(Thread, models.CASCADE, related_name="parts", db_index=False)
    number = models.PositiveIntegerField(default=0)
    salt = models.CharField(max_length=32, default=new_salt)
    seqs = models.JSONField(default=list)
    audience = models.TextField(blank=True)
    rolled = models.BooleanField(default=False)
    created = models.DateTimeField()
    edited = models.DateTimeField(null=True)
    changed_after_roll = models.BooleanField(default=False)
    erased = models.BooleanField(default=False)
    rolled_in_secret = models.BooleanField(default=False)
    secret_edits = models.JSONField(default=dict)  # Seats that see an edit that others do not: was it after a roll?

    class Meta:
        constraints = [models.UniqueConstraint(fields=["post", "number"], name="one_part_per_number")]
        indexes = [models.Index(fields=["thread", "created"])]

    def pieces(self) -> list[Piece]:
        """What the log holds a hash of: the text without its secrets, and then each secret."""
        secrets = secret_tags.find(self.text) if self.readers else []
        texts = [self.text_for(None), *(self.text[secret.start : secret.end] for secret in secrets)]
        return [Piece(digest(f"{self.salt}:{number}")[:32], text) for number, text in enumerate(texts)]


class Revision(Worded):
    """What a part said before an edit."""

    part = models.ForeignKey(Part, models.CASCADE, related_name="revisions")
    replaced = models.DateTimeField()


class Passage(models.Model):
    """One audience's reading of a part: what search looks through, and which pictures it shows them."""

    part = models.ForeignKey(Part, models.CASCADE, related_name="passages")
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="passages")
    audience = models.TextField(blank=True)
    terms = models.TextField()
    pictures = models.TextField(blank=True)


class Picture(models.Model):
    id = models.CharField(primary_key=True, max_length=32, default=new_salt)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pictures")
    uploader = models.ForeignKey(Member, models.PROTECT, related_name="pictures")
    portrait_of = models.CharField(max_length=20, blank=True)
    format = models.CharField(max_length=4)

    def get_absolute_url(self) -> str:
        return reverse("picture", args=[self.id])

    @property
    def path(self) -> Path:
        return Path(settings.DATA, "uploads", f"{self.id}.{self.format}")


class Boundary(models.Model):
    """A line or a veil. Who asked for it is not kept."""

    class Kind(models.TextChoices):
        LINE = "line", "A line: it does not happen in this story"
        VEIL = "veil", "A veil: it may happen, but off the page"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="boundaries")
    kind = models.CharField(max_length=4, choices=Kind, default=Kind.LINE)
    text = models.CharField("what it is", max_length=200)


class Application(models.Model):
    class Status(models.TextChoices):
        OPEN = "open"
        ACCEPTED = "accepted"
        DECLINED = "declined"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="applications")
    user = models.ForeignKey(User, models.CASCADE, related_name="applications")
    message = models.TextField("a few words to the Narrator", max_length=2000)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_application_each")]


class Report(models.Model):
    post = models.ForeignKey(Post, models.CASCADE, related_name="reports")
    reporter = models.ForeignKey(User, models.CASCADE, related_name="reports")
    reason = models.TextField("what is wrong with it?", max_length=1000)
    html = models.TextField(blank=True)  # As the reporter saw it, so that an edit cannot remove the evidence.
    secret = models.BooleanField(default=False)  # Until an admin opens it, on the record.
    settled = models.BooleanField(default=False)


class Outgoing(models.Model):
    """Work for the worker: it is done after the commit, and tried again until `due` is cleared."""

    due = models.DateTimeField(null=True, db_index=True)
    attempts = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True


class Book(Outgoing):
    id = models.CharField(primary_key=True, max_length=12, default=new_id)
    maker = models.ForeignKey(Member, models.CASCADE, related_name="books")
    issue = models.PositiveIntegerField(null=True, blank=True)  # None is the whole campaign.
    dice = models.BooleanField("include the dice and rulings", default=False)
    own_view = models.BooleanField("include the secrets that I can see", default=False)
    created = models.DateTimeField(auto_now_add=True)
    progress = models.PositiveSmallIntegerField(default=0)

    def path(self, format: str) -> Path:
        return Path(settings.DATA, "books", f"{self.id}.{format}")


class Bookmark(models.Model):
    """A member's place in a thread: how far they have read, and the words that they have not sent."""

    member = models.ForeignKey(Member, models.CASCADE, db_index=False)
    thread = models.ForeignKey(Thread, models.CASCADE)
    until = models.DateTimeField(default=NEVER)
    draft = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "thread"], name="one_mark_each")]


class Notice(Outgoing):
    member = models.ForeignKey(Member, models.CASCADE, related_name="notices")
    decision = models.CharField(max_length=200, blank=True)
    text = models.TextField()
    deadline = models.DateTimeField(null=True)
    path = models.CharField(max_length=200)
    created = models.DateTimeField()
    read = models.BooleanField(default=False)


class Webhook(models.Model):
    class Service(models.TextChoices):
        DISCORD = "discord"
        SLACK = "slack"

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="webhook")
    url = models.URLField(max_length=500)
    service = models.CharField(max_length=10, choices=Service)
    trouble = models.CharField(max_length=200, blank=True)


class Announcement(Outgoing):
    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="announcements")
    text = models.TextField()
    path = models.CharField(max_length=200)
    mentions = models.JSONField(default=list)


class DemoAccount(models.Model):
    """Marks an account as the demo's, so that `longbox demo` never touches or prints a real one."""

    user = models.OneToOneField(User, models.CASCADE)
