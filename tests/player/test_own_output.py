import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from bot.desktop import Area, Frame
from bot.errors import NoPuzzle
from bot.player.own_output import find_game
from bot.vision.seen import SeenGrid
from tests.player.simulated import SEARCH
from tests.support.needs import missing


def is_ours(row_format, font_name, size, colours=("#101010", "#a0a0a0")):
    """Whether rows printed in this way are painted over. The grid is given, so vision plays no part."""
    try:
        font = ImageFont.truetype(font_name, size)
    except OSError:
        missing(f"{font_name} is not installed")
    advance, line, (_, top, _, bottom) = round(font.getlength("M")), round(size * 1.25), font.getbbox("H")
    picture = Image.new("RGB", (advance * 30, line * 12), colours[0])
    for r, row in enumerate(SEARCH.rows):
        for n, character in enumerate(row_format.format(" ".join(row))):
            ImageDraw.Draw(picture).text(((n + 2) * advance, (r + 2) * line), character, colours[1], font)
    columns, rows = np.meshgrid((np.arange(8) * 2 + 4.5) * advance, (np.arange(8) + 2) * line + (top + bottom) / 2)
    seen = SeenGrid(SEARCH, (), np.empty(0), np.dstack([columns, rows]), np.empty(0), bottom - top, np.eye(3))

    def find_grid(pixels):
        if not pixels[line * 4, advance * 8].any():
            raise NoPuzzle
        return seen

    try:
        find_game(Frame(np.array(picture), Area(0, 0, *picture.size)), find_grid)
    except NoPuzzle:
        return True
    return False


FONTS = [(name, size) for name in ("DejaVuSansMono.ttf", "LiberationMono-Regular.ttf") for size in (12, 15, 19, 32)]


@pytest.mark.parametrize(
    "row_format", ["# {} #", "# {}", "  {} #"], ids=["whole", "right end hidden", "left end hidden"]
)
@pytest.mark.parametrize("colours", [("#101010", "#606060"), ("white", "#999999")], ids=["dark", "light"])
def test_knows_our_print(row_format, colours):
    assert [font for font in FONTS if not is_ours(row_format, *font, colours)] == []


@pytest.mark.parametrize("row_format", ["  {}", "| {} |", "  {} o", "  {} *", "O {}", "H {}", "  {} X", "8 {}"])
def test_rules_and_bullets_beside_a_game_are_no_marks(row_format):
    assert [font for font in FONTS if is_ours(row_format, *font)] == []
