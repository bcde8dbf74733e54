"""Living players: what is sent for them, against `md25 trace` and against the game without md25."""
import csv
import math
import struct

from case import CROUCH, FORWARD, JUMP, GameCase, brawl, kill, main, rules, scene_poses, turn
from server import CLASSIC, SYDNEY, baked_mannequin, md25, save, split_sydney

FILES = {"legs": "l_tris.md2", "torso": "u_tris.md2", "head": "h_tris.md2"}
DUCKED, ON_GROUND = 1, 4
FOOTSTEP = 2

# Frames, and the move that is held for them.
TOUR = [(10, {}), (5, {"pitch": -60}), (5, {"pitch": 40}), (5, {"yaw": 20}), (8, {"yaw": 120}),
        (10, {"yaw": 180, "forward": FORWARD}), (8, {"yaw": 180, "right": FORWARD}),
        (8, {"yaw": 180, "forward": -FORWARD}), (8, {}), (2, {"up": JUMP}), (14, {}),
        (8, {"up": CROUCH}), (10, {"up": CROUCH, "forward": FORWARD, "pitch": -30}), (6, {}),
        (16, {"attack": True, "pitch": -20}), (8, {})]


def scenario_line(tick, player, has_fired):
    yaw, (x, y, _) = math.radians(player.view[1]), player.velocity
    return (f"{tick / 10} yaw={player.view[1]} pitch={turn(player.view[0])} "
            f"forward={x * math.cos(yaw) + y * math.sin(yaw)} "
            f"left={y * math.cos(yaw) - x * math.sin(yaw)} "
            f"on_ground={player.flags & ON_GROUND > 0} crouched={player.flags & DUCKED > 0} "
            f"weapon=blaster {'fire' * has_fired}\n").lower()


def skin_image(site, entity, slot):
    """What a client would draw that model of the entity with."""
    model = (site.packed / entity.models[slot]).read_bytes()
    at = struct.unpack_from("<i", model, 44)[0] + 64 * (entity.skin if slot == 0 else 0)
    return model[at:at + 64].split(b"\0")[0].decode().split("/")[-1]


