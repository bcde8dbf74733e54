"""What `pack --for quake2` makes of models, and what it refuses."""
import os
import random
import shutil
import struct
import unittest
from pathlib import Path

import md2
from md2 import Md2
from support import ASSIMP, BUILD, SOURCE, Case, difference, pixels, quartered

FAULTS = ("none", "no commands", "one missing", "one extra", "turned over", "wrong texel",
          "wrong vertex", "unclosed", "padded", "long end", "no texcoords", "stray texcoord", "no size",
          "tall", "empty", "no vertices")


def random_model(rng, fault):
    size = rng.randint(8, 700), rng.randint(481, 2048) if fault == "tall" else rng.randint(8, 480)
    count = rng.randint(8, 40)
    texels = [tuple(rng.randint(-side, 2 * side) for side in size) for _ in range(20)]
    centres = [((s + .5) / size[0], (t + .5) / size[1]) for s, t in texels]
    runs, rows = [], []
    for _ in range(rng.randint(2, 8)):
        fan, picked = rng.random() < 0.5, rng.sample(range(count), rng.randint(3, 8))
        c = [(vertex, rng.randrange(len(texels))) for vertex in picked]
        for i in range(2, len(c)):
            three = [c[0] if fan else c[i - 2], c[i - 1], c[i]][::-1 if i % 2 and not fan else 1]
            turn = rng.randrange(3)
            rows.append(sum(zip(*three[turn:], *three[:turn]), ()))
        runs.append((fan, [(vertex, *centres[i]) for vertex, i in c]))
    rng.shuffle(rows)
    first, (vertex, s, t) = runs[0][1], runs[0][1][0]
    wrong = {"wrong texel": (vertex, s, t + 2 / size[1]), "wrong vertex": (70000, s, t)}
    first[0] = wrong.get(fault, first[0])
    runs = {"one missing": runs[1:], "one extra": runs + [(False, first[:3])]}.get(fault, runs)
    if fault == "turned over":
        rows[0] = rows[0][2::-1] + rows[0][:2:-1]
    if fault == "stray texcoord":
        rows[0] = rows[0][:5] + (999,)
    commands = md2.encode_commands(runs)
    count = 0 if fault == "no vertices" else count
    poses = [[rng.randbytes(3) + bytes([rng.randrange(162)]) for _ in range(count)]
             for _ in range(rng.randint(1, 4))]
    return md2.encode((0, 0) if fault == "no size" else size, ["character/skin.tga"],
                      [] if fault == "no texcoords" else texels,
                      [] if fault in ("empty", "no vertices") else rows, poses,
                      {"no commands": b"", "unclosed": commands[:-4]}.get(fault, commands),
                      padding=8 * (fault == "padded"), end_shift=68 * (fault == "long end"))


def describe(models, more=""):
    parts = "".join(f'{{ name = "p{i}", model = "{name}" }},' for i, name in enumerate(models))
    return f"return {{ parts = {{ {parts} {more} }} }}"


def md3(surfaces, poses):
    """Each surface is an image's name, and a square's place and range of texture coordinates."""
    body = b"".join(struct.pack("<10f16s", *[0] * 10, b"pose%d" % i) for i in range(poses))
    for number, (image, y, (low, high)) in enumerate(surfaces):
        corners = [(0, 0), (1, 0), (1, 1), (0, 1)]
        blocks = [struct.pack("<6i", 0, 1, 2, 0, 2, 3), struct.pack("<64si", image.encode(), 0),
                  b"".join(struct.pack("<2f", *(low + (high - low) * n for n in c)) for c in corners),
                  b"".join(struct.pack("<3hH", 130 * pose, 64 * (y - 20 * s), 64 * (10 - 20 * t), 0)
                           for pose in range(poses) for s, t in corners)]
        offsets = [108 + sum(map(len, blocks[:i])) for i in range(5)]
        body += struct.pack("<4s64s10i", b"IDP3", b"s%d" % number, 0, poses, 1, 4, 2, *offsets)
        body += b"".join(blocks)
    tags_at = 108 + 56 * poses
    return struct.pack("<4si64s9i", b"IDP3", 15, b"", 0, poses, 0, len(surfaces), 0, 108, tags_at,
                       tags_at, 108 + len(body)) + body


MDL_POINTS = [bytes([9, y, z, 52]) for y, z in ((250, 200), (3, 200), (3, 7), (250, 7))]


def mdl():
    skin = bytes(15 if x < 8 and y < 8 else 0 for y in range(16) for x in range(16))
    return (struct.pack("<4si10f8if", b"IDPO", 6, .1, .1, .1, *[0] * 7, 1, 16, 16, 4, 2, 1, 0, 0, 0) +
            bytes(4) + skin + struct.pack("<12i", 0, 0, 0, 0, 15, 0, 0, 15, 15, 0, 0, 15) +
            struct.pack("<8i", 1, 0, 1, 2, 1, 0, 2, 3) + struct.pack("<12x16s", b"pose") +
            b"".join(MDL_POINTS))


