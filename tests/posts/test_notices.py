"""Against an SMTP server and a webhook receiver that the tests start on loopback."""

import json
import re
import threading
from datetime import timedelta
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from aiosmtpd.controller import Controller
from allauth.account.models import EmailAddress
from django.test import Client

from campaigns.models import Campaign, User
from posts.models import Announcement, Notice, Webhook
from posts.notices.webhooks import service_of
from posts.tasks import send_notices
from tests.club import Club
from tests.site import free_port

DISCORD_ID = "123456789012345678"


class Mailbox:
    def __init__(self):
        self.messages, self.refusing = [], False

    async def handle_DATA(self, server, session, envelope):
        if self.refusing:
            return "451 Try later"
        self.messages.append((envelope.rcpt_tos, message_from_bytes(envelope.content, policy=policy.default)))
        return "250 OK"

    def to(self, name):
        return [message for recipients, message in self.messages if recipients == [f"{name}@example.org"]]


@pytest.fixture
def club(db, clock):
    return Club()


@pytest.fixture
def mailbox(club, settings):
    controller = Controller(Mailbox(), hostname="127.0.0.1", port=free_port(), ready_timeout=60)
    controller.start()
    settings.SENDS_MAIL, settings.EMAIL_BACKEND = True, "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", controller.port
    yield controller.handler
    controller.stop()


