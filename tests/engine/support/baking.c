#include "support/baking.h"

#include "support/test.h"

char *bake_ok(const char *arguments) {
  result baked = md25(FORMAT("bake %s", arguments));
  if (baked.status != 0 || strstr(baked.err, "warning:")) fail_msg("%s: %s", arguments, baked.err);
  return baked.err;
}

obj export_at(const char *character, const char *scenario, double time) {
  write_text("exported.txt", scenario);
  md25_ok(FORMAT("export %s --input exported.txt --at %g -o exported.obj", character, time));
  return read_obj("exported.obj");
}

void link_gltf_corpus(void) {
  const char *corpus = getenv("MD25_CORPUS");
  make_link(corpus && *corpus ? corpus : TEST_SOURCE_FOLDER "/../shared/corpus", "corpus");
  if (!exists("corpus/gltf/poses.tsv")) skip();
}
