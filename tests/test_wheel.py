"""The wheel, installed outside the checkout with nothing but what it asks for."""

import json
import os
import subprocess
import sys
import zipfile

import pytest

from bot.web.server import serve
from tests.support.browser import wait_for
from tests.support.needs import need_programs

UV = os.environ.get("UV", "uv")  # scripts/test names its own


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    need_programs(UV)
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run(
        [UV, "build", "--quiet", "--wheel", "--python", sys.executable, "-o", folder, repository], check=True
    )
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_every_file_of_the_packages(wheel, repository):
    files = (path for package in ("bot", "ocr_model") for path in (repository / package).rglob("*") if path.is_file())
    wanted = {path.relative_to(repository).as_posix() for path in files if path.suffix != ".pyc"}
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in wanted - set(archive.namelist()) if "/." not in name} == set()


def test_the_installed_wheel_solves_a_screenshot(wheel, repository, tmp_path, page):
    with serve() as url:
        page.goto(f"{url}/play?level=easy&seed=5")
        wait_for(page, "window.wordbotGame?.ready")
        page.screenshot(path=tmp_path / "shot.png", animations="disabled")
    venv = tmp_path / "venv"
    subprocess.run([UV, "venv", "--quiet", "--python", sys.executable, venv], check=True)
    install = [UV, "pip", "install", "--quiet", "--python", venv, "--constraint", "requirements.lock", wheel]
    subprocess.run(install, cwd=repository, check=True)

    wordbot = venv / ("Scripts" if sys.platform == "win32" else "bin") / "wordbot"
    done = subprocess.run([wordbot, "solve", "shot.png", "--json"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    solution = json.loads(done.stdout)
    assert solution["grid"] == page.evaluate("wordbotGame.grid")
    assert len(solution["words"]) == page.evaluate("wordbotGame.words.length")
