from celery import shared_task

from posts.notices.mail import send_mail_due
from posts.notices.webhooks import send_announcements_due


@shared_task(name="send_notices")
def send_notices() -> None:
    send_mail_due()
    send_announcements_due()
