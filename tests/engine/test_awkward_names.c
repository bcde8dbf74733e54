// Every command, on a character whose every name tries to be something other than text.
#include "support/box.h"
#include "support/server.h"
#include "support/test.h"
#include "support/window.h"

#include "../plugin/support/maps.h"

#include <zlib.h>

// NOLINTBEGIN(misc-misleading-bidirectional): that is what is being tested

// These steer a terminal: ESC, C1's CSI, a bare byte that is CSI in Latin-1, and a mark that
// reverses text. Every name has them, and then what would end a quote in Lua.
#define CONTROLS "\x1B[2J\xC2\x9B\x9B\xE2\x80\xAE"
#define CODE "']]..boom()--"
#define IN_A_LINE CONTROLS "\t" CODE
#define IN_A_PATH CONTROLS "\t\nv\r\"" CODE
#define IN_LUA "\\27[2J\\u{9B}\\x9B\\u{202E}\\t\\nv\\r\\\"" CODE "\\\\"

#define FOLDER "c" IN_A_PATH
#define MODEL FOLDER "/box.md2"

static void write_character(void) {
  write_box(MODEL, "skin" IN_A_PATH ".tga");
  write_text(MODEL ".framegroups", "0 4 10 1 // scene" IN_A_LINE "\"\\ @cue 1 cue" CONTROLS CODE);
  write_text(FOLDER "/box_skin" IN_A_PATH ".skin", "");
  write_text(FOLDER "/character.lua",
             "local odd = \"" IN_LUA "\"\n"
             "return { rules = 'own', skins = { 'skin' .. odd },\n"
             "  parts = { { name = 'body', model = 'box.md2' } },\n"
             "  attachments = { ['box.md2'] = { ['tag' .. odd] = { 0, 1, 2 } } } }");
  write_text(FOLDER "/own.lua",
             "local odd = \"" IN_LUA "\"\n"
             "return { input = { ['input' .. odd] = odd }, state = { [odd] = odd },\n"
             "  update = function(rig, input)\n"
             "    rig.body.skin = odd\n"
             "    if input.time == 0 then print(odd) rig:cue('raised' .. odd) end\n"
             "  end }");
}

// Tabs and line breaks have their uses, so those from a name are known by what follows them.
static void assert_harmless(const char *text) {
  for (const char *c = text; *c; c++) {
    bool steers = ((uint8_t)*c < ' ' && *c != '\n' && *c != '\t') || *c == '\x7F';
    if (steers || *c == '\x9B' || *c == '\xAE') fail_msg("byte %d is %02X", (int)(c - text), *c);
  }
  assert_null(strstr(text, "\t\n"));
  assert_null(strstr(text, "\t" CODE));
  assert_null(strstr(text, "\nv?"));
}

static void assert_table(const char *text) {
  const char *header = keep(text_slice(text, strcspn(text, "\n")));
  for (const char *line = text; *line; line += strcspn(line, "\n") + 1) {
    const char *row = keep(text_slice(line, strcspn(line, "\n")));
    assert_int_equal(count_of_text(row, "\t"), count_of_text(header, "\t"));
  }
}

// The command must have shown a name, or it would prove nothing. Returns standard output.
static const char *shown_by(const char *arguments, int status) {
  result ran = md25(arguments);
  assert_harmless(ran.out);
  assert_harmless(ran.err);
  assert_null(strchr(ran.err, '\t'));
  if (ran.status != status) fail_msg("status %d: %s", ran.status, ran.err);
  assert_contains(FORMAT("%s%s", ran.out, ran.err), "boom()");
  return ran.out;
}

static void tables_keep_their_shape(void **state) {
  (void)state;
  static const char *const commands[] = {
      "scenes " MODEL,
      "tags " FOLDER " --pose 0",
      "trace " FOLDER " --seconds 0.2",
      "trace " FOLDER " --seconds 0.2 --cues",
      "trace " FOLDER " --seconds 0.5 --cues --wire full",
      "view " FOLDER " --seconds 0 --log --size 64x64",
  };
  write_character();
  start_display();
  for (int i = 0; i < COUNT_OF(commands); i++) {
    const char *table = shown_by(commands[i], 0);
    assert_contains(table, "boom()");
    assert_table(table);
  }
}

