#!/usr/bin/python3 -B
"""test_windows.py MD25_EXE [TEST...]

Packs a mod with the program for Windows, and runs the folder's wrappers in stand-in engines, all under
Wine in the caller's WINEPREFIX. The 32-bit ones run only if MD25_WINE32 is a command that runs 32-bit
programs, such as `wine` where wine32 is installed.
"""
import math
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
import wave
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PROGRAM = Path(sys.argv.pop(1)).resolve()
WINE32 = shlex.split(os.environ.get("MD25_WINE32", ""))
os.environ["LC_ALL"] = "C.UTF-8"  # for Wine's file names. Its ANSI code page is then 1252

RULES = """local md25 = require "md25"
return md25.rules {
  extends = require "player", state = { said = false },
  update = function(rig, input, state)
    if not state.said then print(("maths %.17g"):format(1.1 ^ (input.forward / 7))) end
    state.said = true
  end,
}
"""


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def md25(*arguments):
    done = subprocess.run(["wine", PROGRAM, *arguments], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def setUpModule():
    global TOP, MOD, QUAKE2, OPENARENA, PRINTED
    TOP = Path(tempfile.mkdtemp(prefix="md25-wrappers-"))
    unittest.addModuleCleanup(shutil.rmtree, TOP)
    MOD, QUAKE2, OPENARENA = TOP / "Jörg's mod", TOP / "Spiele & Jörg", TOP / "Jörg arena"
    md25("init", windows_path(MOD))
    (MOD / "rules.lua").write_text(RULES)
    (QUAKE2 / "baseq2").mkdir(parents=True)
    (QUAKE2 / "q2pro.exe").touch()
    PRINTED = {game: md25("pack", windows_path(MOD), "--for", game, "-o", windows_path(folder))
               for game, folder in {"quake2": QUAKE2 / "q2mod", "quake3": TOP / "oa mod",
                                    "darkplaces": TOP / "my games/dp"}.items()}
    shutil.copytree(TOP / "oa mod", OPENARENA)


class Commands(unittest.TestCase):
    def test_quake2_starts_in_its_own_folder_with_the_engine_that_is_there(self):
        self.assertIn(f'\n  pushd "{windows_path(QUAKE2)}"\n'
                      "  .\\q2pro.exe +set game q2mod +exec md25_mod.cfg +set ip 127.0.0.1 ",
                      PRINTED["quake2"])

    def test_paths_with_spaces_have_double_quotes(self):
        self.assertIn(f'\n  .\\openarena.exe +set fs_homepath "{windows_path(TOP / "oa mod")}" '
                      "+exec md25_mod.cfg ", PRINTED["quake3"])
        self.assertIn(f'\n  .\\darkplaces.exe -userdir "Z:{TOP}/my games" -game dp\n',
                      PRINTED["darkplaces"])

    def test_the_script_names_the_mod(self):
        for folder in QUAKE2 / "q2mod", OPENARENA / "baseoa":
            self.assertIn(f'\nset md25_mod "Z:{MOD}"\n', (folder / "md25_mod.cfg").read_text("utf-8"))

    def test_a_name_that_quake2_would_split_is_refused(self):
        with self.assertRaisesRegex(AssertionError, "choose another"):
            md25("pack", windows_path(MOD), "--for", "quake2", "-o", windows_path(QUAKE2 / "my mod"))

    def test_each_wrapper_needs_only_windows_and_exports_only_its_entries(self):
        libraries = {QUAKE2 / "q2mod": ["GetGameAPI"], OPENARENA / "baseoa": ["dllEntry", "vmMain"]}
        for folder, entries in libraries.items():
            for library in folder.glob("*.dll"):
                text = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", library], text=True)
                self.assertEqual(re.findall(r"dll name: (\S+)", text.lower()),
                                 ["kernel32.dll", "msvcrt.dll"])
                self.assertEqual(re.findall(r"^\t\[ *\d+\] (\w+)$", text, re.M), entries)
                self.assertIn("pei-i386" if library.stem.endswith("x86") else "pei-x86-64", text)
        for name in "game.dll", "gamex64.dll", "gamex86_64.dll":
            self.assertTrue((QUAKE2 / "q2mod" / name).is_file(), name)


class Wrappers64(unittest.TestCase):
    wine, compiler, processor = ["wine"], "x86_64-w64-mingw32-gcc", "x86_64"

    @classmethod
    def compile(cls, source, output, *options):
        output.parent.mkdir(parents=True, exist_ok=True)
        includes = [f"-I{ROOT / folder}" for folder in (".", "plugins/quake2", "plugins/wrapper")]
        subprocess.run([cls.compiler, "-Wall", "-Wextra", "-Werror", "-static-libgcc", *includes,
                        *options, "-o", output, HERE / source], check=True)
        return output

    @classmethod
    def setUpClass(cls):
        stack = "-Wl,--stack,0x100000"  # as MSVC gives
        cls.quake2 = cls.compile("quake2_engine_windows.c", QUAKE2 / f"{cls.processor}.exe", stack)
        cls.quake3 = cls.compile("quake3_engine_windows.c", TOP / f"{cls.processor}.exe", stack)
        cls.game = cls.compile("quake2_game_windows.c", QUAKE2 / f"baseq2/game{cls.processor}.dll",
                               "-shared")
        cls.compile("../quake3/stand_in_module.c", TOP / f"Jörg/baseoa/cgame{cls.processor}.dll",
                    "-shared")

    def command(self, game, frames, **variables):
        if game == "quake2":
            engine, wrapper = self.quake2, QUAKE2 / f"q2mod/game{self.processor}.dll"
        else:
            engine, wrapper = self.quake3, OPENARENA / f"baseoa/cgame{self.processor}.dll"
            variables = {"fs_basepath": windows_path(TOP / "Jörg"), "r_maxpolys": 9000,
                         "r_maxpolyverts": 30000, **variables}
        return [*self.wine, engine, windows_path(wrapper), str(frames),
                *(f"{name}={value}" for name, value in variables.items())]

    def play(self, game, frames=12, status=0, **variables):
        done = subprocess.run(self.command(game, frames, **variables), capture_output=True,
                              encoding="utf-8", errors="replace", timeout=120)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout

    def test_quake2_is_sent_legs_that_run(self):
        printed = self.play("quake2", 20, msvc=1)
        sidecar = (QUAKE2 / "q2mod/players/demo/l_tris.md2.framegroups").read_text()
        first, count = map(int, re.search(r"^(\d+) +(\d+) +\S+ +\S+ +run\b", sidecar, re.M).groups())
        frames = {int(frame) for frame in re.findall(r"l_tris.md2 frame (\d+)", printed)[5:]}
        self.assertGreater(len(frames), 3, printed)
        self.assertLessEqual(frames, set(range(first, first + count)))
        self.assertEqual(printed.count("u_tris.md2"), 20)
        forward = 260 * math.cos(math.pi / 6) + 150 * math.sin(math.pi / 6)
        self.assertAlmostEqual(float(re.search(r"maths (\S+)", printed)[1]), 1.1 ** (forward / 7), 10)
        self.assertEqual(printed, self.play("quake2", 20))

    def test_openarena_is_given_triangles_in_place_of_the_player(self):
        printed = self.play("quake3", msvc=1)
        frames = re.findall(r"models 0 triangles [1-9]\d\d+ checksum (\w+)", printed)
        self.assertEqual(len(set(frames)), 12, printed)
        self.assertEqual(printed, self.play("quake3"))

    def test_a_save_to_a_mod_with_an_ansi_path_shows(self):
        self.addCleanup((MOD / "rules.lua").write_text, RULES)
        for game in "quake2", "quake3":
            command = self.command(game, 2, md25_mod=windows_path(MOD), **{"await": f"saved in {game}"})
            with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as engine:
                next((line for line in engine.stdout if line.startswith(b"waiting")), None)
                (MOD / "rules.lua").write_text(f'print("saved in {game}")\n' + RULES)
                printed = engine.stdout.read().decode(errors="replace")
            self.assertEqual(engine.returncode, 0, printed)
            self.assertIn("md25: reloaded", printed)

    def test_the_real_game_is_found_under_another_engines_name(self):
        (QUAKE2 / "ctf").mkdir(exist_ok=True)
        (QUAKE2 / f"ctf/game{self.processor}.dll").write_text("not a library")
        shutil.copy(self.game, QUAKE2 / "ctf/game.dll")
        self.assertIn("u_tris.md2", self.play("quake2", 1, md25_game="ctf"))
        self.assertRegex(self.play("quake2", status=1, md25_game="rogue"), "rogue/game.*no such file")
        self.assertIn("is not the real game", self.play("quake2", status=1, md25_game="q2mod"))

    def test_openarena_is_given_a_new_sound_only_from_inside_the_mod(self):
        for file in TOP / "outside.wav", OPENARENA / "inside.wav":
            with wave.open(str(file), "wb") as sound:
                sound.setparams((1, 2, 44100, 0, "NONE", ""))
                sound.writeframes(file.stem.ljust(200).encode())
        table = OPENARENA / "md25-quake3.txt"
        self.addCleanup(table.write_bytes, table.read_bytes())
        table.write_text(f"sound footstep inside.wav Z:{TOP}/outside.wav\n")
        self.play("quake3")
        copy, = (OPENARENA / "baseoa/md25").glob("*.wav")
        self.assertEqual(copy.read_bytes(), (OPENARENA / "inside.wav").read_bytes())
        copy.unlink()

    def test_openarena_takes_no_library_from_another_machine(self):
        printed = self.play("quake3", 1, md25_game="\\\\?\\" + windows_path(TOP / "none.dll"))
        self.assertIn("md25_game is ignored", printed)


@unittest.skipUnless(WINE32, "MD25_WINE32 names no command")
class Wrappers32(Wrappers64):
    wine, compiler, processor = WINE32, "i686-w64-mingw32-gcc", "x86"


if __name__ == "__main__":
    unittest.main()
