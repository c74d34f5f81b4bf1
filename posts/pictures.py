"""Uploaded pictures. Each is decoded and written afresh, so nothing of the file but its pixels is kept."""

import io
from typing import IO

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from PIL import Image, ImageOps

from campaigns import projections
from campaigns.audiences import Viewer
from posts.models import Picture
from rules.core.refusal import Malformed, NotYours, Refusal

MOST_BYTES = 10_000_000
MOST_PIXELS = 50_000_000
MOST_PER_MEMBER = 500
LONGEST_SIDE = 1600
PORTRAIT_SIDE = 256


def reencode(file: IO[bytes], *, portrait: bool = False) -> tuple[bytes, str]:
    """The picture's new bytes, and their format."""
    try:
        with Image.open(file, formats=["JPEG", "PNG", "GIF", "WEBP"]) as opened:
            if opened.width * opened.height > MOST_PIXELS:
                raise Image.DecompressionBombError
            image = ImageOps.exif_transpose(opened).convert("RGBA" if opened.has_transparency_data else "RGB")
    except Image.DecompressionBombError:
        raise Malformed(f"A picture has at most {MOST_PIXELS // 10**6} megapixels.") from None
    except (OSError, ValueError, SyntaxError):
        raise Malformed("That file is not a whole JPEG, PNG, GIF or WebP picture.") from None
    image = ImageOps.fit(image, (PORTRAIT_SIDE, PORTRAIT_SIDE), centering=(0.5, 0.3)) if portrait else image
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    image.info.clear()
    image.save(written := io.BytesIO(), format := "png" if image.mode == "RGBA" else "jpeg", quality=88)
    return written.getvalue(), format


@transaction.atomic
def add_picture(viewer: Viewer, upload: UploadedFile | None, portrait_of: str = "") -> Picture:
    member = viewer.seated()
    if portrait_of:
        character = projections.load(viewer.campaign).characters.get(portrait_of)
        if character is None or not (viewer.narrates or character.seat == viewer.seat):
            raise NotYours("A portrait is for one of your own characters.")
    if upload is None:
        raise Malformed("Choose a picture file first.")
    if (upload.size or 0) > MOST_BYTES:
        raise Malformed(f"A picture is at most {MOST_BYTES // 10**6} MB.")
    if member.pictures.count() >= MOST_PER_MEMBER:
        raise Refusal(f"Each member can add {MOST_PER_MEMBER} pictures to a campaign.")
    data, format = reencode(upload, portrait=bool(portrait_of))
    for old in viewer.campaign.pictures.filter(portrait_of=portrait_of) if portrait_of else ():
        transaction.on_commit(old.path.unlink, robust=True)
        old.delete()
    picture = Picture.objects.create(campaign=viewer.campaign, uploader=member, portrait_of=portrait_of, format=format)
    picture.path.parent.mkdir(exist_ok=True)
    picture.path.write_bytes(data)
    return picture


def may_see(viewer: Viewer, picture: Picture) -> bool:
    """A portrait is for the whole table. Any other picture is for those who can read a post that shows it."""
    if picture.portrait_of or (viewer.member and picture.uploader_id == viewer.member.pk):
        return True
    return viewer.campaign.passages.filter(viewer.audible, pictures__contains=picture.id).exists()


def portraits(viewer: Viewer) -> dict[str, str]:
    return dict(viewer.campaign.pictures.exclude(portrait_of="").values_list("portrait_of", "id"))
