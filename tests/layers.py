"""layers.py SOURCE BUILD

Checks the layout that docs/architecture.md gives. In the plugin and in the program, a folder uses
only those above it in its table, and no file depends on itself by way of others. A dependency is
an #include, or a symbol that one object file takes from another. The files library is one
folder, whose table lists its modules in the same way.
"""
import graphlib
import re
import subprocess
import sys
from pathlib import Path

source, build = map(Path, sys.argv[1:])


def table_of(root):
    manual = (source / "docs/architecture.md").read_text()
    return manual.split(f"`{root}/`", 1)[1].split("|---", 1)[1].split("\n\n")[0]


def folders_in_order(root):
    return [folder for row in table_of(root).splitlines()[1:]
            for folder in re.findall(r"`(\w+)/`", row.split("|")[1])]


def includes(root):
    for file in sorted((source / root).rglob("*.[ch]")):
        for name in re.findall(r'^#include "(.+)"', file.read_text(), re.M):
            if (source / root / name).exists():
                yield str(file.relative_to(source / root)), name


def calls(root, objects):
    names = sorted(str(file.relative_to(source / root)) for file in (source / root).rglob("*.c"))
    # Nothing calls main.c, and this build lacks the files for Windows.
    files = [f"{name}.o" for name in names if name != "main.c" and not name.endswith("_windows.c")]
    listing = subprocess.check_output(["nm", "-gPA", *files], cwd=build / objects, text=True)
    defined, wanted = {}, []
    for line in listing.splitlines():
        file, symbol, kind = line.split()[:3]
        name = file.removesuffix(".o:")
        if kind == "U":
            wanted.append((name, symbol))
        elif kind in "TDRB":
            defined[symbol] = name
    return [(name, defined[symbol]) for name, symbol in wanted if symbol in defined]


def cycles(root, graph):
    try:
        graph.prepare()
    except graphlib.CycleError as error:
        yield f"{root} has a cycle: " + " -> ".join(reversed(error.args[1]))


def faults_in_folders(root, uses):
    order = folders_in_order(root)
    found = sorted(path.name for path in (source / root).iterdir() if path.is_dir())
    if found != sorted(order):
        yield f"docs/architecture.md lists {sorted(order)} for {root}, which has {found}"
        return
    rank = {folder: place for place, folder in enumerate(order)}
    for user, used in uses:
        if rank.get(user.split("/")[0], len(order)) < rank.get(used.split("/")[0], 0):
            yield f"{root}/{user} uses {used}, which is in a later folder"


def faults_in(root, objects, with_tables=()):
    uses = sorted({*includes(root), *calls(root, objects)})
    yield from faults_in_folders(root, uses)
    for folder in with_tables:
        inner = [[name.split("/", 1)[1] for name in use] for use in uses
                 if all(name.startswith(f"{folder}/") for name in use)]
        yield from faults_in_folders(f"{root}/{folder}", inner)
    graph = graphlib.TopologicalSorter()
    for user, used in uses:
        graph.add(user, used)
    yield from cycles(root, graph)


def faults_in_modules(root, objects):
    rank = {module: place for place, row in enumerate(table_of(root).splitlines()[1:])
            for module in re.findall(r"`(\w+)`", row.split("|")[1])}
    found = {path.stem for path in (source / root).iterdir()}
    if found != set(rank):
        yield f"docs/architecture.md and {root} differ in {sorted(found ^ set(rank))}"
        return
    graph = graphlib.TopologicalSorter()
    for user, used in sorted({*includes(root), *calls(root, objects)}):
        if (user, used) == ("memory.c", "files.c"):
            continue  # memory_ran_out, which the program defines for itself
        graph.add(user, used)
        if rank[Path(user).stem] < rank[Path(used).stem]:
            yield f"{root}/{user} uses {used}, which is in a later row"
    yield from cycles(root, graph)


faults = [*faults_in("plugins/md25/src", "plugins/md25/CMakeFiles/md25_objects.dir/src"),
          *faults_in_modules("plugins/files/src",
                             "plugins/files/CMakeFiles/md25_files_objects.dir/src"),
          *faults_in("engine", "engine/CMakeFiles/md25_engine.dir", ("split", "bake"))]
sys.exit("\n".join(faults) or 0)
