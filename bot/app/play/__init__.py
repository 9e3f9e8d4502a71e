"""Plays the puzzle on the screen: once, or each as it appears."""

from bot.app.play.listener import Plan, PlayListener, WordListener
from bot.app.play.session import Settings, games, plan, play

__all__ = ["Plan", "PlayListener", "Settings", "WordListener", "games", "plan", "play"]
