"""What the API takes and gives, for validation and for the OpenAPI schema."""

from typing import Any

from rest_framework import serializers as s

Shape = s.Serializer


def _text(**options: Any) -> s.CharField:
    return s.CharField(allow_blank=True, trim_whitespace=False, **options)


class Refused(Shape):
    detail = s.CharField()
    rule = _text(required=False)


REFUSALS = dict.fromkeys((400, 401, 403, 404, 409), Refused)
DONE = {204: None, **REFUSALS}


class After(Shape):
    after = s.IntegerField(min_value=0, max_value=2**31 - 1, default=0)


class At(Shape):
    at = s.CharField(required=False, help_text="As of this event's seq, or this post's id.")


class Paged(Shape):
    page = s.IntegerField(min_value=1, max_value=10**7, default=1)


class Acting(Shape):
    seat = _text(default="", help_text="For the Narrator: the seat of the player to act for.")


class Prose(Shape):
    text = _text()


class Html(Shape):
    html = _text()


class Turn(Acting):
    text = _text(default="")
    moves = s.ListField(child=s.DictField(), default=list, max_length=100, help_text="See the thread's moves/.")
    speaker = _text(required=False, help_text="A character's id or name, or empty for yourself.")
    cue = s.BooleanField(default=True, help_text="Whether a Narrator's prose waits for the Scene's cast.")
    seen = s.DateTimeField(required=False, help_text="Refuse with 409 if someone else has written since then.")
    continues = _text(default="", help_text="The id of your own post to continue, if it is still the last.")


class Weighing(Acting):
    move = s.DictField()


class Weighed(Shape):
    lines = s.ListField(child=s.CharField())


class Card(Shape):
    text = s.CharField()
    rule = s.CharField(required=False)
    throws = s.ListField(child=s.DictField(), required=False)
    quiet = s.BooleanField(required=False)


class Draw(Shape):
    seed = s.CharField()
    sides = s.ListField(child=s.IntegerField())
    faces = s.ListField(child=s.IntegerField())


class Event(Shape):
    seq = s.IntegerField()
    hash = s.CharField()
    previous = s.CharField()
    seed_hash = s.CharField()
    body_hash = s.CharField()
    public = s.BooleanField()
    sealed = s.BooleanField()
    type = s.CharField(required=False)
    version = s.IntegerField(required=False)
    seat = s.CharField(required=False)
    actor = s.CharField(required=False, allow_null=True)
    issue = s.IntegerField(required=False)
    scene = s.CharField(required=False, allow_null=True)
    post = s.CharField(required=False, allow_null=True)
    audience = s.ListField(child=s.CharField(), required=False, allow_null=True)
    draw = Draw(required=False, allow_null=True)
    salt = s.CharField(required=False)
    via = s.CharField(required=False)
    at = s.DateTimeField(required=False)
    data = s.DictField(required=False)  # type: ignore[assignment]
    card = Card(required=False)
    body = s.CharField(required=False, help_text="The exact text that body_hash covers.")


class Part(Shape):
    number = s.IntegerField()
    created = s.DateTimeField()
    edited = s.BooleanField()
    changed_after_roll = s.BooleanField()
    html = _text()
    text = _text()


class Post(Shape):
    id = s.CharField()
    thread = s.CharField()
    author = s.CharField(allow_null=True)
    seat = _text()
    speaker = _text()
    created = s.DateTimeField()
    html = _text()
    parts = Part(many=True)
    events = Event(many=True)


class Odds(Shape):
    """Exact fractions, such as 7/12."""

    win = s.CharField()
    tie = s.CharField()
    lose = s.CharField()


class Unavailable(Shape):
    type = s.CharField()
    reason = s.CharField()
    rule = _text()


class Offer(Shape):
    type = s.CharField()
    label = s.CharField()  # type: ignore[assignment]
    rule = _text()
    cost = _text()
    odds = Odds(allow_null=True)
    choices = s.DictField()
    schema = s.DictField()
    example = s.DictField()


class Moves(Shape):
    results = Offer(many=True)
    next = s.URLField(allow_null=True)
    unavailable = Unavailable(many=True)


class Decision(Shape):
    id = s.CharField()
    campaign = s.CharField()
    seat = s.CharField()
    scene = s.CharField(allow_null=True)
    prompt = s.CharField()
    default = s.CharField()
    deadline = s.DateTimeField(allow_null=True)


class CampaignSummary(Shape):
    id = s.CharField()
    name = s.CharField()
    game = s.CharField()
    public = s.BooleanField()


class Pace(Shape):
    hours = s.IntegerField()
    skip_weekends = s.BooleanField()
    paused = s.BooleanField()


class Member(Shape):
    name = s.CharField()
    seat = s.CharField()
    away = s.BooleanField()


class Thread(Shape):
    id = s.CharField()
    kind = s.CharField()
    title = s.CharField()
    scene = s.CharField(allow_null=True)
    issue = s.IntegerField()
    open = s.BooleanField()


class Board(Shape):
    title = s.CharField()
    parts = s.ListField(child=s.DictField())
    thread = s.CharField(allow_null=True)


class Boundary(Shape):
    kind = s.ChoiceField(["line", "veil"])
    text = s.CharField()


