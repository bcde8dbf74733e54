"""md25.exe prints and writes just what the Linux program does."""
import os
import struct
import zipfile
from pathlib import Path

from PIL import Image, ImageChops

from programs import MODELS, SOURCE, assert_same_trees, linux, put_player, run, windows, write


def on_both(*words):
    """Runs a command in the folders "windows" and "linux"."""
    for folder in "windows", "linux":
        os.makedirs(folder, exist_ok=True)
    assert windows(*words, cwd="windows") == linux(*words, cwd="linux"), words


def test_traces():
    for scenario in "tour.txt", "firefight.txt":
        write(scenario, (SOURCE / "data/scenarios" / scenario).read_bytes())
        on_both("trace", "--input", f"../{scenario}")


def test_init_pack_and_export():
    on_both("init", "mod")
    on_both("pack", "mod", "-o", "mod.pk3")
    on_both("export", "mod.pk3", "-o", "pose.obj")
    assert_same_trees("windows", "linux")


def assert_same_but_for_last_digits(first, second):
    """Of two MD2s. Each system rounds a sine its own way, which shows in a frame's six floats."""
    size, count, start = (struct.unpack_from("<i", first, at)[0] for at in (16, 40, 56))
    floats = range(start, start + count * size, size)
    for at in floats:
        pairs = zip(struct.unpack_from("<6f", first, at), struct.unpack_from("<6f", second, at))
        assert all(abs(a - b) < 1e-4 for a, b in pairs), at
    for begin, end in zip([0, *(at + 24 for at in floats)], [*floats, None]):
        assert first[begin:end] == second[begin:end], begin


def test_split():
    put_player("player")
    on_both("split", "../player", "-o", "parts")
    for name in "parts/u_tris.md2", "parts/h_tris.md2":  # these are bent to aim
        ours, theirs = Path("windows", name), Path("linux", name)
        assert_same_but_for_last_digits(ours.read_bytes(), theirs.read_bytes())
        ours.unlink()
        theirs.unlink()
    assert_same_trees("windows", "linux")


def test_export_and_bake():
    write("bare.md2", (MODELS / "faerie.md2").read_bytes())  # each system packs a PNG its own way
    on_both("export", "../bare.md2", "--scene", "run", "-o", "run.glb")
    on_both("bake", "run.glb", "-o", "run.md2")
    assert_same_trees("windows", "linux")


def test_render():
    on_both("render", "--size", "200x200", "-o", "絵.png")
    first, second = (Image.open(f"{folder}/絵.png").convert("RGB") for folder in ("windows", "linux"))
    assert len(first.getcolors(1 << 24)) > 200
    assert max(most for _, most in ImageChops.difference(first, second).getextrema()) <= 1


def test_a_survey_keeps_each_archive_to_itself():
    put_player("player")
    os.mkdir("packs")
    with zipfile.ZipFile("packs/a.pk3", "w") as archive:
        archive.write("player/tris.md2", "players/p/tris.md2")
        archive.writestr("players/p/tris.md2.framegroups", "not a sidecar")
    with zipfile.ZipFile("packs/b.pk3", "w") as archive:
        archive.write("player/tris.md2", "players/p/tris.md2")
    table = windows("survey", "packs", "--table")
    assert table == linux("survey", "packs", "--table") and "b.pk3/players/p\tquake2\tyes\tyes" in table
    assert not list(Path(os.environ["WINEPREFIX"], "drive_c/users").rglob("md25-*-*"))


run(globals())
