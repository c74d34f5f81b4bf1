import datetime

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import campaigns.models
import posts.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Part",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField(blank=True)),
                ("readers", models.JSONField(default=list)),
                ("html", models.TextField(blank=True)),
                ("secret_html", models.JSONField(default=dict)),
                ("number", models.PositiveIntegerField(default=0)),
                ("salt", models.CharField(default=posts.models.new_salt, max_length=32)),
                ("seqs", models.JSONField(default=list)),
                ("audience", models.TextField(blank=True)),
                ("rolled", models.BooleanField(default=False)),
                ("created", models.DateTimeField()),
                ("edited", models.DateTimeField(null=True)),
                ("changed_after_roll", models.BooleanField(default=False)),
                ("erased", models.BooleanField(default=False)),
                ("rolled_in_secret", models.BooleanField(default=False)),
                ("secret_edits", models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="Book",
            fields=[
                ("due", models.DateTimeField(db_index=True, null=True)),
                ("attempts", models.PositiveIntegerField(default=0)),
                (
                    "id",
                    models.CharField(default=campaigns.models.new_id, max_length=12, primary_key=True, serialize=False),
                ),
                ("issue", models.PositiveIntegerField(blank=True, null=True)),
                ("dice", models.BooleanField(default=False, verbose_name="include the dice and rulings")),
                ("own_view", models.BooleanField(default=False, verbose_name="include the secrets that I can see")),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("progress", models.PositiveSmallIntegerField(default=0)),
                (
                    "maker",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="books", to="campaigns.member"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Boundary",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("line", "A line: it does not happen in this story"),
                            ("veil", "A veil: it may happen, but off the page"),
                        ],
                        default="line",
                        max_length=4,
                    ),
                ),
                ("text", models.CharField(max_length=200, verbose_name="what it is")),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="boundaries", to="campaigns.campaign"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="DemoAccount",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "user",
                    models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, to=settings.AUTH_USER_MODEL),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("due", models.DateTimeField(db_index=True, null=True)),
                ("attempts", models.PositiveIntegerField(default=0)),
                ("decision", models.CharField(blank=True, max_length=200)),
                ("text", models.TextField()),
                ("deadline", models.DateTimeField(null=True)),
                ("path", models.CharField(max_length=200)),
                ("created", models.DateTimeField()),
                ("read", models.BooleanField(default=False)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="notices", to="campaigns.member"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Passage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("audience", models.TextField(blank=True)),
                ("terms", models.TextField()),
                ("pictures", models.TextField(blank=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="passages", to="campaigns.campaign"
                    ),
                ),
                (
                    "part",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="passages", to="posts.part"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Picture",
            fields=[
                (
                    "id",
                    models.CharField(default=posts.models.new_salt, max_length=32, primary_key=True, serialize=False),
                ),
                ("portrait_of", models.CharField(blank=True, max_length=20)),
                ("format", models.CharField(max_length=4)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="pictures", to="campaigns.campaign"
                    ),
                ),
                (
                    "uploader",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="pictures", to="campaigns.member"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Post",
            fields=[
                (
                    "id",
                    models.CharField(default=campaigns.models.new_id, max_length=12, primary_key=True, serialize=False),
                ),
                ("position", models.PositiveIntegerField()),
                ("public", models.BooleanField()),
                ("seat", models.CharField(blank=True, max_length=20)),
                ("speaker", models.CharField(blank=True, max_length=80)),
                ("character", models.CharField(blank=True, max_length=20)),
                ("proxy", models.BooleanField(default=False)),
                ("hidden", models.BooleanField(default=False)),
                ("created", models.DateTimeField()),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="posts",
                        to="campaigns.member",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="part",
            name="post",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="parts", to="posts.post"
            ),
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("reason", models.TextField(max_length=1000, verbose_name="what is wrong with it?")),
                ("html", models.TextField(blank=True)),
                ("secret", models.BooleanField(default=False)),
                ("settled", models.BooleanField(default=False)),
                (
                    "post",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="reports", to="posts.post"
                    ),
                ),
                (
                    "reporter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="reports", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField(blank=True)),
                ("readers", models.JSONField(default=list)),
                ("html", models.TextField(blank=True)),
                ("secret_html", models.JSONField(default=dict)),
                ("replaced", models.DateTimeField()),
                (
                    "part",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="revisions", to="posts.part"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Thread",
            fields=[
                (
                    "id",
                    models.CharField(default=campaigns.models.new_id, max_length=12, primary_key=True, serialize=False),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("table", "Out of character"),
                            ("scene", "Scene"),
                            ("letters", "Letters"),
                            ("page", "Pinned page"),
                            ("notebook", "Only the Narrator sees this"),
                        ],
                        max_length=10,
                    ),
                ),
                ("scene", models.CharField(blank=True, max_length=20)),
                ("issue", models.PositiveIntegerField()),
                ("title", models.CharField(max_length=200)),
                ("created", models.DateTimeField()),
                ("audience", models.TextField(blank=True)),
                ("length", models.PositiveIntegerField(default=0)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="threads", to="campaigns.campaign"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="post",
            name="thread",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="posts", to="posts.thread"
            ),
        ),
        migrations.AddField(
            model_name="part",
            name="thread",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="parts", to="posts.thread"
            ),
        ),
        migrations.CreateModel(
            name="Bookmark",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "until",
                    models.DateTimeField(default=datetime.datetime(1970, 1, 1, 0, 0, tzinfo=datetime.UTC)),
                ),
                ("draft", models.TextField(blank=True)),
                (
                    "member",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, to="campaigns.member"
                    ),
                ),
                ("thread", models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="posts.thread")),
            ],
        ),
        migrations.CreateModel(
            name="Webhook",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("url", models.URLField(max_length=500)),
                ("service", models.CharField(choices=[("discord", "Discord"), ("slack", "Slack")], max_length=10)),
                ("trouble", models.CharField(blank=True, max_length=200)),
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="webhook", to="campaigns.campaign"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Announcement",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("due", models.DateTimeField(db_index=True, null=True)),
                ("attempts", models.PositiveIntegerField(default=0)),
                ("text", models.TextField()),
                ("path", models.CharField(max_length=200)),
                ("mentions", models.JSONField(default=list)),
                (
                    "webhook",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="announcements", to="posts.webhook"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Application",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("message", models.TextField(max_length=2000, verbose_name="a few words to the Narrator")),
                (
                    "status",
                    models.CharField(
                        choices=[("open", "Open"), ("accepted", "Accepted"), ("declined", "Declined")],
                        default="open",
                        max_length=10,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="applications",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="applications",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("campaign", "user"), name="one_application_each")],
            },
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(fields=["thread", "position"], name="posts_post_thread__f2f3ee_idx"),
        ),
        migrations.AddIndex(
            model_name="part",
            index=models.Index(fields=["thread", "created"], name="posts_part_thread__fcee40_idx"),
        ),
        migrations.AddConstraint(
            model_name="part",
            constraint=models.UniqueConstraint(fields=("post", "number"), name="one_part_per_number"),
        ),
        migrations.AddConstraint(
            model_name="bookmark",
            constraint=models.UniqueConstraint(fields=("member", "thread"), name="one_mark_each"),
        ),
    ]
