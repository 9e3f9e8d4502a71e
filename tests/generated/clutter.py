"""Make a drawn page harder for the choice of its list: more text beside it, and lists of rarer kinds."""

import random

from tests.generated.puzzle import Puzzle
from tests.generated.vocabulary import ADVERTS, BUTTONS, LINKS, PROSE, TOPICS

CAPTIONS = ("Name: ________", "Date:", "Time 02:41", "Level 3", "4 of 12 found", "Score 250", "www.example.org")
LOOKS = (
    "border:1px solid;border-radius:4px;padding:.25em .8em",
    "background:#8884;border-radius:6px;padding:.3em 1em",
    "background:#37c;color:white;padding:.3em .7em",
    "color:#39e;text-decoration:underline",
    "font-weight:bold;font-family:sans-serif",
    "font-size:.75em",
    "font-size:1.3em",
    "margin-top:1.2em",
)
_INSERT = "([anchor, where, html]) => document.querySelector(anchor)?.insertAdjacentHTML(where, html)"
_KEEP = "count => [...document.querySelectorAll('[data-entry]')].slice(count).forEach(entry => entry.remove())"
_PICTURES = """([size, across]) => document.querySelectorAll('[data-entry]').forEach((entry, n) => {
    const picture = `<svg width=${size} height=${size} style="display:block;margin:8px auto" viewBox="0 0 9 9">
        <path d="M${n % 4} 1L8 ${n % 5}Q4 5 7 9L1 ${9 - n % 3}Z" fill="hsl(${n * 67} 70% 50%)"/></svg>`;
    entry.insertAdjacentHTML('afterbegin', picture);
    entry.style.textAlign = 'center';
    entry.parentNode.style.cssText = `display:grid;gap:0 30px;grid-template-columns:repeat(${across},auto)`;
})"""


def add_clutter(rng: random.Random, page, puzzle: Puzzle) -> None:
    def insert(chance, anchor, where, html):
        if rng.random() < chance:
            page.evaluate(_INSERT, [anchor, where, html])

    def styled(text, looks=LOOKS):
        text = rng.choice([text, text, text.upper()])
        return f'<div style="margin:.3em 0"><span style="display:inline-block;{rng.choice(looks)}">{text}</span></div>'

    def column(texts, look):
        return f'<div style="line-height:1.7;padding:10px">{"".join(styled(text, [look]) for text in texts)}</div>'

    word = rng.choice(sorted(puzzle.places))
    if (chance := rng.random()) < 0.2:
        page.evaluate(_KEEP, rng.choice([0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4]))
    elif chance < 0.28 and not page.evaluate("document.querySelector('[data-entry]').nextSibling?.nodeType == 3"):
        page.evaluate(_KEEP, rng.randint(4, 12))
        page.evaluate(_PICTURES, [rng.randint(40, 120), rng.randint(1, 3)])
    insert(0.3, ".list", "beforeend", styled(rng.choice(BUTTONS)))
    insert(0.2, ".list", "beforeend", column(rng.sample(BUTTONS, rng.randint(1, 3)), rng.choice(LOOKS[:3])))
    insert(0.2, ".list", "beforeend", styled(rng.choice(CAPTIONS), [*LOOKS, ""]))
    insert(0.2, ".list", "afterbegin", styled(rng.choice(CAPTIONS), [*LOOKS, ""]))
    insert(0.15, ".list", "afterbegin", f'<div style="max-width:22em">{rng.choice(PROSE).format(topic=word)}</div>')
    insert(0.2, ".list", "afterend", column(rng.sample(LINKS + BUTTONS, rng.randint(3, 9)), rng.choice(LOOKS)))
    insert(0.15, ".game", "afterbegin", column(rng.choice([*ADVERTS, sorted(TOPICS)]), rng.choice(LOOKS)))
    insert(0.15, ".game", "beforebegin", styled(word[: rng.randint(3, 9)], LOOKS[:3] + LOOKS[4:7]))  # a selection
    insert(0.3, ".list", rng.choice(["beforeend", "afterend"]), _doodle(rng))
    prose = " ".join(sentence.format(topic=word) for sentence in rng.choices(PROSE, k=rng.randint(1, 6)))
    insert(
        0.25, ".game", rng.choice(["beforebegin", "afterend"]), f'<div style="max-width:min(40em,90vw)">{prose}</div>'
    )
    if rng.random() < 0.4:
        page.evaluate("font => document.body.style.fontFamily = font", rng.choice(["sans-serif", "serif"]))


def _doodle(rng):
    """Strokes about as large as letters, like those of a worksheet's drawings."""

    def stroke():
        bends = " ".join(f"{rng.randint(-14, 14)} {rng.randint(-14, 14)}" for _ in range(2 * rng.randint(1, 3)))
        return f"M{rng.randrange(150)} {rng.randrange(70)}q{bends}"

    path = "".join(stroke() for _ in range(rng.randint(6, 30)))
    return f'<svg width=150 height=70><path d="{path}" fill="none" stroke="currentColor" stroke-width="2"/></svg>'
