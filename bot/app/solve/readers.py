"""Choose what reads a picture's word list: the built-in recogniser, Tesseract, or both."""

from functools import partial

from bot.app.solve.languages import pick_language
from bot.app.solve.options import Options
from bot.errors import BadInput
from bot.puzzle.grid import Grid
from bot.puzzle.language import AUTO
from bot.puzzle.letters import letters_of
from bot.solver.dictionary import english
from bot.vision.wordlist.reader import ListReader
from bot.vision.wordlist.recognise import builtin, tesseract, tesseract_program


def list_reader(grid: Grid, options: Options) -> ListReader:
    """Return the reader for this grid's list. Raises BadInput where the one that was asked for can't read it."""
    language = pick_language(grid, (), options)
    is_latin = 2 * sum(letters_of(grid[cell]).isascii() for cell in grid.cells()) > len(grid.cells())
    pack = "eng" if language.is_latin and options.lang == AUTO else language.tesseract
    if options.reader == "builtin" and not is_latin:
        raise BadInput("The built-in reader knows only Latin letters. Use --reader tesseract, with --lang.")
    uses_builtin = is_latin and options.reader != "tesseract"
    uses_tesseract = not uses_builtin or (options.reader == "auto" and tesseract_program.find() is not None)
    return ListReader(
        builtin.recognise if uses_builtin else None,
        [partial(tesseract.recognise, lang=pack)] * uses_tesseract,
        english() if "eng" in pack.split("+") else None,
    )
