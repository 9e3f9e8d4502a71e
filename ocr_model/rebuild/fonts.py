"""The fonts named in training_data/fonts.tsv, fetched from npm and Debian into a cache."""

import csv
import re
import subprocess
import tarfile
import tempfile
from pathlib import Path
from typing import NamedTuple

SUBSETS = ("latin", "latin-ext", "cyrillic", "greek")  # Fontsource splits each face into a file for each
_WEB_FACE = re.compile(rf"package/files/.*-({'|'.join(SUBSETS)})-(\d+)-(normal|italic)\.woff")


class Family(NamedTuple):
    name: str
    use: str  # train, held-out or icons
    licence: str
    package: str  # npm:NAME@VERSION or apt:NAME
    files: str  # for a Debian package, the pattern of the family's file names


def read_families(table: Path) -> list[Family]:
    with table.open(encoding="utf-8", newline="") as file:
        return [Family(**row) for row in csv.DictReader(file, delimiter="\t")]


def faces_of(family: Family, cache: Path) -> list[Path]:
    """Return the file with A to Z for each of the family's faces, fetching those that are not in the cache."""
    folder = cache / family.name
    if not folder.exists():
        cache.mkdir(parents=True, exist_ok=True)
        registry, package = family.package.split(":")
        with tempfile.TemporaryDirectory(dir=cache.resolve()) as scratch:
            files = _from_npm(package, scratch) if registry == "npm" else _from_apt(package, family.files, scratch)
            (draft := Path(scratch, "faces")).mkdir()
            for name, data in files.items():
                (draft / name).parent.mkdir(exist_ok=True)
                (draft / name).write_bytes(data)
            draft.rename(folder)
    return sorted(path for path in folder.iterdir() if path.is_file())


def files_of(face: Path) -> list[Path]:
    """The file that `faces_of` gave, and those with the same face's other scripts."""
    return [face, *(path for subset in SUBSETS if (path := face.parent / subset / face.name).exists())]


def _from_npm(package: str, scratch: str) -> dict[str, bytes]:
    subprocess.run(["npm", "pack", "--silent", package], cwd=scratch, check=True, stdout=subprocess.DEVNULL)
    return web_faces(next(Path(scratch).glob("*.tgz")))


def web_faces(package: Path) -> dict[str, bytes]:
    """Return a Fontsource package's lightest, regular, bold and heaviest faces, and one italic.

    The files for A to Z are at the top, and each other subset has a folder.
    """
    with tarfile.open(package) as archive:
        files = {
            (match[1], int(match[2]), match[3]): file.read()
            for member in archive
            if (match := _WEB_FACE.fullmatch(member.name)) and (file := archive.extractfile(member))
        }
    faces = [(weight, style) for subset, weight, style in files if subset == "latin"]
    wanted = [(200, "normal"), (400, "normal"), (700, "normal"), (900, "normal"), (500, "italic")]
    chosen = {min(faces, key=lambda face: (face[1] != style, abs(face[0] - weight))) for weight, style in wanted}
    return {
        f"{subset}/{weight}-{style}.woff".removeprefix("latin/"): data
        for (subset, weight, style), data in files.items()
        if (weight, style) in chosen
    }


def _from_apt(package: str, pattern: str, scratch: str) -> dict[str, bytes]:
    subprocess.run(["apt-get", "-qq", "download", package], cwd=scratch, check=True)
    subprocess.run(["dpkg", "-x", next(Path(scratch).glob("*.deb")), "unpacked"], cwd=scratch, check=True)
    return {path.name: path.read_bytes() for path in Path(scratch).rglob(pattern) if not path.is_symlink()}
