#!/usr/bin/env python3
"""Measures md25 on large input, with 1 GiB of address space. It is timed, so it is no test.

    tests/measure_limits.py build/md25 [WORD]    runs the cases whose names hold WORD

Each `grows` case runs at a tenth of its size and at its size. Each `refused` case is past a limit.
The exit status is 1 if any case fails. It needs GNU time, which Debian calls `time`.
"""

import collections
import os
import resource
import struct
import subprocess
import sys
import tempfile
import zipfile

MOST_SECONDS = 10  # after which a run is ended
REFUSAL_SECONDS = 1
MOST_GROWTH = 20  # for ten times the input, which also misses the caches more
CLOCK_STEP = 0.01  # of GNU time, in seconds

# `make` writes an input of a size into the current folder, and returns the program's arguments.
Case = collections.namedtuple("Case", "make size past_limit")
Run = collections.namedtuple("Run", "seconds mib status error")

CASES = []


def case(size, past_limit):
    def register(make):
        CASES.append(Case(make, size, past_limit))
        return make

    return register


def grows(size):
    return case(size, past_limit=False)


def refused(size):
    return case(size, past_limit=True)


# ---- Files ---------------------------------------------------------------------------------------

def write(path, contents=b""):
    os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
    with open(path, "wb") as file:
        file.write(contents.encode() if isinstance(contents, str) else contents)


def lines(form, count):
    return "".join(form.format(i) + "\n" for i in range(count))


def ints(*values):
    return struct.pack(f"<{len(values)}i", *values)


def md2(poses=1, triangles=1, vertices=3):
    """Each corner has its own texture coordinate, up to 65,536 of them."""
    faces = b"".join(struct.pack("<6H", 0, 1, 2, *[i % 65536] * 3) for i in range(triangles))
    pose = struct.pack("<6f16s", 1, 1, 1, 0, 0, 0, b"p") + b"\1\2\3\5" * vertices
    return b"IDP2" + ints(8, 8, 8, len(pose), 0, vertices, 0, triangles, 0, poses, 68, 68, 68,
                          68 + len(faces), 0, 0) + faces + pose * poses


def md3(surfaces=1, tags=0):
    def surface(i):
        return (b"IDP3" + struct.pack("64s", b"s%d" % i) + ints(0, 1, 1, 1, 1, 176, 108, 188, 196, 204)
                + struct.pack("68s", b"f%d/image" % i) + bytes(28))
    return (b"IDP3" + ints(15) + bytes(68) + ints(1, tags, surfaces, 0, 108, 164, 164 + 112 * tags, 0)
            + bytes(56 + 112 * tags) + b"".join(map(surface, range(surfaces))))


