"""Runs Debian's OpenArena from the command that `md25 pack` prints, and types at its console."""
import os
import re
import signal
import subprocess
import time
from pathlib import Path

from PIL import Image

ISOLATED = Path(__file__).resolve().parents[1] / "games/isolated"
PATIENCE = 120  # seconds

# The player's own settings, which the command must take up and leave alone.
SETTINGS = {"r_mode": -1, "r_customwidth": 640, "r_customheight": 360, "r_fullscreen": 0,
            "com_maxfps": 20, "s_initsound": 0, "con_notifytime": 0, "name": "Tester"}


def write_settings(home, **more):
    path = home / ".openarena/baseoa/q3config.cfg"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f'seta {name} "{value}"\n' for name, value in {**SETTINGS, **more}.items()))
    return path


def pack(program, source, folder):
    """Returns the command that starts the game."""
    command = [program, "pack", source, "--for", "quake3", "-o", folder]
    printed = subprocess.check_output(command, text=True)
    return re.search(r"^  (openarena .*)$", printed, re.M)[1]


class Game:
    """`folder` is the packed one, and must be inside `home`, which is handed to the game's user."""

    def __init__(self, home, folder, command):
        self.folder, self.log, self.marks = folder, home / "console.txt", 0
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [ISOLATED, home, "xvfb-run", "-a", "-s", "-screen 0 640x360x24", "sh", "-c", command],
                stdin=subprocess.PIPE, stdout=log, stderr=log, text=True, start_new_session=True)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        try:
            self.process.communicate("quit\n", timeout=20)
        except subprocess.TimeoutExpired:
            os.killpg(self.process.pid, signal.SIGTERM)

    def console(self):
        return self.log.read_text(errors="replace")

    def wait_for(self, condition, what):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            if self.process.poll() == 77:
                raise SystemExit(77)
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise AssertionError(f"gave up waiting for {what}:\n{self.console()[-3000:]}")
            time.sleep(0.1)
        return result

    def wait_for_text(self, text, count=1):
        self.wait_for(lambda: self.console().count(text) >= count, repr(text))

    def run(self, commands):
        """Returns what the console showed meanwhile."""
        self.marks += 1
        start = len(self.console())
        self.process.stdin.write(f"{commands}; wait 2; echo done {self.marks}.\n")
        self.process.stdin.flush()
        self.wait_for_text(f"done {self.marks}.")
        return self.console()[start:]

    def screenshot(self, before="wait", after="wait"):
        self.run(f"{before}; screenshot shot; wait 2; {after}")
        return Image.open(self.folder / "baseoa/screenshots/shot.tga").convert("RGB")
