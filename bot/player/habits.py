"""What has been learnt of how a game takes its words, which is kept when the puzzle is read again."""

from dataclasses import dataclass

from bot.player.actions import CAREFUL, QUICK, InputMethod, Pace
from bot.player.page import GamePage

ANSWER_S = 0.7  # for a game to answer a word. A refused word flashes for up to half a second.
QUICK_ANSWER_S = 0.25  # for an answer that is not expected. A slower game may ignore input until it answers.
FRAMES_PER_LAG = 1.5  # An input shows one or two frames later, and a drag must spend a frame on each cell.
SLOW_LAG_S = 0.1  # A screen that lags by more is too erratic for a fixed pause on each cell.


@dataclass
class Habits:
    method: InputMethod | None = None
    fastest_pace: Pace = QUICK  # The game took no word at a quicker pace.
    takes_jumps: bool = False  # The game took a word that was dragged straight from its first cell to its last.
    answer_s: float = 0  # how long the game took to answer its first word
    letters_change: bool = False  # The letters change after a word.
    selection_stays: bool = False  # A refused word stays selected until a tap clears the selection.

    def pace(self, wanted: Pace, page: GamePage) -> Pace:
        """Return the pace that the user asked for, or else the `wanted` pace, slowed down as far as the game needs."""
        if (delay := page.game.options.delay) is not None:
            return Pace(delay, 0 if page.game.is_guessing else delay)
        frame_s = (CAREFUL.pause + page.patience.usual_lag) / FRAMES_PER_LAG  # The lag is timed after the pause.
        each_frame = Pace(QUICK.pause, jumps=True) if self.takes_jumps else Pace(max(QUICK.pause, frame_s))
        is_risky = (page.patience.lag > SLOW_LAG_S and not self.takes_jumps) or page.verdicts.stakes.lives is not None
        paces = wanted, self.fastest_pace, CAREFUL if is_risky else each_frame
        return max(paces, key=lambda pace: (pace.waits_for_cells, pace.jumps, pace.pause))
