"""Play one word of a path game slowly, and see for certain whether the game took it."""

import logging
from dataclasses import dataclass
from itertools import cycle, islice

import numpy as np

from bot.player.changes import Flags, selected
from bot.player.hand import POLL_S, Hand
from bot.player.scoreboard import Scoreboard
from bot.player.tactics import SAFE, Gesture, Pace, Submit, Tactic
from bot.player.tidy import tidy
from bot.player.view import Look
from bot.puzzle.solution import Place

log = logging.getLogger(__name__)

PATH_PACE = SAFE  # a lost word looks like a refused one, so nothing faster is tried
SLOW_PACE = Pace(0.12, 0)
PROBES = 10  # words that may all go untaken before we conclude that this is no game, or not one that we can play
TICK_S = 1.15  # every clock shows itself within this
ANSWER_S = 0.8  # for the score to move, and for a refused word's flash to end
NOTICE_S = 2.5  # a notice such as "not a word" has gone by then, while a score stays
QUICK_S = 0.3  # a selection that is gone so soon after the release tells when the game has dealt with a word
WATCH_POLL_S = 0.1


@dataclass(frozen=True)
class Proof:
    """How the game behaved when it took a word."""

    tactic: Tactic
    score: Flags  # the blocks beside the board that changed for good
    shows_selection: bool
    clears_quickly: bool


def probes(gesture: Gesture | None, submit: Submit | None, delay: float | None) -> list[Tactic]:
    """A tactic for each of the first words. The first is tried twice: an unfocused window may swallow a press."""
    submits: list[Submit] = [submit] if submit else ["last", "enter"]
    ways: list[tuple[Gesture, Submit | None]] = []
    if gesture == "drag" or not (gesture or submit):
        ways.append(("drag", None))
    if gesture != "drag":
        ways += [("tap-each", how) for how in submits]
    paces = [PATH_PACE, PATH_PACE, SLOW_PACE] if delay is None else [Pace(delay, 0)]
    tactics = [Tactic(way, pace, how) for pace in paces for way, how in ways]
    return [tactics[0], *islice(cycle(tactics), PROBES - 1)]


def ignore_what_ticks(hand: Hand, scoreboard: Scoreboard) -> None:
    scoreboard.ignore(_restless(hand, scoreboard, hand.first_look()))


def prove(hand: Hand, scoreboard: Scoreboard, cells: Place, tactic: Tactic) -> Proof | None:
    view, clock = hand.lookout.view, hand.clock
    indices = [view.index[cell] for cell in cells]
    before, seen_selected = hand.clear_look(), []
    hand.play(cells, tactic, lambda: seen_selected.append(selected(before, view.cut(view.grab()), indices)))
    hand.park()
    played_at, cleared_after = clock.now(), ANSWER_S
    while (waited := clock.now() - played_at) < ANSWER_S:
        if not selected(before, hand.clear_look(), indices):
            cleared_after = min(cleared_after, waited)
        hand.wait(3 * POLL_S)
    tidy(hand, before, cells)  # a game may spell out the selection beside the board, and that is no score
    while scoreboard.changes(before, look := hand.clear_look()).any():
        if clock.now() - played_at < NOTICE_S - TICK_S:
            hand.wait(WATCH_POLL_S)
        elif (score := scoreboard.changes(before, look) & ~scoreboard.near(_restless(hand, scoreboard, look))).any():
            return Proof(tactic, score, seen_selected[0], cleared_after <= QUICK_S)
        elif clock.now() - played_at > NOTICE_S + TICK_S:
            break
    return None


def _restless(hand: Hand, scoreboard: Scoreboard, first: Look) -> Flags:
    """The blocks that change while we do nothing."""
    until, blocks = hand.clock.now() + TICK_S, []
    while hand.clock.now() < until:
        hand.wait(WATCH_POLL_S)
        blocks.append(scoreboard.changes(first, hand.clear_look()))
    return np.asarray(np.any(blocks, axis=0))
