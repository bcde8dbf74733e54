"""MD2s as Quake 2 takes them, read and written without any of md25's code."""
import struct
from collections import Counter

FIELDS = ("width height pose_size skins vertices texcoords triangles words poses "
          "skins_at texcoords_at triangles_at poses_at words_at end").split()


class Md2:
    def __init__(self, path):
        self.path, self.data = path, path.read_bytes()
        assert self.data[:8] == b"IDP2\x08\0\0\0", path
        self.header = h = dict(zip(FIELDS, struct.unpack_from("<15i", self.data, 8)))
        self.skins = [name.split(b"\0")[0].decode("latin-1") for name, in self.table("skins", "64s")]
        self.texels = self.table("texcoords", "2h")
        self.triangles = self.table("triangles", "6H")
        starts = [h["poses_at"] + i * h["pose_size"] for i in range(h["poses"])]
        self.poses = [self.data[at:at + 40 + 4 * h["vertices"]] for at in starts]

    def table(self, name, layout):
        at, size = self.header[name + "_at"], struct.calcsize("<" + layout)
        return [
            struct.unpack_from("<" + layout, self.data, at + i * size)
            for i in range(self.header[name])]

    def texcoord(self, index):
        if not self.texels or min(self.header["width"], self.header["height"]) <= 0:
            return 0, 0
        s, t = self.texels[index if index < len(self.texels) else 0]
        return s / self.header["width"], t / self.header["height"]

    def listed(self):
        """Each triangle as three corners of a vertex, s and t."""
        return [tuple((row[k], *self.texcoord(row[3 + k])) for k in range(3)) for row in self.triangles]

    def drawn(self):
        """The same, as OpenGL makes them of the commands."""
        at, triangles = self.header["words_at"], []
        while count := struct.unpack_from("<i", self.data, at)[0]:
            assert abs(count) >= 3, self.path
            c = [(vertex, s, t) for s, t, vertex
                 in struct.iter_unpack("<2fi", self.data[at + 4:at + 4 + 12 * abs(count)])]
            for i in range(abs(count) - 2):
                triangles.append((c[0], c[i + 1], c[i + 2]) if count < 0 else
                                 (c[i + 1], c[i], c[i + 2]) if i % 2 else (c[i], c[i + 1], c[i + 2]))
            at += 4 + 12 * abs(count)
        assert at + 4 == self.header["words_at"] + 4 * self.header["words"], self.path
        return triangles

    def position(self, pose, vertex):
        grid = struct.unpack_from("<6f", self.poses[pose])
        return [self.poses[pose][40 + 4 * vertex + i] * grid[i] + grid[3 + i] for i in range(3)]

    def assert_commands_draw_triangles(self):
        def turns(triangle):
            return [triangle[i:] + triangle[:i] for i in range(3)]

        def key(triangle):
            return min(tuple(corner[0] for corner in turned) for turned in turns(triangle))

        def is_near(a, b):
            return all(p[0] == q[0] and abs(p[1] - q[1]) * self.header["width"] < 1.51 and
                       abs(p[2] - q[2]) * self.header["height"] < 1.51 for p, q in zip(a, b))

        listed, drawn, by_key = self.listed(), self.drawn(), {}
        assert Counter(map(key, listed)) == Counter(map(key, drawn)), self.path
        for triangle in drawn:
            by_key.setdefault(key(triangle), []).extend(turns(triangle))
        for triangle in listed:
            assert any(is_near(triangle, other)
                       for other in by_key[key(triangle)]), (self.path, triangle)

    def assert_loads(self, game):
        """`game` is the folder that its skins' paths count from."""
        h = self.header
        limits = dict(vertices=2048, triangles=4096, texcoords=32768, poses=32768, height=480,
                      width=32767)
        for name, most in limits.items():
            assert 1 <= h[name] <= most, (self.path, name, h[name])
        assert h["skins"] <= 32 and h["end"] == len(self.data), self.path
        assert h["pose_size"] == 40 + 4 * h["vertices"], self.path
        assert all(
            max(row[:3]) < h["vertices"] and max(row[3:]) < h["texcoords"] for row in self.triangles)
        self.assert_commands_draw_triangles()
        for name in self.skins if game else ():
            assert len(name) < 64 and name[-4:] in (".tga", ".pcx", ".png", ".jpg"), (self.path, name)
            assert (game / name.encode("latin-1").decode()).is_file(), (self.path, name)


def encode(size, skins, texels, triangles, poses, commands, padding=0, end_shift=0):
    """`poses` are lists of four bytes a vertex, and `commands` are bytes."""
    grid = struct.pack("<6f16s", .1, .1, .1, -12, -12, -12, b"pose")
    blocks = [b"".join(struct.pack("64s", name.encode()) for name in skins),
              b"".join(struct.pack("<2h", *texel) for texel in texels),
              b"".join(struct.pack("<6H", *row) for row in triangles),
              b"".join(grid + b"".join(pose) + bytes(padding) for pose in poses), commands]
    offsets = [68 + sum(map(len, blocks[:i])) for i in range(6)]
    return struct.pack("<4s16i", b"IDP2", 8, *size, 40 + 4 * len(poses[0]) + padding, len(skins),
                       len(poses[0]), len(texels), len(triangles), len(commands) // 4, len(poses),
                       *offsets[:5], offsets[5] + end_shift) + b"".join(blocks)


def encode_commands(runs):
    """Each run is whether it is a fan, and corners of a vertex, s and t."""
    return b"".join(struct.pack("<i", -len(corners) if fan else len(corners)) +
                    b"".join(struct.pack("<2fi", s, t, vertex) for vertex, s, t in corners)
                    for fan, corners in runs) + bytes(4)


def square(skins, size=(64, 64), vertices=4, triangles=2, poses=1):
    """A sound model that faces -X, with the whole of its skin upright on it."""
    corners = [(0, 0, 0), (1, 1, 0), (2, 1, 1), (3, 0, 1)]
    rows = [((0, 1, 2), (0, 2, 3))[i % 2] for i in range(triangles)]
    points = [bytes([120, 240 - 240 * s, 240 - 240 * t, 52]) for _, s, t in corners] * vertices
    return encode(size, skins, [(s * size[0], t * size[1]) for _, s, t in corners],
                  [row * 2 for row in rows], [points[:vertices]] * poses,
                  encode_commands((False, [corners[k] for k in row]) for row in rows))
