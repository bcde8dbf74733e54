"""What `pack --for quake2` makes of images and sounds, and what `split` writes."""
import math
import shutil
import struct
import unittest
import wave

from PIL import Image

import md2
from md2 import Md2
from support import ASSIMP, Case, difference, pixels, quartered

# By file name: Pillow's mode and options.
KINDS = {"plain.tga": ("RGB", {}), "runs.tga": ("RGB", dict(compression="tga_rle")),
         "top.tga": ("RGB", dict(orientation=1)), "mapped.tga": ("P", {}), "SHOUT.TGA": ("RGB", {}),
         "two words.png": ("RGB", {}), "photo.jpeg": ("RGB", dict(quality=98, subsampling=0)),
         "windows.bmp": ("RGB", {}), "own.pcx": ("P", {}), "deep.pcx": ("RGB", {}),
         "liar.png": ("RGB", dict(format="BMP"))}
SCENARIO = "0 forward=300 pitch=-40\n0.3 fire\n0.8 dead=true die\n"


def write_kinds(case, folder):
    for turn, (name, (mode, options)) in enumerate(KINDS.items()):
        image = quartered(turn=turn)
        case.write(f"{folder}/{name}", image.quantize() if mode == "P" else image, **options)


def is_plain_tga(path):
    header = path.read_bytes()[:18]
    return header[1] == 0 and header[2] in (2, 10) and header[16] in (24, 32) and header[17] < 16


class Skins(Case):
    def test_every_kind_of_image_becomes_a_plain_tga_and_is_listed(self):
        write_kinds(self, "in")
        self.write("in/tris.md2", md2.square(["C:\\art\\windows.pcx"], poses=198))
        news = self.pack("in")
        listed = self.packed("tris.md2").skins
        self.assertEqual(listed[0], "character/windows.tga")
        self.assertEqual(len(listed), len(KINDS))
        for turn, name in enumerate(KINDS):
            stem = name.split(".")[0]
            path = self.out / f"character/{stem}.tga"
            self.assertIn(f"character/{stem}.tga", listed)
            self.assertEqual(f"in/{name}:" in news, stem not in ("plain", "runs"), name)
            self.assertTrue(is_plain_tga(path), name)
            self.assertLess(difference(pixels(path), quartered(turn=turn)), 1, name)
        self.assertEqual(difference(self.picture("in"), self.picture(self.out)), 0)

    def test_a_pcx_stays_only_in_the_games_palette(self):
        skin = quartered().quantize()
        self.write("in/skin.pcx", skin)
        model = self.write("in/m.md2", md2.square(["skin.pcx"]))
        for colormap, wanted in ((skin, "character/skin.pcx"), (Image.new("L", (8, 8)),
                                                                "character/skin.tga")):
            self.write("game/pics/colormap.pcx", colormap)
            self.pack(model, "--game", "game")
            self.assertEqual(self.packed("m.md2").skins, [wanted])

    def test_a_tall_skin_is_scaled_and_looks_the_same(self):
        image = Image.merge("RGB", [Image.linear_gradient("L"), Image.radial_gradient("L"),
                                    quartered((256, 256)).getchannel(0)]).resize((300, 777))
        self.write("in/skin.tga", image)
        model = self.write("in/m.md2", md2.square(["skin.tga"], size=(300, 777)))
        self.assertIn("777 tall", self.pack(model))
        scaled = pixels(self.out / self.packed("m.md2").skins[0])
        self.assertLess(difference(scaled, image.resize((300, 480), Image.BILINEAR)), 1)
        self.assertLess(
            difference(*(self.picture(path, "--camera", "180,0") for path in (model, self.out))), .5)

    def test_images_of_one_stem_stay_apart(self):
        endings = ("tga", "png", "bmp")
        for turn, ending in enumerate(endings):
            self.write(f"in/skin.{ending}", quartered(turn=turn))
            self.write(f"in/{ending}.md2", md2.square([]))
        parts = "".join(f'{{ name = "{e}", model = "{e}.md2", skin = "skin.{e}" }},' for e in endings)
        self.write("in/character.lua", f"return {{ parts = {{ {parts} }} }}")
        self.pack("in")
        for turn, ending in enumerate(endings):
            worn = pixels(self.out / self.packed(f"{ending}.md2").skins[0])
            self.assertEqual(difference(worn, quartered(turn=turn)), 0)
        self.assertNotIn("warning", self.md25("trace", self.out))

    def test_what_cannot_be_converted(self):
        self.write("in/tris.md2", md2.square([], poses=198))
        for i in range(33):
            self.write(f"in/s{i}.tga", quartered())
        self.assert_refused("in", "tris.md2", "limit of 32")
        self.write("in/s0.tga", (self.work / "in/s1.tga").read_bytes()[:100])
        self.assert_refused("in", "s0.tga", "cut short")
        (self.work / "in/s0.tga").unlink()
        self.pack("in")
        self.assertEqual(len(self.packed("tris.md2").skins), 32)


