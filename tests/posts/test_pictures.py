import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from PIL import Image

from posts.pictures import reencode
from rules.core.refusal import Malformed


def picture(format="PNG", size=(40, 20), mode="RGB", **options):
    Image.new(mode, size).save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def upload(club, name, data=None, **fields):
    sent = {"picture": SimpleUploadedFile("map.png", data or picture()), **fields}
    return Client().post(
        f"/api/v1/campaigns/{club.id}/pictures/", sent, headers={"Authorization": f"Token token-of-{name}"}
    )


def test_a_photograph_is_turned_upright_shrunk_and_stripped_of_all_but_its_pixels():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "A telltale camera"})
    data, _ = reencode(io.BytesIO(picture("JPEG", (3200, 1600), exif=exif, comment="telltale") + b"telltale"))
    assert (Image.open(io.BytesIO(data)).size, b"telltale" in data) == ((800, 1600), False)


@pytest.mark.parametrize(
    ("format", "mode"), [("PNG", "RGBA"), ("PNG", "I;16"), ("GIF", "P"), ("WEBP", "RGB"), ("JPEG", "CMYK")]
)
def test_the_usual_kinds_are_accepted(format, mode):
    data, kind = reencode(io.BytesIO(picture(format, mode=mode)), portrait=True)
    assert (Image.open(io.BytesIO(data)).size, kind) == ((256, 256), "png" if mode == "RGBA" else "jpeg")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"<svg onload='x'/>", "not a whole"),
        (picture(size=(400, 400))[:200], "not a whole"),
        (picture(size=(8000, 8000), mode="1"), "megapixels"),
    ],
    ids=range(3),
)
def test_anything_else_is_refused(data, cause):
    with pytest.raises(Malformed, match=cause):
        reencode(io.BytesIO(data))


def test_a_picture_is_for_those_who_can_read_a_post_that_shows_it(club):
    path = upload(club, "ann").json()["path"]
    assert [club.browser(name).get(path).status_code for name in ("ann", "bob")] == [200, 404]
    club.post("ann", text=f"![The map]({path})")
    assert [club.browser(name).get(path).status_code for name in ("bob", "outsider")] == [200, 404]


def test_a_portrait_is_for_ones_own_character_and_shows_on_their_posts(club):
    assert upload(club, "bob", portrait_of=club.heroes["ann"]).status_code == 403
    path = upload(club, "ann", portrait_of=club.heroes["ann"]).json()["path"]
    club.post("ann", text="Hello")
    assert f'src="{path}"' in club.page("bob")
