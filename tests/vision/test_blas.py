import numpy  # noqa: F401  (it brings the library that is limited)
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from bot.vision.blas import one_blas_thread


def threads():
    return {library["num_threads"] for library in threadpool_info() if "numpy" in library["filepath"]}


def test_a_caller_gets_its_own_setting_back(monkeypatch):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS", raising=False)
    with threadpool_limits(2):
        if threads() != {2}:
            pytest.skip("numpy has no OpenBLAS here")
        with one_blas_thread(), one_blas_thread():
            assert threads() == {1}
        assert threads() == {2}
