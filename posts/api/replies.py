"""What the API gives, for the OpenAPI schema."""

from rest_framework import serializers as s

from posts.api.inputs import BookOrder, Boundary, Message, Named, Preferences, Reason, Shape, blankable


class Refused(Shape):
    detail = s.CharField()
    rule = blankable(required=False)


REFUSALS = dict.fromkeys((400, 401, 403, 404, 409), Refused)
DONE = {204: None, **REFUSALS}


class Html(Shape):
    html = blankable()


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
    html = blankable()
    text = blankable()


class Post(Shape):
    id = s.CharField()
    thread = s.CharField()
    author = s.CharField(allow_null=True)
    seat = blankable()
    speaker = blankable()
    created = s.DateTimeField()
    html = blankable()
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
    rule = blankable()


class Offer(Shape):
    type = s.CharField()
    label = s.CharField()  # type: ignore[assignment]
    rule = blankable()
    cost = blankable()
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
    pitch = blankable()
    boundaries = Boundary(many=True)
    invite = s.CharField(allow_null=True)


class Character(Shape):
    id = s.CharField()
    name = s.CharField()
    seat = s.CharField()
    status = s.CharField()
    benched = s.BooleanField()
    sketch = blankable()
    sheet = s.ListField(child=s.DictField(), help_text="The parts that the pages draw.")
    values = s.DictField(help_text="The same, in the game's own terms.")


class Game(Shape):
    key = s.CharField()
    name = s.CharField()
    blurb = s.CharField()
    options = s.DictField(help_text="A JSON schema.")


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


class Revision(Html):
    replaced = s.DateTimeField()


class Hit(Shape):
    id = s.CharField()
    thread = s.CharField()
    campaign = s.CharField()
    html = blankable()
    snippet = blankable()


class Made(Shape):
    id = s.CharField()
    path = s.CharField()


class Pitch(CampaignSummary):
    pitch = s.CharField()


class Applicant(Message):
    name = s.CharField()


class Report(Reason):
    id = s.IntegerField()
    post = s.CharField()
    html = blankable()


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


class Claim(Named):
    path = s.CharField()


class Imported(Made):
    claims = Claim(many=True)


class Link(Shape):
    url = s.URLField()
