"""Writing on Windows loses nothing, and leaves nothing behind."""
import os
import zlib
from pathlib import Path

from programs import Running, linux, put_player, refused, run, tree, windows, write


def test_init_overwrites_nothing_in_any_letter_case():
    for name in "rules.lua", "RULES.LUA":
        write(f"mod/{name}", "mine")
        refused("already there", "init", "mod")
        assert tree("mod") == {name: b"mine"}  # so the folders that it had made are gone
        os.remove(f"mod/{name}")


def test_a_file_is_replaced_unless_it_is_an_input():
    put_player(".")
    write("out.obj", "# md25, at another time")
    windows("export", "tris.md2", "-o", "out.obj")
    assert "\nf " in Path("out.obj").read_text()
    write("moves.txt", "0 forward=1")
    refused("one of the command's inputs", "export", "--input", "moves.txt", "-o", "MOVES.TXT")
    assert sorted(tree(".")) == ["moves.txt", "out.obj", "tris.bmp", "tris.md2"]


def test_a_file_that_another_program_holds_stays_whole():
    write("out/types.lua", "---@meta")
    with Running(["wine", os.environ["MD25_HOLD"]], "out/types.lua") as holder:
        holder.wait_for("held")
        refused("another program has it open", "types", "-o", "out/types.lua")
    assert tree("out") == {"types.lua": b"---@meta"}


def test_packing_again_removes_old_folders_and_follows_letter_case():
    linux("init", "mod")
    write("mod/sound/old/a.wav", "a")
    write("mod/sound/step.wav", "1")
    words = "pack", "mod", "--for", "darkplaces", "-o"
    windows(*words, "out")
    assert "sound/old/a.wav" in tree("out")
    os.remove("mod/sound/old/a.wav")
    os.remove("mod/sound/step.wav")
    write("mod/sound/STEP.wav", "2")
    windows(*words, "out")
    linux(*words, "fresh")
    assert tree("out").keys() == tree("fresh").keys() and tree("out")["sound/STEP.wav"] == b"2"


def test_a_strangers_list_of_packed_files_removes_nothing_outside():
    write("mine.txt", "mine")
    names = "..\\mine.txt", "Z:" + os.path.abspath("mine.txt"), ".. \\mine.txt"
    write("out/.md25-packed", "".join(f"{zlib.crc32(b'mine'):08x} 4 {name}\n" for name in names))
    windows("pack", "players/demo", "--for", "darkplaces", "-o", "out")
    assert "mine.txt" not in Path("out/.md25-packed").read_text()
    assert Path("mine.txt").read_text() == "mine"


run(globals())
