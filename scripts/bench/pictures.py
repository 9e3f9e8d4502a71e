"""What the benchmark reads."""

import sys
from functools import cached_property
from itertools import count
from pathlib import Path

from PIL import Image

from tests.generated.drawing import draw, headless_chromium
from tests.generated.fonts import installed

SHARED = Path(__file__).resolve().parents[3] / "shared"
GENERATED = 6
FIRST_SEED = 700_000  # none of them was used for tuning
FULL_HD = (1920, 1080)


class Pictures:
    """1080p PNGs, made when they are first asked for."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @cached_property
    def real(self) -> list[Path]:
        if not SHARED.is_dir():
            sys.exit("This part needs ../shared, with the screenshots of thewordsearch.com.")
        return [SHARED / "corpus" / "screens" / f"thewordsearch-{number}.png" for number in (1, 2, 3, 4)]

    @cached_property
    def generated(self) -> list[Path]:
        """The first puzzles of the endless set that fit a 1080p desktop, each lying on one."""
        made, families, seeds = [], installed(), count(FIRST_SEED)
        with headless_chromium() as browser:
            while len(made) < GENERATED:
                seed = next(seeds)
                label = draw(browser, seed, families, self.folder)
                with Image.open(next(p for p in self.folder.glob(f"{seed}.*") if p != label)) as page:
                    if page.format == "PNG" and page.width <= FULL_HD[0] and page.height <= FULL_HD[1]:
                        desktop = Image.new("RGB", FULL_HD, "#3b4a5a")
                        desktop.paste(page)
                        made.append(self.folder / f"desktop-{seed}.png")
                        desktop.save(made[-1])
        return made

    @property
    def sets(self) -> dict[str, list[Path]]:
        return {"thewordsearch.com": self.real, "generated": self.generated}
