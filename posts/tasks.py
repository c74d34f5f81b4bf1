from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.tasks import by_itself
from posts.books.binding import make_books_due
from posts.notices.mail import send_mail_due
from posts.notices.webhooks import send_announcements_due
from posts.verification import watch_over


@shared_task(name="send_notices")
def send_notices() -> None:
    send_mail_due()
    send_announcements_due()


@shared_task(name="make_books")
def make_books() -> None:
    make_books_due()


@shared_task(name="verify_campaigns")
def verify_campaigns() -> None:
    """Each campaign once a day, a few at a time, so that the one worker is never long away from the deadlines."""
    due = Campaign.objects.filter(verified__lt=timezone.now() - timedelta(days=1)).order_by("verified")
    for id in list(due.values_list("id", flat=True)[:10]):
        with by_itself("Verifying", id):
            watch_over(id)
