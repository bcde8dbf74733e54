"""What md25_files_changed tells, and what it keeps quiet about."""
import os
import time
import zipfile

from support import UNREADABLE, packed, run, write, write_layer


def test_each_instance_hears_of_what_it_asked_for(first, second):
    write_layer("game", {"a.lua": b"1", "b.lua": b"1", "c.lua": b"1"})
    assert first.add("game") and second.add("game")
    assert first.read("a.lua") == second.read("b.lua") == b"1"
    write_layer("game", {"a.lua": b"22", "c.lua": b"22"})
    assert first.changes_so_far() == {"a.lua"}
    assert first.changes_so_far() == second.changes_so_far() == set()


def test_half_written_archives_change_nothing(files):
    old, new = {"a.lua": b"old", "b.lua": b"old"}, {"a.lua": b"newer", "b.lua": b"newer"}
    write_layer("game/0.pak", {"a.lua": b"beneath"})
    write_layer("game/1.pak", old)
    write_layer("game/2.pk3", {"b.lua": b"old"})
    assert files.add("game")
    assert files.read("a.lua") == files.read("b.lua") == b"old"

    pak, pk3 = packed(".pak", new), packed(".pk3", {"b.lua": b"newer"})
    for half_pak, half_pk3 in (b"", b""), (pak[:-9], pk3[:-9]), (b"PACK" + bytes(20), pk3[:40]):
        write("game/1.pak", half_pak)
        write("game/2.pk3", half_pk3)
        write("game/3.pk3", half_pk3)
        assert files.changes_so_far() == set()
        assert files.read("a.lua") == files.read("b.lua") == UNREADABLE

    write("game/1.pak", pak)
    write("game/2.pk3", pk3)
    os.remove("game/3.pk3")
    files.wait(lambda changed: changed == {"a.lua", "b.lua"})
    assert files.read("a.lua") == files.read("b.lua") == b"newer"
    assert all("being written" in text or "left out" in text for text in files.messages)
    files.messages.clear()


def test_a_half_written_zip_is_not_taken_for_one_that_it_holds(files):
    write_layer("a.pk3", {"a.lua": b"1"})
    assert files.add("a.pk3") and files.read("a.lua") == b"1"
    inner = packed(".pk3", {"b.lua": b"1"})
    outer = packed(".pk3", {"in.pk3": inner, "a.lua": b"2"}, zipfile.ZIP_STORED)
    began = time.monotonic()
    write("a.pk3", outer[:len(inner) + 50])
    changed = files.changes_so_far() | files.changes_so_far()
    assert not changed or time.monotonic() - began > 1.9  # by then it counts as finished


def test_lasting_damage_is_reported_once_and_can_be_mended(files):
    os.mkdir("game")
    assert files.add("game") and files.read("a.lua") is None
    write("game/a.pk3", b"PK, and no more")
    assert files.wait(lambda _: files.messages) == set()
    assert files.changes_so_far() == set()
    files.said("game/a.pk3:0: this archive is left out")
    write_layer("game/a.pk3", {"a.lua": b"1"})
    files.wait(lambda changed: changed == {"a.lua"})


def test_a_saved_manifest_lays_the_mod_again(files):
    write_layer("one", {"players/a/tris.md2": b"1"})
    write_layer("two.pk3", {"players/a/tris.md2": b"2"})
    write_layer("mod", {"md25-mod.txt": b"character = players/a\ngame = ../one"})
    assert files.add("mod") and files.read("players/a/tris.md2") == b"1"

    write("mod/md25-mod.txt", b"character = players/b\ngame = ../two.pk3\nrules = r.lua")
    assert files.changes_so_far() == {"./mod/md25-mod.txt", "players/a/tris.md2"}
    assert files.call("mod") == ["players/b", "r.lua"] and files.read("players/a/tris.md2") == b"2"

    write("mod/md25-mod.txt", b"\ncharactor = players/c")
    assert files.changes_so_far() == {"./mod/md25-mod.txt"}
    files.said("mod/md25-mod.txt:2: there is no key")
    assert files.call("mod") == ["players/b", "r.lua"] and files.read("players/a/tris.md2") == b"2"


def test_a_mod_that_was_refused_is_seen_to_be_mended(files):
    write("mod/md25-mod.txt", b"rules = r.lua")
    assert not files.add("mod")
    files.said("names no character")
    write("mod/md25-mod.txt", b"character = c")
    assert files.changes_so_far() == {"./mod/md25-mod.txt"}
    assert files.add("mod") and files.call("mod") == ["c"]


def test_a_packed_mod_is_replaced_whole(files):
    for top, name in ("", b"a"), ("", b"bb"), ("v2/", b"ccc"), ("v3/", b"dddd"):
        write_layer("m.zip", {top + "md25-mod.txt": b"character = " + name, top + "r.lua": name,
                              top + "inner.pak": packed(".pak", {"s.lua": name})})
        if name == b"a":
            assert files.add("m.zip")
        else:
            files.wait(lambda changed: {"r.lua", "s.lua"} <= changed)
        assert files.read("r.lua") == files.read("s.lua") == name
        assert files.call("mod") == [name.decode()]


def test_a_pack_that_becomes_a_link_out_of_a_mod_is_left_out(files):
    write_layer("private.pk3", {"a.lua": b"private"})
    write_layer("mod", {"md25-mod.txt": b"character = c", "a.pk3": packed(".pk3", {"a.lua": b"1"})})
    assert files.add("mod") and files.read("a.lua") == b"1"
    os.symlink("../private.pk3", "mod/link")
    os.replace("mod/link", "mod/a.pk3")
    files.wait(lambda changed: changed == {"a.lua"})
    files.said("it is a link that leads out")
    assert files.read("a.lua") is None


run(dict(globals()))
