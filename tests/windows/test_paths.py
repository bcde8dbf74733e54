"""Paths as Windows spells them, and the names with which a stranger could leave a folder there."""
import os
import zipfile
from pathlib import Path

from programs import linux, mapped, put_player, refused, run, tree, windows, write

NAME = "Jörg の mods"


def test_every_spelling_finds_the_model_and_its_skin():
    put_player(f"drive/{NAME}")
    windows("export", f"drive/{NAME}/tris.md2", "--scene", "wave", "-o", "wanted.glb")
    wanted = Path("wanted.glb").read_bytes()
    assert b"image/png" in wanted
    with mapped("q:", "drive"), mapped("unc/server/share", "drive"):
        for start in "drive\\", "Q:\\", "q:/", "Q:", "\\\\server\\share\\", "\\\\?\\Q:\\":
            windows("export", f"{start}{NAME}\\tris.md2", "--scene", "wave", "-o", f"{start}é.glb")
            assert Path("drive/é.glb").read_bytes() == wanted, start
            os.remove("drive/é.glb")


def test_a_mod_on_one_drive_uses_a_character_at_the_top_of_another():
    put_player("drive")
    with mapped("q:", "drive"):
        assert "a/b/の/rules.lua\n" in windows("init", "a\\b\\の\\", "Q:\\tris.md2")
        manifest = Path("a/b/の/md25-mod.txt")
        assert 'folder = "Q:/"' in manifest.read_text()
        write(manifest, manifest.read_text().replace("Q:/", "q:\\"))
        windows("trace", ".\\a\\b\\の", "--expect", "a\\b\\の\\expected.tsv")
        refused("Q:/none: error: there is no such", "trace", "Q:\\none")


def test_a_path_may_be_longer_than_260_characters():
    folder = "/".join(["long " * 12 + "name"] * 5)
    windows("init", folder)
    windows("trace", folder, "--expect", f"{folder}/expected.tsv")


def test_nul_and_con_are_the_users_to_name():
    assert windows("types", "-o", "CON") == linux("types", "-o", "/dev/stdout")
    assert windows("types", "-o", "nul") == "" and tree(".") == {}


def test_a_manifest_reaches_only_what_is_a_games():
    write("drive/home/secret.lua", "secret words")
    with mapped("q:", "drive"):
        for place in "Q:\\home", "Q:home", "..\\drive\\home", "Z:" + os.path.abspath("drive/home"):
            write("mod/md25-mod.txt", f"character = players/demo\nrules = {place}\\secret.lua")
            refused("a folder that you did not name", "trace", "mod")
        with zipfile.ZipFile("mod.pk3", "w") as archive:
            archive.writestr("md25-mod.txt", "character = players/demo\nrules = Q:\\home\\secret.lua")
        refused("is not in the mod", "trace", "mod.pk3")


def test_a_manifest_names_no_other_computer_than_its_own():
    put_player("share/player")
    manifest = "character = character/tris.md2\nfolder = \\\\server\\share\\player"
    write("mod/md25-mod.txt", manifest)
    write("share/mod/md25-mod.txt", manifest)
    with mapped("unc/server/share", "share"):
        refused("is on another computer", "check", "mod")
        windows("check", "\\\\server\\share\\mod")


def test_a_link_leads_out_of_no_mod():
    """Wine cannot make a junction, but it follows one of Linux's links as Windows would that."""
    write("home/r.lua", "return require 'player'")
    write("mod/md25-mod.txt", "character = players/demo\nrules = sound\\r.lua")
    os.symlink("../home", "mod/sound")
    refused("a link leads out of its folder", "trace", "MOD")
    with zipfile.ZipFile("mod.pk3", "w") as archive:
        archive.writestr("md25-mod.txt", "character = players/demo")
        archive.writestr("sound/a.wav", "sound")
    os.remove("mod/md25-mod.txt")
    refused("leads out of its folder", "pack", "mod.pk3", "--for", "darkplaces", "-o", "mod")
    assert list(tree("home")) == ["r.lua"]


def test_a_mod_reads_no_device_stream_or_misspelt_name():
    write("mod/r.lua", "return require 'player'")
    write("mod/r.lua:stream", "return {}")
    for rules in "CON", "aux.lua", "r.lua:stream", "r.lua.", "r.lua ":
        write("mod/md25-mod.txt", f'character = players/demo\nrules = "{rules}"')
        refused("there is no such rules file", "trace", "mod")


def test_pack_writes_no_name_that_windows_would_take_for_another():
    for name in "sound/NUL.wav", "sound/a:b.wav", "sound./a.wav":
        with zipfile.ZipFile("mod.pk3", "w") as archive:
            archive.writestr("md25-mod.txt", "character = players/demo")
            archive.writestr(name, "sound")
        refused("Windows allows no name", "pack", "mod.pk3", "--for", "darkplaces", "-o", "out")
        assert list(tree(".")) == ["mod.pk3"], name


run(globals())
