"""run.py MD25 CLASSIC_MD2 EDIT [KEEP]: what `pack` and the scene editor write, in the real DarkPlaces.

The engine must load every model, read the scenes that md25 plays on it, and draw it in the colours
of its skin. The files as they were before packing must fail those same checks. EDIT is the program
that edit.c makes. KEEP is a folder for the screenshots.
"""
import csv
import os
import re
import shutil
import signal
import struct
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from PIL import Image, ImageOps

HERE = Path(__file__).resolve().parent
QUAKE3_PLAYERS = Path("/usr/share/games/openarena/baseoa/pak2-players.pk3")
SKIPPED = 77
BACKGROUND = (0, 0, 0)
SETTINGS = dict(sv_public=-1, net_address="127.0.0.1", net_address_ipv6="::1", vid_fullscreen=0,
                vid_width=320, vid_height=240, vid_vsync=0, vid_mouse=0, cl_maxfps=60, cl_maxidlefps=60,
                host_framerate=0.05, r_fullbright=1, viewsize=120, crosshair=0, con_notify=0,
                scr_conspeed=100000, cl_nolerp=1, gl_texturecompression=0, scr_screenshot_gammaboost=1,
                r_texture_dds_load=0, developer_loading=0)

sys.dont_write_bytecode = True
sys.path.insert(0, str(HERE.parent / "games"))
from empty_map import empty_map  # noqa: E402


def md25(*words):
    return subprocess.run([sys.argv[1], *map(str, words)], check=True, text=True,
                          stdout=subprocess.PIPE).stdout


def write_game(work):
    base = work / "base/id1"
    (base / "maps").mkdir(parents=True)
    (base / "maps/void.bsp").write_bytes(empty_map())
    shutil.copy(HERE / "game.qc", base)
    (base / "progs.src").write_text("progs.dat\ngame.qc\n")
    subprocess.run(["fteqcc", "-O0"], cwd=base, check=True, stdout=subprocess.DEVNULL)
    settings = "".join(f'set {name} "{value}"\n' for name, value in SETTINGS.items())
    (base / "quake.rc").write_text(settings + "gl_texturemode GL_NEAREST force\nmap void\n")


def play(work, options, requests):
    """Returns the console's text."""
    (work / "base/id1/requests.txt").write_text("".join(line + "\n" for line in requests))
    command = [HERE.parent / "games/isolated", work, "xvfb-run", "-a", "-f", work / "xauth", "-s",
               "-screen 0 320x240x24 -nolisten tcp", "darkplaces", *options, "-basedir", work / "base",
               "-nosound", "-nocdaudio", "-noconfig", "-window", "-ip", "127.0.0.1"]
    game = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                            stderr=subprocess.STDOUT, start_new_session=True)
    try:
        console = game.communicate(timeout=240)[0].decode("latin-1")
    except subprocess.TimeoutExpired:
        os.killpg(game.pid, signal.SIGTERM)
        sys.exit("DarkPlaces did not finish:\n" + game.communicate()[0].decode("latin-1")[-3000:])
    if game.returncode == SKIPPED:
        sys.exit(SKIPPED)
    return console


def scenes_of(model):
    """By name, the number and the length of each scene that md25 reads."""
    rows = csv.DictReader(md25("scenes", model).splitlines(), delimiter="\t")
    # The table puts a quote before a name that a spreadsheet would take for a number.
    return {row["name"].removeprefix("'"): (int(row["index"]), int(row["count"]) / float(row["fps"]))
            for row in rows}


