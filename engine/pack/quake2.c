// Quake 2 gets the wrapper that runs the mod, its table, and files that the game can load.
#include "pack/quake2.h"
#include "base/report.h"
#include "base/text.h"
#include "game_files.h"
#include "pack/system.h"
#include "pack/target.h"
#include "plugins/files/src/path.h"
#include "plugins/quake2/table_form.h"
#include "write/md2_rewrite.h"
#include "write/names.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 63 }; // in bytes: of a game's folder, and of a model's path

// ---- Skins for parts that ride -----------------------------------------------------------------

static bool follows_another(const package *packed, int part) {
  const md25_scene *own = packed->api->character_scene(packed->character, part, 0);
  bool follows = false;
  for (int other = 0; own && other < part; other++)
    follows |= packed->api->character_scene(packed->character, other, 0) == own;
  return follows;
}

// The wrapper puts a follower on its leader's entity, where it wears only the first skin that its
// header lists. So FOLDER/h_tris.md2 gets a copy FOLDER/skins/h_tris-N.md2 for each further skin N.
static void copy_in_skin(package *packed, const char *model, const md2_contents *md2, int skin) {
  const char *file_name = path_file_name(model);
  char *name = text_format("%.*sskins/%.*s-%d.md2", (int)(file_name - model), model,
                           name_stem_length(file_name), file_name, skin);
  md2_skins one = {.width = md2->skins.width, .height = md2->skins.height};
  md2_skins_add(&one, md2->skins.names[skin]);
  if (strlen(name) <= LONGEST_NAME) {
    package_put(packed, name, md2_rewrite(md2, &one));
  } else {
    package_warn(packed, model,
                 "it cannot wear %s, as that takes a copy whose path, %s, has over %d bytes; "
                 "shorten the folder's name",
                 one.names[0], name, LONGEST_NAME);
  }
  free(name);
}

static void copy_in_each_skin(package *packed, const package_model *model) {
  bool is_seen =
      packed->api->character_part(packed->character, model->part)->in_view[MD25_THIRD_PERSON];
  if (!is_seen || !follows_another(packed, model->part)) return;
  char *name = quake2_model_name(packed, model->mesh);
  const buffer *file = package_file(packed, name);
  md2_contents md2 = {0};
  if (file && md2_read(&md2, file->bytes, file->size)) {
    for (int skin = 1; skin < md2.skins.count; skin++) copy_in_skin(packed, name, &md2, skin);
  }
  free(name);
  md2_contents_free(&md2);
}

static void add_table(package *packed) {
  package_offer(packed, TABLE_PATH, quake2_txt);
  game_table table = {0};
  game_table_read(&table, &packed->callbacks, TABLE_PATH, table_kinds);
  table_check(&table, &packed->callbacks, MD25_ERROR);
  game_table_free(&table);
}

static void convert(package *packed) {
  quake2_convert_models(packed);
  quake2_convert_sounds(packed);
  for (int i = 0; i < packed->model_count; i++) copy_in_each_skin(packed, &packed->models[i]);
  add_table(packed);
  system_add_start_files(packed, "");
}

// ---- Starting ----------------------------------------------------------------------------------

static bool accepts(const char *name) {
  static const char *const games[] = {"baseq2", "ctf", "xatrix", "rogue"};
  for (size_t i = 0; i < SDL_arraysize(games); i++) {
    if (SDL_strcasecmp(name, games[i]) == 0)
      return FAIL(name, 0,
                  "Quake 2 has a game of its own in a folder of this name; choose another");
  }
  if (strpbrk(name, "\"\\:") || strstr(name, "..") || strlen(name) > LONGEST_NAME) {
    return FAIL(name, 0,
                "Quake 2 takes a folder's name of up to %d bytes, without \" \\ : or two dots; "
                "choose another",
                LONGEST_NAME);
  }
  return system_quake2_takes_name(name);
}

static void print_start(const package *packed, const char *folder) {
  system_print_quake2_start(packed, folder);
  puts("\nTo see yourself, add +set md25_mirror 80. In the console, \"sv md25\" says what is "
       "running.");
}

// Each 64-bit engine for Windows has its own name for the library. Yamagi's is game.dll at either
// width, but its 32-bit build goes on to gamex86.dll when it cannot load that.
static const wrapper_copy copies[] = {
    {"gamex86_64.dll", "game.dll"}, {"gamex86_64.dll", "gamex64.dll"}, {NULL, NULL}};

const pack_target quake2_target = {.name = "quake2",
                                   .wrapper_folder = "",
                                   .wrapper_copies = copies,
                                   .accepts = accepts,
                                   .convert = convert,
                                   .print_start = print_start};
