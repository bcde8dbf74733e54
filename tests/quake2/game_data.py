"""Generates all that Quake 2 needs to run: a bare room, a palette, and stand-ins for its pictures."""
import struct
from pathlib import Path

LOW, HIGH = (-512, -512, 0), (512, 512, 256)
TILE = 256
SPAWNS = [(x, y, 25) for x in (-384, -128, 128, 384) for y in (-384, -128, 128, 384)]
CLEAR = 255


def pcx(width, height, index):
    header = struct.pack("<4B4h", 10, 5, 1, 8, 0, 0, width - 1, height - 1).ljust(65, b"\0")
    header += struct.pack("<Bh", 1, width)
    greys = bytes(level for level in range(256) for _ in "rgb")
    return header.ljust(128, b"\0") + bytes([0xC1, index]) * (width * height) + b"\x0c" + greys


def chequered_wal(name, size=64):
    levels = [bytes(90 + 16 * ((2 * x // side + 2 * y // side) % 2)
                    for y in range(side) for x in range(side))
              for side in (size, size // 2, size // 4, size // 8)]
    offsets = [100 + sum(map(len, levels[:i])) for i in range(4)]
    return struct.pack("<32s6i44x", name.encode(), size, size, *offsets) + b"".join(levels)


def speck_md2():
    """One triangle of no size, for the game's models that are to be out of sight."""
    corners = b"".join(struct.pack("<2fi", 0, 0, i) for i in range(3))
    blocks = [struct.pack("<2h", 0, 0), struct.pack("<6h", 0, 1, 2, 0, 0, 0), bytes(40 + 12),
              struct.pack("<i", 3) + corners + struct.pack("<i", 0)]
    offsets = [68 + sum(map(len, blocks[:i])) for i in range(5)]
    header = struct.pack("<4s16i", b"IDP2", 8, 8, 8, 52, 0, 3, 1, 1, 11, 1, 68, *offsets)
    return header + b"".join(blocks)


def unit(axis, sign=1):
    return [sign if i == axis else 0 for i in range(3)]


def wall_tiles(axis, high):
    """The corners of each of a wall's faces, clockwise from inside."""
    u, v = (axis + 1) % 3, (axis + 2) % 3
    for a in range(LOW[u], HIGH[u], TILE):
        for b in range(LOW[v], HIGH[v], TILE):
            corners = []
            for i, j in ((0, 0), (1, 0), (1, 1), (0, 1)):
                point = list(HIGH if high else LOW)
                point[u], point[v] = a + i * TILE, b + j * TILE
                corners.append(point)
            yield corners if high else corners[::-1]


def add_brush(add, axis, high):
    low, top = [n - 16 for n in LOW], [n + 16 for n in HIGH]
    if high:
        low[axis] = HIGH[axis]
    else:
        top[axis] = LOW[axis]
    sides = []
    for i in range(3):
        sides.append(add(15, "2h", add(1, "4fi", *unit(i), top[i], i), 0))
        sides.append(add(15, "2h", add(1, "4fi", *unit(i, -1), -low[i], i + 3), 0))
    add(10, "h", add(14, "3i", sides[0], 6, 1))


def entity_text(extra):
    entities = [{"classname": "worldspawn"}, {"classname": "info_player_start", "origin": (0, 0, 25)}]
    entities += [{"classname": name, "origin": place}
                 for name in ("info_player_deathmatch", "info_player_coop") for place in SPAWNS]

    def field(key, value):
        return '"%s" "%s"\n' % (key, " ".join(map(str, value)) if isinstance(value, tuple) else value)
    return "".join("{\n" + "".join(field(*item) for item in entity.items()) + "}\n"
                   for entity in [*entities, *extra]).encode() + b"\0"


def room_bsp(extra_entities=()):
    """A chain of six nodes, each with the solid leaf outside its wall and the next node inside."""
    lumps = [[] for _ in range(19)]

    def add(lump, layout, *values):
        lumps[lump].append(struct.pack("<" + layout, *values))
        return len(lumps[lump]) - 1

    lumps[0] = [entity_text(extra_entities)]
    add(11, "2h", 0, 0)
    add(17, "16x")
    for wall in range(6):
        axis, high = divmod(wall, 2)
        plane = add(1, "4fi", *unit(axis), (HIGH if high else LOW)[axis], axis)
        texturing = add(5, "8f2i32si", *unit((axis + 1) % 3), 0, *unit((axis + 2) % 3), 0, 0, 0,
                        b"room", -1)
        first_face = len(lumps[6])
        for corners in wall_tiles(axis, high):
            vertices = [add(2, "3f", *corner) for corner in corners]
            edges = [add(12, "i", add(11, "2h", vertices[i], vertices[(i + 1) % 4])) for i in range(4)]
            add(9, "h", add(6, "2hi2h4Bi", plane, high, edges[0], 4, texturing, *[255] * 4, -1))
        inside = wall + 1 if wall < 5 else -2
        children = (-1, inside) if high else (inside, -1)
        add(4, "3i8h", plane, *children, *LOW, *HIGH, first_face, len(lumps[6]) - first_face)
        add_brush(add, axis, high)
    add(8, "i12h", 1, -1, 0, *LOW, *HIGH, 0, 0, 0, 6)
    add(8, "i12h", 0, 0, 1, *LOW, *HIGH, 0, len(lumps[6]), 0, 0)
    add(13, "9f3i", *LOW, *HIGH, 0, 0, 0, 0, 0, len(lumps[6]))

    header, body = struct.pack("<4si", b"IBSP", 38), b""
    for lump in map(b"".join, lumps):
        header += struct.pack("<2i", 160 + len(body), len(lump))
        body += lump + bytes(-len(lump) % 4)
    return header + body


def write(baseq2, extra_entities=()):
    """The extra entities are in q2dm1. q2dm2 is the same room without them."""
    files = {
        "maps/q2dm1.bsp": room_bsp(extra_entities),
        "maps/q2dm2.bsp": room_bsp(),
        "textures/room.wal": chequered_wal("room"),
        "pics/colormap.pcx": pcx(256, 320, 0),
        "pics/conchars.pcx": pcx(128, 128, CLEAR),
    }
    for name in "objects/dmspot", "objects/laser", "weapons/g_machn":
        files[f"models/{name}/tris.md2"] = speck_md2()
    for name in ["conback", "i_health", "w_blaster", *(f"num_{digit}" for digit in range(10))]:
        files[f"pics/{name}.pcx"] = pcx(8, 8, CLEAR)
    for name, contents in files.items():
        path = Path(baseq2, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents)
