// Games as they ship: .pak, .pk3 and .pk3dir on the search path.
#include "support/archives.h"
#include "support/box.h"
#include "support/results.h"
#include "support/test.h"

#include "base/report.h"
#include "plugins/files/src/archive.h"

#include <errno.h>

#define SIDECAR "m/box.md2.framegroups"

static void write_game(void) {
  write_sliding_box();
  write_pk3("game/models.pk3", ITEMS({"M\\BOX.md2", NULL}, {"./m/box.tga", NULL}, {"m/", ""}));
}

static void each_layer_beats_those_before_it(void **state) {
  (void)state;
  static const char *const layers[] = {"a.pak",       "Z.PAK",    "pak10.pk3", "PAK2.pk3",
                                       "pak3.pk3dir", "pak4.pk3", "."};
  write_game();
  for (int i = 0; i < COUNT_OF(layers); i++) {
    const char *path = FORMAT("game/%s", layers[i]), *text = FORMAT("0 1 10 1 layer%d", i);
    if (text_ends_with(path, ".pak")) {
      write_pak(path, ITEMS({SIDECAR, text}));
    } else if (text_ends_with(path, ".pk3")) {
      write_pk3(path, ITEMS({SIDECAR, text}));
    } else {
      write_text(FORMAT("%s/" SIDECAR, path), text);
    }
    assert_contains(md25_ok("scenes --game game m/box.md2"), FORMAT("layer%d\n", i));
  }
  assert_contains(md25_ok("scenes --game game --game game/a.pak m\\Box.MD2"), "layer0\n");
  assert_contains(md25_ok("check --game game/Z.PAK --game game/models.pk3 m/box.md2"),
                  "sidecar game/Z.PAK/m/box.md2.framegroups\n");
}

static void an_exact_name_comes_first(void **state) {
  (void)state;
  write_pak("a.pak", ITEMS({"r/a.framegroups", "0 1"}, {"r/A.framegroups", "0 1 0.5"}));
  md25_ok("check --game a.pak r/a.framegroups");
  md25_fails("check --game a.pak r/A.framegroups", 0, "the rate 0.5");
}

static void skins_rules_and_scenarios_come_from_archives_too(void **state) {
  (void)state;
  write_game();
  write_pak("game/mod.pak", ITEMS({"in.txt", "0 n=2"},
                                  {"r.lua", "return { input = { n = 0 }, update = function(rig, "
                                            "input) rig.body.frame = input.n end }"}));
  assert_string_equal(
      trace_field(md25_ok("trace --game game m/box.md2 --rules r.lua --input in.txt"), 0, "body",
                  POSES),
      "2:1.000000");
  md25_ok("render --game game m/box.md2 -o packed.png --size 96x96");
  assert_int_equal(remove("box.md2.framegroups"), 0);
  md25_ok("render box.md2 -o loose.png --size 96x96");
  assert_int_equal(count_differences(read_png("packed.png"), read_png("loose.png")), 0);
}

static void check_counts_an_archives_files_by_kind(void **state) {
  (void)state;
  write_game();
  write_pak("game/more.pak", ITEMS({"a/b.framegroups", "0 1"}, {"sound/a.wav", "RIFF"}));
  assert_contains(md25_ok("check game/models.pk3"), "1 MD2 models\n1 files, 0 errors");
  assert_contains(md25_ok("check game"), "1 MD2 models, 1 sidecars\n2 files, 0 errors");
}

static void a_damaged_archive_is_named_and_the_others_work(void **state) {
  (void)state;
  write_game();
  write_pak("good.pak", ITEMS({SIDECAR, "0 1 10 1 packed"}));
  write_pk3("good.pk3", ITEMS({SIDECAR, "0 1 10 1 packed"}));
  for (int zip = 0; zip < 2; zip++) {
    input_file good = input_file_read(zip ? "good.pk3" : "good.pak");
    keep(good.bytes);
    for (size_t size = 0; size < good.size - 4; size += 13) {
      write_bytes("game/z.pk3", good.bytes, size);
      result ran = md25("scenes --game game m/box.md2");
      assert_int_equal(ran.status, 0);
      assert_contains(ran.err, "game/z.pk3: error: this archive is left out");
      assert_contains(ran.out, "index\t");
    }
  }
  result named = md25("scenes --game game/z.pk3 --game game/models.pk3 m/box.md2");
  assert_int_equal(named.status, 1);
  assert_contains(named.out, "index\t");
}

