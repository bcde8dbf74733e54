"""layers.py SOURCE BUILD

Checks the layout that docs/architecture.md gives. In the plugin and in the program, a folder uses
only those above it in its table, and no file depends on itself by way of others. A dependency is
an #include, or a symbol that one object file takes from another.
"""
import graphlib
import re
import subprocess
import sys
from pathlib import Path

source, build = map(Path, sys.argv[1:])


def folders_in_order(root):
    manual = (source / "docs/architecture.md").read_text()
    table = manual.split(f"`{root}/`", 1)[1].split("|---", 1)[1].split("\n\n")[0]
    return re.findall(r"^\| `(\w+)/`", table, re.M)


def includes(root):
    for file in sorted((source / root).rglob("*.[ch]")):
        for name in re.findall(r'^#include "(.+)"', file.read_text(), re.M):
            if (source / root / name).exists():
                yield str(file.relative_to(source / root)), name


def calls(root, objects):
    defined, wanted = {}, []
    for file in sorted((source / root).rglob("*.c")):
        name = str(file.relative_to(source / root))
        if "/" not in name:
            continue  # main.c, which nothing calls
        command = ["nm", "-gP", build / objects / f"{name}.o"]
        for line in subprocess.check_output(command, text=True).splitlines():
            symbol, kind = line.split()[:2]
            if kind == "U":
                wanted.append((name, symbol))
            elif kind in "TDRB":
                defined[symbol] = name
    return [(name, defined[symbol]) for name, symbol in wanted if symbol in defined]


def faults_in(root, objects):
    order = folders_in_order(root)
    found = sorted(path.name for path in (source / root).iterdir() if path.is_dir())
    if found != sorted(order):
        yield f"docs/architecture.md lists {sorted(order)} for {root}, which has {found}"
        return
    rank = {folder: place for place, folder in enumerate(order)}
    uses = sorted({*includes(root), *calls(root, objects)})
    graph = graphlib.TopologicalSorter()
    for user, used in uses:
        graph.add(user, used)
        if rank.get(user.split("/")[0], len(order)) < rank[used.split("/")[0]]:
            yield f"{root}/{user} uses {used}, which is in a later folder"
    try:
        graph.prepare()
    except graphlib.CycleError as error:
        yield f"{root} has a cycle: " + " -> ".join(reversed(error.args[1]))


faults = [*faults_in("plugins/md25/src", "plugins/md25/CMakeFiles/md25_objects.dir/src"),
          *faults_in("engine", "engine/CMakeFiles/md25_engine.dir")]
sys.exit("\n".join(faults) or 0)
