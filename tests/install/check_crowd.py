"""Checks what examples/crowd.c draws, from the lines that host/watch_crowd.c prints.

usage: check_crowd.py COMMAND...
"""
import math
import os
import re
import subprocess
import sys
from collections import Counter, namedtuple

FRAME, SPEED, TURN, HEALTH = 0.008, 200, 90, 2  # seconds, units and degrees a second, and hits
Drawn = namedtuple("Drawn", "x y yaw seen scene")


def run(command, **environment):
    """Returns what was drawn, by frame and soldier, and the victim of each hit."""
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    rows = map(str.split, done.stdout.splitlines())
    drawn = {(int(frame), int(soldier)): Drawn(float(x), float(y), float(yaw), seen == "1", scene)
             for frame, soldier, x, y, yaw, seen, scene in rows}
    return drawn, re.findall(r"\d+ hit (\d+)", done.stderr)


def check_culling(culled, whole):
    seen = {key for key, soldier in whole.items() if soldier.seen}
    print(f"{len(culled)} of {len(whole)} were drawn, and {len(seen)} were in view")
    assert seen and seen <= culled.keys(), "a soldier in view was culled"
    assert len(culled) - len(seen) < (len(whole) - len(seen)) / 2, "too few were culled"


def check_smoothness(whole):
    """Soldiers who never fall move and turn as far in every frame, once they are under way."""
    fallen = {soldier for (_, soldier), drawn in whole.items() if drawn.scene.startswith("death")}
    pairs = [(whole[frame - 1, soldier], drawn) for (frame, soldier), drawn in whole.items()
             if frame * FRAME > 0.5 and soldier not in fallen]
    assert len(pairs) > 1000
    for was, now in pairs:
        assert math.isclose(math.dist(was[:2], now[:2]), SPEED * FRAME, rel_tol=0.01), (was, now)
        assert math.isclose((now.yaw - was.yaw) % 360, TURN * FRAME, rel_tol=0.01), (was, now)
    return fallen


def main(*command):
    culled, _ = run(command)
    whole, victims = run(command, NO_CULLING="1")
    check_culling(culled, whole)
    fallen = check_smoothness(whole)
    killed = [soldier for soldier, hits in Counter(victims).items() if hits >= HEALTH]
    print(f"{len(victims)} shots hit, and killed {len(killed)}")
    assert killed and len(killed) == len(fallen), f"{len(fallen)} fell"


if __name__ == "__main__":
    main(*sys.argv[1:])
