"""Choose how a page looks: its screen, colours, sizes and arrangement."""

import random
from dataclasses import dataclass

# Width and height in CSS pixels, the pixels in one of them, and how often.
SCREENS = {
    (1920, 1080, 1): 24,
    (1366, 768, 1): 12,
    (1536, 864, 1.25): 10,
    (1280, 720, 1.5): 8,
    (1440, 900, 2): 8,
    (2560, 1440, 0.75): 5,
    (1920, 1080, 2): 2,
    (900, 800, 1): 12,
    (390, 844, 3): 9,
    (412, 915, 1.75): 6,
    (820, 1180, 2): 4,
}
SMALLEST_FONT_PX = 13  # in the picture's pixels: capitals of about 8


@dataclass(frozen=True)
class Theme:
    width: int
    height: int
    scale: float
    dark: bool
    hue: float

    @property
    def is_narrow(self) -> bool:
        return self.width < 850

    def shade(self, depth: float, colourful: float = 0.25, turn: float = 0) -> str:
        """A colour from the background (0) to the strongest ink (1); `turn` goes round the colour wheel."""
        lightness = 0.2 + 0.8 * (depth if self.dark else 1 - depth)
        chroma = 0.22 * colourful * min(1, 4 * (1.04 - lightness))
        return f"oklch({lightness:.3f} {chroma:.3f} {(self.hue + turn) % 1 * 360:.0f})"

    def font_size(self, wanted: float) -> float:
        return round(max(wanted, SMALLEST_FONT_PX / self.scale), 1)


def pick_theme(rng: random.Random) -> Theme:
    return Theme(*weighted(rng, SCREENS), dark=rng.random() < 0.4, hue=rng.random())


def weighted(rng: random.Random, weights: dict):
    return rng.choices(list(weights), list(weights.values()))[0]


def backdrop(rng: random.Random, theme: Theme) -> str:
    """The CSS background of the page."""
    plain = theme.shade(rng.uniform(0, 0.1), rng.uniform(0, 0.8))
    other = theme.shade(rng.uniform(0.1, 0.25), 0.7, rng.uniform(0.05, 0.3))
    blots = ",".join(
        f"radial-gradient(circle at {rng.randint(0, 100)}% {rng.randint(0, 100)}%,"
        f"{theme.shade(rng.uniform(0.05, 0.35), 0.6, rng.random())} {rng.randint(0, 4)}%,#0000 {rng.randint(5, 30)}%)"
        for _ in range(14)
    )
    clouds = (
        "url(&quot;data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='500' height='500'%3E%3Cfilter"
        f" id='f'%3E%3CfeTurbulence type='fractalNoise' baseFrequency='{rng.choice([0.008, 0.02, 0.05])}'"
        f" numOctaves='4' seed='{rng.randrange(999)}'/%3E%3C/filter%3E%3Crect width='500' height='500'"
        " filter='url(%23f)' opacity='.45'/%3E%3C/svg%3E&quot;)"
    )
    stripes = f"repeating-linear-gradient(45deg,{plain} 0 14px,{theme.shade(0.12, 0.5)} 14px 28px)"
    gradient = f"linear-gradient({rng.randrange(360)}deg,{plain},{other})"
    return weighted(rng, {plain: 60, gradient: 20, f"{blots},{plain}": 8, f"{clouds},{plain}": 8, stripes: 4})
