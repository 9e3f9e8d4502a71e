from ocr_model.alphabet import outputs_for
from ocr_model.card import Card
from ocr_model.export import to_onnx
from ocr_model.model import Model
from ocr_model.replay import load_replay
from ocr_model.retrain import with_new_outputs
from ocr_model.scores import score
from tests.support.letters import examples


def test_new_letters_cost_the_known_ones_nothing_before_they_are_learnt():
    shipped, new, fonts = Model.load(), examples("ŇԱԲՍא"), load_replay().check
    alphabet = (*shipped.alphabet, *new.classes)
    card = Card(alphabet, outputs_for(alphabet, shipped.card.outputs))
    wider = Model(to_onnx(with_new_outputs(shipped, card, new), card))
    assert wider.classify(new.glyphs).shape[1] == len(shipped.card.outputs) + 5
    assert score(wider, fonts).overall.accuracy >= score(shipped, fonts).overall.accuracy - 0.001
