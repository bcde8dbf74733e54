#include "survey/finder.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/text.h"
#include "plugins/files/src/file_type.h"
#include "plugins/files/src/path.h"
#include "split/source/quake2_poses.h"

#include <stdlib.h>
#include <string.h>

enum {
  FEWEST_POSES = 30,           // Quake's guns and props have fewer, and its monsters more
  FEWEST_SCENES = 4,           // standing, running, firing and dying
  FEWEST_SKELETAL_SCENES = 12, // a gun or a vehicle has fewer
  FEWEST_PLAYER_POSES = CLASSIC_LIVING_POSES // of a Quake 2 player
};

typedef struct walk {
  candidate_list *found;
  host *host;
  const archive *packed; // the one that is being walked, or NULL
  const char *named;     // what the user named, which counts whatever it looks like
} walk;

static void walk_folder(walk at, const char *folder);

static void add(walk at, const char *path, character_kind kind) {
  const char *packed = at.packed ? archive_path(at.packed) : NULL;
  candidate_list *list = at.found;
  list->items = grow_array(list->items, list->count, sizeof *list->items);
  list->items[list->count++] =
      (candidate){.path = text_copy(path),
                  .archive = packed ? text_copy(packed) : NULL,
                  .name = path_join(packed ? path_for_display(packed) : "", path_for_display(path)),
                  .kind = kind};
}

// ---- What counts as a character ----------------------------------------------------------------

// What a model's file says of it. All is 0 if it does not load.
typedef struct model_facts {
  int poses, scenes, bones;
} model_facts;

static bool keep_quiet(void *user, const md25_message *message) {
  (void)user, (void)message;
  return false;
}

static model_facts read_facts(walk at, const char *path) {
  const md25_api *api = at.host->api;
  md25_character_options options = {.size = sizeof options, .no_skins = true};
  report_listen(keep_quiet, NULL);
  md25_character *character = host_load_cached(at.host, path, &options);
  report_listen(NULL, NULL);
  const md25_mesh *mesh = character ? api->character_part(character, 0)->mesh : NULL;
  model_facts facts = {.poses = mesh ? mesh->pose_count : 0, .bones = mesh ? mesh->bone_count : 0};
  while (mesh && api->character_scene(character, 0, facts.scenes)) facts.scenes++;
  api->character_free(character);
  return facts;
}

// Whether one of the two folders above a file has a name that starts with a word.
static bool is_filed_under(const char *path, const char *word) {
  char *folder = path_folder(path), *outer = path_folder(folder);
  bool is_under = text_starts_with(path_file_name(folder), word) ||
                  text_starts_with(path_file_name(outer), word);
  free(folder);
  free(outer);
  return is_under;
}

// Such as marine_lod1.dpm.
static bool is_coarser_copy(const char *name) {
  const char *suffix = strrchr(name, '_');
  return suffix && text_starts_with(suffix, "_lod") && SDL_isdigit(suffix[4]);
}

static bool has_skeletal_ending(const char *path) {
  return text_ends_with(path, ".dpm") || text_ends_with(path, ".zym") ||
         text_ends_with(path, ".iqm") || text_ends_with(path, ".psk") || file_is_gltf(path);
}

// A flag or a spinning item has many poses too, but few scenes. An MDL's poses may have no names to
// make scenes of. A file that does not load counts if it is filed with players or monsters.
static bool seems_alive(const char *path, model_facts facts) {
  bool has_poses = facts.poses >= FEWEST_POSES, has_scenes = facts.scenes >= FEWEST_SCENES;
  if (is_filed_under(path, "monster") || is_filed_under(path, "player"))
    return has_poses || has_scenes || facts.poses == 0;
  if (facts.bones > 0) return facts.scenes >= FEWEST_SKELETAL_SCENES;
  has_scenes &= facts.poses >= 2 * facts.scenes; // or else each pose is a scene
  return has_poses && (has_scenes || text_ends_with(path, ".mdl"));
}

static bool is_named_as_gun(const char *path) {
  const char *name = path_file_name(path);
  return is_filed_under(path, "weapons") || text_starts_with(name, "v_") ||
         text_starts_with(name, "w_");
}

static void consider_model(walk at, const char *path) {
  bool is_named = path == at.named, is_monster = is_filed_under(path, "monster");
  if (!is_named && (is_coarser_copy(path_file_name(path)) || is_named_as_gun(path))) return;
  model_facts facts = read_facts(at, path);
  if (!is_named && !seems_alive(path, facts)) return;
  bool is_skeletal = facts.poses ? facts.bones > 0 : has_skeletal_ending(path);
  if (text_ends_with(path, ".mdl")) { // a replacement in another format keeps Quake's name
    add(at, path, QUAKE_MODEL);
  } else if (is_skeletal) {
    add(at, path, is_monster ? OTHER_CHARACTER : SKELETAL_PLAYER);
  } else if (text_ends_with(path, ".md2") && facts.poses >= FEWEST_PLAYER_POSES && !is_monster) {
    add(at, path, QUAKE2_PLAYER);
  } else {
    add(at, path, OTHER_CHARACTER);
  }
}

