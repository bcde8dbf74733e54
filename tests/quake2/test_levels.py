"""Map changes, and games that are saved and loaded."""
import re
import struct

import game_data
from case import CROUCH, GameCase, kill, main, respawn, scene_poses
from server import CLASSIC, save

COOP = {"deathmatch": 0, "coop": 1, "maxclients": 4}  # a deathmatch cannot be saved


class Levels(GameCase):
    def test_players_go_on_in_the_next_map(self):
        site = self.site(entities=[{"classname": "misc_explobox", "origin": (300, 300, 10)},
                                   {"classname": "item_quad", "origin": (-300, 300, 30)}])
        game = self.start(site, 2)
        before = game.entities[1].numbers
        game.run(40)
        kill(game, 2)
        respawn(game, 2)
        game.strings.clear()
        game.change_map("q2dm2")
        game.move(1, up=CROUCH)
        game.run(15)
        self.assert_split(game, 1)
        self.assertNotEqual(game.entities[1].numbers, before)
        self.assertEqual(len(game.showing("l_tris.md2")), 2)
        self.assertEqual(game.nearest("l_tris.md2", 1).frame,
                         scene_poses(site, "l_tris.md2", "crouch")[0])
        self.assertEqual(game.messages(), [])

    def test_the_engine_can_unload_and_load_the_library(self):
        game = self.start(self.site())
        game.events.clear()
        game.console("map q2dm2")
        game.run_until(lambda: "spawn" in game.events)
        game.run(2)
        game.join(1, at=(0, 0))
        game.run(2)
        self.assert_split(game)

    def test_a_map_loads_from_a_pak_that_is_linked_as_the_manual_says(self):
        site, room = self.site(), game_data.room_bsp()
        save(site.top / "pak0.pak", struct.pack("<4s2i", b"PACK", 12 + len(room), 64) + room +
             struct.pack("<56s2i", b"maps/flags.bsp", 12, len(room)))
        kept = site.home / ".yq2" / site.packed.name
        kept.mkdir()
        (kept / "pak0.pak").symlink_to(site.top / "pak0.pak")
        game = self.start(site, game="ctf")
        game.change_map("flags")
        game.command(1, "team red")
        game.run(15)
        self.assert_split(game)
        self.assertEqual(game.messages(), [])

    def play_and_save(self, site, name, unwrapped):
        """Leaves a corpse, and a player who holds a weapon that the map's start did not number."""
        game = self.start(site, 2, unwrapped=unwrapped, **COOP)
        game.command(1, "give all", "use Railgun")
        game.move(2, yaw=50)
        game.run(40)
        kill(game, 2)
        game.run(20)
        respawn(game, 2)
        game.run(10)
        game.console("save " + name)
        game.run(3)
        return game

    def load(self, site, name, unwrapped):
        game = self.start(site, 0, unwrapped=unwrapped, **COOP)
        game.load(name)
        game.join(1)
        game.join(2)
        game.run(3)
        return game

    def test_saves_load_with_and_without_md25(self):
        site = self.site()
        self.assert_split(self.play_and_save(site, "ours", unwrapped=False))
        self.play_and_save(site, "plain", unwrapped=True)

        plain = [self.load(site, name, unwrapped=True) for name in ("ours", "plain")]
        states = [[(e.number, e.origin, e.angles, e.numbers, e.frame, e.skin, e.packed_box)
                   for e in game.entities.values()] for game in plain]
        self.assertEqual(states[0], states[1])
        self.assertEqual([e.models[0] for e in plain[0].entities.values()].count(CLASSIC), 3)

        for name in "ours", "plain":
            game = self.load(site, name, unwrapped=False)
            self.assert_split(game)
            self.assertEqual(game.file_names(1), ["u_tris.md2", "h_tris.md2", "x_weapon.md2"])
            corpse, = [e for e in game.showing("u_tris.md2") if e.number > 2]
            self.assertIn(corpse.frame,
                          [scene_poses(site, "u_tris.md2", f"death_{c}")[-1] for c in "abc"])
            self.assertAlmostEqual(corpse.angles[1], 50, delta=.01)
            self.assertEqual(game.messages(), [])

    def test_saves_hold_no_more_entities_than_the_games_own(self):
        site = self.site()
        sizes = []
        for name, unwrapped in ("ours", False), ("plain", True):
            self.play_and_save(site, name, unwrapped)
            level, = site.home.rglob(name + "/q2dm1.sav")
            self.assertIsNone(re.search(b"players/demo", level.read_bytes()))
            sizes.append(level.stat().st_size)
        self.assertEqual(sizes[0], sizes[1])


if __name__ == "__main__":
    main()