static void messages_and_listings_are_harmless(void **state) {
  (void)state;
  write_character();
  shown_by("check " FOLDER, 0);
  shown_by("render " FOLDER " --scenes --size 8x8 -o out.png", 0);
  write_text("in" IN_A_PATH, "0 x" CONTROLS CODE "=1");
  write_text("old.tsv", "time\tpart\tscene\n0\tbody\t" CONTROLS CODE "\n");
  shown_by("trace " FOLDER " --seconds 0 --input in" IN_A_PATH " --expect old.tsv", 1);
  write_text(FOLDER "/own.lua", "error \"" IN_LUA "\"");
  shown_by("trace " FOLDER, 1);
  size_t size = 0;
  new_map();
  const uint8_t *map = finish_map(&size);
  write_bytes(FOLDER "/_clipshape0.map", map, size);
  shown_by("clip " FOLDER " --picnum 1 --at 0 0", 1);
}

static void a_part_cannot_have_such_a_name(void **state) {
  (void)state;
  write_character();
  shown_by("export " FOLDER " -o out.obj", 0);
  assert_null(strstr(read_text("out.obj"), "boom"));
  write_text(FOLDER "/character.lua",
             "return { parts = { { name = \"" IN_LUA "\", model = 'box.md2' } } }");
  shown_by("export " FOLDER " -o out.obj", 1);
}

static void a_server_and_its_client_are_harmless(void **state) {
  (void)state;
  write_character();
  write_text("in" IN_A_PATH, "");
  test_server server = start_server(FOLDER " --bots 1 --input in" IN_A_PATH);
  int client = start_client(&server, "client", FOLDER " --cues");
  await_output(client, "client.log", "boom()");
  write_text("in" IN_A_PATH, "1 # saved");
  await_output(server.process, "server.log", "boom()");
  send_signal(client, "TERM");
  finish(client);
  assert_int_equal(stop_server(&server), 0);
  assert_table(read_text("client.log"));
  static const char *const logs[] = {"server.log", "server.err", "client.log", "client.err"};
  for (int i = 0; i < COUNT_OF(logs); i++) assert_harmless(read_text(logs[i]));
}

// Each line with a name on it must be a remark, with the name inside one pair of quotes.
static void assert_only_remarks(const char *lua) {
  assert_harmless(lua);
  assert_int_equal(count_of_text(lua, "boom()"), 2); // a scene and an input
  for (const char *line = lua; *line; line += strcspn(line, "\n") + 1) {
    const char *text = keep(text_slice(line, strcspn(line, "\n")));
    if (!strstr(text, "boom()")) continue;
    assert_memory_equal(text, "---", 3);
    assert_int_equal(count_of_text(text, "\""), 2);
  }
}

static void generated_lua_gains_no_code(void **state) {
  (void)state;
  write_character();
  assert_only_remarks(shown_by("types " FOLDER, 0));

  copy_file(FOLDER "/own.lua", FOLDER "/own\"]]or(boom())--.lua");
  const char *described = read_text(FOLDER "/character.lua");
  write_text(FOLDER "/character.lua", replaced(described, "'own'", "'own\"]]or(boom())--'"));
  shown_by("init out/mod " FOLDER, 0);
  assert_only_remarks(read_text("out/mod/types/md25.lua"));
  assert_contains(read_text("out/mod/rules.lua"), "require \"own\\x22]]or(boom())--\"");
  assert_harmless(read_text("out/mod/md25-mod.txt"));
  assert_contains(shown_by("trace out/mod --expect out/mod/expected.tsv", 0), "as expected");
}

static void a_drafted_sidecar_gains_no_lines(void **state) {
  (void)state;
  write_box(FOLDER "/m" IN_A_PATH ".md2", "");
  write_text(FOLDER "/m" IN_A_PATH ".anm", "a" CONTROLS "\"@whole" CODE "\\ 0 3 10\n");
  shown_by("init mod " FOLDER "/m" IN_A_PATH ".md2", 0);
  assert_harmless(read_text("mod/character/m" IN_A_PATH ".md2.framegroups"));
  assert_int_equal(count_of_text(shown_by("scenes mod", 0), "\n"), 2);
}

