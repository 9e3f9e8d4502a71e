"""Takes the snapshots of one reading of the puzzle."""

from collections.abc import Collection, Sequence

from bot.desktop import Area, Frame
from bot.player.frames import moved
from bot.player.judge import Record, Snapshot
from bot.player.numbers import find_readouts
from bot.player.page_text import Text
from bot.player.tracking.observation import Observation
from bot.player.tracking.tracker import GridTracker
from bot.player.watching.entries import EntryWatcher
from bot.player.watching.readouts import ReadoutWatcher
from bot.player.watching.texts import new_lines, texts_after
from bot.player.watching.tiles import coloured_cells, highlights_since


class Observer:
    def __init__(self, tracker: GridTracker, record: Record, accepted: Collection[str], *, is_board: bool) -> None:
        """Add snapshots to `record`. The `accepted` words are those of earlier readings."""
        self._tracker, self._record, self._is_board = tracker, record, is_board
        puzzle = tracker.puzzle
        self.reading = record.snapshots[-1].reading + 1 if record.snapshots else 0
        self.readouts = ReadoutWatcher(puzzle.readouts, puzzle.frame, any_number=is_board)
        self.entries = EntryWatcher(tracker.view, accepted)
        # New text may be a list of found words, or a score that shows only above 0. A wheel fills slots instead.
        self.reads_new_text = is_board and not (puzzle.seen.layout == "ring" and puzzle.progress_areas)
        self._texts: tuple[Text, ...] = ()
        self._watch()
        self.start = self._previous = tracker.snapshot()
        self._coloured = coloured_cells(self.start, tracker.index)
        # A played word that a new reading no longer offers has been struck or removed.
        offered = {puzzle.key(word) for word in puzzle.solution.words if word.status != "struck"}
        gone = dict.fromkeys(set(record.words) - offered, True) if puzzle.entries else {}
        # The puzzle was read some time ago, so its clocks no longer say what they said then.
        numbers = {each: number for each, number in self.readouts.last_read.items() if each.meaning != "clock"}
        self._add(
            Snapshot(
                moves=len(record.moves),
                time=tracker.clock.now(),
                reading=self.reading,
                numbers=numbers | self.readouts.read(self.start),
                entries=self.entries.read(self.start, record.words) | gone,  # An entry may have changed before play.
            )
        )

    @property
    def evidence_areas(self) -> list[Area]:
        """The areas of the page that show the game's progress."""
        return [area for area in (self.readouts.progress_area, self.entries.list_area) if area]

    def take(
        self,
        observation: Observation,
        *,
        is_clear: bool = True,
        whole_box: Sequence[Observation] = (),
        screens: tuple[Frame, Frame] | None = None,
        seen_at: float | None = None,
    ) -> None:
        """Add a snapshot of the observation to the record.

        `whole_box` are observations that together show all of the list's box. `screens` are an earlier capture of the
        screen and the present one, in which a message is looked for. `seen_at` is the observation's time, if not now.
        """
        puzzle, record = self._tracker.puzzle, self._record
        seen_at = self._tracker.clock.now() if seen_at is None else seen_at
        if self.reads_new_text and is_clear:
            self._texts = texts_after(self._texts, self._previous, observation, puzzle)
            self.readouts.add(find_readouts(self._texts), observation.page)
            self._previous = observation
        self._watch()
        if whole_box:
            entries = self.entries.read_box(whole_box)
        elif is_clear:
            entries = self.entries.read(observation, record.words)
        else:
            entries = self.entries.read_beside_a_dialog(observation)
        has_highlights = is_clear and not self._is_board
        is_whole = is_clear and observation.in_view.all()
        clear_grid = moved(puzzle.extent(0), observation.shift) if is_whole else None
        self._add(
            Snapshot(
                moves=len(record.moves),
                time=seen_at,
                reading=self.reading,
                numbers=self.readouts.read(observation),
                entries=entries,
                highlights=highlights_since(self.start, observation, self._tracker.index) if has_highlights else None,
                coloured=self._coloured,
                texts=self._texts if self.reads_new_text else (),
                messages=new_lines(*screens, puzzle, clear_grid) if screens else (),
            )
        )

    def resume_reading_text(self) -> None:
        """Add a snapshot with all the text that has appeared since new text was last read."""
        self.reads_new_text = True
        self._watch()
        observation, is_clear = self._tracker.look()
        self.take(observation, is_clear=is_clear)

    def _add(self, snapshot: Snapshot) -> None:
        self._record.snapshots.append(snapshot)

    def _watch(self) -> None:
        """Tell the tracker which parts of the page to capture with the grid."""
        areas = [*self.readouts.areas, self.entries.search_area]
        if self.reads_new_text:
            areas.append(self._tracker.puzzle.frame.area)
        self._tracker.watched = [area for area in areas if area]
