import shutil
from itertools import islice
from random import Random

import numpy as np

from ocr_model.rebuild.recogniser.samples import samples
from ocr_model.rebuild.recogniser.typeset import Typeface
from ocr_model.recogniser.line import CHARACTERS, HEIGHT
from ocr_model.recogniser.network import logits_of
from ocr_model.recogniser.weights import load_weights
from tests.support.letters import font


def test_every_sample_fits_the_network():
    for line, text in islice(samples([[Typeface(font(9, "DejaVuSans.ttf").path)]], Random(0)), 300):
        assert len(line) == HEIGHT
        assert 0 <= line.min() < line.max() <= 1
        assert set(text) <= set(CHARACTERS)


def test_numpy_gives_what_keras_does():
    from ocr_model.rebuild.recogniser.fit import new_network

    weights, strip = load_weights(), np.random.default_rng(0).random((HEIGHT, 131), np.float32)
    np.testing.assert_allclose(logits_of(strip, weights), new_network(weights)(strip[None, ..., None])[0], atol=0.01)


def test_a_small_rebuild_lowers_the_loss_and_writes_weights_that_load(tmp_path, capsys):
    from ocr_model.fit import Plan
    from ocr_model.rebuild.recogniser.recipe import rebuild

    table = ["name\tuse\tlicence\tpackage\tfiles"]
    for name, use in (("DejaVuSans", "train"), ("DejaVuSansMono", "held-out")):
        (tmp_path / "faces" / name).mkdir(parents=True)
        shutil.copy(font(9, f"{name}.ttf").path, tmp_path / "faces" / name)
        table.append(f"{name}\t{use}\tBitstream-Vera\tapt:fonts-dejavu-core\t{name}.ttf")
    (tmp_path / "fonts.tsv").write_text("\n".join(table))
    rebuild(tmp_path, tmp_path, tmp_path, (Plan(2, 8, 3e-3), Plan(1, 1, 1e-4)), checked=20)
    first, second, _, score = capsys.readouterr().out.splitlines()
    assert float(second.split()[-1]) < float(first.split()[-1])
    assert score.endswith("% of 20")
    assert [kernel.shape for kernel, _ in load_weights(tmp_path / "lines.npz")] == [
        kernel.shape for kernel, _ in load_weights()
    ]
