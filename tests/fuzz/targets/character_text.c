// The other text in a character's folder.
#include "exercise.h"
#include "support/quake3.h"
#include "support/skeletal_files.h"

static const char description[] =
    "return { layout = false, rules = 'loop', skins = { 'red' }, parts = {\n"
    "{ name = 'body', model = 'm.iqm', view = 'both', borrow = { { from = 'm.iqm', as = 'walk',\n"
    "  loop = true, skeleton = 'm.iqm', map = { hip = 'hip' } } } },\n"
    "{ name = 'top', parent = 'body', bones = 'arm', spine = { 'arm' } },\n"
    "{ name = 'gun', model = 'g.md2', models = { axe = '/m.md2' }, parent = 'top', at = 'arm' },\n"
    "{ name = 'sight', model = 'g.md2', follows = 'gun', skin = 'red.tga', hidden = false } },\n"
    "attachments = { ['g.md2'] = { muzzle = { 0, 1, 3 } } },\n"
    "shapes = { body = { scale = { 1, -2, 1 }, offset = { 0, 0, 1 }, rotates = false, prisms = {\n"
    "{ outline = { { 0, -32 }, { 96, -32 }, { 0, 32 } }, bottom = 0, top = { 9, 0.5, 0 },\n"
    "  holes = { { { 4, 0 }, { 9, 0 }, { 4, 5 } } } } } } } }";

static void put_folders(void) {
  put_split_character("split");
  put_quake3_player("quake3");
  put_text("split/character.lua", "return { rules = 'loop' }");
  put_text("quake3/character.lua", "return { rules = 'loop' }");
  draft rigged = make_iqm();
  put_bytes("own/m.iqm", rigged.bytes, (size_t)rigged.size);
  put_blob("own/g.md2", make_md2(2, NULL));
  put_text("own/red.tga", "");
  put_text("own/character.lua", description);
}

static void put_files(void) {
  put_folders();
  put_blob("m.md2", make_md2(12, NULL));
  put_text("m.anm", "stand0 0 3 10 // idle\n\"walk 1\" 4 11 12.5\n/* a */ dead 11 11 0\n");
  put_blob("a/m.md3", make_md3(1, "top=shiny bottom=", ""));
  put_text("a/m_default.skin", "top,shiny\r\ntag_head,\n\"bottom\",..\\a\\plain.jpg // x\n");
  put_text("a/m.md3_1.skin", "replace top /game/models/x.tga\nbottom,common/nodraw\n");
  put_text("a/plain.tga", "");
  put_text("scripts/a.shader", "// x\nother { { animMap 10 a.tga b.tga } }\nSHINY\n{\n"
                               "{ map $lightmap\nblendFunc blend }\n"
                               "{\nclampmap a/plain.tga\nalphaFunc GE128\n}\n}\n");
}

static const fuzzed_file files[] = {{"split/offset.dat", use_character, "split"},
                                    {"quake3/animation.cfg", use_character, "quake3"},
                                    {"m.anm", use_model, "m.md2"},
                                    {"a/m_default.skin", use_model, "a/m.md3"},
                                    {"a/m.md3_1.skin", use_model, "a/m.md3"},
                                    {"scripts/a.shader", use_model, "a/m.md3"},
                                    {"own/character.lua", use_character, "own"}};

const fuzz_target character_text_target = {put_files, files, COUNT(files), NULL};