class Players(GameCase):
    def play_tour(self, game):
        """Yields after each frame, whether a new bolt from the blaster is in the air."""
        game.join(1, at=(0, 0))
        bolts = set()
        for frames, move in TOUR:
            game.move(1, **move)
            for _ in range(frames):
                game.run()
                earlier, bolts = bolts, {bolt.number for bolt in game.showing("laser/tris.md2")}
                yield bool(bolts - earlier)

    def compare_with_trace(self, site):
        plain, game = self.start(site, 0, unwrapped=True), self.start(site, 0)
        lines = [scenario_line(tick, plain.players[1], has_fired)
                 for tick, has_fired in enumerate(self.play_tour(plain))]
        self.assertGreaterEqual("".join(lines).count("fire"), 3)
        scenes = set()
        for tick, _ in enumerate(self.play_tour(game)):
            # What is sent is the pose of a tick later, had nothing more happened.
            save(site.top / "inputs.txt", "".join(lines[:tick + 1]))
            table = md25("trace", site.mod, "--input", site.top / "inputs.txt", "--hz", 10,
                         "--seconds", (tick + 1) / 10).stdout
            rows = {(round(float(row["time"]) * 10), row["part"]): row
                    for row in csv.DictReader(table.splitlines(), delimiter="\t")}
            for part, file_name in FILES.items():
                with self.subTest(tick=tick, part=part):
                    self.compare_part(game, file_name, rows[tick, part], rows[tick + 1, part])
            scenes.update(row["scene"] for row in rows.values())
        self.assertLessEqual({"run", "jump", "land", "crouch", "crouch_walk", "pistol_fire_a"}, scenes)
        self.assertEqual(game.messages(), [])

    def compare_part(self, game, file_name, now, next_tick):
        entity, = game.showing(file_name)
        self.assertAlmostEqual(entity.origin[2] - game.players[1].origin[2], float(next_tick["z"]),
                               delta=.2)
        if file_name == "l_tris.md2":
            self.assertAlmostEqual(turn(entity.angles[1] - float(now["yaw"])), 0, delta=.01)
        if now["scene"] == next_tick["scene"]:
            weights = {int(pose): float(weight)
                       for pose, weight in (pair.split(":") for pair in next_tick["poses"].split())}
            self.assertAlmostEqual(weights.get(entity.frame, 0), max(weights.values()), delta=.001)

    def test_the_demo_plays_what_trace_does(self):
        self.compare_with_trace(self.site())

    def test_a_split_player_plays_what_trace_does(self):
        self.compare_with_trace(self.site(character=split_sydney))

    def test_a_baked_player_runs_aims_and_dies(self):
        site = self.site(character=baked_mannequin)
        game = self.start(site)
        game.move(1, pitch=-40, forward=FORWARD)
        game.run(5)
        self.assert_split(game)
        self.assertEqual(game.file_names(1), ["u_tris.md2", "h_tris.md2", "x_weapon.md2"])
        self.assertEqual(game.entities[1].frame, scene_poses(site, "u_tris.md2", "aimP")[4])
        self.assertIn(game.nearest("l_tris.md2", 1).frame, scene_poses(site, "l_tris.md2", "run"))
        kill(game, 1)
        game.run(20)
        self.assertIn(game.entities[1].frame,
                      [scene_poses(site, "u_tris.md2", "death_" + fall)[-1] for fall in "abc"])
        self.assertEqual(game.messages(), [])

    def test_the_torso_aims_and_twists_on_the_players_own_entity(self):
        site = self.site()
        game = self.start(site)
        self.assertEqual(game.file_names(1), ["u_tris.md2", "h_tris.md2", "x_pistol.md2"])
        for row, pitch in enumerate(range(-80, 81, 10)):
            game.move(1, pitch=pitch, yaw=25)
            game.run()
            self.assertEqual(game.entities[1].frame, scene_poses(site, "u_tris.md2", "aimP")[row])
        self.assertAlmostEqual(game.entities[1].angles[1], 25, delta=.01)
        self.assertAlmostEqual(game.nearest("l_tris.md2", 1).angles[1], 0, delta=.01)

    def test_clients_predict_the_box_where_it_is(self):
        site = self.site()
        for up in (0, CROUCH):
            heights = []
            for game in self.start(site), self.start(site, unwrapped=True):
                game.move(1, up=up)
                game.run(5)
                z, box = game.entities[1].origin[2], game.entities[1].packed_box
                heights.append((z - 8 * (box >> 5 & 31), z + 8 * (box >> 10) - 32))
            for ours, real in zip(*heights):
                self.assertAlmostEqual(ours, real, delta=1)

    def test_a_hit_flinches_and_a_wave_waves(self):
        site = self.site()
        game = self.start(site, 2)
        game.move(2, yaw=-90, attack=True)
        game.run_until(lambda: game.players[1].health < 100)
        self.assertIn(game.entities[1].frame, scene_poses(site, "u_tris.md2", "pain_left"))
        game.move(2)
        game.run(15)
        game.command(1, "wave 3")
        game.command(2, "wave 1")
        game.run(4)
        self.assertIn(game.entities[1].frame, scene_poses(site, "u_tris.md2", "wave"))
        self.assertIn(game.entities[2].frame, scene_poses(site, "u_tris.md2", "aimP"))

    WEAPONS = {"Shotgun": "shotgun", "Super Shotgun": "sshotgun", "Machinegun": "machinegun",
               "Chaingun": "chaingun", "Grenades": "grenades", "Grenade Launcher": "glauncher",
               "Rocket Launcher": "rlauncher", "HyperBlaster": "hyperblaster", "Railgun": "railgun",
               "BFG10K": "bfg", "Blaster": "blaster"}
    TELLS = rules("""if input.fire.time == input.time then print("fire " .. input.weapon) end
        if input.throw.time == input.time then print("throw " .. input.weapon) end
        if input.wave.time == input.time then print("wave") end""")

    def use_each(self, game, weapons):
        """Yields each weapon's name, and what the rules heard as it was fired."""
        game.command(1, "god", "give all")
        for item, name in weapons.items():
            game.printed = ""
            game.command(1, "use " + item)
            game.run(40)
            game.move(1, attack=True)
            game.run(12)
            game.move(1)
            game.run(15)
            yield name, {line.split(": ")[-1] for line in game.messages()}

    def test_rules_hear_of_each_weapon(self):
        site = self.site(rules=self.TELLS)
        for library, more in ("baseq2", {}), ("ctf", {"Grapple": "grapple"}):
            game = self.start(site, game=library)
            game.command(1, "team red")
            for name, heard in self.use_each(game, {**self.WEAPONS, **more}):
                self.assertEqual(heard, {("throw " if name == "grenades" else "fire ") + name}, library)
                held = {"blaster": "pistol", "grenades": "grenade"}.get(name, "weapon")
                self.assertEqual(game.file_names(1)[2:], [f"x_{held}.md2"])

    def test_a_weapon_that_the_table_lacks_is_named_after_its_model(self):
        game = self.start(self.site(rules=self.TELLS, files={"md25-quake2.txt": "# nothing\n"}))
        for name, heard in self.use_each(game, {"Railgun": "railgun", "Super Shotgun": "sshotgun"}):
            self.assertEqual(heard, {"fire " + name})

    def test_shells_cover_the_legs_too(self):
        game = self.start(self.site())
        self.assertEqual(game.nearest("l_tris.md2", 1).effects, 0)
        game.command(1, "give Quad Damage", "use Quad Damage")
        game.run(2)
        self.assertEqual([game.entities[1].effects, game.nearest("l_tris.md2", 1).effects],
                         [0x8000] * 2)

    def test_players_wear_their_skins(self):
        site = self.site()
        game = self.start(site, 0)
        game.join(1, at=(0, 0), skin="female/RED")
        game.join(2, at=(0, 128))

        def images(number):
            game.run(2)
            return [skin_image(site, game.nearest("l_tris.md2", number), 0),
                    *(skin_image(site, game.entities[number], slot) for slot in (0, 1))]
        self.assertEqual(images(1), ["red_l.tga", "red_u.tga", "red_h.tga"])
        self.assertEqual(images(2), ["default_l.tga", "default_u.tga", "default_h.tga"])
        game.order("info", 1, "\\name\\p1\\skin\\male/grunt")
        self.assertEqual(images(1), images(2))
        save(site.mod / "rules.lua", rules('rig.head.skin = "red"'))
        game.await_text("reloaded")
        self.assertEqual(images(2), ["default_l.tga", "default_u.tga", "red_h.tga"])

    def test_every_model_has_its_number_before_anyone_joins(self):
        game = self.start(self.site(), 0)
        named = {text.split("/")[-1] for text in game.strings.values()}
        self.assertLessEqual({*FILES.values(), "x_weapon.md2", "x_pistol.md2", "x_grenade.md2",
                              "flag.md2", "h_tris-1.md2"}, named)
        self.assertEqual([name for name in named if name.startswith("view_")], [])

    FLAGS = [{"classname": "item_flag_team1", "origin": (-200, -200, 25)},
             {"classname": "item_flag_team2", "origin": (200, 200, 25)}]

    def carry_the_flag(self, site):
        game = self.start(site, game="ctf")
        self.assertEqual(game.showing("l_tris.md2"), [])  # one who has no team yet only watches
        game.command(1, "team red")
        game.run(5)
        self.assertEqual(game.showing("flag.md2") + game.showing("male/flag2.md2"),
                         [e for e in game.entities.values() if e.origin[:2] == (200, 200)])
        game.place(1, 200, 200)
        game.run(3)
        self.assertEqual(game.entities[1].effects, 0x80000)
        self.assertEqual(game.nearest("l_tris.md2", 1).effects, 0)
        return game

    def test_ctf_has_teams_and_the_characters_flag(self):
        site = self.site(entities=self.FLAGS)
        game = self.carry_the_flag(site)
        self.assertEqual(skin_image(site, game.entities[1], 0), "red_u.tga")
        self.assertEqual((len(game.showing("flag.md2")), len(game.showing("flag2.md2"))), (1, 0))

    def test_ctf_lends_its_flag_to_rules_that_have_none(self):
        game = self.carry_the_flag(self.site(character=split_sydney, entities=self.FLAGS))
        flag, = game.showing("flag2.md2")
        self.assertEqual((flag.origin, flag.frame < 40), (game.players[1].origin, True))

    def test_a_player_in_one_piece_takes_one_entity(self):
        def classic(top):
            for name in "tris.md2", "weapon.md2":
                save(top / "classic" / name, SYDNEY.read_bytes())
            for name in "skin.bmp", "weapon.bmp":
                save(top / "classic" / name, SYDNEY.with_suffix(".bmp").read_bytes())
            return top / "classic"
        game = self.start(self.site(character=classic))
        game.move(1, pitch=30, yaw=70, forward=FORWARD)
        game.run(5)
        self.assertEqual(game.file_names(1), ["tris.md2", "weapon.md2"])
        self.assertLess(max(game.entities), 100)
        self.assertIn(game.entities[1].frame, range(40, 46))
        self.assertEqual([round(n) for n in game.entities[1].angles], [10, 70, 0])

    def test_a_part_that_turns_away_gets_an_entity_of_its_own(self):
        game = self.start(self.site(rules=rules("rig.head.yaw, rig.head.roll = 40, 15")))
        self.assertEqual(game.file_names(1), ["u_tris.md2", "x_pistol.md2"])
        self.assertEqual([round(n) for n in game.nearest("h_tris.md2", 1).angles], [0, 40, -15])

    def test_the_mirror_faces_its_player(self):
        game = self.start(self.site(), md25_mirror=80)
        own, image = game.showing("u_tris.md2")
        self.assertEqual((image.models, image.frame), (own.models, own.frame))
        self.assertEqual((round(image.origin[0]), round(image.angles[1])), (80, 180))
        self.assertEqual(len(game.showing("l_tris.md2")), 2)

    def run_and_listen(self, site):
        """The sounds of two seconds of running, and how many footsteps of the game's own there were."""
        game = self.start(site)
        game.place(1, -450, 0)
        game.move(1, forward=FORWARD)
        game.run(5)
        sounds, steps = [], 0
        for _ in range(20):
            game.run()
            sounds += game.sounds
            steps += game.entities[1].event == FOOTSTEP
        return sounds, steps

    def test_cues_are_heard(self):
        # The run has 6 poses at 12 a second, and two footsteps.
        sounds, steps = self.run_and_listen(self.site())
        self.assertEqual((sorted(sounds), steps),
                         (sorted([(1, f"player/step{n}.wav") for n in "1234"] * 2), 0))
        self.assertEqual(self.run_and_listen(self.site(files={"sound/FootStep.wav": silence()})),
                         ([(1, "footstep.wav")] * 8, 0))
        sounds, steps = self.run_and_listen(self.site(files={"md25-quake2.txt": ""}))
        self.assertEqual((sounds, steps > 3), ([], True))

    def test_gameplay_is_the_same_without_md25(self):
        for library in "baseq2", "ctf":
            site = self.site()
            games = [self.start(site, 0, game=library, unwrapped=flag) for flag in (False, True)]
            brawls = [brawl(game, range(1, 9), seed=1) for game in games]
            deaths = 0
            for frame, _ in zip(range(600), zip(*brawls)):
                ours, real = (game.run() or unaffected(game) for game in games)
                self.assertEqual(ours, real, f"{library}, frame {frame}")
                deaths += any(player.health <= 0 for player in games[0].players.values())
            self.assertGreater(deaths, 20)


def unaffected(game):
    """All that md25 should leave alone. Models are compared by name, as md25's take some numbers."""
    records = [player.record[:88] + player.record[92:] for player in game.players.values()]
    others = [entity._replace(numbers=None) for entity in game.entities.values()
              if entity.models[0] != CLASSIC and not entity.models[0].startswith("players/demo/")]
    return records, others


def silence():
    return struct.pack("<4sI4s4sI2H2I2H4sI100x",
                       b"RIFF", 136, b"WAVE", b"fmt ", 16, 1, 1, 22050, 44100, 2, 16, b"data", 100)


if __name__ == "__main__":
    main()
