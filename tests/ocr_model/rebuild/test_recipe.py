import shutil

import numpy as np
import pytest

from ocr_model.alphabet import LATIN, outputs_for
from ocr_model.card import Card
from ocr_model.export import Layer, to_onnx
from ocr_model.model import Model
from ocr_model.rebuild.fonts import read_families
from ocr_model.store import LetterStore
from tests.support.letters import fill, font, glyphs


def test_a_small_rebuild_learns_to_read_a_held_out_font(tmp_path, tensorflow):
    from ocr_model.fit import Plan
    from ocr_model.rebuild.recipe import rebuild

    data, cache = tmp_path / "data", tmp_path / "cache"
    fill(data, "ABC")
    table = ["name\tuse\tlicence\tpackage\tfiles"]
    for name, use in (("DejaVuSans", "train"), ("DejaVuSans-Bold", "train"), ("DejaVuSansMono", "held-out")):
        (cache / "faces" / name).mkdir(parents=True)
        shutil.copy(font(9, f"{name}.ttf").path, cache / "faces" / name)
        table.append(f"{name}\t{use}\tBitstream-Vera\tapt:fonts-dejavu-core\t{name}.ttf")
    (data / "fonts.tsv").write_text("\n".join(table))
    rebuild(data, cache, tmp_path, (Plan(1, 130, 3e-3), Plan(1, 10, 2e-4)))
    assert Model.load(tmp_path / "letters.onnx").card.scores["held_out_capitals"] > 0.6
    with np.load(tmp_path / "replay.npz") as replay:
        assert replay["check"].shape == (52, 28, 28)


def test_weights_that_are_carried_over_to_more_filters_and_outputs_read_as_before():
    from ocr_model.rebuild.recipe import CARD, carried_over

    outputs, random = outputs_for(LATIN), np.random.default_rng(0)
    sizes = (6, 6, 1, 32), (3, 3, 32, 48), (3, 3, 48, 96), (3, 3, 96, 160), (160, len(outputs))
    small = [Layer(random.normal(0, 0.05, size).astype(np.float32), np.zeros(size[-1], np.float32)) for size in sizes]
    before = Model(to_onnx(small, Card(LATIN, outputs))).classify(glyphs("AN"))
    after = Model(to_onnx(carried_over(small, outputs), CARD)).classify(glyphs("AN"))
    known = after[:, : len(outputs)]
    assert known / known.sum(axis=1, keepdims=True) == pytest.approx(before, rel=1e-3)
    assert (after[:, CARD.outputs.index("Ñ")] < after[:, CARD.outputs.index("N")]).all()


def test_no_held_out_family_has_a_sibling_in_training(repository):
    families = read_families(repository / "training_data" / "fonts.tsv")
    trained, held_out = ({f.name.split("-")[0] for f in families if f.use == use} for use in ("train", "held-out"))
    assert len(trained) > 200
    assert len(held_out) > 20
    assert trained & held_out == {"nova"}  # Nova Script and Nova Square share a name, and are different designs
    assert all(family.licence for family in families)


def test_the_shipped_glyphs_all_load(repository):
    loaded = LetterStore(repository / "training_data").load()
    assert (len(loaded.examples.classes), loaded.skipped) == (26, [])
