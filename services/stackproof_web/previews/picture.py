"""A preview as a picture, in the site's colours."""

import io
import unicodedata
from functools import lru_cache
from typing import Final

from PIL import Image, ImageDraw, ImageFont

from stackproof_web.previews.subjects import Preview

WIDTH, HEIGHT = 1200, 630
MARGIN: Final = 70
BACKGROUND, TEXT, MUTED, LINE, ACCENT = "#0b0e14", "#edf1f7", "#98a5ba", "#263040", "#c2f54b"
PUNCTUATION: Final = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014\u00b7", "''\"\"---")
LOGO: Final = ((0, 1), (1, 2), (2, 1), (3, 0))  # The site's tick, of four blocks on their corners.
BLOCK_RADIUS, BLOCK_STEP = 14, 16


@lru_cache(64)
def draw(preview: Preview) -> bytes:
    image = Image.new("RGB", (WIDTH, HEIGHT), BACKGROUND)
    canvas = ImageDraw.Draw(image)
    room = WIDTH - 2 * MARGIN
    canvas.rectangle((0, 0, WIDTH, 10), ACCENT)
    _write(canvas, (MARGIN, 95), drawable(preview.kind) or preview.plain_kind, 34, MUTED, room)
    _write(canvas, (MARGIN, 185), drawable(preview.title) or preview.plain_title, 76, TEXT, room)
    for index, (label, figure) in enumerate(preview.rows):
        top = 235 + 68 * index
        canvas.line((MARGIN, top, WIDTH - MARGIN, top), LINE, 2)
        _write(canvas, (MARGIN, top + 48), label, 40, TEXT, room * 2 // 3)
        _write(canvas, (WIDTH - MARGIN, top + 48), figure, 40, ACCENT, room // 3, anchor="rs")
    for column, row in LOGO:
        centre = (MARGIN + BLOCK_RADIUS + column * BLOCK_STEP, 548 + row * BLOCK_STEP)
        canvas.regular_polygon((centre, BLOCK_RADIUS), 4, rotation=45, fill=ACCENT)
    _write(canvas, (MARGIN + 6 * BLOCK_STEP, 578), "stackproof", 40, TEXT, room)
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=3)
    return png.getvalue()


def drawable(text: str) -> str:
    """Pillow's own font has only ASCII. Accents and symbols can go, but not whole letters.

    If a letter would be lost the answer is empty. The tags beside the picture have the whole text.
    """
    text = unicodedata.normalize("NFKD", text).translate(PUNCTUATION)
    if any(character.isalnum() and not character.isascii() for character in text):
        return ""
    return " ".join(text.encode("ascii", "ignore").decode().split())


def _write(
    canvas: ImageDraw.ImageDraw,
    at: tuple[int, int],
    text: str,
    size: int,
    colour: str,
    room: int,
    anchor: str = "ls",
) -> None:
    """Text that is too long is made smaller, down to half, and then cut."""
    width = ImageFont.load_default(size).getlength(text)
    font = ImageFont.load_default(max(size // 2, int(size * min(1, 0.97 * room / (width or 1)))))
    if (width := font.getlength(text)) > room:
        text = text[: int(len(text) * room / width) - 4] + "..."
    canvas.text(at, text, colour, font, anchor)
