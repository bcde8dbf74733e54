#!/usr/bin/env python3
"""Measures how long hostile rules can hold up one tick. It is timed, so it is no test.

    tests/measure_stalls.py build/md25 [WORD]    runs the cases whose names hold WORD

Each case sets something up as its file loads, then repeats one slow step until it is stopped. The
seconds are the processor's, less those of a run with no steps.
"""

import os
import pathlib
import resource
import struct
import subprocess
import sys
import tempfile

MOST_SECONDS = 30

LONG_NAME = "local s = ('x'):rep(4000)"
CHAIN = "local t = {0} for i = 1, {1} do t = setmetatable({{}}, {{ {2} = t }}) end"
COLLIDING = "local t = {{}} for i = 1, {0} do t[1 + i * 2^-52] = true end"
EMPTIED = "local t = {{}} for i = 1, {0} do t[i] = i end for i = 1, {0} do t[i] = nil end"

# Each is the set-up and the step.
CASES = {
    "plain_loop": ("", "x = 1"),
    "zero_bytes": (r"local a, b = ('\0'):rep(4096), ('\0'):rep(4096)", "if a < b then end"),
    "some_zero_bytes": (r"local a = (('x'):rep(63) .. '\0'):rep(64)", "if a < a then end"),
    "long_strings": (LONG_NAME, "if s < s then end"),
    "long_numeral": ("local s = '0.' .. ('7'):rep(4094)", "x = s + s"),
    "long_blank_numeral": ("local s = (' '):rep(4095) .. '1'", "x = s + s"),
    "long_argument": ("local s, max = '0.' .. ('7'):rep(4094), math.atan", "max(s, s)"),
    "long_loop_limit": ("local s = '0.' .. ('7'):rep(4094)", "for _ = s, s, s do end"),
    "numbers_to_text": ("local n = 1e308 / 3", "x = n .. n .. n .. n .. n .. n .. n .. n"),
    "wide_format": ("local f = ('%.99f'):rep(4)", "f:format(1e308, 1e308, 1e308, 1e308)"),
    "index_chain": (CHAIN.format("{}", 1990, "__index"), "x = t.a"),
    "short_index_chain": (CHAIN.format("{}", 150, "__index"), "x = t.a"),
    "call_chain": (CHAIN.format("type", 900, "__call"), "t()"),
    "call_cycle": ("local t, m = {}, {} setmetatable(t, m) m.__call = t", "t()"),
    "colliding_keys": (COLLIDING.format(1000), "x = t[1.0 + 2^-32]"),
    "more_colliding_keys": (COLLIDING.format(4000), "x = t[1.0 + 2^-32]"),
    "many_colliding_keys": (COLLIDING.format(16_000), "x = t[1.0 + 2^-32]"),
    "ever_more_colliding_keys": ("local t, k = {}, 1", "k = k + 2^-52 t[k] = true"),
    "emptied_table": (EMPTIED.format(2000), "next(t)"),
    "large_emptied_table": (EMPTIED.format(30_000), "rig.body:play(0, t)"),
    "rehashing": ("local t, k = table.pack(table.unpack({}, 1, 900)), 0.5 "
                  "for i = 1, 30000 do t[i] = i end", "k = k + 1 t[k] = 1 t[k] = nil"),
    "large_constructor": ("local function f() return { error(), " + "1," * 500_000 + "} end",
                          "pcall(f)"),
    "many_arguments": ("local t = {}", "math.max(1, pcall(table.unpack, t, 1, 900000) and 1)"),
    "long_scene_name": (LONG_NAME, "rig:has(s)"),
    "prefixed_scene_name": ("local p = {} for i = 1, 16 do p[i] = ('p'):rep(250) end",
                            "if not x then for _, part in pairs(rig) do part:prefix(p) end end "
                            "x = 1 rig:has('a')"),
    "unknown_scene": (LONG_NAME, "pcall(rig.play, rig, s)"),
    "unknown_skin": (LONG_NAME, "rig.body.skin = s"),
    "last_skin": ("local s = ('x'):rep(200) .. 1024", "rig.body.skin = s"),
    "last_model": ("local s = ('x'):rep(200) .. 1024", "rig.body.model = s"),
    "scene_out_of_range": ("", "rig.body.frame = 99999"),
    "playing_all_parts": ("", "rig:play('s1') x = rig.body.frame rig:play('s2') x = rig.body.frame"),
    "caught_errors": (LONG_NAME, "pcall(error, s)"),
}


def write_hostile_mod(folder: pathlib.Path, set_up: str, step: str, repeats: int) -> None:
    """A character with as many parts, skins and models as may be, and rules for it."""
    header = struct.pack("<4s16i", b"IDP2", 8, 8, 8, 40, 0, 0, 0, 0, 0, 1, 68, 68, 68, 68, 0, 0)
    (folder / "m.md2").write_bytes(header + bytes(40))
    (folder / "m.tga").touch()
    (folder / "m.md2.framegroups").write_text("".join(f"0 1 10 1 s{i}\n" for i in range(1000)))
    (folder / "character.lua").write_text(
        "local body = { name = 'body', model = 'm.md2', models = {} }\n"
        "local c, name = { parts = { body }, skins = {} }, ('x'):rep(200)\n"
        "for i = 2, 1024 do c.skins[i - 1], body.models[name .. i] = name .. i, 'm.md2' end\n"
        "for i = 2, 64 do c.parts[i] = { name = 'p' .. i, model = 'm.md2' } end\n"
        "return c")
    (folder / "r.lua").write_text(
        f"{set_up}\nreturn {{ update = function(rig)\n"
        f"local x while {repeats} > 0 do {(step + ' ') * repeats} end end }}")


def measure(program: str, set_up: str, step: str, repeats: int) -> tuple[float, str]:
    """The processor's seconds for one tick of a mod, with its loading, and the last error."""
    with tempfile.TemporaryDirectory() as folder:
        write_hostile_mod(pathlib.Path(folder), set_up, step, repeats)
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        run = subprocess.run([program, "trace", ".", "--seconds", "0", "--rules", "r.lua"],
                             cwd=folder, text=True, capture_output=True, timeout=MOST_SECONDS)
    errors = [line for line in run.stderr.splitlines() if "error:" in line]
    seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    return seconds, errors[-1][:160] if errors else ""


def main(program, word=""):
    program = os.path.abspath(program)
    print("case", "seconds", "outcome", sep="\t")
    for name, (set_up, step) in CASES.items():
        if word in name:
            (idle, _), (busy, error) = (measure(program, set_up, step, n) for n in (0, 20))
            print(name, f"{busy - idle:.2f}", error, sep="\t", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
