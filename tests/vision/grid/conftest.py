import pytest

from ocr_model.model import Model


@pytest.fixture(scope="session")
def model():
    return Model.load()
