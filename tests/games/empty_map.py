"""A map for a Quake engine that is run with no game data."""
import struct


def empty_map() -> bytes:
    """A Quake map of one plane, far below, with nothing to draw."""
    box = (-4096,) * 3 + (4096,) * 3
    lumps = [b""] * 15
    lumps[0] = b'{\n"classname" "worldspawn"\n}\n\0'
    lumps[1] = struct.pack("<4fi", 0, 0, 1, -4000, 2)
    lumps[5] = struct.pack("<i2h6h2H", 0, -2, -1, *box, 0, 0)
    lumps[9] = struct.pack("<i2h", 0, -1, -2)
    lumps[10] = b"".join(struct.pack("<ii6h8x", contents, -1, *box) for contents in (-2, -1))
    lumps[14] = struct.pack("<9f7i", *box, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0)
    header, at = struct.pack("<i", 29), 124
    lumps = [lump + bytes(-len(lump) % 4) if i == 0 else lump for i, lump in enumerate(lumps)]
    for lump in lumps:
        header += struct.pack("<ii", at, len(lump))
        at += len(lump)
    return header + b"".join(lumps)
