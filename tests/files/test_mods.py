"""Mods in folders and archives, and how far a stranger's can reach."""
import os

from support import UNREADABLE, packed, run, two_instances, write, write_layer

MANIFEST = 'character = "character/k.md2"\r\nfolder = art\r\ngame = lib/../base.pak\r\nrules = r.lua'
MOD = {"md25-mod.txt": MANIFEST.encode("utf-16"), "r.lua": b"rules", "lib/m.lua": b"module",
       "art/k.md2": b"model", "art/k.tga": b"covered", "character/k.tga": b"skin",
       "base.pak": packed(".pak", {"b.lua": b"base", "r.lua": b"covered"})}

for path, top in ("m", ""), ("m.pk3", ""), ("M.PAK", ""), ("m.zip", "My Mod/"), ("m.zip", "__a/"):
    with two_instances() as (files, _):
        extra = {"__MACOSX/._x": b"", "README": b""} if top else {}
        write_layer(path, {**{top + name: contents for name, contents in MOD.items()}, **extra})
        assert files.call("mod") == [] and files.add(path)
        assert files.call("mod") == ["character/k.md2", "r.lua"]
        for name, contents in {"character/K.md2": b"model", "character/k.tga": b"skin",
                               "r.lua": b"rules", "lib/m.lua": b"module", "b.lua": b"base",
                               "README": None}.items():
            assert files.read(name) == contents, (path, name)
        assert files.call("list", "character") == ["k.md2", "k.tga"]
        assert files.call("place", "character/k.md2") == [f"{path}/{top}art/k.md2"]


def test_an_archive_of_several_mods_is_no_mod(files):
    write_layer("m.zip", {"a/md25-mod.txt": b"character = a", "b/md25-mod.txt": b"character = b"})
    assert files.add("m.zip") and files.call("mod") == []


def test_a_mod_passes_over_a_packed_mod_in_its_folder(files, plain):
    write_layer("mod/mod.pk3", {"md25-mod.txt": b"character = old", "deleted.lua": b"1"})
    assert plain.add("mod") and plain.read("deleted.lua") == b"1"
    write("mod/md25-mod.txt", b"character = c")
    assert files.add("mod") and files.read("deleted.lua") is None
    assert "deleted.lua" not in files.call("list")


def test_what_cannot_be_added_leaves_no_trace(files):
    write_layer("good", {"md25-mod.txt": b"character = good", "a.lua": b"good"})
    write_layer("unfinished", {"a.lua": b"bad", ".md25-unfinished/a": b""})
    write_layer("needy", {"md25-mod.txt": b"character = c\ngame = ../cut.pk3", "a.lua": b"bad"})
    write_layer("far.pk3", {"md25-mod.txt": b"character = c\nrules = ../good/a.lua", "a.lua": b"bad"})
    write_layer("out.pk3", {"md25-mod.txt": b"character = c\nfolder = ../good", "a.lua": b"bad"})
    write("cut.pk3", b"PK")
    os.mkdir("linked")
    os.symlink("../good/md25-mod.txt", "linked/md25-mod.txt")
    assert files.add("good")
    for path, message in {"": "is empty", "no\x1b[2J": "no?[2J:0: there is no such folder",
                          "good/a.lua": "not a folder", "cut.pk3": "left out", "needy": "left out",
                          "unfinished": "cut short", "far.pk3": "is not in the mod",
                          "out.pk3": "is not there", "linked": "leads out of the mod"}.items():
        assert not files.add(path), path
        files.said(message)
        assert files.read("a.lua") == b"good" and files.call("mod") == ["good"]


def test_links_and_pipes_in_a_mod_give_nothing(files, trusting):
    write("home/secret.lua", b"secret")
    write("mod/md25-mod.txt", b"character = c")
    os.symlink("../home/secret.lua", "mod/a.lua")
    os.symlink("../home", "mod/home")
    os.mkfifo("mod/pipe.lua")
    assert files.add("mod")
    for path, message in {"a.lua": "a link leads out", "home/secret.lua": "a link leads out",
                          "./mod/home/secret.lua": "a link leads out", "pipe.lua": "ordinary"}.items():
        assert files.read(path) == UNREADABLE
        files.said(message)
    assert files.read("../home/../nothing") is files.read("home/../../home/secret.lua") is None
    assert trusting.add("home") and trusting.add("mod") and trusting.read("a.lua") == b"secret"


def test_a_borrowed_folder_lends_only_its_character(in_folder, in_archive):
    write_layer("home", {"k.md2": b"IDP2", "k.tga": b"skin", "photo.png": b"me", "diary.lua": b"dear"})
    manifest = f"character = character/k.md2\nfolder = {os.path.abspath('home')}".encode()
    for files, path in (in_folder, "mod"), (in_archive, "mod.pk3"):
        write_layer(path, {"md25-mod.txt": manifest})
        assert files.add(path)
        assert files.read("character/k.md2") == b"IDP2" and files.read("character/k.tga") == b"skin"
        for name in "photo.png", "diary.lua":
            assert files.read("character/" + name) == UNREADABLE
            files.said("a folder that you did not name")


def test_a_manifest_cannot_name_a_private_file_as_its_rules(files):
    write("home/diary.txt", b"dear")
    write("mod/md25-mod.txt", b"character = c\nrules = ../home/diary.txt")
    assert files.add("mod") and files.read(files.call("mod")[1]) == UNREADABLE
    files.said("a folder that you did not name")


run(dict(globals()))
