"""A humanoid in glTF, of egg-shaped pieces on bones. It has no clips, and too many triangles for
Quake 2."""
import base64
import json
import math
import struct

RINGS, SECTORS = 24, 32
FLOAT, SHORT = 5126, 5123


def ball():
    """The points and the triangles' corners of a sphere of radius 1."""
    points, corners = [], []
    for ring in range(RINGS + 1):
        height, radius = math.cos(math.pi * ring / RINGS), math.sin(math.pi * ring / RINGS)
        for sector in range(SECTORS):
            angle = math.tau * sector / SECTORS
            points += radius * math.cos(angle), height, radius * math.sin(angle)
    for here in range(RINGS * SECTORS):
        beside = here - here % SECTORS + (here + 1) % SECTORS
        corners += here, beside, here + SECTORS, beside, beside + SECTORS, here + SECTORS
    return points, corners


def skeleton():
    """The nodes, with the hips last. Lengths are in metres."""
    nodes = []

    def bone(name, at, middle, radii, *children):
        nodes.append({"mesh": 0, "translation": middle, "scale": radii})
        nodes.append({"name": name, "translation": at, "children": [len(nodes) - 1, *children]})
        return len(nodes) - 1

    arms, legs = [], []
    for side, x in ("Left", 1), ("Right", -1):
        hand = bone(side + "Hand", (.26 * x, 0, 0), (.07 * x, 0, 0), (.08, .03, .04))
        forearm = bone(side + "ForeArm", (.28 * x, 0, 0), (.13 * x, 0, 0), (.15, .05, .05), hand)
        arms.append(bone(side + "Arm", (.18 * x, .4, 0), (.14 * x, 0, 0), (.16, .06, .06), forearm))
        foot = bone(side + "Foot", (0, -.42, 0), (0, -.04, .06), (.05, .04, .13))
        shin = bone(side + "Leg", (0, -.42, 0), (0, -.21, 0), (.06, .24, .06), foot)
        legs.append(bone(side + "UpLeg", (.1 * x, -.05, 0), (0, -.21, 0), (.08, .24, .08), shin))
    head = bone("Head", (0, .5, 0), (0, .12, 0), (.1, .13, .11))
    spine = bone("Spine", (0, .08, 0), (0, .24, 0), (.19, .29, .12), head, *arms)
    bone("Hips", (0, .97, 0), (0, 0, 0), (.17, .13, .11), spine, *legs)
    return nodes


def write(path):
    (points, corners), nodes = ball(), skeleton()
    data = struct.pack(f"<{len(points)}f{len(corners)}H", *points, *corners)
    path.write_text(json.dumps({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [len(nodes) - 1]}], "nodes": nodes,
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [{"bufferView": 0, "componentType": FLOAT, "type": "VEC3",
                       "count": len(points) // 3, "min": [-1, -1, -1], "max": [1, 1, 1]},
                      {"bufferView": 0, "componentType": SHORT, "type": "SCALAR",
                       "count": len(corners), "byteOffset": 4 * len(points)}],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "buffers": [{"byteLength": len(data),
                     "uri": "data:application/octet-stream;base64," + base64.b64encode(data).decode()}]}))
