#!/usr/bin/env python3
"""Holds the public interface to interface.txt: layouts, constants, functions, Lua's names and flags.

    tests/compat/interface.py build/md25          fails if a line is gone, or is not yet recorded
    tests/compat/interface.py build/md25 --add    records the new lines, and never removes one
"""

import os
import pathlib
import re
import struct
import subprocess
import sys
import tempfile

SKIPPED = 77
RECORD = pathlib.Path(__file__).resolve().with_name("interface.txt")
ROOT = RECORD.parents[2]
INCLUDE = ROOT / "plugins/md25/include"


def output_of(*command):
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE).stdout


def bare_header(name):
    """On one line, with no comments."""
    text = (INCLUDE / "md25" / name).read_text()
    return " ".join(re.sub(r"//.*|\\$", "", text, flags=re.M).split())


def struct_facts(name, body):
    if not body.startswith("size_t size;"):
        yield f"{name}: size", f"sizeof({name})"
    for declaration in body.split(";")[:-1]:
        declaration = declaration.strip()
        if callback := re.search(r"\(\*(\w+)\)", declaration):
            yield f"{name}: {declaration} at", f"offsetof({name}, {callback[1]})"
            continue
        kind, members = re.match(r"((?:const )?\w+) (.*)", declaration).groups()
        for member in members.split(", "):
            field = re.search(r"\b(?!const\b)\w+", member)[0]
            yield f"{name}: {kind} {member} at", f"offsetof({name}, {field})"


def c_facts():
    """Pairs of a label, and a C expression for its number."""
    header, table = bare_header("md25.h"), bare_header("plugin.h")
    for body in re.findall(r"enum \w* ?\{(.*?)\}", header):
        for constant in re.findall(r"MD25_\w+", body):
            yield f"{constant} is", constant
    for name, body in re.findall(r"struct (md25_\w+) \{ (.*?) \}", header):
        yield from struct_facts(name, body)
    for result, name, parameters in re.findall(r"X\(([^,]+), (\w+), (\(.*?\))\)", table):
        yield f"md25_api: {result} {name}{parameters} at", f"offsetof(md25_api, {name})"


def c_lines():
    prints = "".join(f'printf("{label} %zu\\n", (size_t){number});\n' for label, number in c_facts())
    with tempfile.TemporaryDirectory() as folder:
        source = pathlib.Path(folder, "facts.c")
        source.write_text(f"#include <md25/plugin.h>\n#include <stdio.h>\nint main(void) {{{prints}}}")
        output_of(os.environ.get("CC", "cc"), "-I", INCLUDE, source, "-o", source.with_suffix(""))
        return output_of(source.with_suffix("")).splitlines()


def lua_lines():
    owner = None
    for line in (ROOT / "scripts/anim/types/md25.lua").read_text().splitlines():
        if found := re.match(r"---@class ([\w.]+)", line):
            owner = found[1]
        elif found := re.match(r"---@field (\w+)", line):
            yield f"lua: {owner}.{found[1]}"
        elif found := re.match(r"function ([\w.:]+)", line):
            yield f"lua: {found[1]}()"
    manual = "".join(page.read_text() for page in ROOT.glob("docs/*.md"))
    for module in sorted(ROOT.glob("scripts/anim/*.lua")):
        if module.name in manual or f'"{module.stem}"' in manual:
            yield f'lua: require "{module.stem}"'


def flag_lines(program):
    for command in re.findall(r"^  ([a-z]+) ", output_of(program, "--help"), re.M):
        usage = output_of(program, command, "--help")
        for flags in re.findall(r"^  ((?:-\w, )?--[\w-]+)", usage, re.M):
            yield from (f"md25 {command} {flag}" for flag in flags.split(", "))


def main(program, option=None):
    if struct.calcsize("P") != 8:
        print("The layouts on record are those of 64-bit machines.")
        return SKIPPED
    recorded = RECORD.read_text().splitlines()
    current = [*c_lines(), *lua_lines(), *flag_lines(program)]
    new = [line for line in current if line not in recorded]
    if option == "--add":
        RECORD.write_text("".join(line + "\n" for line in recorded + new))
        new = []
    faults = [f"{RECORD}:{number}: error: this was promised, so put it back: {line}"
              for number, line in enumerate(recorded, 1) if line not in current]
    faults += [f"{RECORD}: error: this is new; to promise it, run with --add: {line}" for line in new]
    print("\n".join(faults) or f"All {len(current)} promises hold.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
