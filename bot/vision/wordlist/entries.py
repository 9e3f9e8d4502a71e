"""A piece of text that may be one entry of the list."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.puzzle.letters import letters_of
from bot.solver.likelihood import Fit, Reading
from bot.vision.wordlist.ink import Run
from bot.vision.wordlist.page import Rect
from bot.vision.wordlist.tesseract import Token

STRONG = 3.0  # nats of evidence: few words of ordinary text have a place this good by chance
UNSURE, NO_DOUBT = 0.15, 0.03  # a letter with this much doubt, and with this little
SHORT = 2  # letters: a bullet, a number or a tick may be read as this many
BY_SIZE = "CKOPSUVWXYZ"  # letters whose case only their size or their place on the line can tell
X_HEIGHT, TAIL = 0.75, 0.27  # in capital heights


@dataclass(frozen=True, eq=False)
class Entry:
    run: Run
    tokens: Sequence[Token]
    reading: Reading
    fit: Fit | None
    struck: bool
    contested: bool = False  # the readers left another word nearly as likely, or none of them saw this one
    backed: bool = False  # Tesseract saw these letters, and the speller, if it was asked, has no objection

    @cached_property
    def box(self) -> Rect:
        return self.run.box

    @cached_property
    def letters(self) -> str:
        if self.fit and self.fit.holds and not letters_of(self.reading.text).isdigit():
            return self.fit.spelt
        return "".join(filter(str.isalpha, letters_of(self.reading.text)))

    @property
    def lacks_letters(self) -> bool:
        """Whether more letters show than were found: a word that lost its end is still in the grid."""
        return self.run.letter_blobs > len(self.letters) + sum(
            not c.isalpha() and c not in " .,'-" for c in self.reading.text
        )

    @property
    def holds(self) -> bool:
        return self.fit is not None and self.fit.holds

    @property
    def evidence(self) -> float:
        return worth(self.fit)

    @cached_property
    def doubt(self) -> float:
        """Of its least sure letter."""
        return max((d for c, d in zip(self.reading.text, self.reading.doubts, strict=True) if c.isalnum()), default=1)

    @property
    def is_sure(self) -> bool:
        return self.doubt < UNSURE

    @property
    def is_plain(self) -> bool:
        """Whether Tesseract saw it, and next to no doubt is left."""
        return self.backed and self.doubt < NO_DOUBT

    @property
    def is_guess(self) -> bool:
        """Whether its place rests on little: another word fits nearly as well, or a short word was barely legible."""
        if self.is_plain and self.fit and self.fit.exact:
            return False
        if self.contested:
            return True
        if self.fit is None or self.fit.exact:
            enough = STRONG if self.backed else 2 * STRONG
            return self.lacks_letters or (self.evidence < enough and not self.is_sure)
        read = letters_of(self.reading.text).replace("L", "I")
        ends = self.fit.spelt.replace("L", "I")
        if not (read.startswith(ends[0]) and read.endswith(ends[-1])):
            return True  # where a misread letter ends the word, so might two
        return self.fit.lead < STRONG or self.evidence < STRONG or self.lacks_letters

    @cached_property
    def case(self) -> str:
        """Upper, title or lower, going by the letters whose two cases differ in more than size."""
        letters = [c for c in self.reading.text if c.isalpha()]
        telling = [c for c in letters[1:] if c.lower() not in "cosuvwxzilkp"] or letters[1:]
        if sum(map(str.isupper, telling)) * 2 > len(telling):
            return "upper"
        return "title" if letters and letters[0].isupper() else "lower"

    @cached_property
    def size(self) -> float:
        """The height of its font's capitals, in pixels."""
        text = self.reading.text
        is_tall = not text or any(c.isupper() or c.isdigit() or c in "bdfhijklt" or not c.isascii() for c in text)
        tail = max((TAIL if c in "gjpqy" else TAIL / 1.6 for c in text if c in "gjpqy,;Q"), default=0)
        return self.box.height / ((1 if is_tall else X_HEIGHT) + tail)

    @cached_property
    def spread(self) -> float:
        """The width of a usual letter, in pixels: a size that a speck above or a clipped foot leaves alone."""
        widths = [
            0.5 if c in "Iijlftr .,'-" else 1.4 if c in "MWmw" else 1.15 if c.isupper() else 1
            for c in self.reading.text
        ]
        return self.box.width / max(sum(widths), 1)


def worth(fit: Fit | None) -> float:
    """A fit's evidence; a short word is worth a little, though chance would have put it there too."""
    return max(fit.evidence, 0.1 * len(fit.sources) if fit.holds else 0.05) if fit else 0.0
