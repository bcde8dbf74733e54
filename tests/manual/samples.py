"""The files that a page may ask for with <!-- needs: NAME... -->."""

import os
import pathlib
import shutil

from page import SOURCE, Fault

ASSIMP = pathlib.Path(os.environ.get("MD25_ASSIMP") or "/usr/share/assimp/models/MD2")
CORPUS = pathlib.Path(os.environ.get("MD25_CORPUS") or SOURCE.parent / "shared/corpus")

# The name in the reader's folder, and the file or folder that is copied there.
SAMPLES = {
    "faerie.md2": ASSIMP / "faerie.md2",
    "faerie2.bmp": ASSIMP / "faerie2.bmp",
    "sydney.md2": ASSIMP / "sydney.md2",
    "sydney.bmp": ASSIMP / "sydney.bmp",

    "hero.glb": CORPUS / "gltf/kaykit/Rogue.glb",

    "share/md25/data/scenarios/tour.txt": SOURCE / "data/scenarios/tour.txt",
}


class Absent(Exception):
    """A sample that this machine lacks, so that the page is skipped."""


def copy_sample(name: str, folder: pathlib.Path) -> None:
    if name not in SAMPLES:
        raise Fault(f"tests/manual/samples.py has no {name}")
    sample, copy = SAMPLES[name], folder / name
    if not sample.exists():
        raise (Fault if sample.is_relative_to(SOURCE) else Absent)(f"there is no {sample}")
    copy.parent.mkdir(parents=True, exist_ok=True)
    if sample.is_dir():
        shutil.copytree(sample, copy, copy_function=shutil.copyfile, dirs_exist_ok=True)
    else:
        shutil.copyfile(sample, copy)