static void a_pak_of_too_many_entries_is_refused(void **state) {
  (void)state;
  enum { HEADER = 12, ENTRY = 64, MOST = 1 << 20 };
  char *pak = keep(allocate(HEADER + (size_t)ENTRY * (MOST + 1), 1));
  memcpy(pak, "PACK", 5);
  put_int(pak + 4, HEADER);
  for (size_t i = 0; i <= MOST; i++) pak[HEADER + i * ENTRY] = 'a';
  for (size_t count = MOST; count <= MOST + 1; count++) {
    put_int(pak + 8, count * ENTRY);
    size_t size = HEADER + count * ENTRY;
    archive *opened = archive_open_bytes(&report_context, "big.pak",
                                         (input_file){text_slice(pak, size), size, NULL});
    assert_int_equal(opened != NULL, count == MOST);
    archive_close(opened);
  }
  assert_contains(report_latest(MD25_ERROR), "more entries than the limit of 1048576");
}

static void an_entry_that_is_too_large_or_lies_is_refused(void **state) {
  (void)state;
  static const struct {
    size_t size;
    const char *message;
  } claims[] = {{2000000000, "larger than the limit of 256 MiB"},
                {200000000, "more than the archive could hold"},
                {3, "entry is damaged"},
                {5000, "entry is damaged"}};
  for (int i = 0; i < COUNT_OF(claims); i++) {
    write_pk3("a.pk3", ITEMS({"a.framegroups", "0 1 10 1 0123456789"}));
    input_file file = input_file_read("a.pk3");
    keep(file.bytes);
    size_t directory = 4;
    while (memcmp(file.bytes + directory, "PK\1\2", 4) != 0) directory++;
    put_int(file.bytes + 22, claims[i].size);
    put_int(file.bytes + directory + 24, claims[i].size);
    write_bytes("a.pk3", file.bytes, file.size);
    md25_fails("check a.pk3", 1, claims[i].message);
  }
}

static void a_name_that_climbs_out_is_left_out(void **state) {
  (void)state;
  static const char *const names[] = {"../" SIDECAR,  "m/../../" SIDECAR, "/" SIDECAR,
                                      "..\\" SIDECAR, "C:/" SIDECAR,      "./c:" SIDECAR};
  write_game();
  for (int i = 0; i < COUNT_OF(names); i++) {
    write_pk3("game/z.pk3", ITEMS({names[i], "0 1 10 1 stray"}, {"m/box.anm", "fine 0 0 1"}));
    result ran = md25("scenes --game game m/box.md2");
    assert_contains(ran.err, FORMAT("game/z.pk3: error: the name \"%s\" leads outside", names[i]));
    assert_contains(ran.out, "\tfine\n");
  }
}

static void a_colon_elsewhere_is_part_of_a_name(void **state) {
  (void)state;
  write_sliding_box();
  write_pk3("a.pk3",
            ITEMS({"Read me: credits.txt", "hi"}, {"m: 2/a:b.md2", NULL}, {"m: 2/box.tga", NULL}));
  assert_contains(md25_ok("check a.pk3"), "a.pk3/m: 2/a:b.md2: 4 poses");
}

