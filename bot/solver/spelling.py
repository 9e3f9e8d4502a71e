"""How the solvers spell a word and a tile, so that the two can be compared."""

from bot.puzzle.grid import HOLE, Grid
from bot.puzzle.letters import letters_of

OWN_LETTERS = "Й"  # Unicode calls it an И with a mark, but no puzzle lets one stand for the other


def spell(text: str) -> str:
    return letters_of(text, keep=OWN_LETTERS)


def spell_rows(grid: Grid) -> list[list[str]]:
    """A hole stays HOLE, which no word contains."""
    spelt = {tile: spell(tile) or HOLE for tile in set().union(*grid.rows)}
    return [[spelt[tile] for tile in row] for row in grid.rows]
