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
BLOCK: Final = 26
LOGO: Final = ((0, 0), (1, 0), (2, 0), (1, 1))  # A T.


@lru_cache(64)
def draw(preview: Preview) -> bytes:
    image = Image.new("RGB", (WIDTH, HEIGHT), BACKGROUND)
    canvas = ImageDraw.Draw(image)
    room = WIDTH - 2 * MARGIN
    canvas.rectangle((0, 0, WIDTH, 10), ACCENT)
    _write(canvas, (MARGIN, 95), preview.kind, 34, MUTED, room)
    _write(canvas, (MARGIN, 185), preview.title, 76, TEXT, room)
    for index, (label, figure) in enumerate(preview.rows):
        top = 235 + 68 * index
        canvas.line((MARGIN, top, WIDTH - MARGIN, top), LINE, 2)
        _write(canvas, (MARGIN, top + 48), label, 40, TEXT, room * 2 // 3)
        _write(canvas, (WIDTH - MARGIN, top + 48), figure, 40, ACCENT, room // 3, anchor="rs")
    for column, row in LOGO:
        x, y = MARGIN + column * BLOCK, 540 + row * BLOCK
        canvas.rectangle((x, y, x + BLOCK - 3, y + BLOCK - 3), ACCENT)
    _write(canvas, (MARGIN + 4 * BLOCK, 578), "stackproof", 40, TEXT, room)
    png = io.BytesIO()
    image.save(png, "PNG", compress_level=3)
    return png.getvalue()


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
    # Pillow's own font has only ASCII. The tags beside the picture have the text whole.
    text = " ".join(unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().split())
    width = ImageFont.load_default(size).getlength(text)
    font = ImageFont.load_default(max(size // 2, int(size * min(1, 0.97 * room / (width or 1)))))
    if (width := font.getlength(text)) > room:
        text = text[: int(len(text) * room / width) - 4] + "..."
    canvas.text(at, text, colour, font, anchor)
