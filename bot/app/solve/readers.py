"""Choose what reads a picture's word list: the built-in recogniser, Tesseract, or both."""

from functools import partial

from bot.app.solve.languages import pick_language
from bot.app.solve.options import Options
from bot.errors import BadInput
from bot.puzzle.grid import Grid
from bot.puzzle.language import Language, language_named
from bot.puzzle.letters import letters_of
from bot.solver.dictionary import english
from bot.vision.wordlist.marks import READ_AS
from bot.vision.wordlist.reader import ListReader
from bot.vision.wordlist.recognise import builtin, tesseract, tesseract_program


def list_reader(grid: Grid, options: Options) -> ListReader:
    """Return the reader for this grid's list. Raises BadInput where the one that was asked for can't read it."""
    language = pick_language(grid, (), options)
    is_latin = 2 * sum(letters_of(grid[cell]).isascii() for cell in grid.cells()) > len(grid.cells())
    if options.reader == "builtin" and not is_latin:
        raise BadInput("The built-in reader knows only Latin letters. Use --reader tesseract.")
    uses_builtin = is_latin and options.reader != "tesseract"
    uses_tesseract = not uses_builtin or (options.reader == "auto" and tesseract_program.find() is not None)
    pack = _pack(language, options) if uses_tesseract else language.tesseract
    read_as = {letter: plain[0] for letter, plain in READ_AS.items() if letter in grid.tiles}
    return ListReader(
        builtin.recognise if uses_builtin else None,
        [partial(tesseract.recognise, lang=pack, read_as=read_as)] * uses_tesseract,
        english() if "eng" in language.tesseract.split("+") else None,
    )


def _pack(language: Language, options: Options) -> str:
    """Return Tesseract's pack. The grid supplies the marks, so the English one serves every known Latin alphabet."""
    if not (language.is_latin and language.marked) or "+" in language.tesseract:
        return language.tesseract
    is_named = language_named(options.lang) is not None
    return language.tesseract if is_named and language.tesseract in tesseract_program.installed_packs() else "eng"
