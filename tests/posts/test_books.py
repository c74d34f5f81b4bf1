import os
import shutil
import subprocess

import pytest

from campaigns.tasks import finish_issues
from posts.models import Book
from posts.tasks import make_books
from tests.posts.test_pictures import upload

EVERYTHING = """# Dawn & "dusk" <here>

[b]Rain[/b], [color=red]blood[/color] and\u00a0tea. [ooc]brb[/ooc] [[d20]] [url]https://example.org/a|b?c=1&d=é[/url]
[spoiler=Look][quote=Mira]- one
- two[/quote][/spoiler]

A | B
--- | ---
1 | 2

---
[img]https://example.org/far.png[/img] [note=Bob]psst[/note] 東京 🎲"""


@pytest.fixture
def told(club):
    club.api("narrator", "patch", f"campaigns/{club.id}/", {"name": "Tom & <Jerry>"})
    upload(club, "ann", portrait_of=club.heroes["ann"])
    club.post("ann", text=f"{EVERYTHING} ![A map]({upload(club, 'ann').json()['path']})")
    club.agree_a_change()
    club.move("narrator", "end_issue")
    finish_issues()
    club.post("narrator", {"type": "open_scene", "name": "Next time"}, thread=club.ooc)
    return club


def make(club, **order):
    made = club.api("bob", "post", f"campaigns/{club.id}/books/", order).json()
    assert (made["progress"], made["files"]) == (0, {})
    make_books()
    return Book.objects.get(id=made["id"])


def test_a_book_has_its_cover_cast_scenes_and_letters(told):
    book = make(told, issue=1)
    html = b"".join(told.browser("bob").get(f"/books/{book.id}/html/").streaming_content).decode()
    order = [
        "Tom &amp; &lt;Jerry&gt;",
        "A harbour pilot",
        "<h1>The bridge",
        "Rain",
        "Letters page</h1>",
        "Fanboy Support check",
    ]
    assert sorted(order, key=html.index) == order
    assert [words in html for words in ("brb", "rolls d20", "psst", "Next time")] == [False] * 4
    assert html.count('src="data:image/jpeg;base64,') == html.count("<img") == 2
    assert told.browser("ann").get(f"/books/{book.id}/html/").status_code == 404


def test_the_whole_campaign_with_dice_and_ones_own_secrets(told):
    html = make(told, dice=True, own_view=True).path("html").read_text()
    assert [words in html for words in ("rolls d20", "psst", "Next time")] == [True] * 3


def test_the_epub_passes_epubcheck(told):
    if not (checker := shutil.which("epubcheck")):
        pytest.skip("epubcheck is not on PATH.")
    # Debian's is a bare jar.
    command = ["java", "-jar", checker] if os.path.realpath(checker).endswith(".jar") else [checker]
    done = subprocess.run(
        [*command, "--failonwarnings", make(told, dice=True).path("epub")], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
