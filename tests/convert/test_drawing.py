"""Images as old tools save them, and surfaces that are hidden or added, in pictures and in packs."""
import io
import struct
import unittest

from PIL import Image

import md2
from md2 import Md2
from support import ASSIMP, Case, difference, quartered
from test_models import md3

GREEN = (0, 200, 0)
FRONT = ("--camera", "180,0")


def pcx(width, row_size, rows, mark=b"\x0c", junk=b""):
    """Eight rows. Colour 7 is green, and the rest are red, with a 12 among their bytes."""
    palette = bytearray((200, 12, 0) * 256)
    palette[21:24] = GREEN
    header = struct.pack("<4B6H49xBH60x", 10, 5, 1, 8, 0, 0, width - 1, 7, 0, 0, 1, row_size)
    return header + rows + mark + palette + junk


def tga(image, descriptor=None):
    file = io.BytesIO()
    image.save(file, "TGA")
    data = bytearray(file.getvalue())
    data[17] = data[17] if descriptor is None else descriptor
    return data


class Images(Case):
    def worn(self, name, contents, **options):
        self.write(f"in/{name}", contents, **options)
        return self.picture(self.write("in/m.md2", md2.square([name])), *FRONT)

    def test_a_pcx_is_read_however_its_rows_and_palette_lie(self):
        kinds = {"padded": pcx(7, 8, (b"\x07" * 7 + b"\x01") * 8),
                 "no mark": pcx(8, 8, b"\xc8\x07" * 8, mark=b""),
                 "a spare row": pcx(8, 8, b"\xc8\x07" * 8 + b"\x0c\xc7\x07"),
                 "padding that is not there": pcx(7, 8, b"\x07" * 56),
                 "no row size": pcx(8, 0, b"\xc8\x07" * 8),
                 "runs across rows": pcx(8, 8, b"\xe0\x07" * 2),
                 "bytes after the palette": pcx(8, 8, b"\xc8\x07" * 8, junk=b"\x1a" * 51)}
        green = self.worn("a.png", Image.new("RGB", (8, 8), GREEN))
        for kind, file in kinds.items():
            self.assertEqual(difference(self.worn("b.pcx", file), green), 0, kind)
        self.write("in/b.pcx", pcx(8, 8, b"\x07" * 64)[:-20])
        self.assertIn("cut short", self.md25("render", "in/m.md2", "-o", "cut.png"))

    def test_a_tga_may_start_at_any_corner_or_declare_no_alpha_or_be_a_png(self):
        image = quartered()
        upright = self.worn("a.png", image)
        clear = image.copy()
        clear.putalpha(0)
        clear.putpixel((0, 0), (*image.getpixel((0, 0)), 255))
        for file in (tga(image.transpose(Image.FLIP_LEFT_RIGHT), 0x10),
                     tga(image.transpose(Image.ROTATE_180), 0x30), tga(clear, 0),
                     (self.work / "in/a.png").read_bytes()):
            self.assertEqual(difference(self.worn("b.tga", file), upright), 0)
        self.assertGreater(difference(self.worn("b.tga", tga(clear)), upright), 5)


class Surfaces(Case):
    def test_an_additive_surface_brightens_what_is_behind(self):
        self.write("game/m.md3", md3([("flame", 10, (0, 1))], 1))
        seen = []
        for body, colour in (("surfaceparm nodraw", GREEN), ("{ blendFunc add }", (0, 0, 0)),
                             ("{ blendFunc add }", (0, 100, 0))):
            self.write("game/scripts/a.shader", f"flame\n{{\n{body}\n}}\n")
            self.write("game/flame.tga", Image.new("RGB", (4, 4), colour))
            seen.append(self.picture("m.md3", "--game", "game", *FRONT))
        self.assertEqual(difference(seen[0], seen[1]), 0)
        for behind, lit, added in zip(seen[0].getpixel((80, 80)), seen[2].getpixel((80, 80)),
                                      (0, 100, 0)):
            self.assertAlmostEqual(lit, behind + added, delta=3)

    def test_a_surface_stays_hidden_in_each_pack(self):
        self.write("in/a.tga", quartered())
        self.write("in/m_default.skin", "s0,a.tga\ns1,common/nodraw\n")
        source = self.write("in/m.md3", md3([("a", 30, (0, 1)), ("a", 10, (0, 1))], 1))
        self.pack(source)
        corners = [len(set(row[:3])) for row in self.packed("m.md3.md2").triangles]
        self.assertEqual(corners, [3, 3, 1, 1])
        self.md25("pack", source, "--for", "darkplaces", "-o", "dp")
        self.assertIn('"s1","common/nodraw"', next(self.work.rglob("m.md3_0.skin")).read_text())


class Players(Case):
    def test_a_screenshot_is_neither_worn_nor_published(self):
        self.write("in/tris.md2", md2.square([], size=(60, 40), poses=198))
        self.write("in/red.pcx", quartered((60, 40)).quantize())
        alone = self.picture("in", *FRONT)
        self.write("in/red.jpg", Image.new("RGB", (100, 90)))
        self.assertEqual(difference(self.picture("in", *FRONT), alone), 0)
        self.md25("init", "mod", "in")
        self.assertEqual(list((self.work / "mod").rglob("*.jpg")), [])

    def test_a_split_weapon_keeps_the_games_image_and_never_takes_the_bodys(self):
        named = "models/weapons/g_bfg/skin.pcx"
        self.write("in/tris.md2", (ASSIMP / "faerie.md2").read_bytes())
        self.write("in/skin.bmp", (ASSIMP / "faerie2.bmp").read_bytes())
        self.write("in/weapon.tga", quartered())
        self.write("in/weapon.md2", md2.square([], poses=198))
        self.write("in/w_bfg.md2", md2.square([named], poses=198))
        self.md25("split", "in", "-o", "out")
        self.assertEqual(Md2(self.out / "x_bfg.md2").skins, [named])
        self.assertNotIn("no skin", self.md25("check", "in", "out"))


if __name__ == "__main__":
    unittest.main()
