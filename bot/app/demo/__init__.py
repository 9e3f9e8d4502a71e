"""Deals a practice game, opens it in a browser and wins it from its pixels."""

from bot.app.demo.run import demo

__all__ = ["demo"]