static void no_name_leads_out_of_a_mod(void **state) {
  (void)state;
  static const char *const descriptions[][2] = {
      {"rules = '../own', parts = { { name = 'a', model = 'box.md2' } }", "is no module name"},
      {"parts = { { name = 'a', model = '../box.md2' } }", "a file in the character's folder"},
      {"parts = { { name = 'a', model = '/../box.md2' } }", "a file in the character's folder"},
      {"parts = { { name = 'a', model = [[..\\box.md2]] } }", "a file in the character's folder"}};
  write_box("box.md2", "");
  write_box("c/box.md2", "");
  write_text("own.lua", "return require 'loop'");
  for (int i = 0; i < COUNT_OF(descriptions); i++) {
    write_text("c/character.lua", FORMAT("return { %s }", descriptions[i][0]));
    md25_fails("init out/mod c", 1, descriptions[i][1]);
    assert_false(exists("out"));
  }
}

static void split_writes_only_into_its_folder(void **state) {
  (void)state;
  copy_file("assimp/sydney.md2", FOLDER "/tris.md2");
  copy_file("assimp/sydney.md2", FOLDER "/w_..\\" IN_A_PATH ".md2");
  write_tga(FOLDER "/..\\" IN_A_PATH ".tga", 1, 1, (unsigned[]){0});
  const char *listing = shown_by("split " FOLDER " -o out/split", 0);
  assert_null(strchr(listing, '/'));
  const char *marks = run_program("find out/split -type f -printf x").out;
  assert_int_equal(strlen(marks), count_of_text(listing, "\n"));
  assert_string_equal(run_program("ls -A out").out, "split\n");
  assert_null(strstr(read_text("out/split/u_tris.md2.framegroups"), "boom"));
}

static size_t put_chunk(uint8_t *at, const char *type, const void *data, size_t size) {
  memcpy(at, &(Uint32){SDL_SwapBE32((Uint32)size)}, 4);
  memcpy(at + 4, type, 4);
  memcpy(at + 8, data, size);
  memcpy(at + 8 + size, &(Uint32){SDL_SwapBE32((Uint32)crc32(0, at + 4, (uInt)size + 4))}, 4);
  return size + 12;
}

// libpng quotes the name of a colour profile that it finds fault with.
static void an_image_library_prints_no_name(void **state) {
  (void)state;
  enum { AFTER_HEADER = 33, NAME = 6, NOISE = 200 };
  write_box("box.md2", "");
  md25("render box.md2 --size 8x8 -o sound.png");
  size_t size = 0;
  const uint8_t *sound = SDL_LoadFile("sound.png", &size);
  uint8_t noise[NOISE], profile[2 * NOISE] = "\x1B[2J";
  for (int i = 0; i < NOISE; i++) noise[i] = (uint8_t)(i * i + 99 * i + 77);
  uLongf packed = sizeof profile - NAME;
  assert_int_equal(compress(profile + NAME, &packed, noise, NOISE), Z_OK);
  uint8_t *png = memcpy(keep(allocate(size + 2 * sizeof profile, 1)), sound, AFTER_HEADER);
  size_t added = put_chunk(png + AFTER_HEADER, "iCCP", profile, NAME + packed);
  memcpy(png + AFTER_HEADER + added, sound + AFTER_HEADER, size - AFTER_HEADER);
  SDL_free((void *)sound);
  write_bytes("box.png", png, size + added);
  md25_ok("render box.md2 --size 8x8 -o out.png");
}

// Each name, and the cell that a CSV reader must find.
static const char *const cells[][2] = {{"plain name", NULL},
                                       {"e1", NULL},
                                       {"1st", NULL},
                                       {"it's-a=b", NULL},
                                       {"\"open", NULL},
                                       {"\"both\"", NULL},
                                       {"a,b", NULL},
                                       {"a;b", NULL},
                                       {"#x", NULL},
                                       {" lead", NULL},
                                       {"trail ", NULL},
                                       {"a\xC2\xA0z", NULL},
                                       {"end\xC2\xA0", NULL},
                                       {"\xE2\x88\x92z", NULL},
                                       {"'tis", NULL},
                                       {"=1+2", "'=1+2"},
                                       {"+x", "'+x"},
                                       {"-x", "'-x"},
                                       {"-", "'-"},
                                       {"@x", "'@x"},
                                       {" =x", "' =x"},
                                       {"'=x", "''=x"},
                                       {"=\"a\",b", "'=\"a\",b"},
                                       {"007", "'007"},
                                       {"1e5", "'1e5"},
                                       {"1,5", "'1,5"},
                                       {"1/2", "'1/2"},
                                       {"True", "'True"},
                                       {"#N/A", "'#N/A"}};

