"""Tesseract, through pytesseract: finding it, running it, and its words with a doubt for each character."""

import math
import os
import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytesseract
from numpy.typing import NDArray
from PIL import Image

from bot.errors import Unavailable
from bot.solver.likelihood import Reading
from bot.vision.wordlist import standby

TIMEOUT_S = 60.0  # a sheet takes well under a second; this allows for a very busy machine
MOST_CALLS, MOST_STANDBYS = 4, 2
LINES_A_CALL = 5  # fewer don't repay another core's work
LINES_A_START = 24  # are read in the time that Tesseract takes to start
OLDEST = 4  # the first version with the neural reader
_CONFIG = "--psm 6 --dpi 300 -c hocr_char_boxes=1 -c tessedit_do_invert=0"  # one block of lines, dark on light
# Tesseract gives a character of probability p the confidence 100 + 5 (ln p - 0.085), and makes the bracket 2.25 times
# as large in a word that its dictionary lacks. Lists are full of names, so that is undone.
_PER_NAT, _OFFSET, _NOT_A_WORD = 5.0, 0.085, 2.25
LEAST_DOUBT, MOST_DOUBT = 0.004, 0.9

_INSTALL = {
    "win32": "winget install UB-Mannheim.TesseractOCR",
    "darwin": "brew install tesseract",
}.get(sys.platform, "sudo apt install tesseract-ocr")
_WAY_OUT = f"Install it with `{_INSTALL}`, or give the words with --words FILE."

_waiting: dict[standby.Standby, str] = {}  # with their languages; whoever pops one may use it


@dataclass(frozen=True)
class Token:
    """What stands between two spaces."""

    reading: Reading
    left: float
    right: float


def check(lang: str = "eng") -> str:
    """Tesseract's version. Raises Unavailable, with the fix, where it can't read `lang`."""
    version = re.search(r"tesseract v?((\d+)[\w.-]*)", _ask("--version"), re.IGNORECASE)
    if not version:
        raise Unavailable(f"The program {_program()} doesn't give a Tesseract version. {_WAY_OUT}")
    if int(version[2]) < OLDEST:
        raise Unavailable(f"Tesseract {version[1]} is too old: version {OLDEST} or later is needed. {_WAY_OUT}")
    installed = [line for line in _ask("--list-langs").splitlines() if " " not in line and line != "osd"]
    for language in lang.split("+"):
        if language not in installed:
            raise Unavailable(
                f"Tesseract lacks the language {language!r}; it has {', '.join(installed) or 'none'}. Choose one with"
                " --lang, or install it (the package tesseract-ocr-LANG on Debian, tesseract-lang in Homebrew)."
            )
    return version[1]


@contextmanager
def head_start(lang: str = "eng") -> Iterator[None]:
    """Start Tesseract now for a list that is read inside the block. Whatever is wrong with it shows only then."""
    started = []
    with suppress(Unavailable, OSError):
        _prepare()
        for _ in range(min(MOST_STANDBYS, _cores() - 1) if standby.POSSIBLE else 0):  # one core is ours
            started.append(standby.Standby(partial(_run_on_file, lang)))
    _waiting.update(dict.fromkeys(started, lang))
    try:
        yield
    finally:
        for unused in started:
            if _waiting.pop(unused, None) is not None:
                unused.dismiss()


