"""A picture of the glyphs that a model misread. It needs nothing from the `train` extra."""

import io
from contextlib import suppress

from PIL import Image, ImageDraw, ImageFont

from ocr_model.alphabet import NOT_A_LETTER
from ocr_model.glyph import SIDE, Glyphs
from ocr_model.scores import Scores

MAX_SHOWN = 240  # glyphs: more than anyone looks through
COLUMNS = 12
GLYPH, GAP, CAPTION = 3 * SIDE, 12, 24  # px
SYSTEM_FONTS = ("DejaVuSans.ttf", "Arial.ttf", "arial.ttf", "LiberationSans-Regular.ttf")  # Pillow's own is Latin only


def misread_sheet(glyphs: Glyphs, scores: Scores) -> bytes:
    """A PNG of each misread glyph as the model saw it, over "label > reading"."""
    rows = scores.misread[:MAX_SHOWN]
    width, height = GLYPH + GAP, GLYPH + CAPTION + GAP
    size = GAP + width * min(max(len(rows), 4), COLUMNS), CAPTION + 2 * GAP + height * -(-len(rows) // COLUMNS)
    sheet = Image.new("L", size, 255)
    pen, font = ImageDraw.Draw(sheet), _font()
    shown = f", the first {MAX_SHOWN}" if len(scores.misread) > MAX_SHOWN else ""
    pen.text((GAP, GAP), f"{len(scores.misread)} misread{shown}: label > read as", 0, font)
    for place, row in enumerate(rows):
        x, y = GAP + place % COLUMNS * width, CAPTION + 2 * GAP + place // COLUMNS * height
        sheet.paste(Image.fromarray(glyphs[row]).resize((GLYPH, GLYPH), Image.Resampling.NEAREST), (x, y))
        caption = f"{scores.labels[row]} > {scores.read_as[row]}".replace(NOT_A_LETTER, "none")
        pen.text((x + (GLYPH - pen.textlength(caption, font)) / 2, y + GLYPH + 3), caption, 0, font)
    sheet.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def _font() -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    for name in SYSTEM_FONTS:
        with suppress(OSError):
            return ImageFont.truetype(name, 16)
    return ImageFont.load_default(16)
