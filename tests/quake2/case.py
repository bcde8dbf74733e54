"""What the tests of a running game share."""
import random
import unittest

import server
from server import CLASSIC, Server, Site

FORWARD, CROUCH, JUMP = 400, -400, 400


def rules(update, inputs="", extends="demo"):
    return f"""local md25 = require "md25"
return md25.rules {{
  extends = require "{extends}", input = {{ {inputs} }},
  update = function(rig, input, state) {update} end,
}}
"""


def scene_poses(site, model, name):
    """A scene's poses, in all of its rows of aim, as its sidecar lists them."""
    sidecar, = site.packed.rglob(model + ".framegroups")
    for words in map(str.split, sidecar.read_text().splitlines()):
        if words[4:5] == [name] and words[0].isdigit():
            first, count = int(words[0]), int(words[1])
            beside = int(words[words.index("@aim") + 1]) // 2 * count if "@aim" in words else 0
            return range(first - beside, first + count + beside)
    raise KeyError(name)


def turn(degrees):
    return (degrees + 180) % 360 - 180


class GameCase(unittest.TestCase):
    def site(self, **options):
        made = Site(**options)
        self.addCleanup(made.remove)
        return made

    def start(self, site, players=1, **options):
        """The players stand in a row along Y, 128 apart, and face +X."""
        game = Server(site, **options)
        self.addCleanup(game.close)
        for number in range(1, players + 1):
            game.join(number, at=(0, 128 * (number - 1)))
        game.run(15)
        return game

    def assert_split(self, game, number=1):
        self.assertEqual(game.file_names(number)[0], "u_tris.md2")
        legs = game.nearest("l_tris.md2", number)
        self.assertEqual([round(n * 8) for n in legs.origin],
                         [round(n * 8) for n in game.players[number].origin])

    def assert_all_classic(self, game):
        self.assertEqual([game.entities[n].models[0] for n in game.present],
                         [CLASSIC] * len(game.present))
        self.assertEqual(game.showing("l_tris.md2"), [])

    def assert_same_entities(self, game, plain):
        """Models are compared by name, since md25's take some numbers."""
        self.assertEqual(list(game.entities), list(plain.entities))
        for ours, real in zip(game.entities.values(), plain.entities.values()):
            self.assertEqual(ours._replace(numbers=None), real._replace(numbers=None))

    def assert_said_once(self, game, text):
        self.assertEqual(len([line for line in game.messages() if text in line]), 1, game.printed)


def kill(game, number):
    game.run_until(lambda: game.command(number, "kill") or game.players[number].health <= 0)


def respawn(game, number):
    def presses_fire():
        held = game.players[number].health <= 0 and not presses_fire.held
        game.move(number, attack=held)
        presses_fire.held = held
        return game.players[number].health > 0
    presses_fire.held = False
    game.run_until(presses_fire)


def brawl(game, numbers, seed):
    """Players join, and then run, turn, jump, crouch and shoot at random. Yields before each frame."""
    weapons = "Blaster", "Shotgun", "Machinegun", "Rocket Launcher", "Railgun"
    chance = random.Random(seed)
    yaws = {number: chance.uniform(0, 360) for number in numbers}
    for number in numbers:
        game.join(number, skin=chance.choice(["male/red", "male/grunt"]))
        game.command(number, "team " + ("red", "blue")[number % 2])
        yield
    while True:
        for number in numbers:
            yaws[number] += chance.uniform(-10, 25)
            game.move(number, pitch=chance.uniform(-20, 20), yaw=yaws[number], forward=FORWARD,
                      up=chance.choice([0] * 18 + [JUMP, CROUCH]), attack=chance.random() < .3)
            if chance.random() < .02:
                game.command(number, "give weapons", "give ammo", "use " + chance.choice(weapons))
        yield


def main():
    server.require_game()
    unittest.main()
