// The text that the program reads: scenarios, a mod's manifest, and saved traces.
#include "base/report.h"
#include "exercise.h"
#include "play/scenario.h"
#include "plugins/files/src/manifest.h"
#include "trace/saved_table.h"

#include <stdlib.h>

static bool use_scenario(const char *path) {
  blob file = exact_copy(path);
  scenario read;
  bool accepted = scenario_parse(&read, path, (const char *)file.bytes, file.size);
  free(file.bytes);
  assert_true(accepted || error_count > 0);
  for (int i = 0; accepted && i < read.count; i++) {
    const scenario_change *change = &read.changes[i];
    assert_true(change->start >= 0 && change->start <= change->end && change->end <= read.end);
    touch_text(change->name);
    touch_text(change->value);
  }
  scenario_free(&read);
  return accepted;
}

static bool use_manifest(const char *path) {
  manifest read;
  bool accepted = manifest_parse(&report_context, &read, path, input_file_read(copy_to_disk(path)));
  assert_true(accepted ? read.character != NULL : error_count > 0);
  for (int i = 0; accepted && i < read.game_count; i++) assert_non_null(read.games[i]);
  manifest_free(&read);
  return accepted;
}

static bool use_trace(const char *path) {
  blob file = exact_copy(path);
  saved_table table;
  bool accepted = saved_table_open(&table, path, (const char *)file.bytes, file.size);
  free(file.bytes);
  assert_true(accepted || error_count > 0);
  row next = {0};
  while (accepted && saved_table_read(&table, &table.header, &next)) {
    assert_int_equal(next.count, table.header.count);
    row_clear(&next);
  }
  saved_table_close(&table);
  return accepted;
}

static void put_files(void) {
  static const char utf16[] = "\xFF\xFE"
                              "1\0 \0f\0i\0r\0e\0\n";
  put_text("scenario.txt", "# seconds\n0 forward=0, weapon=\"a b\"; crouched=false\r\n"
                           "0.5\tfire // x\n1..2 pitch=\xE2\x88\x92"
                           "80..8e1\n");
  put_bytes("wide.txt", utf16, sizeof utf16);
  put_text("manifest.txt", "# x\ncharacter = \"a\\x41\\\\b\" # y\r\nrules = r.lua\n"
                           "game = \"a\"\nGAME=b\nfolder = \"../f\"\nscenario = s\n");
  put_text("trace.tsv", "// x\ntime\tpart\tposes\n0.1\tlegs\t1:0.5 2:0.5\r\n0,2\t\"a\"\"b\"\t\n");
  put_text("spaced.txt", "time part \"two words\" poses\n0.1  legs a b 1:0.5 2:0.5\n");
}

static const fuzzed_file files[] = {{"scenario.txt", use_scenario, NULL},
                                    {"wide.txt", use_scenario, NULL},
                                    {"manifest.txt", use_manifest, NULL},
                                    {"trace.tsv", use_trace, NULL},
                                    {"spaced.txt", use_trace, NULL}};

const fuzz_target program_text_target = {put_files, files, COUNT(files), NULL};
