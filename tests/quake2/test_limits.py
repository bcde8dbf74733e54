"""Maps that leave md25 too few model numbers, sound numbers or entities."""
from case import FORWARD, GameCase, main
from server import MODEL_STRINGS, SOUND_STRINGS


def models(count):
    return [{"classname": "func_wall", "spawnflags": 1, "model": f"m{n}.md2"} for n in range(count)]


def speakers(count):
    return [{"classname": "target_speaker", "noise": f"s{n}.wav"} for n in range(count)]


def highest(game, first_string):
    return max(n - first_string for n in game.strings if 0 <= n - first_string < 256)


class Limits(GameCase):
    def used_by_the_game(self, first_string):
        return highest(self.start(self.site(), 2, unwrapped=True), first_string)

    def test_too_few_model_numbers(self):
        game = self.start(self.site(entities=models(252 - self.used_by_the_game(MODEL_STRINGS))), 2)
        self.assert_all_classic(game)
        self.assert_said_once(game, "too few model numbers")
        game.change_map("q2dm2")
        game.run(15)
        self.assert_split(game)

    def test_the_game_gets_the_numbers_that_it_needs_later(self):
        site = self.site(entities=models(240 - self.used_by_the_game(MODEL_STRINGS)))
        game, plain = self.start(site, 2), self.start(site, 2, unwrapped=True)
        self.assert_split(game)
        for each in game, plain:
            for weapon in "Shotgun", "Machinegun", "Chaingun", "Railgun", "HyperBlaster", "BFG10K":
                each.command(1, "give all", "use " + weapon)
                each.run(30)
                each.command(1, "drop Shotgun", "drop Machinegun", "drop Chaingun", "drop Railgun",
                             "drop BFG10K", "drop Rocket Launcher", "drop Grenade Launcher")
            each.run(2)
        self.assertEqual(highest(plain, MODEL_STRINGS), 254)
        self.assert_same_entities(game, plain)
        self.assert_said_once(game, "too few model numbers")

    def test_too_few_sound_numbers(self):
        game = self.start(self.site(entities=speakers(254 - self.used_by_the_game(SOUND_STRINGS)),
                                    files={"md25-quake2.txt": "sound footstep thud.wav"}))
        game.move(1, forward=FORWARD)
        events = [game.run() or game.entities[1].event for _ in range(15)]
        self.assertIn(2, events)  # the game's own footstep
        self.assert_split(game)
        self.assert_said_once(game, "too few sound numbers")

    def test_the_game_gets_the_entities_that_it_needs(self):
        site = self.site(entities=[{"classname": "info_notnull"}] * 950)
        game, plain = self.start(site, 2), self.start(site, 2, unwrapped=True)
        self.assert_split(game)
        plain.command(1, "give all")
        game.command(1, "give all")
        while max(plain.entities) < 1023:
            for each in game, plain:
                each.command(1, "give ammo", "drop Shells")
                each.run()
        self.assert_same_entities(game, plain)
        self.assert_said_once(game, "too few entities")


if __name__ == "__main__":
    main()
