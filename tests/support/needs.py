"""Parts that a test can't run without. A missing one skips the test, which in CI is a failure."""

import shutil

import pytest


def missing(reason):
    pytest.skip(reason)


def need_programs(*names):
    for name in names:
        if not shutil.which(name):
            missing(f"{name} is not installed")
