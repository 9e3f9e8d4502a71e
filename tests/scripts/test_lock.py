import re
import tomllib

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name


def test_the_lock_pins_all_that_the_project_asks_for(repository):
    project = tomllib.loads((repository / "pyproject.toml").read_text(encoding="utf-8"))
    asked = [
        *project["project"]["dependencies"],
        *project["project"]["optional-dependencies"]["train"],
        *project["dependency-groups"]["dev"],
    ]
    lock = (repository / "requirements.lock").read_text(encoding="utf-8")
    assert "://" not in lock
    for requirement in map(Requirement, asked):
        pins = re.findall(rf"^{canonicalize_name(requirement.name)}==(\S+)", lock, re.MULTILINE)
        assert pins, f"{requirement} is not locked: run scripts/lock"
        assert all(map(requirement.specifier.contains, pins)), f"{requirement} is locked at {pins}: run scripts/lock"