def share_in_colours(shot, skin):
    """How much of what is drawn is near a colour that the skin has; 0 if nothing is drawn."""
    colours = set(Image.open(skin).convert("RGB").getdata())
    near = {(r // 8 + i, g // 8 + j, b // 8 + k) for r, g, b in colours
            for i in (-1, 0, 1) for j in (-1, 0, 1) for k in (-1, 0, 1)}
    drawn = [pixel for pixel in Image.open(shot).convert("RGB").getdata() if pixel != BACKGROUND]
    matching = sum((r // 8, g // 8, b // 8) in near for r, g, b in drawn)
    return matching / len(drawn) if len(drawn) > 200 else 0


def faults(work, folder, options, leaders, shots):
    """`leaders` gives each model the source whose scenes it must have. A shot is a model, a skin's
    number, the image that it must wear, and where to put it."""
    wanted = {(model, name): scene for model, leader in leaders.items()
              for name, scene in scenes_of(leader).items()}
    console = play(work, options, [f'scene {model} "{name}"' for model, name in wanted] + ["shots"] +
                   [f"shot {model} {skin} {place}" for model, skin, _, place in shots])
    found = {(model, name): (int(number), float(length)) for model, name, number, length
             in re.findall(r"^scene (\S+) (.+) (\S+) (\S+)$", console, re.M)}
    problems = {f"console: {line}" for line in console.splitlines()
                if re.search(r"Host_Error|invalid|could not load texture", line) and ".md" in line}
    for key, (number, length) in wanted.items():
        if key not in found or found[key][0] != number or abs(found[key][1] - length) > 1e-4:
            problems.add(f"scenes: {key[0]}")
    for i, (model, skin, image, _) in enumerate(shots):
        shot = folder / f"shot{i}.tga"
        share = share_in_colours(shot, image) if shot.exists() else 0
        print(f"{folder.name}: {model}, skin {skin}: {share:.2f} in the colours of {image.name}")
        if share < 0.98:
            problems.add(f"skin: {model} {skin}")
        if shot.exists() and len(sys.argv) > 4:
            Image.open(shot).save(f"{sys.argv[4]}/{folder.name}-{i}.png")
    return problems


def pack(work, source, name):
    """Returns the folder, and the options of the command that pack prints."""
    folder = work / "user" / name
    printed = md25("pack", source, "--for", "darkplaces", "-o", folder)
    return folder, re.search(r"^  darkplaces (.*)$", printed, re.M).group(1).split()


def check_demo(work):
    demo = Path(sys.argv[1]).parent / "game/players/demo"
    followers = {"h_tris": "u_tris", "view_arms_bare": "view_arms"}
    leaders = {f"players/demo/{model.name}":
               demo / ("u_tris.md2" if model.name.startswith("x_")
                       else followers.get(model.stem, model.stem) + ".md2")
               for model in sorted(demo.glob("*.md2"))}
    shots = [(f"players/demo/{part}_tris.md2", number, demo / f"{skin}_{part}.tga", place)
             for part, place in (("l", "30 0 10"), ("u", "35 0 -8"), ("h", "20 0 -20"))
             for number, skin in enumerate(("default", "red"))]
    problems = faults(work, *pack(work, "players/demo", "demo"), leaders, shots)
    assert not problems, problems

    shutil.copytree(demo, work / "user/plain/players/demo")
    options = ["-userdir", work / "user", "-game", "plain"]
    problems = faults(work, work / "user/plain", options, leaders, shots)
    assert {"scenes: players/demo/h_tris.md2", "skin: players/demo/u_tris.md2 1"} <= problems, problems


def check_split_player(work):
    classic, split = Path(sys.argv[2]), work / "split"
    md25("split", classic, "-o", split)
    # As other tools write it: a weapon with no triangles, and skins that DarkPlaces cannot read.
    weapon = bytearray((split / "x_weapon.md2").read_bytes())
    struct.pack_into("<i", weapon, 32, 0)
    (split / "x_weapon.md2").write_bytes(weapon)
    for image in split.glob("*_[luh].*"):
        pixels = ImageOps.colorize(Image.open(image).convert("L"), "darkgreen", "yellow")  # no grey
        image.unlink()
        pixels.save(image.with_suffix(".bmp"))
    leaders = {f"character/{name}.md2": split / ("l_tris.md2" if name == "l_tris" else "u_tris.md2")
               for name in ("l_tris", "u_tris", "h_tris", "x_weapon")}
    shots = [(f"character/{part}_tris.md2", 0, next(split.glob(f"*_{part}.bmp")), place)
             for part, place in (("l", "30 0 10"), ("u", "35 0 -8"))]
    problems = faults(work, *pack(work, split, "split"), leaders, shots)
    assert not problems, problems


def check_quake3_player(work):
    home = "models/players/penguin"
    with zipfile.ZipFile(QUAKE3_PLAYERS) as archive:
        archive.extractall(work / "q3", [name for name in archive.namelist() if name.startswith(home)])
    source = work / "q3" / home
    leaders = {f"{home}/{name}": source / name for name in ("lower.md3", "upper.md3")}
    image = re.search(r",(\S+)", (source / "lower_default.skin").read_text()).group(1)
    shots = [(f"{home}/lower.md3", 0, next((work / "q3").glob(image.rsplit(".")[0] + ".*")), "50 0 5")]
    problems = faults(work, *pack(work, source, "quake3"), leaders, shots)
    assert not problems, problems


def check_edited_sidecars(work):
    """One with Windows line ends and fields left out, a stock one, and one that is drafted."""
    folder, legs = work / "user/edited", Path(sys.argv[1]).parent / "game/players/demo/l_tris.md2"
    folder.mkdir()
    sources = {"short.md2": legs, "stock.md2": sys.argv[2], "bare.md2": legs}
    (folder / "short.md2.framegroups").write_bytes(b"0 5 // a\r\n5\t5\r\n10 5 10 1 c\r\n15 5 10 1 d")
    for name, source in sources.items():
        shutil.copy(source, folder / name)
        subprocess.run([sys.argv[3], folder / name], check=True)
        assert scenes_of(folder / name)["two words"] == (0, 7 / 12.5)
    options = ["-userdir", work / "user", "-game", "edited"]
    problems = faults(work, folder, options, {name: folder / name for name in sources}, [])
    assert not problems, problems


def main():
    os.environ["PATH"] += ":/usr/games"
    if not all(map(shutil.which, ("darkplaces", "fteqcc", "xvfb-run", "xauth"))):
        print("install darkplaces, fteqcc, xvfb and xauth to run this test")
        sys.exit(SKIPPED)
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        work.chmod(0o755)
        write_game(work)
        check_demo(work)
        check_split_player(work)
        check_edited_sidecars(work)
        if QUAKE3_PLAYERS.exists():
            check_quake3_player(work)


if __name__ == "__main__":
    main()
