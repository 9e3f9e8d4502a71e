"""Choose what reads a picture's word list: the built-in recogniser, Tesseract, or both."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial

from bot.app.dictionaries import dictionary_for
from bot.app.solve.languages import pick_language
from bot.app.solve.options import Options
from bot.app.solve.sizes import is_board_sized
from bot.errors import BadInput, Unavailable
from bot.puzzle.grid import Grid
from bot.puzzle.language import ENGLISH, Language, language_named
from bot.puzzle.letters import letters_of
from bot.solver.dictionary import english
from bot.vision.text import builtin, networks, tesseract, tesseract_program
from bot.vision.text.line import TextLine
from bot.vision.text.page_text import ReadLines
from bot.vision.text.prediction import Recogniser, reading_of
from bot.vision.text.tesseract_program import Tesseract
from bot.vision.wordlist.diacritics import READ_AS
from bot.vision.wordlist.reader import ListReader


@contextmanager
def warmed_up(options: Options) -> Iterator[Tesseract]:
    """Load the text's networks and start Tesseract, while the block looks for the grid."""
    will_read = options.may_read_list and not options.find
    with Tesseract() as program, ThreadPoolExecutor(1) as background:
        if will_read:
            if options.reader != "builtin":
                program.warm_up((language_named(options.lang) or ENGLISH).tesseract)
            background.submit(networks.load, "det")
            background.submit(networks.load, "rec")
        yield program


def list_reader(grid: Grid, options: Options, program: Tesseract) -> ListReader:
    """Return the reader for this grid's list. Raises BadInput where the one that was asked for can't read it."""
    language = pick_language(grid, (), options)
    is_latin = 2 * sum(letters_of(grid[cell]).isascii() for cell in grid.cells()) > len(grid.cells())
    if options.reader == "builtin" and not is_latin:
        raise BadInput("The built-in reader knows only Latin letters. Use --reader tesseract.")
    uses_builtin = is_latin and options.reader != "tesseract"
    uses_tesseract = not uses_builtin or (options.reader == "auto" and tesseract_program.find() is not None)
    pack = _pack(language, options) if uses_tesseract else language.tesseract
    read_as = {letter: plain[0] for letter, plain in READ_AS.items() if letter in grid.tiles}
    recognisers: list[Recogniser] = []
    if uses_tesseract:
        recognisers.append(partial(tesseract.recognise, program=program, lang=pack, read_as=read_as))
    if uses_builtin:
        recognisers.append(partial(builtin.recognise, tiles=grid.tiles, read_as=read_as))
    first, *others = recognisers
    dictionary = english() if "eng" in language.tesseract.split("+") else None
    if not dictionary and language.has_dictionary and is_board_sized(grid):
        dictionary = dictionary_for(language)  # A word that bends at one end looks like a misread straight word.
    expects_list = options.asks_for_lines or not is_board_sized(grid)
    return ListReader(first, next(iter(others), None), dictionary, expects_list)


def line_reader(language: Language) -> ReadLines:
    """Return what reads any lines of text in the language's script."""

    def by_tesseract(lines: Sequence[TextLine]) -> list[str]:
        with suppress(Unavailable), Tesseract() as program:
            predictions = tesseract.recognise(lines, program, f"{language.tesseract}+eng")
            return [reading_of(prediction.characters).text for prediction in predictions]
        return builtin.texts_of(lines)

    return builtin.texts_of if language.is_latin else by_tesseract


def _pack(language: Language, options: Options) -> str:
    """Return Tesseract's pack. The grid supplies the diacritics, so English serves every known Latin alphabet."""
    if not (language.is_latin and language.diacritic_letters) or "+" in language.tesseract:
        return language.tesseract
    is_named = language_named(options.lang) is not None
    return language.tesseract if is_named and language.tesseract in tesseract_program.installed_packs() else "eng"
