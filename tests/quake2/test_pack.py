"""The folder that `pack --for quake2` writes, and its command. No game is needed."""
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

from server import BUILD, INSTALLED_CLIENT, ROOT, md25


class Pack(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.top = Path(folder.name).resolve()

    def pack(self, source, name, check=True):
        return md25("pack", source, "--for", "quake2", "-o", self.top / name, check=check)

    def command(self, printed):
        line, = [line for line in printed.splitlines() if INSTALLED_CLIENT in line]
        return shlex.split(line)

    def test_the_wrapper_exports_one_name(self):
        names = subprocess.check_output(["nm", "-DP", "--defined-only", BUILD / "games/quake2/game.so"])
        exported = [line.split()[0] for line in names.decode().splitlines()]
        # A build for the fuzzer also marks the ends of its coverage tables.
        self.assertEqual([name for name in exported if "___sancov_" not in name], ["GetGameAPI"])

    def test_the_folder_has_the_wrapper_the_table_and_a_head_for_each_skin(self):
        command = " ".join(self.command(self.pack("players/demo", "out").stdout))
        self.assertIn("+set ip 127.0.0.1 +set public 0", command)
        out = self.top / "out"
        self.assertEqual((out / "game.so").read_bytes(), (BUILD / "games/quake2/game.so").read_bytes())
        self.assertEqual((out / "md25-quake2.txt").read_text(),
                         (ROOT / "data/games/quake2.txt").read_text())
        head, = (out / "players/demo/skins").iterdir()
        self.assertEqual((head.name, head.read_bytes()[68:132].rstrip(b"\0")),
                         ("h_tris-1.md2", b"players/demo/red_h.tga"))
        self.assertEqual(md25("check", out, "--for", "quake2").stderr, "")

    def test_a_mistake_in_the_mods_table_is_named_before_the_game_runs(self):
        mod = self.top / "mod"
        md25("init", mod)
        for line in "wepon a b", "gesture wave x":
            (mod / "md25-quake2.txt").write_text("\n" + line)
            checked = md25("check", mod, "--for", "quake2", check=False)
            for done in checked, self.pack(mod, "out", check=False):
                self.assertEqual(done.returncode, 1, line)
                self.assertIn("md25-quake2.txt:2: error", done.stderr)
            self.assertFalse((self.top / "out").exists())

    def test_a_name_that_the_game_cannot_take_is_refused(self):
        for name in "baseq2", "CTF", 'a"b', "a:b", "a\\b", "a..b", "a\nb", "a" * 64:
            done = self.pack("players/demo", name, check=False)
            self.assertEqual((done.returncode, list(self.top.iterdir())), (1, []), name)
            self.assertIn("choose another", done.stderr)

    def test_a_source_that_the_game_cannot_be_told_of_is_left_out(self):
        md25("init", self.top / 'a";quit')
        done = self.pack(self.top / 'a";quit', "out")
        self.assertNotIn("md25_mod", self.command(done.stdout))
        self.assertIn("until you pack again", done.stderr)


if __name__ == "__main__":
    unittest.main()