// The name is a tag's and a cue's, and a scene's too as the sidecar reads it.
static void write_named(const char *name) {
  write_box("c/box.md2", "");
  write_text("c/box.md2.framegroups",
             FORMAT(strchr(name, '"') ? "0 1 10 1 //%s" : "0 1 10 1 \"%s\"", name));
  write_text("c/character.lua",
             FORMAT("return { rules = 'own', parts = { { name = 'body', model = 'box.md2' } },\n"
                    "  attachments = { ['box.md2'] = { [ [[%s]] ] = { 0, 1, 2 } } } }",
                    name));
  write_text("c/own.lua", FORMAT("return { update = function(rig) rig:cue [[%s]] end }", name));
}

// Prints the cells of each table's first row in the named column.
static const char csv_reader[] =
    "import csv, sys\n"
    "for table, column in zip(sys.argv[1::2], sys.argv[2::2]):\n"
    "    rows = list(csv.DictReader(open(table, encoding='utf-8'), dialect='excel-tab', "
    "strict=True))\n"
    "    assert None not in rows[0] and None not in rows[0].values()\n"
    "    sys.stdout.buffer.write(('<%s>' % rows[0][column]).encode())\n";

static void names_stay_text_in_a_csv_reader(void **state) {
  (void)state;
  static const char *const tables[][2] = {{"scenes c", "name"},
                                          {"tags c", "name"},
                                          {"trace c --seconds 0", "scene"},
                                          {"trace c --seconds 0 --cues", "cue"}};
  const char *arguments = "", *wanted = "";
  for (int i = 0; i < COUNT_OF(cells); i++) {
    write_named(cells[i][0]);
    for (int k = 0; k < COUNT_OF(tables); k++) {
      write_text(FORMAT("%d-%d.tsv", i, k), md25_ok(tables[k][0]));
      arguments = FORMAT("%s %d-%d.tsv %s", arguments, i, k, tables[k][1]);
      wanted = FORMAT("%s<%s>", wanted, cells[i][cells[i][1] != NULL]);
    }
  }
  write_text("read.py", csv_reader);
  write_text("read.sh", FORMAT("exec /usr/bin/python3 read.py%s", arguments));
  assert_string_equal(run_program("sh read.sh").out, wanted);
}

static void a_trace_matches_itself_and_one_with_bare_names(void **state) {
  (void)state;
  for (int i = 0; i < COUNT_OF(cells); i++) {
    write_named(cells[i][0]);
    write_text("poses.tsv", md25_ok("trace c --seconds 0"));
    md25_ok("trace c --seconds 0 --expect poses.tsv");
    write_text("cues.tsv", md25_ok("trace c --seconds 0 --cues"));
    md25_ok("trace c --seconds 0 --cues --expect cues.tsv");
    write_text("bare.tsv", FORMAT("time\tpart\tcue\n0.000000\t-\t%s\n", cells[i][0]));
    md25_ok("trace c --seconds 0 --cues --expect bare.tsv");
    write_named(FORMAT("%s ", cells[i][0]));
    md25_fails("trace c --seconds 0 --cues --expect cues.tsv", 1, "cue is \"");
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(tables_keep_their_shape),
      TEST(messages_and_listings_are_harmless),
      TEST(a_part_cannot_have_such_a_name),
      TEST(a_server_and_its_client_are_harmless),
      TEST(generated_lua_gains_no_code),
      TEST(a_drafted_sidecar_gains_no_lines),
      TEST(no_name_leads_out_of_a_mod),
      TEST(split_writes_only_into_its_folder),
      TEST(an_image_library_prints_no_name),
      TEST(names_stay_text_in_a_csv_reader),
      TEST(a_trace_matches_itself_and_one_with_bare_names),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

// NOLINTEND(misc-misleading-bidirectional)
