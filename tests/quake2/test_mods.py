"""Mods that are edited, broken and mended while the game runs."""
import re
import shutil
import struct

from case import CROUCH, GameCase, main, rules, scene_poses
from server import BUILD, ROOT, Server, save
from watcher import Watcher

SITS = rules('rig:play("sit")')


class Mods(GameCase):
    def assert_sits(self, site, game):
        game.run(3)
        self.assertIn(game.entities[1].frame, scene_poses(site, "u_tris.md2", "sit"))

    def test_saved_rules_show_at_once(self):
        for copy in "mod", "packed":
            site = self.site()
            game = self.start(site)
            save(getattr(site, copy) / "rules.lua", SITS)
            game.await_text("reloaded")
            self.assert_sits(site, game)

    def test_the_tutorials_taunt_dances_and_thuds(self):
        page = (ROOT / "docs/tutorial.md").read_text()
        edits = re.findall(r"<!-- (file|append): mymod/(\S+) -->\n```\w+\n(.*?)```", page, re.S)
        stock = ROOT / "data/framegroups"
        files = {name: (stock / name).read_text() + text if edit == "append" else text
                 for edit, name, text in edits}
        files["sound/thud.wav"] = (BUILD / "game/data/sounds/thud.wav").read_bytes()
        site = self.site(files=files)
        game = self.start(site)
        dance = scene_poses(site, "u_tris.md2", "dance")
        game.command(1, re.search(r'bind t "(.*)"', page)[1])
        game.run(3)
        self.assertIn(game.entities[1].frame, dance)
        game.run_until(lambda: (1, "thud.wav") in game.sounds)
        game.run(20)
        self.assertNotIn(game.entities[1].frame, dance)

    def test_offsets_show_and_a_scaled_character_stays_in_one_piece(self):
        def heights(update):
            game = self.start(self.site(rules=rules(update)))
            return [game.nearest(name, 1).origin[2] - game.players[1].origin[2]
                    for name in ("l_tris.md2", "u_tris.md2")]

        legs, torso = heights("")
        moved = heights("rig.legs.z, rig.legs.scale, rig.torso.z = 10, 2, 3")
        self.assertAlmostEqual(moved[0], legs + 10, delta=.2)
        self.assertAlmostEqual(moved[1], torso + 13, delta=.2)

    def test_a_saved_sidecar_shows_at_once(self):
        site = self.site()
        game = self.start(site)
        self.assertEqual(game.nearest("l_tris.md2", 1).frame, 0)
        sidecar = site.mod / "players/demo/l_tris.md2.framegroups"
        save(sidecar, sidecar.read_text().replace("0    1  10 1 stand", "23 1 10 1 stand"))
        game.await_text("reloaded")
        self.assertEqual(game.nearest("l_tris.md2", 1).frame, 23)

    def test_a_saved_table_takes_effect_and_its_faults_are_named(self):
        site = self.site()
        game = self.start(site)
        save(site.packed / "md25-quake2.txt",
             "WEAPON models/weapons/v_blast/tris.md2 rod\ngesture wave x\n")
        game.await_text("reloaded")
        game.run(10)
        self.assertEqual(game.file_names(1)[2], "x_rod.md2")
        self.assert_said_once(game, "md25-quake2.txt:2: warning")

    def test_a_bad_save_changes_nothing(self):
        site = self.site(rules=SITS)
        game = self.start(site)
        save(site.mod / "rules.lua", "\n\nreturn %s%s%n")
        game.await_text("rules.lua:3: error")
        self.assert_sits(site, game)

    def test_a_broken_mod_leaves_the_classic_player_until_it_is_mended(self):
        fails_in_play = rules("if input.weapon == 'blaster' then rig:play('sti') end")
        for broken, line in ("\nreturn (", 2), (fails_in_play, 4):
            site = self.site()
            save(site.mod / "rules.lua", broken)
            game = self.start(site, 2)
            self.assert_all_classic(game)
            self.assert_said_once(game, f"rules.lua:{line}: error")
            game.console("sv md25")
            game.await_text(f"rules.lua:{line}: error")
            save(site.mod / "rules.lua", SITS)
            game.await_text("reloaded")
            self.assert_sits(site, game)

    def crouch_into(self, site, fault, said):
        save(site.mod / "rules.lua", rules(f"if input.crouched then {fault} end"))
        game = self.start(site, 2)
        self.assert_split(game)
        game.move(2, up=CROUCH)
        game.run(10)
        self.assert_all_classic(game)
        self.assert_said_once(game, said)
        game.move(2)
        game.run(3)
        return game

    def test_rules_that_fail_in_one_branch_give_way_while_it_runs(self):
        self.assert_split(self.crouch_into(self.site(), """error('%s%n";quit')""", '%s%n";quit'), 2)

    def test_an_endless_loop_gives_way_until_it_is_mended(self):
        site = self.site()
        game = self.crouch_into(site, "while true do end", "endless loop")
        self.assert_all_classic(game)
        save(site.mod / "rules.lua", SITS)
        game.await_text("reloaded")
        self.assert_split(game, 2)

    def test_no_client_is_dropped_by_many_new_paths(self):
        site = self.site()
        game = Server(site, sv_reconnect_limit=0)
        self.addCleanup(game.close)
        watcher = Watcher(game)
        game.run_until(lambda: watcher.keep_up() or watcher.snapshot > 0, pause=.01)
        names = [f"a/folder/with/a/long/name/{number}.wav" for number in range(100)]
        save(site.mod / "md25-quake2.txt", "".join(f"sound {name} {name}\n" for name in names))
        heard = bytearray()

        def has_heard_all():
            heard.extend(b"".join(game.packets))
            watcher.keep_up()
            return all(name.encode() in heard for name in names)
        game.run_until(has_heard_all, pause=.01)
        self.assertNotIn("overflow", game.close())

    def test_a_model_that_quake2_would_refuse_is_never_named(self):
        for offset, value, fault in (12, 512, "over 480"), (36, 0, "no GL commands"):
            site = self.site()
            head = site.packed / "players/demo/h_tris.md2"
            good = head.read_bytes()
            save(head, good[:offset] + struct.pack("<i", value) + good[offset + 4:])
            game = self.start(site, 2)
            self.assert_all_classic(game)
            self.assert_said_once(game, fault)
            self.assertNotIn("players/demo/h_tris.md2", game.strings.values())
            save(head, good)
            game.await_text("reloaded")
            self.assert_split(game)

    def test_a_model_with_no_triangles_is_left_out(self):
        site = self.site()
        pistol = site.packed / "players/demo/x_pistol.md2"
        save(pistol, pistol.read_bytes()[:32] + bytes(4) + pistol.read_bytes()[36:])
        game = self.start(site)
        self.assertEqual(game.file_names(1), ["u_tris.md2", "h_tris.md2"])
        self.assertNotIn("players/demo/x_pistol.md2", game.strings.values())

    def test_a_model_of_another_format_is_never_named(self):
        site = self.site()
        save(site.packed / "players/demo/hat.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
        description = site.packed / "players/demo/character.lua"
        save(description, description.read_text().replace(
            "parts = {", 'parts = { { name = "hat", model = "hat.obj", parent = "torso" },'))
        game = self.start(site)
        self.assert_all_classic(game)
        self.assert_said_once(game, "is not an MD2")
        self.assertNotIn("players/demo/hat.obj", game.strings.values())

    def test_sv_md25_says_what_is_in_use(self):
        site = self.site()
        game = self.start(site)
        game.console("sv md25")
        game.await_text("rules")
        character, rule_file = game.messages()
        self.assertIn("players/demo", character)
        self.assertIn(str(site.mod / "rules.lua"), rule_file)

    def test_awkward_paths_reach_the_game(self):
        site = self.site(mod="c++ é;quit/it's $HOME//my-mod", packed='a "b" +quit/my game\'s; +é')
        game = self.start(site)
        self.assert_split(game)
        save(site.mod / "rules.lua", SITS)
        game.await_text("reloaded")
        self.assert_sits(site, game)

    def test_md25_game_names_the_real_library(self):
        site = self.site()
        (site.engine / "baseq2/game.so").rename(site.top / "real.so")
        self.assert_split(self.start(site, md25_game=site.top / "real.so"))

    def test_a_wrong_md25_game_can_be_put_right(self):
        site = self.site()
        other = shutil.copy(site.packed / "wrapper.so", site.top / "other.so")
        for name, said in (("nothing", "cannot open"), (site.packed / "wrapper.so", "is not the real"),
                           (other, "is not the real")):
            game = self.start(site, md25_game=name, after="+md25_game baseq2 +map q2dm1")
            self.assert_split(game)
            self.assertRegex(game.close(), f"md25: .*{said}.*md25_game")


if __name__ == "__main__":
    main()