class Md2s(Case):
    def test_each_fault_is_reported_and_mended_and_nothing_moves(self):
        self.write("in/skin.tga", quartered())
        for seed in range(4):
            rng = random.Random(seed)
            faults = {f"m{i:02}.md2": fault for i, fault in enumerate(FAULTS * 2)}
            for name, fault in faults.items():
                self.write(f"in/{name}", random_model(rng, fault))
            self.write("in/character.lua", describe(faults))
            warnings, news = self.md25("check", "in", "--for", "quake2", status=None), self.pack("in")
            for name, fault in faults.items():
                with self.subTest(seed=seed, fault=fault):
                    before, after = Md2(self.work / "in" / name), self.packed(name)
                    self.assert_same_shape(before, after)
                    self.assertEqual(name in news, fault != "none")
                    self.assertEqual(
                        any(name in line and "; pack " in line for line in warnings.splitlines()),
                        fault != "none")
                    if fault == "none":
                        self.assertEqual(before.data, after.data)

    def test_the_demo_needs_no_conversion(self):
        for path in (BUILD / "game").rglob("*.md2"):
            Md2(path).assert_loads(BUILD / "game")
        self.assertEqual(self.pack("players/demo"), "")
        self.assertEqual(self.packed("h_tris.md2").skins,
                         ["players/demo/default_h.tga", "players/demo/red_h.tga"])

    def test_real_models(self):
        corpus = Path(os.environ.get("MD25_CORPUS") or SOURCE.parent / "shared/corpus")
        paths = sorted(path for folder in (ASSIMP, corpus) for path in folder.rglob("*.[mM][dD]2"))
        self.assertGreaterEqual(len(paths), 2)
        for path in paths:
            with self.subTest(path=path):
                shutil.rmtree(self.out, ignore_errors=True)
                self.write("in/model.md2", path.read_bytes())
                self.write("in/skin.png", quartered())
                before = Md2(path)
                if before.header["vertices"] > 2048 or before.header["triangles"] > 4096:
                    self.assert_refused("in/model.md2", "limit is")
                else:
                    self.md25("pack", "in/model.md2", "--for", "quake2", "-o", self.out)
                    self.assert_same_shape(before, self.packed("model.md2"))


class Limits(Case):
    def test_a_limit_may_be_reached_but_not_passed(self):
        self.write("skin.tga", quartered())
        for things, limit in (("vertices", 2048), ("triangles", 4096)):
            self.write("m.md2", md2.square([], **{things: limit + 1}))
            self.assert_refused("m.md2", "m.md2", f"{limit + 1} {things}", f"limit is {limit}")
            self.write("m.md2", md2.square([], **{things: limit}))
            self.pack("m.md2")
            self.assertEqual(self.packed("m.md2").header[things], limit)
            shutil.rmtree(self.out)

    def test_poses(self):
        self.write("skin.tga", quartered())
        self.write("m.md2", md2.square([], poses=32769))
        self.assert_refused("m.md2", "32769 poses", "limit is 32768")
        for poses in (512, 513):
            self.write("m.md2", md2.square([], poses=poses))
            self.assertEqual(
                "limit is 512" in self.md25("check", "m.md2", "--for", "quake2", status=None),
                poses > 512)

    def test_paths(self):
        room = 63 - len("character/.md2")
        self.write("a/skin.tga", quartered())
        self.assert_refused(self.write(f"a/{'m' * (room + 1)}.md2", md2.square([])), "64 bytes",
                            "limit is 63")
        self.write(f"b/{'s' * (room + 1)}.tga", quartered())
        self.assert_refused(self.write("b/m.md2", md2.square(["s" * (room + 1)])), "64 bytes",
                            "limit is 63")
        self.write(f"c/{'m' * room}.tga", quartered())
        self.pack(self.write(f"c/{'m' * room}.md2", md2.square([])))
        self.assertEqual(len(self.packed("*.md2").skins[0]), 63)

    def test_models(self):
        self.write("in/skin.tga", quartered())
        for i in range(255):
            self.write(f"in/m{i}.md2", md2.square(["character/skin.tga"]))
        others = ",".join(f'm{i} = "m{i}.md2"' for i in range(1, 255))
        self.write("in/character.lua",
                   describe([], f'{{ name = "a", model = "m0.md2", models = {{{others}}} }}'))
        self.assert_refused("in", "255 models", "limit is 254")

    def test_the_first_person_is_never_sent(self):
        self.write("in/skin.tga", quartered())
        self.write("in/body.md2", md2.square([]))
        arms = self.write("in/arms.md2", md2.square([], size=(64, 512), vertices=3000))
        first = '{ name = "arms", model = "arms.md2", view = "first" },'
        self.write("in/character.lua",
                   describe(["body.md2"], first + '{ name = "b", model = "arms.md2" }'))
        self.assert_refused("in", "arms.md2", "3000 vertices")
        self.write("in/character.lua", describe(["body.md2"], first))
        self.pack("in")
        self.assertEqual((self.out / "character/arms.md2").read_bytes(), arms.read_bytes())

    def test_a_skeleton(self):
        self.assert_refused(self.write("m.psk", psk()), "m.psk", "skeletal")