@pytest.fixture
def receiver(club, settings):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.calls.append((self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"])))))
            self.send_response(server.status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

    server = HTTPServer(("127.0.0.1", 0), Handler)
    server.calls, server.status, server.url = [], 204, f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    settings.WEBHOOK_ORIGINS = [server.url]
    yield server
    server.shutdown()
    server.server_close()


def hook(club, url):
    return club.api("narrator", "patch", f"campaigns/{club.id}/", {"webhook": url})


def test_a_turn_is_mailed_once_with_a_link_straight_to_its_decision(club, mailbox, settings):
    club.post(
        "narrator",
        {"type": "call_conflict", "stakes": "Hold on", "aspect": "Power", "heroes": [club.heroes["ann"]]},
        text="Go",
    )
    send_notices()
    send_notices()
    (message,) = mailbox.to("ann")
    assert message["Subject"] == "[Longbox] Port Sorrow: Your turn: Roll Power for Tidewall: Hold on"
    link = next(word for word in message.get_content().split() if word.startswith(settings.SITE_URL))
    assert "Roll Power d12" in club.page("ann", link.removeprefix(settings.SITE_URL))
    assert "Roll Power for Tidewall" in club.page("ann", "/notices/")
    assert mailbox.to("narrator") == []


def test_a_notice_is_dropped_only_if_the_person_has_acted(club, mailbox):
    club.post("narrator", text="Well?")
    club.page("bob")
    club.post("ann", text="Here.")
    club.move("narrator", "default_now", target=club.campaign.waits.get(seat=club.seats["cy"]).decision)
    send_notices()
    assert [len(mailbox.to(name)) for name in ("ann", "bob", "cy")] == [0, 1, 1]


def test_mail_that_fails_is_tried_again(club, mailbox, clock):
    mailbox.refusing = True
    club.call("ann")
    send_notices()
    mailbox.refusing = False
    clock.now += timedelta(minutes=1)
    send_notices()
    assert len(mailbox.to("ann")) == 1


def test_a_digest_comes_once_in_the_readers_morning(club, mailbox, clock):
    User.objects.filter(username="ann").update(mail="digest", time_zone="Asia/Tokyo")
    club.call("ann")
    club.move("bob", "call_vote", question="Lunch?")
    clock.now = clock.now.replace(hour=22, minute=59)
    send_notices()
    assert mailbox.to("ann") == []
    clock.now += timedelta(minutes=1)
    send_notices()
    (digest,) = mailbox.to("ann")
    assert "Roll Power" in digest.get_content()
    assert "Lunch?" in digest.get_content()


def test_one_click_unsubscribes_and_a_mere_visit_does_not(club, mailbox):
    club.call("ann")
    send_notices()
    (message,) = mailbox.to("ann")
    link, stranger = message["List-Unsubscribe"].strip(" <>"), Client(enforce_csrf_checks=True)
    assert message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    stranger.get(link)
    assert stranger.post(link[:-3] + "xx/").status_code == 404
    assert User.objects.get(username="ann").mail == "at_once"
    stranger.post(link, {"List-Unsubscribe": "One-Click"})
    assert User.objects.get(username="ann").mail == "never"


def test_an_unconfirmed_address_gets_nothing(club, mailbox):
    EmailAddress.objects.update(verified=False)
    club.call("ann")
    send_notices()
    assert mailbox.messages == []


def test_user_text_forges_no_header(club, mailbox):
    Campaign.objects.update(name="Hi\r\nBcc: eve@example.org =?utf-8?q?=0D=0AX:_y?=")
    club.call("ann")
    send_notices()
    (message,) = mailbox.to("ann")
    assert (message["Bcc"], message["X"]) == (None, None)
    assert "Hi Bcc: eve@example.org" in message["Subject"]
    assert "\n" not in message["Subject"]


def test_no_notice_holds_a_secret(club, mailbox, receiver):
    hook(club, f"{receiver.url}/api/webhooks/1/a")
    club.post("narrator", {"type": "roll", "formula": "d6 zebra", "secret": True}, text="Well?")
    send_notices()
    sent = [message.get_content() for _, message in mailbox.messages] + [json.dumps(receiver.calls)]
    assert len(sent) == 4
    assert "zebra" not in "".join(sent + list(Notice.objects.values_list("text", flat=True)))


def test_discord_mentions_only_the_player_whose_turn_it_is(club, receiver):
    hook(club, f"{receiver.url}/api/webhooks/1/a")
    assert club.api("ann", "patch", "me/", {"discord_id": DISCORD_ID}).status_code == 200
    club.api("bob", "patch", "me/", {"discord_id": "9" * 18})
    stakes = f"@everyone <@{'9' * 18}> [x](https://example.org)"
    club.move("narrator", "call_conflict", stakes=stakes, aspect="Power", heroes=[club.heroes["ann"]])
    send_notices()
    ((_, sent),) = receiver.calls
    assert sent["allowed_mentions"] == {"parse": [], "users": [DISCORD_ID]}
    assert re.findall(r"<@(\d+)", sent["content"]) == [DISCORD_ID]
    assert sent["content"].endswith(f"<@{DISCORD_ID}>")
    assert "@everyone" not in sent["content"]
    assert "[x]" not in sent["content"]


def test_slack_gets_user_text_escaped(club, receiver):
    hook(club, f"{receiver.url}/services/T/B/x")
    club.move("narrator", "call_conflict", stakes="<!channel> & co", aspect="Power", heroes=[club.heroes["ann"]])
    send_notices()
    assert "&lt;!channel&gt; &amp; co" in receiver.calls[0][1]["text"]


@pytest.mark.parametrize("status", [500, 307])
def test_a_failed_announcement_is_tried_again_and_a_redirect_is_not_followed(club, receiver, clock, status):
    hook(club, f"{receiver.url}/api/webhooks/1/a")
    receiver.status = status
    club.call("ann")
    send_notices()
    assert str(status) in club.page("narrator", f"/campaigns/{club.id}/people/")
    receiver.status = 204
    clock.now += timedelta(minutes=1)
    send_notices()
    assert [path for path, _ in receiver.calls] == ["/api/webhooks/1/a"] * 2
    assert (Announcement.objects.count(), Webhook.objects.get().trouble) == (0, "")


def test_the_operators_leave_is_needed_for_any_other_address(club, receiver, settings):
    hook(club, url := f"{receiver.url}/api/webhooks/1/a")
    club.call("ann")
    settings.WEBHOOK_ORIGINS = []
    send_notices()
    assert receiver.calls == []
    assert hook(club, url).status_code == 400


@pytest.mark.parametrize(
    ("url", "service"),
    [
        ("https://discord.com/api/webhooks/1/a-B_c", "discord"),
        ("https://hooks.slack.com/services/T/B/x", "slack"),
        ("http://discord.com/api/webhooks/1/a", ""),
        ("https://discord.com.example.org/api/webhooks/1/a", ""),
        ("https://discord.com@example.org/api/webhooks/1/a", ""),
        ("https://discord.com/api/webhooks/../../other", ""),
    ],
)
def test_which_addresses_are_a_services_own(url, service):
    assert service_of(url) == service
