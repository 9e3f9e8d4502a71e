"""Parts that a test can't run without. A missing one skips the test, but in CI it fails it."""

import os
import shutil
from typing import NoReturn

import pytest


def missing(reason) -> NoReturn:
    if os.environ.get("CI"):
        pytest.fail(f"{reason}, and nothing may be skipped in CI", pytrace=False)
    pytest.skip(reason)


def need_programs(*names):
    for name in names:
        if not shutil.which(name):
            missing(f"{name} is not installed")
