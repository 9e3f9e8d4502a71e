"""From a picture and its grid to the list's words, each with its place: the stages, in their order."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

from bot.puzzle.letters import letters_of
from bot.puzzle.solution import Word
from bot.solver.dictionary import Dictionary
from bot.vision.notices import LIST_CUT_OFF, Notice
from bot.vision.seen import Floats, ListGap, Picture, SeenGrid
from bot.vision.wordlist.candidate import Candidate
from bot.vision.wordlist.detect import detect_around_grid
from bot.vision.wordlist.foreground import TextLine
from bot.vision.wordlist.gaps import find_gap, touches_edge
from bot.vision.wordlist.hypotheses import Lexicon
from bot.vision.wordlist.join import join_pieces
from bot.vision.wordlist.layout import ListLayout
from bot.vision.wordlist.marks import EntryLook
from bot.vision.wordlist.match import MIN_EVIDENCE, match_lines
from bot.vision.wordlist.place import SeenList, matcher_for, place_entries
from bot.vision.wordlist.recognise import LinePrediction, Recogniser
from bot.vision.wordlist.rectify import Page, rectify
from bot.vision.wordlist.select import entry_probs
from bot.vision.wordlist.shortlist import shortlist
from bot.vision.wordlist.status import crossed_out_probs, highlighted_cells

MIN_UNSURE_PROB = 0.15  # a probability between this and its complement is worth a warning


@dataclass(frozen=True)
class ListReader:
    quick: Recogniser | None  # reads a sample first, to spare the others most of the page
    others: Sequence[Recogniser] = ()
    dictionary: Dictionary | None = None

    def read(self, picture: Picture, seen: SeenGrid) -> SeenList:
        """Find the word list and read it. The result has no words where there is no list. Raises Unavailable."""
        page, lexicon = rectify(picture, seen.outline), Lexicon(matcher_for(seen), self.dictionary)
        return interpret(page, seen, self.candidates(page, lexicon), lexicon)

    def candidates(self, page: Page, lexicon: Lexicon) -> list[Candidate]:
        """Detect the text around the grid, recognise it, and match it to the grid."""
        known: dict[TextLine, LinePrediction] = {}

        def read_once(lines: Sequence[TextLine]) -> list[LinePrediction]:
            new = [line for line in lines if line not in known]
            known.update(zip(new, self.quick(new) if self.quick else (), strict=True))
            return [known[line] for line in lines]

        lines = shortlist(page, detect_around_grid(page), read_once if self.quick else None, lexicon.matcher)
        with ThreadPoolExecutor() as pool:
            pending = [pool.submit(recogniser, lines) for recogniser in self.others]
            predictions = [*([read_once(lines)] if self.quick else []), *(each.result() for each in pending)]
        return match_lines(page, lines, list(zip(*predictions, strict=True)), lexicon)


def interpret(page: Page, seen: SeenGrid, candidates: Sequence[Candidate], lexicon: Lexicon) -> SeenList:
    """Select the entries, tell which are crossed out, place them, and say what is unsure."""
    probs = dict(zip(candidates, entry_probs(candidates, page.grid_box, page.letter_height).tolist(), strict=True))
    selected = [each for each in candidates if probs[each] > 0.5]
    if not any(each.match.holds for each in selected):
        return SeenList((), seen.grid, seen.doubtful)
    layout = ListLayout(selected)
    joined = join_pieces(layout, candidates, lexicon.matcher)
    gap = find_gap(layout, page, candidates)
    entries = [
        entry for entry in joined if entry.letters and (_is_clearly_read(entry) or not touches_edge(entry.box, page))
    ]
    if not entries:
        return SeenList((), seen.grid, seen.doubtful)
    crossed_out = crossed_out_probs(entries, highlighted_cells(entries, page, seen.grid)) > 1 - MIN_UNSURE_PROB
    looks = [EntryLook(entry.box.height, entry.raised_marks) for entry in entries]
    placed = place_entries(seen, [(entry.match.reading, entry.match.fit) for entry in entries], looks)

    words: dict[str, tuple[Word, Floats]] = {}  # a word that shows twice counts once
    unsure = []
    for entry, word, is_done in zip(entries, placed.words, crossed_out, strict=True):
        shown = replace(word, status="struck", near_miss=None) if is_done else word
        words.setdefault(letters_of(word.text, seen.alphabet), (shown, page.outline(entry.box)))
        if shown.status == "found" and min(entry.match.confidence, probs.get(entry, 1)) < 1 - MIN_UNSURE_PROB:
            unsure.append(word)
    left_out = [
        e for e in candidates if probs[e] > MIN_UNSURE_PROB and all(max(e.box.gaps(j.box)) >= 0 for j in joined)
    ]
    strays = tuple(_strays(left_out, placed.words))
    if len(entries) < len(joined) or any(
        not each.match.holds and each.error_prob > MIN_UNSURE_PROB for each in left_out
    ):
        gap = gap or "unread"
    shown_words, boxes = zip(*words.values(), strict=True)
    notices = (*_notices(gap, shown_words, unsure, strays), *placed.notices)
    return replace(placed, words=shown_words, boxes=boxes, notices=notices, gap=gap, strays=strays)


def _is_clearly_read(entry: Candidate) -> bool:
    """Whether the entry is surely a word of the grid, and so can be kept where it touches the picture's edge."""
    return entry.match.evidence > MIN_EVIDENCE and (
        entry.match.known == 1 or max(entry.match.reading.error_probs) < MIN_UNSURE_PROB / 5
    )


def _strays(left_out: Sequence[Candidate], listed: Sequence[Word]) -> Iterator[Word]:
    """Yield the text that is in the grid, and is not just a piece of a listed word."""
    for each in left_out:
        fit = each.match.fit
        if fit and fit.holds and not any(set(word.cells).issuperset(fit.places[0]) for word in listed):
            yield Word(each.match.reading.tidy(), "found", fit.places[0], fit.places[1:])


def _notices(
    gap: ListGap | None, words: Sequence[Word], unsure: Sequence[Word], strays: Sequence[Word]
) -> Iterator[Notice]:
    def named(words: Sequence[Word]) -> str:
        return ", ".join(word.text for word in words)

    if gap == "unread":
        yield Notice(
            "list-unread",
            "Part of the word list could not be read. If something covers it, move that away or zoom out.",
        )
    elif gap:
        yield LIST_CUT_OFF
    if [word.status for word in words] == ["found"]:
        yield Notice("one-word", "Only one listed word was seen. If there are more, give them with --words FILE.")
    if unsure:
        yield Notice("entry-unsure", f"Hard to read in the list, so check: {named(unsure)}.")
    if strays:
        yield Notice("stray-words", f"In the grid too, but left out as no part of the list: {named(strays)}.")