def wav(channels, bits, tag=1, extra=b""):
    """A tenth of a second of one note, at half the full level."""
    def sample(level):
        if bits == 8:
            return bytes([round(128 + 127 * level)])
        whole = round(level * 2**(bits - 1)).to_bytes(bits // 8, "little", signed=True)
        return struct.pack("<f", level) if tag == 3 else whole

    data = b"".join(sample(math.sin(i / 10) / 2) * channels for i in range(2205))
    size = channels * bits // 8
    body = (b"WAVEfmt " + struct.pack("<I2H2I2H", 16, tag, channels, 22050, 22050 * size, size, bits) +
            extra + b"data" + struct.pack("<I", len(data)) + data + bytes(len(data) % 2))
    return b"RIFF" + struct.pack("<I", len(body)) + body


SOUNDS = {
    "plain": wav(1, 16), "coarse": wav(1, 8), "stereo": wav(2, 16), "fine": wav(1, 24), "floats":
    wav(2, 32, tag=3), "marked": wav(1, 16, extra=b"cue " + struct.pack("<2I24x", 28, 1)), "Capital":
    wav(1, 16)}


class Sounds(Case):
    def setUp(self):
        super().setUp()
        self.write("mod/md25-mod.txt", 'character = "players/demo"\n')

    def test_one_with_no_samples_mutes_a_cue_in_either_game(self):
        self.write("mod/sound/footstep.wav", b"")
        with wave.open(str(self.work / "mod/sound/footstep.wav"), "wb") as sound:
            sound.setparams((2, 2, 44100, 0, "NONE", ""))
        for game, pattern in (("quake2", "sound/*.wav"), ("quake3", "baseoa/**/*.wav")):
            self.md25("pack", "mod", "--for", game, "-o", game)
            path, = (self.work / game).glob(pattern)
            with wave.open(str(path)) as sound:
                self.assertEqual((sound.getnchannels(), set(sound.readframes(9999))), (1, {0}))

    def test_each_becomes_one_plain_channel_of_the_same_note(self):
        for name, contents in SOUNDS.items():
            self.write(f"mod/sound/{name}.wav", contents)
        news = self.pack("mod")
        for name in SOUNDS:
            path = self.out / f"sound/{name.lower()}.wav"
            self.assertEqual(f"{name}.wav" in news, name not in ("plain", "coarse"), name)
            self.assertNotIn(b"cue ", path.read_bytes())
            with wave.open(str(path)) as sound:
                self.assertEqual((sound.getnchannels(), sound.getframerate(), sound.getnframes()),
                                 (1, 22050, 2205))
                frames, width = sound.readframes(2205), sound.getsampwidth()
            levels = ([(x - 128) / 127 for x in frames] if width == 1 else
                      [x / 32768 for x in struct.unpack("<2205h", frames)])
            self.assertLess(max(abs(x - math.sin(i / 10) / 2) for i, x in enumerate(levels)), 0.01,
                            name)

    def test_what_cannot_be_converted(self):
        for contents in (b"", b"ID3 and so on", wav(1, 16, tag=85)):
            self.write("mod/sound/shot.wav", contents)
            self.assert_refused("mod", "shot.wav", "cannot read this sound")
        self.write("mod/sound/shot.wav", wav(1, 16)).rename(self.work / f"mod/sound/{'s' * 54}.wav")
        self.assert_refused("mod", "64 bytes", "limit is 63")


class Split(Case):
    def write_player(self, height=193):
        body = bytearray((ASSIMP / "sydney.md2").read_bytes())
        struct.pack_into("<i", body, 12, height)
        self.write("in/tris.md2", body)

    def test_it_loads_as_it_is_however_the_folder_is_spelt(self):
        for spelling in ("", "/", "/.", "/./"):
            shutil.rmtree(self.work / "game", ignore_errors=True)
            (self.work / "game/players/Fay 2").mkdir(parents=True)
            self.md25("split", ASSIMP / "faerie.md2", "-o", "game/players/Fay 2" + spelling)
            for name, part in (("l_tris", "l"), ("u_tris", "u"), ("h_tris", "h"), ("x_weapon", "u")):
                model = Md2(self.work / f"game/players/Fay 2/{name}.md2")
                model.assert_loads(self.work / "game")
                self.assertEqual(model.skins, [f"players/Fay 2/faerie2_{part}.tga"])
                self.assertEqual((model.header["width"], model.header["height"]), (220, 193))
        self.assertEqual(
            difference(pixels(self.work / "game" / model.skins[0]), pixels(ASSIMP / "faerie2.bmp")), 0)
        self.assertEqual(self.pack("players/Fay 2", "--game", "game"), "")
        self.assertIn(" 0 warnings", self.md25("check", "game", "--for", "quake2"))
        (self.work / "game/players").rename(self.work / "game/myplayers")
        self.assertIn("its header names the skin",
                      self.md25("check", "game", "--for", "quake2", status=None))

    def test_only_what_an_engine_cannot_load_is_converted(self):
        self.write_player(height=1000)
        write_kinds(self, "in")
        self.write("in/two words.bmp", quartered(turn=3))  # hidden by the PNG
        self.write("in/weapon.md2", md2.square(["weapon.bmp"], size=(64, 512), poses=198))
        self.write("in/weapon.bmp", quartered((64, 512)))
        self.md25("split", "in", "-o", "players/a",
                  *(word for name in [*KINDS, "two words.bmp"] for word in ("--skin", name)))
        folder = self.work / "players/a"
        kept = {"plain.tga": ".tga", "runs.tga": ".tga", "SHOUT.TGA": ".tga", "two words.png": ".png",
                "photo.jpeg": ".jpg", "own.pcx": ".pcx"}
        for turn, name in enumerate(KINDS):
            copy, = folder.glob(name.split(".")[0] + "_h.*")
            self.assertEqual(copy.suffix, kept.get(name, ".tga"))
            self.assertEqual(copy.read_bytes() == (self.work / "in" / name).read_bytes(), name in kept,
                             name)
            self.assertLess(difference(pixels(copy), quartered(turn=turn)), 1, name)
        for path in folder.glob("*.md2"):
            Md2(path).assert_loads(self.work)
        self.assertEqual(Md2(folder / "x_weapon.md2").skins, ["players/a/x_weapon.tga"])

    def test_a_path_too_long_for_a_game_still_plays_here(self):
        folder = "f" * 50
        self.assertIn("limit for a path is 63", self.md25("split", ASSIMP / "faerie.md2", "-o", folder))
        self.assertIn(" 0 errors, 0 warnings", self.md25("check", folder))

    def test_a_folder_of_the_first_release_is_converted_and_plays_the_same(self):
        """That named its skins without a folder, copied a BMP, and gave its weapon no triangles."""
        self.md25("split", ASSIMP / "faerie.md2", "-o", "old")
        for name, part in (("l_tris", "l"), ("u_tris", "u"), ("h_tris", "h"), ("x_weapon", "u")):
            model = bytearray((self.work / f"old/{name}.md2").read_bytes())
            model[68:132] = struct.pack("64s", f"faerie2_{part}.bmp".encode())
            if name == "x_weapon":
                struct.pack_into("<3i", model, 28, 0, 0, 1)
            self.write(f"old/{name}.md2", model)
            self.write(f"old/faerie2_{part}.bmp", (ASSIMP / "faerie2.bmp").read_bytes())
            (self.work / f"old/faerie2_{part}.tga").unlink(missing_ok=True)
        self.assertIn("x_weapon.md2: it has no triangles", self.pack("old"))
        for path in (self.work / "old").glob("*.md2"):
            self.assert_same_shape(Md2(path), self.packed(path.name))
        played = ["--input", self.write("in.txt", SCENARIO)]
        self.assertEqual(self.md25("trace", "old", *played), self.md25("trace", self.out, *played))
        self.assertEqual(
            difference(*(self.picture(path, *played, "--at", "0.4") for path in ("old", self.out))), 0)


if __name__ == "__main__":
    unittest.main()
