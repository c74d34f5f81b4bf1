import secrets

from django.db import models
from django.urls import reverse

from campaigns.chain import digest
from campaigns.models import Campaign, Member, User, new_id


def new_salt() -> str:
    return secrets.token_hex(16)


class Thread(models.Model):
    class Kind(models.TextChoices):
        TABLE = "table", "Out of character"
        SCENE = "scene", "Scene"
        LETTERS = "letters", "Letters"

    id = models.CharField(primary_key=True, max_length=12, default=new_id)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="threads")
    kind = models.CharField(max_length=10, choices=Kind)
    scene = models.CharField(max_length=20, blank=True)
    issue = models.PositiveIntegerField()
    title = models.CharField(max_length=200)
    created = models.DateTimeField()
    length = models.PositiveIntegerField(default=0)  # Of the posts that everyone can see.

    def get_absolute_url(self) -> str:
        return reverse("thread", args=[self.id])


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
    created = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["thread", "position"])]

    def get_absolute_url(self) -> str:
        return reverse("post", args=[self.id])


class Part(models.Model):
    """What one turn added to a post: prose, then the events that it brought about."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="parts", db_index=False)
    thread = models.ForeignKey(Thread, models.CASCADE, related_name="parts", db_index=False)
    number = models.PositiveIntegerField(default=0)
    text = models.TextField(blank=True)
    html = models.TextField(blank=True)
    salt = models.CharField(max_length=32, default=new_salt)
    seqs = models.JSONField(default=list)
    audience = models.TextField(blank=True)
    rolled = models.BooleanField(default=False)
    created = models.DateTimeField()
    edited = models.DateTimeField(null=True)
    changed_after_roll = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["post", "number"], name="one_part_per_number")]
        indexes = [models.Index(fields=["thread", "created"])]

    @property
    def digest(self) -> str:
        return digest(f"{self.salt}:{self.text}")


class Revision(models.Model):
    """What a part said before an edit."""

    part = models.ForeignKey(Part, models.CASCADE, related_name="revisions")
    text = models.TextField(blank=True)
    html = models.TextField(blank=True)
    replaced = models.DateTimeField()


class ReadMark(models.Model):
    member = models.ForeignKey(Member, models.CASCADE, db_index=False)
    thread = models.ForeignKey(Thread, models.CASCADE)
    until = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "thread"], name="one_mark_each")]


class Outgoing(models.Model):
    """A row in an outbox: it is sent after the commit, and tried again until `due` is cleared."""

    due = models.DateTimeField(null=True, db_index=True)
    attempts = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True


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