def actorx(magic, **chunks):
    return struct.pack("32s", magic) + b"".join(
        struct.pack("<24sii", name.encode(), size, len(data) // size) + data
        for name, (size, data) in chunks.items())


def write_psk(stem, bones=32, poses=1):
    skeleton = (120, b"".join(struct.pack("120s", b"b%d" % i) for i in range(bones)))
    write(stem + ".psk", actorx(b"ACTRHEAD", PNTS0000=(12, bytes(12)), VTXW0000=(16, bytes(16)),
                                FACE0000=(12, bytes(12)), MATT0000=(88, b""), REFSKELT=skeleton,
                                RAWWEIGHTS=(12, b"")))
    animation = struct.pack("<152sf8xi", stem.encode(), 10, poses)
    write(stem + ".psa", actorx(b"ANIMHEAD", BONENAMES=skeleton, ANIMINFO=(168, animation),
                                ANIMKEYS=(32, bytes(32 * bones * poses))))


def build_map(layers, sectors, walls=4):
    """Each layer is an outer sector, and a chain of inner ones that each have `walls` walls."""
    all_sectors, all_walls, sprites = [], [], []
    for _ in range(layers):
        outer = len(all_sectors)
        sprites.append(struct.pack("<14xh4xBB2xh2xh14x", 1 + len(sprites), 64, 64, outer + 1, 1536))
        for i in range(sectors + 1):
            first, count = len(all_walls), walls if i else 3
            all_sectors.append(struct.pack("<hhii28x", first, count, *((-800, -80) if i else (-1600, 0))))
            behind = -1 if i == 0 else outer + (i + 1) % (sectors + 1)
            all_walls += [struct.pack("<iih2xh18x", k, k * k, first + (k + 1) % count, behind)
                          for k in range(count)]
    return ints(7) + bytes(16) + b"".join(
        struct.pack("<H", len(items)) + b"".join(items) for items in (all_sectors, all_walls, sprites))


def describe(code, poses=1):
    write("c/m.md2", md2(poses))
    write("c/m.tga")
    write("c/character.lua", "local body = { name = 'body', model = 'm.md2' }\n"
          f"local c = {{ parts = {{ body }} }}\n{code}\nreturn c")
    return "trace c --seconds 0"


def check(path, contents):
    write(path, contents)
    return "check " + path


def scattered(i):
    """Names whose order changes with letter case, and is not the order of their making."""
    return f"{'aA'[i % 2]}{i * 2654435761 % 2**32:08x}"


# ---- Models --------------------------------------------------------------------------------------

@grows(60_000)
@refused(65_537)
def md2_poses(n): return check("m.md2", md2(poses=n, vertices=100))


@grows(1_000_000)
@refused(2**20 + 1)
def md2_triangles(n): return check("m.md2", md2(triangles=n))


@grows(65_000)
@refused(65_537)
def md2_vertices(n): return check("m.md2", md2(poses=100, vertices=n))


def mdl(skins=1, side=8):
    return (b"IDPO" + ints(6) + bytes(40) + ints(skins, side, side, 3, 1, 1, 0, 0, 0)
            + bytes(4 + side * side) * skins + bytes(36 + 16 + 28 + 12))


@grows(250)
@refused(257)
def mdl_skins(n): return check("m.mdl", mdl(skins=n, side=256))


@refused(9000)
def mdl_decoded_size(n): return check("m.mdl", mdl(side=n))


@refused(65_536)
def md2_decoded_size(n): return check("m.md2", md2(poses=n, triangles=n))


@grows(1000)
@refused(1025)
def md3_surfaces(n): return check("m.md3", md3(surfaces=n))


@grows(1000)
@refused(1025)
def md3_tags(n): return check("m.md3", md3(tags=n))


@grows(1_000_000)
@refused(2**20 + 1)
def obj_faces(n): return check("m.obj", "v 0 0 0\n" * 3 + "f 1 2 3\n" * n)


@grows(1000)
@refused(1025)
def obj_materials(n):
    return check("m.obj", "v 0 0 0\n" * 3 + lines("usemtl material{0:04}\nf 1 2 3", n)
                 + lines("usemtl material{0:04}" + "\nf 1 2 3" * 500, n))


@grows(30_000)
@refused(65_537)
def psa_poses(n):
    write_psk("m", poses=n)
    return "check m.psk"


@refused(257)
def bones(n):
    write_psk("m", bones=n)
    return "check m.psk"


@refused(2**28 + 1)
def file_bytes(n):
    write("m.md2")
    os.truncate("m.md2", n)
    return "check m.md2"


# ---- Scenes --------------------------------------------------------------------------------------

@grows(65_000)
@refused(65_537)
def sidecar_lines(n): return check("m.framegroups", lines("0 1 10 1 s{} // @cue 0 step", n))


@refused(257)
def cues(n): return check("m.framegroups", "0 1 10 1 a //" + " @cue 0 x" * n)


@refused(163)
def aim_rows(n): return check("m.framegroups", f"200 1 10 1 a // @aim {n}")


@grows(16_000_000)
@refused(2**24 + 1)
def text_bytes(n): return check("m.framegroups", "0 1".ljust(n, "\n"))


@grows(65_000)
@refused(65_537)
def anm_lines(n):
    write("m.anm", lines("s{} 0 0 10", n))
    return check("m.md2", md2())


@grows(60_000)
def waist_scenes(n):
    write("c/l_tris.md2", md2(poses=n))
    write("c/u_tris.md2", md2(poses=145))
    write("c/l_tris.md2.framegroups", f"0 {n} 10 1 a // @offset 1\n" * n)
    write("c/character.lua", "return { rules = 'loop' }")
    return "check c"


@grows(1000)
@refused(1025)
def borrowed_files(n):
    for i in range(n + 1):
        write_psk(f"c/m{i}", poses=20)
    return describe(f"body.model, body.borrow = 'm0.psk', {{}}\n"
                    f"for i = 1, {n} do body.borrow[i] = 'm' .. i .. '.psk' end")


@refused(64)
def parts_with_many_scenes(n):
    write("c/m.md2.framegroups", lines("0 1 10 1 s{}", 65_536))
    return describe(f"for i = 2, {n} do c.parts[i] = {{ name = 'p' .. i, model = 'm.md2' }} end")


# ---- Characters ----------------------------------------------------------------------------------

@grows(60)
@refused(65)
def parts(n):
    return describe(f"for i = 2, {n} do c.parts[i] = {{ name = 'p' .. i, model = 'm.md2' }} end", 5000)


def attach(count, poses):
    return describe(f"local a = {{}} for i = 1, {count} do a['a' .. i] = {{ 0, 1, 2 }} end\n"
                    "c.attachments = { ['m.md2'] = a }", poses)


@grows(1000)
@refused(1025)
def attachments(n): return attach(n, 1000)


@refused(65_536)
def attachments_decoded_size(n): return attach(1024, n)


@grows(1000)
@refused(1025)
def models_in_a_subfolder(n):
    for i in range(n):
        write(f"c/guns/{i}.md2", md2())
    return describe(f"body.models = {{}} for i = 0, {n - 1} do body.models['m' .. i] = "
                    "'guns/' .. i .. '.md2' end")


@grows(1000)
@refused(1025)
def skins(n): return describe(f"c.skins = {{}} for i = 1, {n} do c.skins[i] = 's' .. i end")


@grows(1000)
def skins_and_surfaces(n):
    for i in range(n):
        write(f"m_{i}.skin", f"s{i},image{i}")
    return check("m.md3", md3(surfaces=n))


@refused(64)
def skins_times_surfaces_times_parts(n):
    write("c/m.md3", md3(surfaces=1024))
    describe("c.skins = {} for i = 1, 1024 do c.skins[i] = 's' .. i end\n"
             f"for i = 1, {n} do c.parts[i] = {{ name = 'p' .. i, model = 'm.md3' }} end")
    return "check c"


@grows(1000)
def skin_lines_and_surfaces(n):
    write("m_default.skin", lines("other{},image", 200 * n))
    return check("m.md3", md3(surfaces=n))


@grows(50_000)
def skin_lines_with_open_comments(n):
    write("m_default.skin", "replace /*\n" * n)
    return check("m.md3", md3())


@grows(1000)
def shaders_and_surfaces(n):
    write("scripts/a.shader", lines("shader{} {{ {{ map a }} }}", 200 * n))
    return check("m.md3", md3(surfaces=n)) + " --game ."


# ---- Shapes --------------------------------------------------------------------------------------

@grows(8000)
def map_sectors(n): return check("m.map", build_map(1, n))


@grows(250)
@refused(257)
def map_layers(n): return check("m.map", build_map(n, 20))


@grows(500)
@refused(513)
def sector_walls(n): return check("m.map", build_map(1, 60, n))


def prisms(count):
    return ("local p = { outline = { { 0, 0 }, { 9, 0 }, { 0, 9 } }, bottom = 0, top = 9 }\n"
            f"local s = {{ prisms = {{}} }} for i = 1, {count} do s.prisms[i] = p end\n")


@refused(257)
def shape_prisms(n): return describe(prisms(n) + "c.shapes = { body = s }")


@refused(65)
def shapes(n): return describe(prisms(1) + f"c.shapes = {{}} for i = 1, {n} do c.shapes['s' .. i] = s end")


# ---- The program's files -------------------------------------------------------------------------

@grows(1_000_000)
@refused(4_000_001)
def scenario_lines(n):
    write("s.txt", lines("{} pitch=1", n))
    return "trace --input s.txt --seconds 0"


@grows(500_000)
@refused(2**20 + 1)
def pak_entries(n):
    directory = b"".join(struct.pack("56s8x", scattered(i).encode()) for i in range(n))
    return check("a.pak", b"PACK" + ints(12, len(directory)) + directory)


@grows(50_000)
def pk3_entries(n):
    with zipfile.ZipFile("a.pk3", "w") as archive:
        for i in range(n):
            archive.writestr(f"{i % 100}/{scattered(i)}", b"")
    return "check a.pk3"


@grows(50_000)
def files_beside_a_model(n):
    for i in range(n):
        write(scattered(i))
    return check("m.md2", md2())


@grows(1000)
def models_in_a_checked_folder(n):
    for i in range(n):
        write(f"c/{i}.md2", md2())
        write(f"c/{i}.tga")
    return "check c"


# ---- Measuring -----------------------------------------------------------------------------------

def restrict(seconds):
    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))