static bool has_player_files(const name_set *files) {
  for (int i = 0; i < files->count; i++) {
    const char *name = files->names[i];
    if (text_ends_with(name, "_i.pcx") || text_compare(name, "weapon.md2") == 0) return true;
  }
  return false;
}

// Quake 2's monsters and props are called tris.md2 too.
static void consider_tris(walk at, const char *folder, const name_set *files) {
  char *model = path_join(folder, name_set_find_folded(files, "tris.md2"));
  int poses = read_facts(at, model).poses;
  bool is_monster = is_filed_under(model, "monster") && !has_player_files(files);
  if (!is_monster && (has_player_files(files) || is_filed_under(model, "player") ||
                      poses >= FEWEST_PLAYER_POSES)) {
    add(at, folder, QUAKE2_PLAYER);
  } else if (folder == at.named || (poses >= FEWEST_POSES && !is_filed_under(model, "weapons"))) {
    add(at, folder, OTHER_CHARACTER);
  }
  free(model);
}

// A folder with a character.lua may hold a prop.
static void consider_described(walk at, const char *folder) {
  model_facts facts = read_facts(at, folder);
  if (facts.poses > 0 && facts.poses < FEWEST_POSES && folder != at.named) return;
  add(at, folder,
      facts.bones > 0 && !is_filed_under(folder, "monster") ? SKELETAL_PLAYER : OTHER_CHARACTER);
}

// Returns false if the folder is not one character.
static bool consider_folder(walk at, const char *folder, const name_set *files) {
  if (name_set_find_folded(files, "l_tris.md2") || name_set_find_folded(files, "lower.md3")) {
    add(at, folder, PLAYER_IN_PARTS);
  } else if (name_set_find_folded(files, "tris.md2")) {
    consider_tris(at, folder, files);
  } else if (name_set_find_folded(files, "character.lua")) {
    consider_described(at, folder);
  } else {
    return false;
  }
  return true;
}

// ---- Walking -----------------------------------------------------------------------------------

static bool walk_archive(walk at, const char *path) {
  search_path *search = &at.host->search;
  archive *opened = archive_open(&report_context, path);
  if (!opened) return false;
  int count = search->count;
  search_path_add_archive(search, opened);
  at.packed = opened;
  walk_folder(at, "");
  search_path_truncate(search, count);
  return true;
}

static void list(walk at, const char *folder, path_kind kind, name_set *names) {
  if (at.packed) {
    archive_list(at.packed, folder, kind, names);
  } else {
    search_path_list(&at.host->search, folder, kind, names);
  }
}

static void visit_file(walk at, const char *path, bool is_spoken_for) {
  if (text_starts_with(path_file_name(path), "._")) return; // macOS's metadata for another file
  file_type type = file_type_by_name(path);
  if (type == FILE_MODEL && !is_spoken_for && !text_ends_with(path, ".psa"))
    consider_model(at, path);
  if (type == FILE_ARCHIVE && !at.packed) walk_archive(at, path);
}

static bool is_new_folder(walk at, const char *folder) {
  char *real = at.packed ? NULL : system_real_path(folder);
  bool is_new = !real || name_set_add(&at.found->visited, real);
  free(real);
  return is_new;
}

static void walk_folder(walk at, const char *folder) {
  if (!is_new_folder(at, folder)) return;
  name_set files = {0}, folders = {0};
  list(at, folder, PATH_FILE, &files);
  list(at, folder, PATH_FOLDER, &folders);
  bool is_character = consider_folder(at, folder, &files);
  for (int i = 0; i < files.count + folders.count; i++) {
    bool is_file = i < files.count;
    char *path = path_join(folder, is_file ? files.names[i] : folders.names[i - files.count]);
    if (is_file) {
      visit_file(at, path, is_character);
    } else {
      walk_folder(at, path);
    }
    free(path);
  }
  name_set_clear(&files);
  name_set_clear(&folders);
}

bool candidates_find(candidate_list *self, host *owner, const char *typed) {
  char *path = host_locate(owner, typed, "folder, archive or model");
  if (!path) return false;
  walk at = {.found = self, .host = owner, .named = path};
  bool read = true;
  if (search_path_kind(&owner->search, path) == PATH_FOLDER) {
    walk_folder(at, path);
  } else if (file_type_by_name(path) == FILE_ARCHIVE) {
    read = walk_archive(at, path);
  } else {
    consider_model(at, path);
  }
  free(path);
  return read;
}

void candidates_free(candidate_list *self) {
  for (int i = 0; i < self->count; i++) {
    candidate *next = &self->items[i];
    free(next->path);
    free(next->archive);
    free(next->name);
  }
  free(self->items);
  name_set_clear(&self->visited);
}
