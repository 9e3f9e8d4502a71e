"""A word that was played, what each verifier says of it, and which of them to believe."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol, get_args

from bot.desktop import Area
from bot.player.gestures import Tactic
from bot.player.result import Evidence
from bot.player.tracking.observation import Observation
from bot.puzzle.solution import Place, Word

RANKING: tuple[Evidence, ...] = get_args(Evidence)
MAX_ANSWER_S = 3.0
TWO_FRAMES_S = 0.035  # in which a game would have answered, or opened a dialog
MIN_HABIT_WORDS = 2  # that a game must mark in one way, to show that it marks every word so


class Verdict(NamedTuple):
    accepted: bool | None  # None: the verifier can't tell
    next_move_at: float = 0.0  # from when another move can't be confused with this one
    final_at: float = 0.0  # from when waiting would not change the verdict
    tentative: bool = False  # it stands only if a later move bears it out


CANNOT_TELL, ACCEPTED, REJECTED = Verdict(None), Verdict(True), Verdict(False)


@dataclass(eq=False)
class Move:
    """A word at one place, over all its tries."""

    word: Word
    cells: Place
    expected: bool  # the game should take the word; False for a guess
    before: Observation  # from before its first try, so that a slow game's answer counts whenever it comes
    tactic: Tactic  # this and the next four are those of its latest try
    begun_at: float = 0.0
    played_at: float = 0.0  # when it was submitted
    trusted: bool = False  # the game is known to take this gesture
    selected: Observation | None = None  # from just before it was submitted, for a word that may well be refused
    verdicts: dict[Evidence, Verdict] = field(default_factory=dict)
    overruled: bool = False  # a stronger verifier has once rejected it, so its marks prove nothing

    @property
    def evidence(self) -> Evidence | None:
        """The verifier that accepts the move, unless a stronger one rejects it."""
        for name in RANKING:
            if (accepted := self.verdicts.get(name, CANNOT_TELL).accepted) is not None:
                return name if accepted and not (name == "marks" and self.overruled) else None
        return None

    @property
    def verdict(self) -> Verdict:
        """The verdict of the verifier that accepts the move, or CANNOT_TELL."""
        return self.verdicts[name] if (name := self.evidence) else CANNOT_TELL

    @property
    def final_at(self) -> float:
        """The time from which waiting would change nothing: until then a stronger verifier may overrule."""
        if not (name := self.evidence):
            return 0.0
        return max(self.verdicts.get(other, CANNOT_TELL).final_at for other in RANKING[: RANKING.index(name) + 1])

    def accepted_by(self, name: Evidence) -> bool:
        return bool(self.verdicts.get(name, CANNOT_TELL).accepted)


class Verifier(Protocol):
    @property
    def name(self) -> Evidence: ...

    @property
    def areas(self) -> list[Area]:
        """The parts of the page that the verifier needs to see."""

    def judge(self, observation: Observation, moves: Sequence[Move], now: float) -> dict[Move, Verdict]:
        """Return the verdicts that may have changed. The moves come in the order of their latest tries."""

    def judge_covered(self, observation: Observation, move: Move) -> bool | None:
        """Return whether the last move was taken, by what still shows behind a dialog, or None if nothing tells."""


def answer_time(delays: Sequence[float]) -> float:
    """Return the seconds within which a verifier would surely accept a word, given its delays so far."""
    return min(2 * max(delays, default=0) + 0.3, MAX_ANSWER_S)
