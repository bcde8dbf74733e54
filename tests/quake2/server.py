"""Runs the real Quake 2 with stand-in players, a frame at a time, by the command that pack prints.

MD25_BUILD is the build folder, and MD25_QUAKE2 the folder that holds q2ded.
"""
import contextlib
import os
import shlex
import shutil
import socket
import struct
import subprocess
import sys
import tempfile
import time
from collections import namedtuple
from pathlib import Path

import game_data
import mannequin

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("MD25_BUILD", ROOT / "build")).resolve()
ENGINE = os.environ.get("MD25_QUAKE2")
INSTALLED_CLIENT = "/usr/lib/yamagi-quake2/quake2"
SYDNEY = Path("/usr/share/assimp/models/MD2/sydney.md2")
PATIENCE = 90  # seconds
SKIPPED = 77
MODEL_STRINGS, SOUND_STRINGS = 32, 288
CLASSIC = "the game's own player"

Entity = namedtuple("Entity", "number origin angles models numbers frame skin effects render_flags "
                              "packed_box event")
Player = namedtuple("Player", "move_type origin velocity flags view health record")


def md25(*arguments, check=True):
    done = subprocess.run([BUILD / "md25", *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode == 0 or not check, done.stderr
    return done


def require_game():
    if not ENGINE:
        print("MD25_QUAKE2 names no folder with q2ded in it. scripts/test-quake2 fetches one.")
        sys.exit(SKIPPED)
    with tempfile.TemporaryDirectory() as home:
        if subprocess.run([ROOT / "tests/games/isolated", home, "true"]).returncode == SKIPPED:
            sys.exit(SKIPPED)


class Site:
    """A folder that `nobody` can read, with the engine, its data, a mod and that mod packed."""

    def __init__(self, character=None, rules=None, files=None, entities=(), mod="mod", packed="packed"):
        os.umask(0o022)
        self.top = Path(tempfile.mkdtemp(prefix="md25-quake2-"))
        self.top.chmod(0o755)
        self.home, self.mod, self.packed = self.top / "home", self.top / mod, self.top / packed
        self.engine = Path(shutil.copytree(ENGINE, self.top / "engine"))
        game_data.write(self.home / ".yq2/baseq2", entities)
        md25("init", self.mod, *([character(self.top)] if character else []))
        for name, contents in {**(files or {}), **({"rules.lua": rules} if rules else {})}.items():
            save(self.mod / name, contents)
        self.packed.parent.mkdir(parents=True, exist_ok=True)
        printed = md25("pack", self.mod, "--for", "quake2", "-o", self.packed).stdout
        self.command, = [line.strip() for line in printed.splitlines() if INSTALLED_CLIENT in line]
        (self.packed / "game.so").rename(self.packed / "wrapper.so")
        shutil.copy(BUILD / "tests/quake2/stand_in.so", self.packed / "game.so")

    def remove(self):
        shutil.rmtree(self.top)


def save(path, contents):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(contents.encode() if isinstance(contents, str) else contents)


def split_sydney(top):
    md25("split", SYDNEY, "-o", top / "sydney")
    return top / "sydney"


def baked_mannequin(top):
    mannequin.write(top / "mannequin.gltf")
    notes = md25("bake", top / "mannequin.gltf", "--for", "quake2", "-o", top / "mannequin").stderr
    assert "reduced u_tris.md2" in notes, notes
    return top / "mannequin"


class Server:
    """`variables` replace the command's. With `unwrapped`, the real game runs without md25."""

    def __init__(self, site, game="baseq2", unwrapped=False, program="q2ded", before=(), after="",
                 **variables):
        if game != "baseq2":
            variables["md25_game"] = game
        variables = {"maxclients": 16, "cheats": 1, "timedemo": int(program == "q2ded"), **variables}
        command = site.command.replace(INSTALLED_CLIENT, shlex.quote(str(site.engine / program)))
        for name, value in variables.items():
            command += f" +set {name} {shlex.quote(str(value))}"
        wrapped = site.engine / game / "game.so" if unwrapped else site.packed / "wrapper.so"

        ours, theirs = socket.socketpair()
        ours.settimeout(PATIENCE)
        self.log = tempfile.TemporaryFile("w+", errors="replace")
        self.process = subprocess.Popen(
            [ROOT / "tests/games/isolated", site.home, *before, "bash", "-c",
             f"exec stdbuf -oL {command} {after}"],
            env={**os.environ, "STAND_IN_SOCKET": str(theirs.fileno()), "STAND_IN_WRAPS": str(wrapped)},
            pass_fds=[theirs.fileno()], stdin=subprocess.DEVNULL, stdout=self.log, stderr=self.log)
        self.link = ours.makefile("rw")
        ours.close()
        theirs.close()
        self.strings, self.printed, self.events, self.present = {}, "", [], []
        self.read_reports()
        self.run(2)  # a new map settles

    def close(self):
        """Returns the console's text."""
        if self.process.poll() is None:
            self.console("quit")
            self.order("run")
            self.link.flush()
            try:
                self.process.wait(PATIENCE)
            finally:
                self.process.kill()
        self.link.close()
        if self.log.closed:
            return ""
        with self.log:
            self.log.seek(0)
            return self.log.read()

    # ---- Frames

    def order(self, name, number=0, data=b""):
        self.link.write(f"{name} {number} {(data.encode() if isinstance(data, str) else data).hex()}\n")

    def read_reports(self):
        self.entities, self.players, self.sounds, self.packets = {}, {}, [], []
        with contextlib.suppress(TimeoutError):  # after an error, the engine waits with no game
            for line in self.link:
                kind, number, data = line.split(" ")
                if kind == "ready":
                    return
                self.take_report(kind, int(number), bytes.fromhex(data))
            self.process.wait(PATIENCE)
        self.process.kill()
        self.process.wait()
        raise AssertionError("the server has stopped:\n" + self.close()[-2000:])

    def take_report(self, kind, number, data):
        if kind == "entity":
            f = struct.unpack("<i9f11i", data)
            models = [CLASSIC if n == 255 else self.strings.get(MODEL_STRINGS + n, "?")
                      for n in f[10:14] if n]
            self.entities[number] = Entity(f[0], f[1:4], f[4:7], models, f[10:14], *f[14:19], f[20])
        elif kind == "player":
            f = struct.unpack("<i6hB11x3f80x32h", data)
            origin, velocity = (tuple(n / 8 for n in eighths) for eighths in (f[1:4], f[4:7]))
            self.players[number] = Player(f[0], origin, velocity, f[7], f[8:11], f[12], data)
        elif kind == "sound":
            self.sounds.append((number, self.strings[SOUND_STRINGS + struct.unpack("<i", data)[0]]))
        elif kind == "string":
            self.strings[number] = data.decode(errors="replace")
        elif kind == "print":
            self.printed += data.decode(errors="replace")
        elif kind == "packet":
            self.packets.append(data)
        else:
            self.events.append(kind)

    def run(self, frames=1, watched=True):
        for _ in range(frames):
            self.order("run", int(watched))
            self.link.flush()
            self.read_reports()

    def run_until(self, condition, pause=0):
        deadline = time.monotonic() + PATIENCE
        self.run()
        while not condition():
            assert time.monotonic() < deadline, "it never happened. The game said:\n" + self.printed
            time.sleep(pause)
            self.run()

    def await_text(self, text):
        start = len(self.printed)
        self.run_until(lambda: text in self.printed[start:], pause=0.02)

    def messages(self):
        return [line for line in self.printed.splitlines() if line.startswith("md25:")]

    # ---- The console

    def console(self, text):
        self.order("console", 0, text + "\n")

    def change_map(self, name):
        self.events.clear()
        self.console("gamemap " + name)
        self.run_until(lambda: "spawn" in self.events)
        self.run(2)
        for number in self.present:
            self.order("begin", number)

    def load(self, name):
        self.events.clear()
        self.present.clear()
        self.console("load " + name)
        self.run_until(lambda: "loaded" in self.events)

    # ---- Stand-ins, by entity number

    def join(self, number, at=None, skin="male/grunt", info=""):
        self.order("join", number, f"\\name\\p{number}\\skin\\{skin}\\hand\\2{info}")
        self.order("begin", number)
        self.present.append(number)
        self.move(number)
        if at:
            self.place(number, *at)

    def leave(self, number):
        self.order("leave", number)
        self.present.remove(number)

    def place(self, number, x, y, z=24.125):
        self.order("place", number, struct.pack("<3f", x, y, z))

    def move(self, number, pitch=0, yaw=0, forward=0, right=0, up=0, attack=False):
        """It goes on until the next."""
        angles = [round(angle * 65536 / 360) % 65536 for angle in (pitch, yaw, 0)]
        self.order("move", number, struct.pack("<2B3H3h2x", 100, attack, *angles, forward, right, up))

    def command(self, number, *commands):
        for text in commands:
            self.order("command", number, text)

    # ---- What would be sent

    def showing(self, file_name):
        return [entity for entity in self.entities.values()
                if any(model.endswith("/" + file_name) for model in entity.models)]

    def nearest(self, file_name, number):
        x, y, _ = self.entities[number].origin
        return min(self.showing(file_name), key=lambda e: abs(e.origin[0] - x) + abs(e.origin[1] - y))

    def file_names(self, number):
        return [model.split("/")[-1] for model in self.entities[number].models]
