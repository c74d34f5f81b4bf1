from celery import shared_task

from posts.books.binding import make_books_due
from posts.notices.mail import send_mail_due
from posts.notices.webhooks import send_announcements_due


@shared_task(name="send_notices")
def send_notices() -> None:
    send_mail_due()
    send_announcements_due()


@shared_task(name="make_books")
def make_books() -> None:
    make_books_due()
