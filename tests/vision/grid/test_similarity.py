import numpy as np

from bot.vision.grid import cluster_glyphs, find_grid
from tests.vision.grid.sketch import sketch


def test_clusters_are_the_letters_even_where_the_model_reads_all_alike(model):
    rows = ["ШЩОФЦП", "ОПШЦЩФ", "ЩФЦОПШ", "ЦШПЩФО"]
    seen = find_grid(sketch(rows, size=23, pitch=(43.3, 43.6)).picture, model, any_letters=True)
    clusters = cluster_glyphs(seen.glyphs.reshape(-1, 28, 28), [0] * 24)
    letters = ["".join("".join(rows)[index] for index in cluster) for cluster in clusters]
    assert sorted(letters) == sorted(letter * 4 for letter in rows[0])


def test_no_glyphs_make_no_clusters():
    assert cluster_glyphs(np.zeros((0, 28, 28), np.uint8), []) == []
