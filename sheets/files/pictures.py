"""A sheet's picture: a small WebP in Base64, made from a PNG, JPEG or WebP file."""

import warnings
from base64 import b64decode, b64encode
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from sheets.files.limits import MAX_BYTES
from sheets.problems import UserError

if TYPE_CHECKING:
    from PIL.Image import Image

ENDINGS = (".png", ".jpg", ".jpeg", ".webp")
LONGEST_SIDE, MOST_PIXELS = 400, 64_000_000
MOST_STORED = 24_000
"""In bytes. As Base64 that fits one cell of a spreadsheet."""


def _opened(content: bytes, name: str) -> "Image":
    from PIL import Image, ImageOps

    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            image = Image.open(BytesIO(content), formats=("PNG", "JPEG", "WEBP"))
        if image.width * image.height > MOST_PIXELS:
            raise Image.DecompressionBombError
        image.draft(None, (LONGEST_SIDE, LONGEST_SIDE))
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip to white.
            return image.point(lambda grey: grey / 256).convert("RGBA")
        return image.convert("RGBA")
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise UserError("picture_too_large", file=name, millions=MOST_PIXELS // 10**6) from None
    except (OSError, ValueError, SyntaxError):
        raise UserError("not_a_picture", file=name) from None


def _encoded(image: "Image") -> str:
    """Only the pixels are kept: a photograph's EXIF data says where it was taken."""
    side = LONGEST_SIDE
    while True:
        image.thumbnail((side, side))
        image.save(content := BytesIO(), "WEBP", quality=80, exif=b"", xmp=b"", icc_profile=b"")
        if content.tell() <= MOST_STORED:
            return b64encode(content.getvalue()).decode()
        side = side * 4 // 5


def read_picture(file: Path) -> str:
    try:
        if not file.is_file():
            raise UserError("not_a_picture", file=file)
        if file.stat().st_size > MAX_BYTES:
            raise UserError("picture_too_large", file=file, millions=MOST_PIXELS // 10**6)
        return _encoded(_opened(file.read_bytes(), str(file)))
    except OSError:
        raise UserError("not_a_picture", file=file) from None


@lru_cache(maxsize=16)
def checked_picture(text: str) -> str | None:
    """A picture from a sheet file, re-encoded unless it is ours already. None if it is none."""
    try:
        content = b64decode(text.rpartition(",")[2])
        image = _opened(content, "")
    except (ValueError, UserError):
        return None
    is_small = len(content) <= MOST_STORED and max(image.size) <= LONGEST_SIDE
    is_bare = content[8:12] == b"WEBP" and not any(tag in content for tag in (b"EXIF", b"XMP "))
    return b64encode(content).decode() if is_small and is_bare else _encoded(image)


def image_of(picture: str) -> "Image":
    return _opened(b64decode(picture), "")


def as_png(picture: str) -> bytes:
    image_of(picture).save(content := BytesIO(), "PNG")
    return content.getvalue()
