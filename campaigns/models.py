import secrets

from django.contrib.auth.models import AbstractUser
from django.core.validators import RegexValidator
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns import chain
from rules.core.game import AnyGame
from rules.core.state import NARRATOR, STAND_IN
from rules.registry import GAMES


def new_id() -> str:
    """Random, so that an address tells nothing of how many others there are."""
    return secrets.token_hex(6)


def new_secret() -> str:
    return secrets.token_hex(32)


def new_invite() -> str:
    return secrets.token_urlsafe(16)


class User(AbstractUser):
    class Mail(models.TextChoices):
        AT_ONCE = "at_once", "At once"
        DIGEST = "digest", "As one digest a day"
        NEVER = "never", "Never"

    time_zone = models.CharField(max_length=64, blank=True)
    mail = models.CharField("e-mail me my notices", max_length=10, choices=Mail, default=Mail.AT_ONCE)
    discord_id = models.CharField(
        max_length=20,
        blank=True,
        validators=[RegexValidator(r"\A[0-9]{15,20}\Z", "A Discord id is 15 to 20 digits, and is not your username.")],
    )

    @property
    def is_admin(self) -> bool:
        return self.is_staff or self.is_superuser


class ApiToken(models.Model):
    """Only a hash is kept: the token itself is shown once."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(default=timezone.now)

    @classmethod
    def issue(cls, user: User, token: str = "") -> str:
        token = token or secrets.token_hex(20)
        cls.objects.get_or_create(user=user, digest=chain.digest(token))
        return token


class Campaign(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_id)
    name = models.CharField(max_length=100)
    game_key = models.CharField(max_length=40)
    public = models.BooleanField(default=False)
    pitch = models.TextField(max_length=1000, blank=True)  # With one, it is in the lobby, seeking players.
    has_private = models.BooleanField(default=False)  # Spares most campaigns a look at `Access` on every page.
    archived = models.BooleanField(default=False)
    try_out = models.BooleanField(default=False)
    invite = models.CharField(max_length=32, unique=True, default=new_invite)
    created = models.DateTimeField(default=timezone.now)
    # The head of the log, and the secret seed whose hash it commits to.
    seq = models.PositiveIntegerField(default=0)
    head = models.CharField(max_length=64, default="0" * 64)
    seed = models.CharField(max_length=64, default=new_secret)
    # What is due. A Celery task only wakes the worker up to look at these.
    ending = models.BooleanField(default=False, db_index=True)
    paused_at = models.DateTimeField(null=True)
    time_zone = models.CharField(max_length=64, default="UTC")  # Whose weekends are left out.
    narrator_seen = models.DateTimeField(default=timezone.now)
    successor = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    successor_days = models.PositiveSmallIntegerField(default=14)
    verified = models.DateTimeField(default=timezone.now, db_index=True)
    fault = models.TextField(blank=True)

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.id])

    @property
    def game(self) -> AnyGame:
        return GAMES[self.game_key]


# The seat from which a spectator looks. It holds nothing and is offered nothing.
GALLERY = "gallery"


class Present(models.Manager["Member"]):
    def get_queryset(self) -> models.QuerySet["Member"]:
        return super().get_queryset().exclude(seat="")


class Member(models.Model):
    """An account in a seat. The log knows it only as `actor`. One who has left has no seat, but keeps their posts."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.PROTECT, related_name="memberships")
    actor = models.CharField(max_length=12, default=new_id)
    seat = models.CharField(max_length=20)
    player_seat = models.CharField(max_length=20, blank=True)  # Theirs to come back to, while they narrate.
    name = models.CharField(max_length=150)
    host = models.BooleanField(default=False)  # May invite people and change the settings.
    claim = models.CharField(max_length=32, blank=True)  # After an import: the invite that gives this seat back.
    last_missed = models.DateTimeField(null=True)

    objects = Present()
    everyone = models.Manager()  # noqa: DJ012

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_each")]

    @property
    def narrates(self) -> bool:
        return self.seat == NARRATOR


class Event(models.Model):
    """One link of a campaign's chain. See docs/the-record.md."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="events", db_index=False)
    seq = models.PositiveIntegerField()
    public = models.BooleanField()
    previous = models.CharField(max_length=64)
    seed_hash = models.CharField(max_length=64)
    body_hash = models.CharField(max_length=64)
    hash = models.CharField(max_length=64)
    body = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "seq"], name="one_event_per_seq")]


class Projection(models.Model):
    """The table, with every character's sheet, as of event `seq`."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    seq = models.PositiveIntegerField()
    fold_version = models.CharField(max_length=20)
    table = models.TextField()


class Entry(models.Model):
    """A projection of one event: its card, and what the audit filters by. Lists are stored as "|a|b|"."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries", db_index=False)
    seq = models.PositiveIntegerField()
    type = models.CharField(max_length=80)
    seat = models.CharField(max_length=20)
    via = models.CharField(max_length=10)
    issue = models.PositiveIntegerField()
    characters = models.TextField()
    audience = models.TextField()
    card = models.TextField()
    notable = models.BooleanField(db_index=True)  # It deserves an auditor's look.
    struck = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "seq"], name="one_entry_per_seq")]


class Access(models.Model):
    """A projection: this seat is in the audience of a private Scene, or of a chapter of one. No seat is everyone."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="accesses", db_index=False)
    seat = models.CharField(max_length=20, blank=True)
    audience = models.CharField(max_length=40)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "seat", "audience"], name="one_access_each")]


class Wait(models.Model):
    """A projection of one open decision, with its clock."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="waits", db_index=False)
    decision = models.CharField(max_length=200)
    seat = models.CharField(max_length=20)
    scene = models.CharField(max_length=20, blank=True)
    prompt = models.TextField()
    default_text = models.TextField()
    audience = models.TextField(blank=True)
    patient = models.BooleanField()
    halted_at = models.DateTimeField(null=True)
    opened = models.DateTimeField()
    remind_at = models.DateTimeField(null=True, db_index=True)
    due = models.DateTimeField(null=True, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "decision"], name="one_wait_per_decision")]

    def get_absolute_url(self) -> str:
        acting = {"seat": STAND_IN} if self.seat == STAND_IN else None
        return reverse("decision", args=[self.campaign_id, self.scene or "table"], query=acting)


class RequestKey(models.Model):
    """What an idempotency key first brought about."""

    member = models.ForeignKey(Member, models.CASCADE, db_index=False)
    key = models.CharField(max_length=200)
    fingerprint = models.CharField(max_length=64)
    post = models.CharField(max_length=12)
    first_seq = models.PositiveIntegerField()
    last_seq = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["member", "key"], name="one_result_per_key")]


class Heartbeat(models.Model):
    """One row: when deadlines were last looked at. A long gap means that the site was down."""

    at = models.DateTimeField()