def psk():
    def chunk(name, layout, *rows):
        return struct.pack("<20s3i", name, 0, struct.calcsize("<" + layout), len(rows)) + b"".join(
            struct.pack("<" + layout, *row) for row in rows)
    return (chunk(b"ACTRHEAD", "") + chunk(b"PNTS0000", "3f", (0, 0, 0), (0, 9, 0), (0, 0, 9)) +
            chunk(b"VTXW0000", "I2f4x", (0, 0, 0), (1, 1, 0), (2, 0, 1)) +
            chunk(b"FACE0000", "3H6x", (0, 1, 2)) + chunk(b"MATT0000", "64s24x", (b"skin",)) +
            chunk(b"REFSKELT", "64s12x7f16x", (b"root", 0, 0, 0, 1, 0, 0, 0)) +
            chunk(b"RAWWEIGHTS", "f2i", *((1, i, 0) for i in range(3))))


class OtherFormats(Case):
    def test_an_md3_gets_a_twin_with_its_images_joined(self):
        self.write("in/a.png", quartered((64, 32)))
        self.write("in/b.tga", quartered((128, 1024), turn=1))
        self.write("in/c.png", quartered(turn=2))
        self.write("in/m_red.skin", "s0,c.png\ns1,b.tga\ns2,c.png\n")
        self.write("in/m_default.skin", "s0,a.png\ns1,b.tga\ns2,a.png\n")
        source = self.write("in/m.md3",
                            md3([("a", 30, (0, 1)), ("b", 10, (-1, 1)), ("a", -10, (.5, 1.5))], 3))
        self.assertIn("pack adds m.md3.md2", self.pack(source))
        self.assertEqual((self.out / "character/m.md3").read_bytes(), source.read_bytes())
        twin = self.packed("m.md3.md2")
        self.assertEqual(twin.skins, ["character/default_m.md3.tga", "character/red_m.md3.tga"])
        self.assertEqual([round(twin.position(pose, 0)[0] * 64) for pose in range(3)], [0, 130, 260])
        for skin, name in zip(("default", "red"), twin.skins):
            self.assertLessEqual(pixels(self.out / name).height, 480)
            self.assert_same_picture(source, twin.path, ["--skin", skin], ["--skin", Path(name).name])

    def test_joining_does_not_depend_on_whether_an_image_has_been_scaled_yet(self):
        self.write("in/a.tga", quartered())
        self.write("in/b.tga", quartered((128, 1024)))
        self.write("in/joined.md3", md3([("a", 30, (0, 1)), ("b", 10, (0, .4))], 1))
        self.write("in/single.md3", md3([("b", 10, (0, 1))], 1))
        twins = []
        for models in (["joined.md3", "single.md3"], ["single.md3", "joined.md3"]):
            self.write("in/character.lua", describe(models))
            self.pack("in")
            twins.append(self.packed("joined.md3.md2").data)
        self.assertEqual(*twins)

    def test_an_md3_with_no_surfaces_gets_a_twin_that_shows_nothing(self):
        self.pack(self.write("in/m.md3", md3([], 2)))
        twin = self.packed("m.md3.md2")
        self.assertEqual((len(twin.poses), [row[:3] for row in twin.triangles]), (2, [(0, 0, 0)]))
        self.assertNotIn("no skin", self.md25("check", twin.path, status=None))

    def test_an_obj_faces_the_same_way_and_keeps_its_image(self):
        self.write("in/skin.png", quartered())
        source = self.write(
            "in/m.obj", "v 0 0 0\nv 9 0 0\nv 9 9 0\nv 0 9 9\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
            "f 1/1 3/3 2/2\nf 1/1 4/4 3/3\nf 1/1 2/2 4/4\nf 2/2 3/3 4/4\n")
        self.pack(source)
        twin = self.packed("m.obj.md2")
        self.assertEqual(twin.skins, ["character/skin.tga"])
        volume = sum(a[i] * (b[i - 2] * c[i - 1] - b[i - 1] * c[i - 2]) / 6 for row in twin.triangles
                     for a, b, c in [[twin.position(0, vertex) for vertex in row[:3]]]
                     for i in range(3))
        self.assertAlmostEqual(volume, -9**3 / 6,
                               delta=1)  # negative, since it is clockwise from outside

    def test_an_mdl_keeps_its_bytes_and_gets_a_file_for_its_skin(self):
        source = self.write("in/m.mdl", mdl())
        self.pack(source)
        twin = self.packed("m.mdl.md2")
        self.assertEqual(twin.poses[0][40:], b"".join(MDL_POINTS))
        self.assert_same_picture(source, twin.path, [], [])

    def assert_same_picture(self, source, twin, source_options, twin_options):
        change = 0
        for camera in ("170,10", "-10,10"):
            before = self.picture(source, "--camera", camera, *source_options)
            self.assertLess(difference(before, self.picture(twin, "--camera", camera, *twin_options)),
                            1)
            change = max(change, difference(before, before.rotate(180)))
        self.assertGreater(change, 3)


if __name__ == "__main__":
    unittest.main()
