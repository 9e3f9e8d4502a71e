"""The grid's markup."""

import random

from tests.generated.puzzle import Puzzle
from tests.generated.theme import Theme, weighted


def board(rng: random.Random, theme: Theme, puzzle: Puzzle) -> str:
    rows, columns = len(puzzle.rows), len(puzzle.rows[0])
    room = min(theme.width * (0.94 if theme.is_narrow else 0.55) / columns, theme.height * 0.68 / rows)
    down = max(min(room * rng.uniform(0.7, 1), 64), 19 / theme.scale)
    across = down * (rng.uniform(0.85, 1.3) if rng.random() < 0.2 and not theme.is_narrow else 1)
    size = theme.font_size(min(across, down) * rng.uniform(0.42, 0.72))
    ink = theme.shade(rng.uniform(0.65, 1), rng.uniform(0, 0.7))
    rule, tile = theme.shade(rng.uniform(0.12, 0.8)), theme.shade(rng.uniform(0.08, 0.22), rng.uniform(0.1, 0.7))
    rounded = f"margin:{rng.uniform(1, down / 14):.1f}px;border-radius:{rng.choice([0, 10, 20, 50])}%;"
    cell_style = weighted(
        rng,
        {
            "": 35,
            f"box-shadow:0 0 0 .5px {rule},inset 0 0 0 .5px {rule};": 30,
            f"{rounded}background:{tile};": 18,
            f"{rounded}border:1px solid {rule};box-shadow:0 2px 2px #0004;": 9,
            f"{rounded}background:{theme.shade(0.7, 0.6)};color:{theme.shade(0)};": 8,
        },
    )
    lower = rng.random() < 0.15 and size * theme.scale >= 16  # small letters too are 8 pixels high
    lower = lower and not any("İ" in row for row in puzzle.rows)  # Python lowers Turkish wrongly
    strokes, painted = _marks(rng, theme, puzzle, across, down)
    cells = "".join(
        f'<div><div style="{cell_style}{painted.get((r, c), "")}">{letter.lower() if lower else letter}</div></div>'
        if letter != "."
        else "<div></div>"
        for r, row in enumerate(puzzle.rows)
        for c, letter in enumerate(row)
    )
    panel = rng.choice(["", f"background:{theme.shade(rng.uniform(0, 0.06))};"] * 2 + [f"border:2px solid {rule};"])
    return f"""<style>
      #grid {{display:grid;grid-template:repeat({rows},{down:.2f}px)/repeat({columns},{across:.2f}px);position:relative;
        font:{size}px/1 letters;color:{ink}}}
      #grid>div {{display:grid;min-height:0;min-width:0}}
      #grid>div>div {{display:flex;align-items:center;justify-content:center;min-height:0;min-width:0}}
      #grid>svg {{position:absolute;width:100%;height:100%}}
    </style><div style="{panel}padding:{rng.randint(0, 12)}px;border-radius:{rng.choice([0, 12])}px;flex:none">
    <div id="grid">{cells}<svg>{strokes}</svg></div></div>"""


def _marks(rng, theme, puzzle, across, down):
    """The words that are done: lines over the grid, and styles for single cells."""
    kind = weighted(rng, {"band": 45, "cell": 25, "inverted": 15, "letter": 8, "line": 7})
    many_colours = rng.random() < 0.6
    strokes, painted = "", {}
    for word in puzzle.done:
        turn = rng.random() if many_colours else 0.4
        place = puzzle.places[word]
        if kind in ("band", "line"):
            points = " ".join(f"{(c + 0.5) * across:.1f},{(r + 0.5) * down:.1f}" for r, c in (place[0], place[-1]))
            width = min(across, down) * (0.72 if kind == "band" else 0.14)
            strokes += (
                f'<polyline points="{points}" stroke="{theme.shade(0.45, 0.85, turn)}" stroke-width="{width:.1f}"'
                ' stroke-linecap="round" opacity=".42"/>'
            )
        else:
            style = {
                "cell": f"background:{theme.shade(0.27, 0.8, turn)};color:{theme.shade(0.95)}",
                "inverted": f"background:{theme.shade(0.65, 0.7, turn)};color:{theme.shade(0)}",
                "letter": f"color:{theme.shade(0.55, 0.9, turn)}",
            }[kind]
            painted |= dict.fromkeys(place, style)
    return strokes, painted
