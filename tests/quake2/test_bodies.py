"""Players who die, respawn, watch or leave, and what they leave behind."""
from case import CROUCH, FORWARD, GameCase, kill, main, respawn, scene_poses, turn
from server import CLASSIC

CUT = 7


def look(entity):
    return [round(n) for n in entity.origin], entity.angles, entity.models, entity.frame, entity.skin


class Bodies(GameCase):
    def fall(self, game):
        """The frames of the legs and of the torso, from a death until the corpse is still."""
        kill(game, 1)
        frames = []
        for _ in range(20):
            frames.append((game.nearest("l_tris.md2", 1).frame, game.entities[1].frame))
            game.run()
        return frames

    def assert_fell(self, site, frames, scene):
        for shown, model in zip(zip(*frames), ("l_tris.md2", "u_tris.md2")):
            self.assertEqual(sorted(set(shown)), list(scene_poses(site, model, scene))[1:], scene)
            self.assertEqual(list(shown), sorted(shown))

    def test_each_death_is_the_one_that_the_game_chose(self):
        site = self.site()
        game, plain = self.start(site), self.start(site, unwrapped=True)
        scenes = []
        for up in 0, 0, 0, CROUCH:
            for each in game, plain:
                each.move(1, up=up)
                each.run(55)
            kill(plain, 1)
            plain.run(20)
            scenes.append({177: "death_crouch", 183: "death_a", 189: "death_b",
                           197: "death_c"}[plain.entities[1].frame])
            self.assert_fell(site, self.fall(game), scenes[-1])
            respawn(game, 1)
            respawn(plain, 1)
        self.assertEqual(len(set(scenes)), 4)

    def test_the_corpse_lies_as_the_player_did_and_the_player_starts_afresh(self):
        site = self.site()
        game = self.start(site, 0)
        game.join(1, at=(60, 60), skin="male/red")
        game.move(1, yaw=100)
        game.run(55)
        self.fall(game)
        lying = [look(game.nearest(name, 1)) for name in ("l_tris.md2", "u_tris.md2")]
        self.assertAlmostEqual(turn(lying[1][1][1] - 100), 0, delta=.01)
        respawn(game, 1)
        self.assertIn(game.entities[1].frame, scene_poses(site, "u_tris.md2", "aimP"))
        self.assertEqual(game.nearest("l_tris.md2", 1).event, CUT)
        game.order("info", 1, "\\name\\p1\\skin\\male/grunt")
        for _ in range(10):
            shown = [look(entity) for entity in game.entities.values()]
            self.assertTrue(lying[0] in shown and lying[1] in shown, (lying, shown))
            game.run()
        self.assertEqual({entity.event for entity in game.entities.values()}, {0})

    def test_the_queue_of_corpses_goes_round(self):
        self.fill_the_queue(self.start(self.site()))

    def test_ctf_has_corpses_too(self):
        game = self.start(self.site(), game="ctf")
        game.command(1, "team blue")
        self.fill_the_queue(game)

    def fill_the_queue(self, game):
        for death in range(11):
            game.place(1, -450 + 80 * death, 0)
            game.move(1, yaw=45 * death)
            game.run(55)
            self.fall(game)
            respawn(game, 1)
            corpses = {round(e.origin[0]): round(e.angles[1]) % 360
                       for e in game.showing("l_tris.md2") if e.origin[1] == 0}
            self.assertEqual(corpses,
                             {-450 + 80 * n: 45 * n % 360 for n in range(max(0, death - 7), death + 1)})
            self.assertNotIn(CLASSIC, [entity.models[0] for entity in game.entities.values()])

    def test_gibs_are_the_games_own(self):
        game = self.start(self.site(), 2)
        game.command(2, "give all", "use Railgun", "give Quad Damage", "use Quad Damage")
        game.run(30)
        game.move(2, yaw=-90, attack=True)
        game.run_until(lambda: game.players[1].health < -40)
        self.assertIn("gibs", game.entities[1].models[0])
        self.assertEqual(len(game.showing("l_tris.md2")), 1)
        game.move(2)
        respawn(game, 1)
        self.assertEqual((len(game.showing("l_tris.md2")), game.file_names(1)[0]), (2, "u_tris.md2"))

    def test_spectators_and_those_who_left_are_not_shown(self):
        site = self.site()
        game = self.start(site, 2)
        game.join(3, info="\\spectator\\1")
        game.move(3, attack=True)  # follows a player
        game.run(5)
        self.assertEqual([e.number for e in game.showing("u_tris.md2")], [1, 2])
        game.leave(2)
        game.run()
        self.assertEqual([e.origin[1] for e in game.showing("l_tris.md2")], [0])

    def test_a_newcomer_inherits_nothing(self):
        site = self.site()
        game = self.start(site)
        game.command(1, "wave 3")
        game.run(2)
        game.leave(1)
        game.join(1, at=(0, 0))
        game.run()
        self.assertIn(game.entities[1].frame, scene_poses(site, "u_tris.md2", "aimP"))

    def test_nobody_is_shown_in_an_intermission(self):
        game = self.start(self.site(), 2)
        game.console("timelimit 0.01")
        game.run_until(lambda: game.players[1].move_type == 4)
        self.assertEqual(game.showing("l_tris.md2") + game.showing("u_tris.md2"), [])

    def test_the_legs_keep_their_entity_as_others_come_and_go(self):
        game = self.start(self.site(), 3)
        before = game.nearest("l_tris.md2", 3).number
        game.move(3, forward=FORWARD)
        game.leave(1)
        game.run(3)
        game.join(4, at=(-200, 0))
        game.run(3)
        self.assertEqual(game.nearest("l_tris.md2", 3).number, before)


if __name__ == "__main__":
    main()
