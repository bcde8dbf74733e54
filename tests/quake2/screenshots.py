#!/usr/bin/env python3
"""screenshots.py FOLDER

Takes pictures in the real client, under Xvfb, of the demo, a split player and a baked one: aiming up,
firing, crouched and dead. It needs what the tests need; see server.py.
"""
import shutil
import sys
from pathlib import Path

from case import CROUCH, FORWARD, kill, respawn
from server import Server, Site, baked_mannequin, require_game, save, split_sydney

CAMERA = 1
SETTINGS = {"vid_renderer": "gl1", "r_mode": -1, "r_customwidth": 960, "r_customheight": 400,
            "vid_maxfps": 30, "s_initsound": 0, "gl1_intensity": 1.5, "vid_gamma": 1, "crosshair": 0,
            "busywait": 0, "fov": 70, "allow_download": 0}


class Studio:
    def __init__(self, site, folder, prefix):
        self.site, self.folder, self.prefix = site, folder, prefix
        save(site.home / ".yq2/baseq2/autoexec.cfg",
             "".join(f"set {name} {value}\n" for name, value in SETTINGS.items()))
        self.game = Server(site, program="quake2", before=["xvfb-run", "-a"])
        self.game.run_until(lambda: CAMERA in self.game.entities)

    def shoot(self, name):
        self.game.console("screenshot png")
        self.game.run_until(lambda: list(self.site.home.rglob("scrnshot/*.png")))
        self.game.run(2)
        picture, = self.site.home.rglob("scrnshot/*.png")
        shutil.move(picture, self.folder / f"{self.prefix}-{name}.png")

    def line_up(self, *moves):
        for number, move in enumerate(moves, 2):
            self.game.place(number, 0, 200 - 57 * number)
            self.game.move(number, **move)
        self.game.run(12)

    def take_all(self):
        game = self.game
        game.place(CAMERA, -135, 0)
        for number in range(2, 6):
            game.join(number, at=(0, 200 - 57 * number),
                      skin="male/red" if number % 2 else "male/grunt")
            game.command(number, "give weapons", "give ammo",
                         "use " + ("Blaster" if number == 2 else "Machinegun"))
        game.run(20)
        self.line_up({"yaw": 90, "pitch": -60}, {"yaw": 120, "pitch": -40}, {"yaw": -90, "pitch": 45},
                     {"yaw": 180})
        self.shoot("aiming")
        self.line_up({"yaw": 100, "up": CROUCH}, {"yaw": 180, "up": CROUCH},
                     {"yaw": -90, "up": CROUCH, "pitch": -40}, {"yaw": 0, "up": CROUCH})
        self.shoot("crouched")
        game.command(5, "give Quad Damage", "use Quad Damage")
        self.line_up({"yaw": 100, "pitch": -20, "attack": True},
                     {"yaw": 130, "pitch": -35, "attack": True},
                     {"yaw": 230, "pitch": -40, "attack": True, "up": CROUCH}, {"yaw": -90})
        game.move(5, yaw=-90, forward=FORWARD // 4)
        game.run(2)
        self.shoot("firing")
        self.line_up({"yaw": 90}, {"yaw": 45}, {"yaw": 200}, {"yaw": -90, "up": CROUCH})
        for number in range(2, 6):
            kill(game, number)
        game.run(20)
        respawn(game, 2)
        game.place(2, 200, 100)
        game.run(20)
        self.shoot("dead")
        game.console("set md25_mirror 80")
        game.place(CAMERA, -400, 0)
        game.run(10)
        self.shoot("mirror")


def main(folder):
    require_game()
    folder.mkdir(parents=True, exist_ok=True)
    for kind, character in ("demo", None), ("split", split_sydney), ("baked", baked_mannequin):
        site = Site(character=character)
        try:
            studio = Studio(site, folder, "quake2-" + kind)
            try:
                studio.take_all()
            finally:
                print(*studio.game.messages(), sep="\n", end="")
                studio.game.close()
        finally:
            site.remove()


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__))
