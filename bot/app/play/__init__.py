"""Plays the puzzle on the screen: once, or each as it appears."""

from bot.app.play.audience import Audience, Plan
from bot.app.play.session import Settings, games, plan, play

__all__ = ["Audience", "Plan", "Settings", "games", "plan", "play"]
