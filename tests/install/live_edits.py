"""Runs a game on a mod of the demo, edits the mod, and watches the screen for each edit.

usage: live_edits.py MOD COMMAND...
"""
import subprocess
import sys
import time
from pathlib import Path

from PIL import Image, ImageGrab

PATIENCE = 120  # seconds
HIDDEN_TORSO = """
local md25 = require "md25"
return md25.rules { extends = require "demo", update = function(rig) rig.torso.hidden = true end }
"""


def pixels(*lit):
    """Counts the pixels on the screen that have just those channels lit. The demo has none."""
    colours = ImageGrab.grab().convert("RGB").getcolors(1 << 24)
    return sum(count for count, colour in colours
               if all(level > 100 if on else level < 10 for level, on in zip(colour, lit)))


def paint(mod, skin, colour):
    Image.new("RGB", (8, 8), colour).save(mod / "players/demo" / skin)


def edit(mod, game, log):
    def wait_for(what, holds):
        deadline = time.monotonic() + PATIENCE
        while not holds():
            if game.poll() is not None or time.monotonic() > deadline:
                sys.exit(f"{log.read_text()}The game never showed {what}.")
            time.sleep(0.05)

    wait_for("the mod's legs", lambda: pixels(0, 1, 0) > 100)
    assert pixels(1, 0, 1) == 0
    paint(mod, "default_u.tga", "magenta")
    wait_for("a skin that was added", lambda: pixels(1, 0, 1) > 100)
    paint(mod, "default_l.tga", "cyan")
    wait_for("a skin that was saved", lambda: pixels(0, 1, 1) > 100 and pixels(0, 1, 0) == 0)
    (mod / "rules.lua").write_text("\nreturn return\n")
    wait_for("the error in the rules", lambda: "rules.lua:2" in log.read_text())
    wait_for("the torso after that error", lambda: pixels(1, 0, 1) > 100)
    (mod / "rules.lua").write_text(HIDDEN_TORSO)
    wait_for("the new rules", lambda: pixels(1, 0, 1) == 0 and pixels(0, 1, 1) > 100)


def main(mod, *command):
    paint(Path(mod), "default_l.tga", "lime")
    log = Path("game.log")
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as game:
        try:
            edit(Path(mod), game, log)
        finally:
            game.kill()


if __name__ == "__main__":
    main(*sys.argv[1:])
