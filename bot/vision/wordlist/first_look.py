"""Tesseract can begin on the likeliest text as soon as the grid's place is known, while its letters are still read."""

import numpy as np

from bot.vision.seen import Outline, Picture
from bot.vision.wordlist.page import level
from bot.vision.wordlist.sheet import PLAIN, Sheets
from bot.vision.wordlist.tesseract import Token
from bot.vision.wordlist.unread import Unread

MOST_AT_ONCE = 160  # runs
FEW_HOLES = 2  # that were taken for tiles: more may have hidden a word
SAME_PLACE = 0.5  # letter heights by which a cell may turn out to lie elsewhere


class FirstLook:
    def __init__(self, picture: Picture, outline: Outline, lang: str) -> None:
        self._outline = outline
        self.page = level(picture, outline)
        self.unread = Unread(self.page)
        self.runs = self.unread.likeliest()[:MOST_AT_ONCE]
        self._sent, self.sheets = self.runs, Sheets([(run, PLAIN) for run in self.runs], lang)

    def tokens(self) -> list[list[Token]]:
        """For each of the runs. This waits for Tesseract."""
        return [tokens for run, tokens in zip(self._sent, self.sheets.tokens(), strict=True) if run in self.runs]

    def adapt(self, outline: Outline) -> bool:
        """Go by the grid as it has turned out. False where that lies elsewhere, or is smaller and so hid some text."""
        seemed, known = self._outline.centres.reshape(-1, 2), outline.centres.reshape(-1, 2)
        beyond = np.r_[known.min(axis=0) - seemed.min(axis=0), seemed.max(axis=0) - known.max(axis=0)].max()
        if beyond > SAME_PLACE * outline.letter_height or not np.array_equal(self._outline.to_flat, outline.to_flat):
            return False
        seeming, self.page = self.page, self.page.with_grid(outline)
        if sum(seeming.on_grid(*hole) for hole in self.page.centres[~outline.tiles].tolist()) > FEW_HOLES:
            return False
        self.unread.move_to(self.page)
        self.runs = [run for run in self.runs if not self.page.on_grid(*run.box.middle)]
        return 2 * len(self.runs) >= len(self._sent)
