// .framegroups sidecars: of an MD2, of a skeleton, of an MD2.5 part, and with no model.
#include "exercise.h"
#include "support/models.h"
#include "support/skeletal_files.h"

static bool check_alone(const char *path) {
  return md25_sidecar_check(&fuzz_host, path);
}

static void put_files(void) {
  put_blob("m.md2", make_md2(32, NULL));
  put_text("m.md2.framegroups", "8 2 10 1 aim // @aim 5 @cue 1 shot\r\n/* a remark */\n"
                                "0 4 20.5 0 \"two words\" // @whole @reverse\n"
                                "20 6 30 1 // idle @tail 2 @cue 5 step @offset 2\n");
  draft rigged = make_iqm();
  put_bytes("m.iqm", rigged.bytes, (size_t)rigged.size);
  put_text("m.iqm.framegroups", "0 2\n1 2 5 0 flinch // @bones arm+ \"helper\"\n");
  put_text("alone.framegroups", "\xEF\xBB\xBFtitle\n# x\n0,4,1e1,yes\n0x4; 2; 1,5 'a b' ; c\n");
  put_split_character("p");
  put_text("p/l_tris.md2.framegroups", "0 1 10 1 stand\n1 6 10 1 run // @offset 2\n");
  put_text("p/character.lua", "return { rules = 'loop' }");
}

static const fuzzed_file files[] = {{"m.md2.framegroups", use_model, "m.md2"},
                                    {"m.iqm.framegroups", use_model, "m.iqm"},
                                    {"alone.framegroups", check_alone, NULL},
                                    {"p/l_tris.md2.framegroups", use_character, "p"}};

const fuzz_target sidecar_target = {put_files, files, COUNT(files), NULL};
