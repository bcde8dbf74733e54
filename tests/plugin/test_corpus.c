// Other people's sidecars, against a plain reading of their numbers. Skipped without the corpus.
#include "support/fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SKIPPED = 77, POSES = 20000 };

static const char *corpus;
static blob index_file;

// Real sidecars are tidy enough for this: a scene is a line that starts with a digit.
static int check_scenes(char *text) {
  char *header_end = strncmp(text, "/*", 2) == 0 ? strstr(text, "*/") : NULL;
  if (header_end) text = header_end + 2;
  int count = 0;
  for (char *line; (line = cut(&text, '\n'));) {
    if (line[0] < '0' || line[0] > '9') continue;
    const md25_scene *s = md25_character_scene(fixture.character, 0, count++);
    assert_non_null(s);
    assert_int_equal(s->first, strtol(line, &line, 10));
    long poses = strtol(line, &line, 10);
    assert_int_equal(s->count, poses > 0 ? poses : 1);
    float fps = strtof(line, &line);
    assert_true(s->fps == (fps > 1 ? fps : 1));
    assert_int_equal(s->loop, strtol(line, &line, 10) != 0);
    assert_true(strncmp(s->name, "groupified_", 11) == 0 || strstr(line, s->name));
  }
  return count;
}

TEST(real_sidecars_read_as_they_are_written) {
  int files = 0;
  put_blob("m.md2", make_md2(POSES, NULL));
  for (char *text = (char *)index_file.bytes, *row; (row = cut(&text, '\n'));) {
    blob sidecar = read_disk(text_of("%s/%s", corpus, cut(&row, '\t')));
    if (!sidecar.bytes) continue;
    put_bytes("m.md2.framegroups", sidecar.bytes, sidecar.size);
    assert_true(load_character("m.md2"));
    assert_null(md25_character_scene(fixture.character, 0, check_scenes((char *)sidecar.bytes)));
    free(sidecar.bytes);
    files++;
  }
  assert_true(files > 100);
}

int main(void) {
  corpus = getenv("MD25_CORPUS") ? getenv("MD25_CORPUS") : SOURCE_DIR "/../shared/corpus";
  index_file = read_disk(text_of("%s/framecounts.tsv", corpus));
  if (!index_file.bytes) {
    printf("Skipped: set MD25_CORPUS to the folder of real files.\n");
    return SKIPPED;
  }
  const struct CMUnitTest tests[] = {FIXTURE_TEST(real_sidecars_read_as_they_are_written)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