def calls_for(lines: int) -> int:
    """Among how many Tesseracts to share a sheet."""
    if _waiting and lines < LINES_A_START * (len(_waiting) + 1):
        return max(1, min(len(_waiting), lines))
    return max(1, min(lines // LINES_A_CALL, _cores(), MOST_CALLS))


def _cores() -> int:
    """One, where this is one of several processes that use them all already."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    multiprocessing = sys.modules.get("multiprocessing")  # a worker has imported it
    return 1 if multiprocessing and multiprocessing.parent_process() else cores


def read(sheet: NDArray[np.uint8], lang: str) -> list[tuple[float, Token]]:
    """The tokens on a sheet of bright ink, each with the height of its middle."""
    if "+" in lang:  # Tesseract passes over a missing one among several
        check(lang)
    _prepare()
    image = Image.fromarray(255 - sheet)
    image.format = "PPM"  # no time spent on compressing
    try:
        words = ElementTree.fromstring(_page(image, lang)).iterfind(".//*[@class='ocrx_word']")
    except (pytesseract.TesseractError, OSError, ElementTree.ParseError) as error:
        if getattr(error, "status", 0) != -signal.SIGINT:
            check(lang)
        raise Unavailable(f"Tesseract failed ({error}). {_WAY_OUT}") from error
    except RuntimeError as error:
        raise _hung() from error
    return [_token(word) for word in words]


def _page(image: Image.Image, lang: str) -> bytes:
    for ready, its_lang in list(_waiting.items()):
        if its_lang == lang and _waiting.pop(ready, None) is not None:
            try:
                return ready.read(image)
            except pytesseract.TesseractError as error:  # a version that doesn't wait, unless Ctrl-C has ended it
                if error.status == -signal.SIGINT:
                    raise
            break
    return _run(lang, image)


def _run(lang: str, image: Image.Image) -> bytes:
    return bytes(pytesseract.image_to_pdf_or_hocr(image, lang, _CONFIG, extension="hocr", timeout=TIMEOUT_S))


def _run_on_file(lang: str, picture: str, output: str) -> None:
    pytesseract.pytesseract.run_tesseract(picture, output, "hocr", lang, _CONFIG, timeout=TIMEOUT_S)


def _prepare() -> None:
    os.environ.setdefault("OMP_THREAD_LIMIT", "1")  # its own threads only slow it down
    pytesseract.pytesseract.tesseract_cmd = _program()


def _token(word: ElementTree.Element) -> tuple[float, Token]:
    left, top, right, bottom, *rest = _numbers(word)
    parts = [(part.text or "", _numbers(part)[-1]) for part in word.iterfind(".//*[@class='ocrx_cinfo']")]
    if not parts:  # before version 4.1, only the word has a confidence, on a scale seven times as steep
        parts = [("".join(word.itertext()).strip(), 100 - (100 - rest[0]) / 7)]
    doubts = _doubts([confidence for text, confidence in parts for _ in text])
    return (top + bottom) / 2, Token(Reading("".join(text for text, _ in parts), doubts), left, right)


def _numbers(element: ElementTree.Element) -> list[float]:
    return [float(number) for number in re.findall(r"-?\d+(?:\.\d+)?", element.get("title", ""))]


def _doubts(confidences: list[float]) -> tuple[float, ...]:
    costs = [(100 - confidence) / _PER_NAT for confidence in confidences]
    scale = _NOT_A_WORD if min(costs, default=0) > 0.98 * _OFFSET * _NOT_A_WORD else 1
    return tuple(min(max(1 - math.exp(_OFFSET - cost / scale), LEAST_DOUBT), MOST_DOUBT) for cost in costs)


def _program() -> str:
    """Tesseract's installer for Windows leaves it off PATH."""
    homes = [
        Path(os.environ[name]) for name in ("ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA") if name in os.environ
    ]
    folders = [str(home / inside) for home in homes for inside in ("Tesseract-OCR", "Programs/Tesseract-OCR")]
    if program := shutil.which("tesseract") or shutil.which("tesseract", path=os.pathsep.join(folders)):
        return program
    raise Unavailable(f"Tesseract, which reads the word list, is not installed. {_WAY_OUT}")


def _ask(option: str) -> str:
    """Not through pytesseract, which has no time limit for these and exits on a version that it can't parse."""
    try:
        answer = subprocess.run([_program(), option], capture_output=True, timeout=TIMEOUT_S, check=False)
    except subprocess.TimeoutExpired as error:
        raise _hung() from error
    except OSError as error:
        raise Unavailable(f"Tesseract can't be started ({error.strerror}). {_WAY_OUT}") from error
    return (answer.stdout + answer.stderr).decode(errors="replace")


def _hung() -> Unavailable:
    return Unavailable(f"Tesseract gave no answer in {TIMEOUT_S:.0f} seconds, and may be broken. {_WAY_OUT}")
