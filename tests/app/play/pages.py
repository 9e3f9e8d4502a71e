"""Pages of our own: a word search full of effects, and things that look like boards but are not for playing."""

from random import Random
from urllib.parse import quote

from bot.app.practice import Order, deal

STYLE = """<meta charset="utf-8"><style>
body { font: 20px "DejaVu Sans"; margin: 40px; display: flex; gap: 50px; align-items: start; user-select: none }
td { width: 44px; height: 44px; text-align: center; border: 1px solid #bbb } table { border-collapse: collapse }
th { text-align: left; font-weight: normal; padding-right: 16px }
</style><script>presses = 0; addEventListener("pointerdown", () => presses++)</script>"""

EFFECTS = """<style>
td { transition: background .15s; position: relative } td span { display: block; transition: transform .1s }
tr:hover td { background: #eef } td:hover span { transform: scale(1.4) translateY(-1px); color: crimson }
td.on { background: gold !important } td.found { background: #223 !important; color: white }
li.found { display: none }
</style><script>
  found = []; strays = 0; let first = null
  const cellOf = (event) => event.target.closest("td")
  addEventListener("pointerdown", (event) => (strays += !cellOf(event)))
  addEventListener("click", (event) => {
    const cell = cellOf(event)
    if (!cell) return
    if (!first) return (first = cell).classList.add("on")
    const [a, b] = [first, cell].map((td) => [td.parentNode.rowIndex, td.cellIndex])
    first.classList.remove("on"); first = null
    const steps = Math.max(Math.abs(b[0] - a[0]), Math.abs(b[1] - a[1])) || 1
    const at = (n, axis) => a[axis] + Math.round((b[axis] - a[axis]) * n / steps)
    const { rows } = cell.closest("table")
    const cells = Array.from({length: steps + 1}, (_, n) => rows[at(n, 0)].cells[at(n, 1)])
    const entry = document.getElementById(cells.map((td) => td.textContent).join(""))
    if (!entry) return
    found.push(entry.id)
    setTimeout(() => [entry, ...cells].forEach((part) => part.classList.add("found")), 200)
  })
</script>"""


def url(body):
    return "data:text/html," + quote(f"<!doctype html>{STYLE}{body}")


def table(rows, heads=None, style=lambda _tile: ""):
    lines = ["".join(f'<td style="{style(tile)}"><span>{tile.strip("#")}</span></td>' for tile in row) for row in rows]
    lines = [f"<th>{head}</th>{line}" for head, line in zip(heads, lines, strict=True)] if heads else lines
    return "<table>" + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"


def restless_game():
    """Tap the ends. A hover lights its row and enlarges its letter; a found word inverts, late, and leaves the list."""
    game = deal(Order("nature", "medium", 7))
    words = [game.grid.spelt(word.cells) for word in game.words]
    entries = "".join(f'<li id="{word}">{word.capitalize()}</li>' for word in words)
    return url(f"{EFFECTS}{table(game.grid.rows)}<ul>{entries}</ul>"), words


def look_alikes():
    dice = Random(1)
    names = ["Ada", "Bea", "Carlos", "Deb", "Farid", "Grace", "Abe"]
    crossword = [
        "CAT#BRIDGE",
        "A#ONE#D#U#",
        "BAND#SEVEN",
        "I#I#O#A#S#",
        "NICKEL#ITS",
        "#N##V#PLAY",
        "STORE#ELMO",
        "EON#NET#PU",
    ]
    clues = "<ol><li>Pet that purrs<li>It spans a river<li>Music group<li>Days in a week<li>Five cents</ol>"
    wordle = table(
        ["CRANE", "SLOTH", "MOIST", "JOIST", "     ", "     "], style=lambda t: t.strip() and "background:#6a6"
    )
    return {
        "grades": table([dice.choices("ABCDF", k=6) for _ in names], names),
        "seat map": table(["ABCDEF"] * 9, [f"Row {number}" for number in range(1, 10)]),
        "crossword": table(crossword, style=lambda tile: "background:black" * (tile == "#")) + clues,
        "Wordle": wordle + table(["QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"]),
    }