class Campaign(CampaignSummary):
    seat = s.CharField(allow_null=True)
    seq = s.IntegerField()
    issue = s.IntegerField()
    ending = s.BooleanField()
    pace = Pace()
    options = s.DictField()
    members = Member(many=True)
    threads = Thread(many=True)
    boards = Board(many=True)
    waiting = Decision(many=True)
    archived = s.BooleanField()
    pitch = _text()
    boundaries = Boundary(many=True)
    invite = s.CharField(allow_null=True)


class TryOut(Shape):
    game = s.CharField()
    options = s.DictField(default=dict)


class NewCampaign(TryOut):
    name = s.CharField(max_length=100)
    public = s.BooleanField(default=False)


class CampaignChange(Shape):
    name = s.CharField(max_length=100, required=False)
    public = s.BooleanField(required=False)
    pitch = _text(required=False, help_text="With one, the campaign is in the lobby.")
    archived = s.BooleanField(required=False)
    webhook = _text(required=False)
    successor = _text(required=False, help_text="A player's seat, or empty for nobody.")
    successor_days = s.IntegerField(required=False)
    renew_invite = s.BooleanField(default=False)


class Appointment(Shape):
    name = s.CharField(help_text="A member's name.")
    alongside = s.BooleanField(default=False, help_text="As a co-Narrator, rather than in the Narrator's place.")


class Character(Shape):
    id = s.CharField()
    name = s.CharField()
    seat = s.CharField()
    status = s.CharField()
    benched = s.BooleanField()
    sketch = _text()
    sheet = s.ListField(child=s.DictField(), help_text="The parts that the pages draw.")
    values = s.DictField(help_text="The same, in the game's own terms.")


class Game(Shape):
    key = s.CharField()
    name = s.CharField()
    blurb = s.CharField()
    options = s.DictField(help_text="A JSON schema.")


class Preferences(Shape):
    time_zone = _text(required=False)
    mail = s.ChoiceField(["at_once", "digest", "never"], required=False)
    discord_id = _text(required=False)


class Me(Preferences):
    username = s.CharField()
    waiting = Decision(many=True)
    unread = s.ListField(child=s.CharField(), help_text="The ids of threads.")


class Notice(Shape):
    campaign = s.CharField()
    text = s.CharField()
    path = s.CharField()
    created = s.DateTimeField()
    read = s.BooleanField()


class Joining(Shape):
    watching = s.BooleanField(default=False)


class Revision(Html):
    replaced = s.DateTimeField()


class Query(Paged):
    q = _text(default="")
    campaign = _text(default="")


class Hit(Shape):
    id = s.CharField()
    thread = s.CharField()
    campaign = s.CharField()
    html = _text()
    snippet = _text()


class Made(Shape):
    id = s.CharField()
    path = s.CharField()


class Title(Shape):
    title = s.CharField()


class Upload(Shape):
    picture = s.FileField()
    portrait_of = _text(default="", help_text="A character's id.")


class Pitch(CampaignSummary):
    pitch = s.CharField()


class Message(Shape):
    message = s.CharField()


class Applicant(Message):
    name = s.CharField()


class Verdict(Shape):
    name = s.CharField()
    accept = s.BooleanField()


class Named(Shape):
    name = s.CharField()


class Reason(Shape):
    reason = s.CharField()


class Report(Reason):
    id = s.IntegerField()
    post = s.CharField()
    html = _text()


class Moderation(Shape):
    action = s.ChoiceField(["open", "hide", "show", "suspend", "restore", "settle"])


class BookOrder(Shape):
    issue = s.IntegerField(allow_null=True, default=None)
    dice = s.BooleanField(default=False)
    own_view = s.BooleanField(default=False)


class Book(BookOrder):
    id = s.CharField()
    progress = s.IntegerField()
    files = s.DictField(help_text="By format, once it is made.")


class Step(Shape):
    seq = s.IntegerField(allow_null=True, help_text="Null where the event is not the caller's to see.")
    post = s.CharField(allow_null=True)
    before = s.JSONField(allow_null=True)
    after = s.JSONField(allow_null=True)


class Trace(Shape):
    value = s.CharField()
    steps = Step(many=True)


class Contest(Shape):
    id = s.CharField()
    title = s.CharField()
    open = s.BooleanField()
    struck = s.BooleanField()
    events = s.ListField(child=s.IntegerField())
    reversals = s.DictField(help_text="What could be undone, by key.")
    amendable = s.ListField(child=s.CharField())


class Ruling(Shape):
    contest = s.CharField()
    verdict = s.ChoiceField(["amend", "cancel", "void", "overrule"])
    reason = s.CharField()
    ruling = _text(default="", help_text="For an overruling: what happens instead.")
    chosen = s.ListField(child=s.CharField(), default=list, help_text="The keys of the reversals to make.")
    value = _text(default="", help_text="For an amendment: what to change.")
    to = _text(default="")


class Deletion(Shape):
    password = _text()
    erase = s.BooleanField(default=False, help_text="Also erase the words of your posts, and your pictures.")


class Import(Shape):
    archive = s.FileField()


class Claim(Named):
    path = s.CharField()


class Imported(Made):
    claims = Claim(many=True)


class Account(Named):
    create = s.BooleanField(default=False, help_text="Make the account if there is none.")  # type: ignore[assignment]


class Link(Shape):
    url = s.URLField()
