"""Find words in a grid when the letters of either may have been misread."""

from bot.solver.likelihood.matcher import Fit, Matcher
from bot.solver.likelihood.reading import Reading
from bot.solver.likelihood.settle import Settled, settle

__all__ = ["Fit", "Matcher", "Reading", "Settled", "settle"]
