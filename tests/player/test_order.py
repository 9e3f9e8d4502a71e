from bot.player.order import in_playing_order
from bot.puzzle.grid import Grid
from bot.puzzle.solution import Word


def test_beginnings_and_covered_words_go_first_and_those_that_look_done_last():
    grid = Grid.of(["CATFISH", "CATXEEL", "CODXRAY"])
    places = {"EEL": (1, 4), "CATFISH": (0, 0), "COD": (2, 0), "FISH": (0, 3), "RAY": (2, 4), "CAT": (1, 0)}
    words = [Word(text, "found", tuple((r, c + n) for n in range(len(text)))) for text, (r, c) in places.items()]
    ordered = in_playing_order(words, grid, lambda word: word.text == "EEL")
    assert [word.text for word in ordered] == ["CAT", "FISH", "CATFISH", "COD", "RAY", "EEL"]
