from django.apps import AppConfig
from django.db.models.signals import post_migrate


class PostsConfig(AppConfig):
    name = "posts"

    def ready(self) -> None:
        from campaigns.deadlines import reminder_due
        from campaigns.turns import turn_taken
        from posts.filing import file_turn
        from posts.notices.outbox import notice_reminders, notice_turn
        from posts.search import install_index

        post_migrate.connect(install_index, sender=self)
        turn_taken.connect(file_turn)
        turn_taken.connect(notice_turn)
        reminder_due.connect(notice_reminders)
