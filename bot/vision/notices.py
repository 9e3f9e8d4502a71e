"""What the reader warns of. Code looks at a notice's kind and place, and only people read its sentence."""

from dataclasses import dataclass
from typing import Literal

Side = Literal["top", "bottom", "left", "right"]
SIDES: tuple[Side, ...] = ("top", "bottom", "left", "right")
NoticeKind = Literal[
    "grid-cut-off",
    "grid-covered",
    "other-grid",
    "grid-hard-to-read",
    "list-cut-off",
    "one-word",
    "list-unread",
    "entry-unsure",
    "stray-words",
]


@dataclass(frozen=True)
class Notice:
    kind: NoticeKind
    sentence: str
    side: Side | None = None  # of the grid or of the list, where something is cut off


LIST_CUT_OFF = Notice(
    "list-cut-off", "The word list seems cut off or partly covered. Zoom out, or scroll, until all of it shows."
)


def grid_cut_off(side: Side) -> Notice:
    return Notice(
        "grid-cut-off", f"The grid seems cut off at its {side}. Zoom out or scroll until all of it shows.", side
    )
