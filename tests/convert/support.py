"""What the tests of conversions share. MD25_BUILD and MD25_ASSIMP name folders, and CTest sets them."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from PIL import Image, ImageChops, ImageStat

from md2 import Md2

BUILD = Path(os.environ["MD25_BUILD"])
ASSIMP = Path(os.environ["MD25_ASSIMP"])
SOURCE = Path(__file__).resolve().parents[2]
QUARTERS = [(200, 0, 0), (0, 200, 0), (0, 0, 200), (200, 200, 0)]


def quartered(size=(64, 64), turn=0):
    """An image in which a flip, a turn or a swap of channels shows."""
    image = Image.new("RGB", (2, 2))
    image.putdata(QUARTERS[turn % 4:] + QUARTERS[:turn % 4])
    return image.resize(size, Image.NEAREST)


def pixels(path):
    with Image.open(path) as image:
        return image.convert("RGB")


def difference(a, b):
    """The mean, in levels from 0 to 255, of the channel that differs most."""
    return max(ImageStat.Stat(ImageChops.difference(a, b)).mean)


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.work = Path(folder.name)
        self.out = self.work / "out"

    def write(self, name, contents, **options):
        path = self.work / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(contents, Image.Image):
            contents.save(path, **options)
        else:
            path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    def md25(self, *words, status=0):
        """Returns all that it prints."""
        ran = subprocess.run([BUILD / "md25", *map(str, words)], cwd=self.work, stdout=subprocess.PIPE,
                             stderr=subprocess.STDOUT, text=True, errors="replace", timeout=300)
        if status is not None:
            self.assertEqual(ran.returncode, status, ran.stdout)
        return ran.stdout

    def pack(self, source, *options):
        """Returns what it says that it has converted. A second pass must find nothing."""
        printed = self.md25("pack", source, "--for", "quake2", "-o", self.out, *options)
        self.assertNotIn("; pack ",
                         self.md25("check", self.out, "--for", "quake2", *options, status=None))
        return "\n".join(line for line in printed.splitlines() if "; pack " in line)

    def packed(self, name):
        model = Md2(next(self.out.rglob(name)))
        model.assert_loads(self.out)
        return model

    def assert_refused(self, source, *words):
        for printed in (self.md25("pack", source, "--for", "quake2", "-o", self.out, status=1),
                        self.md25("check", source, "--for", "quake2", status=1)):
            self.assertTrue(any(all(word in line for word in ("error:", *words))
                                for line in printed.splitlines()), printed)
        self.assertFalse(self.out.exists())

    def assert_same_shape(self, before, after):
        """Every vertex is where it was, and every corner within half a texel."""
        if before.header["vertices"] > 0:
            self.assertEqual(before.poses, after.poses)
        if not before.triangles:
            self.assertEqual([row[:3] for row in after.triangles], [(0, 0, 0)])
            return
        self.assertEqual([row[:3] for row in before.triangles], [row[:3] for row in after.triangles])
        rounding = 0.51 / 480 if before.header["height"] > 480 else 0
        for old, new in zip(sum(before.listed(), ()), sum(after.listed(), ())):
            self.assertTrue(old[1] == new[1] and abs(old[2] - new[2]) <= rounding,
                            (before.path, old, new))

    def picture(self, character, *options):
        self.md25("render", character, "--size", "160x160", "-o", "picture.png", *options)
        return pixels(self.work / "picture.png")
