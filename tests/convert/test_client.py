"""Shows converted models in the real Quake 2 client. MD25_QUAKE2 names the folder that holds it."""
import os
import shutil
import struct
import subprocess
import sys
import unittest
from pathlib import Path

import md2
from support import ASSIMP, QUARTERS, SOURCE, Case, pixels, quartered
from test_skins import KINDS, SOUNDS, write_kinds

sys.path.append(str(SOURCE / "tests/quake2"))
import game_data  # noqa: E402

CLIENT = Path(os.environ.get("MD25_QUAKE2", "/usr/lib/yamagi-quake2")) / "quake2"
SETTINGS = dict(ip="127.0.0.1", public=0, allow_download=0, r_mode=-1, r_customwidth=640,
                r_customheight=480, vid_maxfps=30, vid_gamma=1, gl1_intensity=1, gl3_intensity=1,
                s_openal=0, s_sdldriver="dummy")
DISTANCE, EYE, STEP = 160, 46, 36  # in the map's units
SKIPPED = 77


def place(index):
    """Across, and up from the eye."""
    return STEP * (3 - index % 7), STEP * (index // 7)


def hue(colour):
    return [level > max(colour) / 2 for level in colour]


class Client(Case):
    def play(self, folder, models, renderer="gl1", sounds=()):
        """Returns the console's text and a screenshot, or None if the client never got that far."""
        home = self.work / "home"
        shutil.rmtree(home, ignore_errors=True)
        base = home / "data/baseq2"
        shutil.copytree(folder, base, ignore=shutil.ignore_patterns("*.so"))
        game_data.write(base, [dict(classname="func_wall", model=name, origin=(DISTANCE, y, EYE + z))
                               for name, (y, z) in zip(models, map(place, range(99)))] +
                        [dict(classname="target_speaker", noise=name) for name in sounds])
        # What follows "map" waits until the client is in the game, or has been dropped.
        (base / "test.cfg").write_text("map q2dm1\n" + "wait\n" * 150 +
                                       "imagelist\nsoundlist\nscreenshot png\nwait\nquit\n")
        self.work.chmod(0o755)
        command = [SOURCE / "tests/games/isolated", home, "xvfb-run", "-a", "timeout", "200", CLIENT,
                   "-datadir", home / "data"]
        for name, value in dict(SETTINGS, vid_renderer=renderer).items():
            command += ["+set", name, str(value)]
        ran = subprocess.run([*command, "+exec", "test.cfg"], stdin=subprocess.DEVNULL, text=True,
                             errors="replace", stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        if ran.returncode == SKIPPED:
            self.skipTest(ran.stdout)
        return ran.stdout, next(map(pixels, home.glob(".yq2/*/scrnshot/*")), None)

    def wearing_their_skins(self, shot, count):
        """The numbers of the squares whose four quarters are as quartered() paints that number."""
        def hue_at(y, z):
            return hue(shot.getpixel((320 - 320 * y // DISTANCE, 240 - 320 * z // DISTANCE)))

        def quarters(index):
            y, z = place(index)
            return [hue_at(y + across, z + up) for up in (6, -6) for across in (6, -6)]
        return [i for i in range(count)
                if quarters(i) == [hue(colour) for colour in (QUARTERS * 2)[i % 4:i % 4 + 4]]]

    def test_skins_and_sounds_that_fail_work_once_they_are_packed(self):
        write_kinds(self, "mod/c")
        models = [f"c/m{i}.md2" for i in range(len(KINDS) + 3)]
        for model, name in zip(models, KINDS):
            self.write(f"mod/{model}", md2.square([f"c/{name}"]))
        for i, size in enumerate([(64, 512), (64, 64), (64, 64)], len(KINDS)):
            self.write(f"mod/c/m{i}.tga", quartered(size, turn=i))
            self.write(f"mod/c/m{i}.md2", md2.square([f"m{i}.pcx"], size=size))
        no_commands = bytearray((self.work / "mod" / models[-1]).read_bytes())
        struct.pack_into("<i", no_commands, 36, 0)
        self.write(f"mod/{models[-1]}", no_commands)
        self.write("mod/c/empty.md2", md2.square(["c/plain.tga"], triangles=0))
        everything = [*models, "c/empty.md2"]
        parts = "".join(f'{{ name = "p{i}", model = "{name[2:]}" }},'
                        for i, name in enumerate(everything))
        self.write("mod/c/character.lua", f"return {{ parts = {{ {parts} }} }}")
        self.write("mod/md25-mod.txt", 'character = "c"\n')
        sounds = [f"{name.lower()}.wav" for name in SOUNDS]
        for name, contents in SOUNDS.items():
            self.write(f"mod/sound/{name}.wav", contents)

        console, shot = self.play(self.work / "mod", models[:len(KINDS)], sounds=sounds)
        self.assertEqual(
            [list(KINDS)[i] for i in self.wearing_their_skins(shot, len(KINDS))],
            ["plain.tga", "runs.tga", "top.tga", "mapped.tga", "two words.png", "liar.png"])
        self.assertNotRegex(console, r"\(16b\).*floats.wav")

        self.pack("mod")
        for renderer in ("gl1", "gl3"):
            console, shot = self.play(self.out, everything, renderer, sounds)
            self.assertEqual(self.wearing_their_skins(shot, len(models)), list(range(len(models))),
                             console)
            for name in sounds:
                self.assertRegex(console, rf"(?m)^ \( ?\d+b\).* {name}")

    def test_a_split_folder_loads_as_it_is(self):
        self.md25("split", ASSIMP / "faerie.md2", "-o", "game/players/fae")
        models = [f"players/fae/{name}.md2" for name in ("l_tris", "u_tris", "h_tris", "x_weapon")]
        console, _ = self.play(self.work / "game", models)
        self.assertNotIn("ERROR", console)
        for part in "luh":
            self.assertRegex(console, rf"220 +193 .*players/fae/faerie2_{part}.tga")


if __name__ == "__main__":
    if not CLIENT.exists() or not shutil.which("xvfb-run"):
        print("install xvfb, and run scripts/test-quake2")
        sys.exit(SKIPPED)
    unittest.main()
