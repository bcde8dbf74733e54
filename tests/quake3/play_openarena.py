"""play_openarena.py PROGRAM

Goes from `md25 init` to a mod that runs in the real OpenArena, and edits it there.
"""
import math
import signal
import struct
import subprocess
import sys
import tempfile
import wave
from pathlib import Path

from PIL import Image

from real_game import Game, pack, write_settings

MAGENTA, GREEN = (255, 0, 255), (0, 255, 0)
PLAIN_PLACE = "1280 704 296 -90"  # and yaw, from which neither colour is in sight

RULES = """local md25 = require "md25"
return md25.rules {
  extends = require "demo",
  update = function(rig, input) %s end,
}
"""
HIDDEN = "rig.legs.hidden, rig.torso.hidden, rig.head.hidden = true, true, true"


def paint(mod, colour):
    for part in "luh":
        Image.new("RGB", (48, 40), colour).save(mod / f"players/demo/default_{part}.tga", orientation=1)


def write_beep(path):
    path.parent.mkdir()
    with wave.open(str(path), "wb") as sound:
        sound.setparams((2, 2, 11025, 0, "NONE", ""))
        sound.writeframes(b"".join(struct.pack("<h", int(9000 * math.sin(i / 9))) for i in range(2000)))


def pixels_of(picture, colour):
    """Counts those with that hue, in any light."""
    def matches(pixel):
        lit = [level for level, wanted in zip(pixel, colour) if wanted]
        unlit = [level for level, wanted in zip(pixel, colour) if not wanted]
        return min(lit) > 30 and 6 * max(unlit) < min(lit)
    return sum(map(matches, picture.getdata()))


def expect(game, colour, shown, when, third_person=1):
    view = f"cg_thirdPerson {third_person}; setviewpos {PLAIN_PLACE}; wait 10"
    game.wait_for(lambda: (pixels_of(game.screenshot(view), colour) > 500) == shown,
                  f"the right picture {when}")
    print("ok:", when, flush=True)


def edit(game, path, text):
    reloads = game.console().count("md25: reloaded")
    path.write_text(text)
    game.wait_for_text("md25: reloaded", reloads + 1)


def play(program, home):
    mod, folder = home / "my mod", home / "it's;a+fôlder"
    settings = write_settings(home, s_initsound=1, s_useOpenAL=0, cg_draw2D=0)
    before = settings.read_text()
    subprocess.run([program, "init", mod], check=True, stdout=subprocess.DEVNULL)
    paint(mod, MAGENTA)
    write_beep(mod / "sound/shot.wav")

    with Game(home, folder, "SDL_AUDIODRIVER=dummy " + pack(program, mod, folder)) as game:
        game.wait_for_text("Tester^7 entered the game")
        assert "Sarge" in game.run("god; status; kick allbots")
        expect(game, MAGENTA, True, "at the start")
        assert "my mod/rules.lua" in game.run("md25")

        edit(game, mod / "rules.lua", RULES % HIDDEN)
        expect(game, MAGENTA, False, "after an edit to the rules")
        edit(game, mod / "rules.lua", RULES % "")
        expect(game, MAGENTA, True, "after another")

        game.run("s_show 1; +attack")
        game.wait_for_text(" : md25/")
        game.run("s_show 0; -attack")
        print("ok: a shot's cue is heard", flush=True)

        paint(mod, GREEN)
        pack(program, mod, folder)
        expect(game, GREEN, True, "after packing a new skin")
        expect(game, GREEN, False, "in the first person", third_person=0)
        game.run("cl_renderer opengl2; vid_restart")
        expect(game, GREEN, True, "with the other renderer")
        game.run("give invisibility")
        expect(game, GREEN, False, "while invisible")
        game.run("map_restart 0")
        expect(game, GREEN, True, "after the map restarts")
        assert "error" not in game.run("md25")

    assert "Opening IP" not in game.console(), "the game opened a socket"
    assert settings.read_text() == before and list(settings.parent.iterdir()) == [settings]


signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that the game is ended too
with tempfile.TemporaryDirectory() as scratch:
    play(Path(sys.argv[1]).resolve(), Path(scratch))
