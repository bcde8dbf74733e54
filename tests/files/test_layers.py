"""Random games, against a model that merges dictionaries, before and after random changes."""
import os
import random
import shutil
import zipfile

from support import packed, two_instances, write, write_layer

FOLDERS = ["", "models", "models/a b", "players/é"]
NAMES = [f"{folder}/{name}".lstrip("/") for folder in FOLDERS for name in ("x.md2", "y_1.lua", "z.tga")]
# A later one wins.
PACKS = ["p10.pak", "p2.pak", "pak0.pak", "PAK1.PAK", "pak2.pak", "pak9.pak", "Pak10.pak", "pak99.pak",
         "pak100.pak", "z.pak", "_.pk3", "a.pk3", "B.PK3", "c.pk3dir", "pak10.pk3", "pak2.pk3"]


def any_case(rng, name):
    return rng.choice([bytes.lower, bytes.upper])(name.encode()).decode()


def folded(name):
    return name.encode().lower().decode()


def fill(rng, layers, path):
    spell = rng.choice([bytes.lower, bytes.upper, bytes.title])
    layers[path] = {spell(name.encode()).decode(): rng.randbytes(rng.choice([0, 5, 5, 300]))
                    for name in rng.sample(NAMES, rng.randint(1, 5))}
    write_layer(path, layers[path], rng.choice([zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED]))


def merged(added, layers):
    """Each name's contents and place."""
    found = {}
    for game in added:
        packs = [path for path in layers if path.startswith(game + "/")]
        packs.sort(key=lambda path: PACKS.index(os.path.basename(path)))
        for layer in [*packs, game]:
            for name, contents in layers.get(layer, {}).items():
                found[folded(name)] = contents, folded(f"{layer}/{name}")
    return found


def compare(rng, files, model):
    for name in NAMES:
        contents, place = model.get(name, (None, name))
        assert files.read(any_case(rng, name)) == contents, name
        assert folded(files.call("place", name)[0]) == place, name
    for folder in FOLDERS:
        listed = {folded(name) for name in files.call("list", any_case(rng, folder))}
        listed -= {folded(pack) for pack in PACKS}
        assert listed == {os.path.basename(name) for name in model if os.path.dirname(name) == folder}


def change(rng, layers, games):
    """Replaces, adds or removes some archives."""
    archives = games[2:] + [f"{game}/{pack}" for game in games[:2] for pack in PACKS]
    for path in rng.sample(archives, 8):
        if path in layers:
            del layers[path]
            (shutil.rmtree if os.path.isdir(path) else os.remove)(path)
        if rng.random() < 0.6:
            fill(rng, layers, path)


def try_seed(seed, both, rounds):
    rng = random.Random(seed)
    games, layers = ["base", "My Game", "lone.pak", "lone.pk3", "lone.zip"], {}
    for game in games:
        fill(rng, layers, game)
    for game in games[:2]:
        for pack in rng.sample(PACKS, rng.randint(0, 6)):
            fill(rng, layers, f"{game}/{pack}")
    orders = [rng.sample(games, rng.randint(2, 5)) for _ in both]
    for files, order in zip(both, orders):
        assert all(files.add(game) for game in order)
        compare(rng, files, merged(order, layers))

    for _ in range(rounds):
        before = [merged(order, layers) for order in orders]
        for files in both:
            for name in NAMES:
                files.read(name)
        change(rng, layers, games)
        for files, order, old in zip(both, orders, before):
            new = merged(order, layers)
            differing = {name for name in NAMES if old.get(name) != new.get(name)}
            files.wait(lambda changed: differing <= changed and all(
                folded(files.call("place", name)[0]) == new.get(name, (None, name))[1]
                for name in NAMES))
            compare(rng, files, new)
            files.changes_so_far()


with two_instances() as (files, _):
    for path, winner in ("twice.pak", b"first"), ("twice.pk3", b"last"):
        write(path, packed(path, {"a/x.md2": b"first", "a\\x.md2": b"last"}))
        assert files.add(path)
        assert files.read("a/x.md2") == winner

for seed in range(40):
    print("seed", seed, flush=True)
    with two_instances() as both:
        try_seed(seed, both, rounds=int(os.environ.get("MD25_ROUNDS", 1 if seed < 5 else 0)))
