"""What the API takes, for validation and for the OpenAPI schema."""

from typing import Any

from rest_framework import serializers as s

Shape = s.Serializer


def blankable(**options: Any) -> s.CharField:
    return s.CharField(allow_blank=True, trim_whitespace=False, **options)


class After(Shape):
    after = s.IntegerField(min_value=0, max_value=2**31 - 1, default=0)


class At(Shape):
    at = s.CharField(required=False, help_text="As of this event's seq, or this post's id.")


class Paged(Shape):
    page = s.IntegerField(min_value=1, max_value=10**7, default=1)


class Acting(Shape):
    seat = blankable(default="", help_text="For the Narrator: the seat of the player to act for.")


class Prose(Shape):
    text = blankable()


class Turn(Acting):
    text = blankable(default="")
    moves = s.ListField(child=s.DictField(), default=list, max_length=100, help_text="See the thread's moves/.")
    speaker = blankable(required=False, help_text="A character's id or name, or empty for yourself.")
    cue = s.BooleanField(default=True, help_text="Whether a Narrator's prose waits for the Scene's cast.")
    seen = s.DateTimeField(required=False, help_text="Refuse with 409 if someone else has written since then.")
    continues = blankable(default="", help_text="The id of your own post to continue, if it is still the last.")


class Weighing(Acting):
    move = s.DictField()


class Boundary(Shape):
    kind = s.ChoiceField(["line", "veil"])
    text = s.CharField()


class TryOut(Shape):
    game = s.CharField()
    options = s.DictField(default=dict)


class NewCampaign(TryOut):
    name = s.CharField(max_length=100)
    public = s.BooleanField(default=False)


class CampaignChange(Shape):
    name = s.CharField(max_length=100, required=False)
    public = s.BooleanField(required=False)
    pitch = blankable(required=False, help_text="With one, the campaign is in the lobby.")
    archived = s.BooleanField(required=False)
    webhook = blankable(required=False)
    successor = blankable(required=False, help_text="A player's seat, or empty for nobody.")
    successor_days = s.IntegerField(required=False)
    renew_invite = s.BooleanField(default=False)


class Appointment(Shape):
    name = s.CharField(help_text="A member's name.")
    alongside = s.BooleanField(default=False, help_text="As a co-Narrator, rather than in the Narrator's place.")


class Preferences(Shape):
    time_zone = blankable(required=False)
    mail = s.ChoiceField(["at_once", "digest", "never"], required=False)
    discord_id = blankable(required=False)


class Joining(Shape):
    watching = s.BooleanField(default=False)


class Query(Paged):
    q = blankable(default="")
    campaign = blankable(default="")


class Title(Shape):
    title = s.CharField()


class Upload(Shape):
    picture = s.FileField()
    portrait_of = blankable(default="", help_text="A character's id.")


class Message(Shape):
    message = s.CharField()


class Verdict(Shape):
    name = s.CharField()
    accept = s.BooleanField()


class Named(Shape):
    name = s.CharField()


class Reason(Shape):
    reason = s.CharField()


class Moderation(Shape):
    action = s.ChoiceField(["open", "hide", "show", "suspend", "restore", "settle"])


class BookOrder(Shape):
    issue = s.IntegerField(allow_null=True, default=None)
    dice = s.BooleanField(default=False)
    own_view = s.BooleanField(default=False)


class Ruling(Shape):
    contest = s.CharField()
    verdict = s.ChoiceField(["amend", "cancel", "void", "overrule"])
    reason = s.CharField()
    ruling = blankable(default="", help_text="For an overruling: what happens instead.")
    chosen = s.ListField(child=s.CharField(), default=list, help_text="The keys of the reversals to make.")
    value = blankable(default="", help_text="For an amendment: what to change.")
    to = blankable(default="")


class Deletion(Shape):
    password = blankable()
    erase = s.BooleanField(default=False, help_text="Also erase the words of your posts, and your pictures.")


class Import(Shape):
    archive = s.FileField()


class Account(Named):
    create = s.BooleanField(default=False, help_text="Make the account if there is none.")  # type: ignore[assignment]
