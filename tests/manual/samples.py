"""The files that a page may ask for with a `needs` or `copy` comment."""

import os
import pathlib
import shutil

from page import SOURCE, Fault

ASSIMP = pathlib.Path(os.environ.get("MD25_ASSIMP") or "/usr/share/assimp/models/MD2")
CORPUS = pathlib.Path(os.environ.get("MD25_CORPUS") or SOURCE.parent / "shared/corpus")
INSTALLED = pathlib.Path(os.environ.get("MD25_PREFIX") or "/usr/local")  # or an unpacked download
GAME = pathlib.Path(os.environ.get("MD25_GAME") or SOURCE / "build/game")  # what the build generates

# The name in the reader's folder, and the file or folder that is copied there.
SAMPLES = {
    "faerie.md2": ASSIMP / "faerie.md2",
    "faerie2.bmp": ASSIMP / "faerie2.bmp",
    "sydney.md2": ASSIMP / "sydney.md2",
    "sydney.bmp": ASSIMP / "sydney.bmp",

    "hero.glb": CORPUS / "gltf/kaykit/Rogue.glb",
    "Fox.glb": CORPUS / "gltf/fox/Fox.glb",
    "player.iqm": CORPUS / "iqm/redeclipse/RE_Player_male_lod2.iqm",
    "walk_forward.iqm": CORPUS / "iqm/redeclipse/walk_forward.iqm",
    "rifle_reload.iqm": CORPUS / "iqm/redeclipse/rifle_reload.iqm",
    "_clipshape0.map": CORPUS / "clipshape/_clipshape0.map",

    "data/scenarios/tour.txt": SOURCE / "data/scenarios/tour.txt",
    "include/md25": INSTALLED / "include/md25",
    "lib": INSTALLED / os.environ.get("MD25_LIBDIR", "lib"),
    "share/md25": INSTALLED / "share/md25",
    "share/md25/data/sounds/thud.wav": GAME / "data/sounds/thud.wav",
}


class Absent(Exception):
    """A sample that this machine lacks, so that the page is skipped."""


def find_sample(name: str) -> pathlib.Path:
    """A stock file goes by its name in the download, and is taken from the source tree."""
    if name not in SAMPLES and name.startswith(("share/md25/data/", "share/md25/scripts/")):
        return SOURCE / name.removeprefix("share/md25/")
    if name not in SAMPLES:
        raise Fault(f"tests/manual/samples.py has no {name}")
    if not SAMPLES[name].exists():
        raise Absent(f"there is no {SAMPLES[name]}")
    return SAMPLES[name]


def copy_sample(name: str, copy: pathlib.Path) -> None:
    sample = find_sample(name)
    copy.parent.mkdir(parents=True, exist_ok=True)
    if sample.is_dir():
        shutil.copytree(sample, copy, copy_function=shutil.copyfile, dirs_exist_ok=True)
    else:
        shutil.copyfile(sample, copy)