// Python shares no code with the reader. With its limit at 0, it writes every number as zip64.
static const char zip_writer[] =
    "import io, zipfile\n"
    "class Pipe(io.BytesIO):\n"
    "    def seek(self, *where): raise OSError\n"
    "def write(name, out, method=8, comment=b'', padding=0, before=b''):\n"
    "    with zipfile.ZipFile(out, 'w', method) as z:\n"
    "        z.comment = comment\n"
    "        for i in range(padding): z.writestr('pad/%d' % i, '')\n"
    "        z.writestr('a.framegroups', '0 1')\n"
    "        z.write('box.tga'), z.write('box.md2')\n"
    "        z.filelist[-2].comment = b'a remark'\n"
    "    open('zips/%s.pk3' % name, 'wb').write(before + out.getvalue())\n"
    "write('many', io.BytesIO(), 0, padding=66000)\n"
    "for zipfile.ZIP64_LIMIT in (1 << 31, 0):\n"
    "    kind = str(zipfile.ZIP64_LIMIT)\n"
    "    write(kind + 'stored', io.BytesIO(), 0)\n"
    "    write(kind + 'streamed', Pipe())\n"
    "    write(kind + 'comment', io.BytesIO(), comment=b'PK\\5\\6' + b'x' * 65531)\n"
    "    write(kind + 'program', io.BytesIO(), before=b'MZ' + bytes(999))\n";

static void every_kind_of_zip_is_read(void **state) {
  (void)state;
  write_sliding_box();
  write_text("zips/write.py", zip_writer);
  assert_string_equal(run_program("/usr/bin/python3 zips/write.py").err, "");
  result ran = md25("check zips");
  assert_int_equal(count_of_text(ran.out, "box.md2: 4 poses"), 9);
  assert_null(strstr(ran.err, "cannot read"));
}

static void there_may_be_more_archives_than_open_files(void **state) {
  (void)state;
  write_game();
  for (int i = 0; i < 40; i++) {
    write_pak(FORMAT("game/%d.pak", i), ITEMS({SIDECAR, "0 1 10 1 packed"}));
    write_pk3(FORMAT("game/%d.pk3", i), ITEMS({"readme.txt", "hi"}));
  }
  write_text("few.sh", "ulimit -n 16; exec build/md25 scenes --game game m/box.md2");
  result ran = run_program("sh few.sh");
  assert_string_equal(ran.err, "");
  assert_contains(ran.out, "\tpacked\n");
}

static void assert_entry(const archive *from, const char *name, const char *text) {
  input_file file = archive_read(from, name);
  assert_non_null(keep(file.bytes));
  assert_string_equal(keep(text_slice(file.bytes, file.size)), text);
}

static void an_archive_may_be_packed_again_while_in_use(void **state) {
  (void)state;
  write_pak("a.pak", ITEMS({"one", "first"}, {"two", "second"}));
  archive *opened = archive_open(&report_context, "a.pak");
  write_pak("a.pak", ITEMS({"one", "much longer"}, {"two", "moved"}));
  assert_entry(opened, "two", "moved");
  archive_close(opened);
}

static void a_failure_to_open_is_not_called_damage(void **state) {
  (void)state;
  assert_null(archive_open(&report_context, "gone.pk3"));
  assert_contains(report_latest(MD25_ERROR), FORMAT("cannot be opened: %s", strerror(ENOENT)));
  write_pk3("a.pk3", ITEMS({"one", "first"}));
  archive *opened = archive_open(&report_context, "a.pk3");
  assert_int_equal(remove("a.pk3"), 0);
  assert_string_equal(archive_read(opened, "one").problem, strerror(ENOENT));
  archive_close(opened);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(each_layer_beats_those_before_it),
      TEST(an_exact_name_comes_first),
      TEST(skins_rules_and_scenarios_come_from_archives_too),
      TEST(check_counts_an_archives_files_by_kind),
      TEST(a_damaged_archive_is_named_and_the_others_work),
      TEST(a_pak_of_too_many_entries_is_refused),
      TEST(an_entry_that_is_too_large_or_lies_is_refused),
      TEST(a_name_that_climbs_out_is_left_out),
      TEST(a_colon_elsewhere_is_part_of_a_name),
      TEST(every_kind_of_zip_is_read),
      TEST(there_may_be_more_archives_than_open_files),
      TEST(an_archive_may_be_packed_again_while_in_use),
      TEST(a_failure_to_open_is_not_called_damage),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
