"""Checks the examples' pictures against a mesh that is drawn here, with a depth buffer.

usage: compare_pictures.py SKINS_FOLDER RIGHT.obj WRONG.obj PICTURE...
Each picture must match the first mesh, and must not match the second.
"""
import sys

from PIL import Image

WIDTH, HEIGHT, BACKGROUND = 480, 600, (200, 215, 230)
EYE, AHEAD, RIGHT, FOCAL_LENGTH = (90, -120, 4), (-0.6, 0.8), (0.8, 0.6), 1200
SKINS = {"legs": "default_l", "torso": "default_u", "head": "default_h", "weapon": "rifle"}
LEAST_OVERLAP, LEAST_COLOUR = 0.95, 0.85


def project(point):
    x, y, z = (a - b for a, b in zip(point, EYE))
    depth = x * AHEAD[0] + y * AHEAD[1]
    across = x * RIGHT[0] + y * RIGHT[1]
    return WIDTH / 2 + FOCAL_LENGTH * across / depth, HEIGHT / 2 - FOCAL_LENGTH * z / depth, depth


def triangles(path, folder):
    """Yields a skin, and three corners of (x, y, depth, s, t)."""
    points, texcoords = [], []
    with open(path, encoding="utf-8") as lines:
        for kind, *words in map(str.split, lines):
            if kind == "o":
                skin = Image.open(f"{folder}/{SKINS[words[0]]}.tga").convert("RGB")
            elif kind == "v":
                points.append(project(map(float, words)))
            elif kind == "vt":
                texcoords.append((float(words[0]), 1 - float(words[1])))
            elif kind == "f":
                indices = [int(word.split("/")[0]) - 1 for word in words]
                yield skin, [points[i] + texcoords[i] for i in indices]


def side(a, b, point):
    return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])


def covered(a, b, c):
    """Yields each pixel of a triangle that faces the eye, with its depth, s and t."""
    area = side(a, b, c)
    if area >= 0:
        return
    xs, ys = (a[0], b[0], c[0]), (a[1], b[1], c[1])
    for y in range(int(min(ys)), int(max(ys)) + 1):
        for x in range(int(min(xs)), int(max(xs)) + 1):
            middle = (x + 0.5, y + 0.5)
            u, v = side(b, c, middle) / area, side(c, a, middle) / area
            if u >= 0 and v >= 0 and u + v <= 1:
                yield (x, y), [u * a[i] + v * b[i] + (1 - u - v) * c[i] for i in (2, 3, 4)]


def draw(path, folder):
    nearest = {}
    for skin, corners in triangles(path, folder):
        for pixel, (depth, s, t) in covered(*corners):
            if pixel not in nearest or depth < nearest[pixel][0]:
                nearest[pixel] = depth, skin.getpixel((int(s * skin.width), int(t * skin.height)))
    return {pixel: colour for pixel, (_, colour) in nearest.items()}


def is_lit(texel, shown):
    """Whether `shown` is the texel under white light of about half to full strength."""
    light = min(1, max(0.45, sum(shown) / max(1, sum(texel))))
    return all(abs(light * a - b) <= 12 for a, b in zip(texel, shown))


def matches(label, shown, wanted):
    both = shown.keys() & wanted.keys()
    overlap = len(both) / len(shown.keys() | wanted.keys())
    colour = sum(is_lit(wanted[pixel], shown[pixel]) for pixel in both) / max(1, len(both))
    print(f"{label}: the outlines overlap by {overlap:.3f}, and {colour:.3f} of the colours agree")
    return overlap >= LEAST_OVERLAP and colour >= LEAST_COLOUR


def main(folder, right, wrong, *pictures):
    meshes = [(name, draw(name, folder)) for name in (right, wrong)]
    for picture in pictures:
        colours = enumerate(Image.open(picture).convert("RGB").getdata())
        shown = {(i % WIDTH, i // WIDTH): colour for i, colour in colours if colour != BACKGROUND}
        if [matches(f"{picture} and {name}", shown, mesh) for name, mesh in meshes] != [True, False]:
            sys.exit(f"{picture} should match {right} alone")


if __name__ == "__main__":
    main(*sys.argv[1:])
