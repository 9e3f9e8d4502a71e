"""The colours of found words, the same in the terminal and in the overlay."""

Colour = tuple[int, int, int]  # red, green, blue

# Middling in lightness, so that they show on white and on black. Red and amber are kept for trouble.
WORD_COLOURS: tuple[Colour, ...] = (
    (40, 130, 255),
    (20, 175, 90),
    (215, 70, 200),
    (0, 175, 190),
    (240, 125, 50),
    (145, 100, 255),
    (135, 170, 20),
    (250, 95, 140),
)


def word_colour(number: int) -> Colour:
    return WORD_COLOURS[number % len(WORD_COLOURS)]