def measure(program, make, size, most_seconds=MOST_SECONDS):
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        # The peak of a child starts from its parent's size, so a small program stands between.
        command = ["time", "-f", "%U %S %M", program, *make(size).split()]
        run = subprocess.run(command, text=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
                             preexec_fn=lambda: restrict(most_seconds), check=False)
        os.chdir("/")
    *said, usage = run.stderr.splitlines()
    user, system, peak = map(float, usage.split())
    errors = [line for line in said if "error:" in line or "by signal" in line]
    return Run(user + system, peak / 1024, run.returncode, errors[-1][:160] if errors else "")


def is_refused_quickly(run):
    return run.status == 1 and "limit" in run.error and run.seconds < REFUSAL_SECONDS


def grows_in_step(small, large):
    return (small.status == large.status == 0
            and large.seconds <= MOST_GROWTH * (small.seconds + CLOCK_STEP)
            and large.mib <= MOST_GROWTH * small.mib)


def run_case(program, make, size, past_limit):
    """Prints a row, and returns whether the case passed."""
    sizes = [size] if past_limit else [size // 10, size]
    runs = [measure(program, make, n) for n in sizes]
    passed = is_refused_quickly(*runs) if past_limit else grows_in_step(*runs)
    figures = [f"{n}: {run.seconds:.2f} s, {run.mib:.0f} MiB" for n, run in zip(sizes, runs)]
    print("ok" if passed else "FAILED", make.__name__, " -> ".join(figures), runs[-1].error,
          sep="\t", flush=True)
    return passed


def main(program, word=""):
    program = os.path.abspath(program)
    passed = [run_case(program, *each) for each in CASES if word in each.make.__name__]
    print(f"{sum(passed)} of {len(passed)} cases passed")
    return 0 if passed and all(passed) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
