"""Quake 2 players with damaged or oddly named files, which the game would play all the same."""
import struct
import unittest

import md2
from md2 import Md2
from support import ASSIMP, Case, quartered

FAERIE = Md2(ASSIMP / "faerie.md2")
GUN = md2.square(["weapon.tga"], poses=198)


def faerie_with(*patches):
    data = bytearray(FAERIE.data)
    for at, layout, value in patches:
        struct.pack_into(layout, data, at, value)
    return data


def pose_at(number):
    return FAERIE.header["poses_at"] + number * FAERIE.header["pose_size"]


class Damage(Case):
    def setUp(self):
        super().setUp()
        self.write("in/tris.md2", FAERIE.data)
        self.write("in/skin.tga", quartered())
        self.write("in/weapon.tga", quartered())
        self.write("in/weapon.md2", GUN)
        self.write("run.txt", "0 forward=300 weapon=bfg\n0.5 fire\n1 dead=true\n")

    def played(self):
        """The trace, and the warnings."""
        lines = self.md25("trace", "in", "--input", "run.txt").splitlines()
        return ([line for line in lines if "warning:" not in line],
                "\n".join(line for line in lines if "warning:" in line))

    def exported(self):
        self.md25("export", "in/tris.md2", "-o", "m.obj")
        return [line for line in (self.work / "m.obj").read_text().splitlines() if line[:2] == "v "]

    def test_a_damaged_weapon_is_as_if_absent(self):
        self.write("in/w_railgun.md2", GUN)
        for name in ("W_BFG.MD2", "weapon.md2"):
            (self.work / "in" / name).unlink(missing_ok=True)
            without, _ = self.played()
            for contents in (b"", GUN[:40], GUN[:2000], b"<html>Not found</html>", bytes(4096)):
                self.write(f"in/{name}", contents)
                trace, warnings = self.played()
                self.assertEqual(trace, without)
                self.assertIn(f"{name}: warning: left out: ", warnings)

    def test_split_leaves_a_damaged_weapon_out(self):
        self.write("in/w_bfg.md2", GUN[:2000])
        self.assertIn("w_bfg.md2: warning: this weapon is left out: truncated",
                      self.md25("split", "in", "-o", "out"))
        self.assertEqual([path.name for path in self.out.glob("x_*.md2")], ["x_weapon.md2"])

    def test_a_damaged_model_that_is_named_is_an_error(self):
        self.write("in/weapon.md2", GUN[:2000])
        self.write("in/character.lua", 'return {parts = {{name = "weapon", model = "weapon.md2"}}}')
        self.assertIn("weapon.md2: error: truncated", self.md25("trace", "in", status=1))

    def test_a_pose_that_is_not_a_number_repeats_a_neighbour(self):
        repeated = bytearray(FAERIE.data)
        repeated[pose_at(0):pose_at(1)] = FAERIE.poses[1]
        self.write("in/tris.md2", repeated)
        expected = self.exported()
        self.write("in/tris.md2", faerie_with((pose_at(0), "<f", float("nan")),
                                              (pose_at(42) + 12, "<f", float("inf"))))
        self.assertIn("pose 0 has no usable size or position, and all such (2)", self.played()[1])
        self.assertEqual(self.exported(), expected)
        self.assertGreater(len(expected), 100)

    def test_a_bad_triangle_and_a_lost_tail_cost_only_that_triangle(self):
        self.write("in/tris.md2", faerie_with((FAERIE.header["triangles_at"] + 62, "<h", -1))[:-100])
        self.write("in/w_bfg.md2", GUN[:2000])
        warnings = self.played()[1]
        self.assertIn("triangle 5 uses vertex 65535", warnings)
        self.assertIn("lacks only GL commands", warnings)
        self.pack("in")
        expected = [row[:3] for row in FAERIE.triangles]
        expected[5] = (0, 0, 0)
        self.assertEqual([row[:3] for row in self.packed("tris.md2").triangles], expected)

    def test_a_survey_is_blind_to_letter_case(self):
        verdicts = []
        for folder, rename in (("lower", str.lower), ("upper", str.upper)):
            for name in ("tris.md2", "a_grenades.md2"):
                self.write(f"{folder}/{rename(name)}", FAERIE.data)
            self.write(f"{folder}/{rename('weapon.md2')}", GUN)
            verdicts.append(self.md25("survey", folder, "--table").split(folder + "\t")[1])
        self.assertEqual(*verdicts)


if __name__ == "__main__":
    unittest.main()
