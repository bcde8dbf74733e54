"""A humanoid in glTF, of egg-shaped pieces on empty nodes, with too many triangles for Quake 2.

mannequin.py FILE.gltf [stretched|animated]
"""
import base64
import json
import math
import struct
import sys
from pathlib import Path

RINGS, SECTORS = 24, 32
COMPONENTS, WIDTHS = {"f": 5126, "H": 5123}, {"SCALAR": 1, "VEC3": 3}
DATA_URI = "data:application/octet-stream;base64,"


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


def stretch(nodes, parent, scale):
    """Scales a node, and keeps its children as they were, as parenting does in Blender."""
    parent["scale"] = scale
    for child in (nodes[number] for number in parent["children"]):
        for key in "translation", "scale":
            child[key] = [value / by for value, by in zip(child.get(key, (1, 1, 1)), scale)]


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


def write(path, kind="plain"):
    """A stretched one has an uneven scale on its spine. An animated one has a clip that holds each
    piece at its own."""
    (points, corners), nodes = ball(), skeleton()
    if kind == "stretched":
        stretch(nodes, next(node for node in nodes if node.get("name") == "Spine"), (2, 4, 1))
    data, accessors = bytearray(), []

    def add(numbers, kind, code="f", **more):
        accessors.append({"bufferView": 0, "byteOffset": len(data), "type": kind, **more,
                          "componentType": COMPONENTS[code], "count": len(numbers) // WIDTHS[kind]})
        data.extend(struct.pack(f"<{len(numbers)}{code}", *numbers))
        return len(accessors) - 1

    mesh = {"attributes": {"POSITION": add(points, "VEC3", min=[-1, -1, -1], max=[1, 1, 1])},
            "indices": add(corners, "SCALAR", "H")}
    file = {"asset": {"version": "2.0"}, "scenes": [{"nodes": [len(nodes) - 1]}], "nodes": nodes,
            "meshes": [{"primitives": [mesh]}], "accessors": accessors}
    if kind == "animated":
        pieces = [number for number, node in enumerate(nodes) if "mesh" in node]
        times = add([0, 1], "SCALAR", min=[0], max=[1])
        file["animations"] = [{
            "name": "Idle",
            "samplers": [{"input": times, "output": add(2 * nodes[n]["scale"], "VEC3")}
                         for n in pieces],
            "channels": [{"sampler": i, "target": {"node": n, "path": "scale"}}
                         for i, n in enumerate(pieces)]}]
    file["bufferViews"] = [{"buffer": 0, "byteLength": len(data)}]
    file["buffers"] = [{"byteLength": len(data), "uri": DATA_URI + base64.b64encode(data).decode()}]
    path.write_text(json.dumps(file))


if __name__ == "__main__":
    write(Path(sys.argv[1]), *sys.argv[2:])
