#include "models.h"

#include "base/text.h"
#include "md2_header.h"
#include "numbers.h"
#include "server.h"
#include "table.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PATH = 1024 };

// A file of the packed folder, which is what a client would load.
typedef struct model_file {
  struct model_file *next;
  const char *fault; // why Quake 2 would refuse it, or NULL
  bool reported;
  md2_skins skins;
  char path[];
} model_file;

static model_file *files;
static bool ran_short; // of numbers, on this map

// ---- Files -------------------------------------------------------------------------------------

static const char *read_header(const char *path, md2_skins *skins) {
  if (strlen(path) >= Q2_PATH_SIZE) return "has a path of over 63 bytes";
  if (strchr("*#", *path)) return "has a path that starts with * or #";
  const md25_host *host = running_mod_host(mod);
  md25_file file;
  if (host->read_file(host->user, path, &file) != MD25_FILE_READ) return "cannot be read";
  const char *fault = md2_header_read(file.bytes, file.size, skins);
  host->release_file(host->user, &file);
  return fault;
}

// Returns NULL if memory runs out.
static model_file *find_file(const char *path) {
  for (model_file *file = files; file; file = file->next) {
    if (strcmp(file->path, path) == 0) return file;
  }
  size_t size = strlen(path) + 1;
  model_file *file = calloc(1, sizeof *file + size);
  if (!file) return NULL;
  memcpy(file->path, path, size);
  file->fault = read_header(path, &file->skins);
  file->next = files;
  return files = file;
}

// pack gives a model in another format a twin with the same poses: lower.md3 has lower.md3.md2.
static model_file *find_model(const char *path) {
  char twin_path[MAX_PATH];
  snprintf(twin_path, sizeof twin_path, "%s.md2", path);
  model_file *file = find_file(path), *twin = file && file->fault ? find_file(twin_path) : NULL;
  return twin && !twin->fault ? twin : file;
}

void models_forget(void) {
  while (files) {
    model_file *next = files->next;
    free(files);
    files = next;
  }
}

static const char *file_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

// The file's name without its folder and its ending.
static void copy_stem(char stem[MAX_PATH], const char *path) {
  const char *name = file_name(path), *dot = strrchr(name, '.');
  snprintf(stem, MAX_PATH, "%.*s", (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
}

// pack copies a model that may ride, once for each further skin, with that skin as its first:
// FOLDER/h_tris.md2 has FOLDER/skins/h_tris-1.md2. Returns the model itself if there is no copy.
static const model_file *copy_in_skin(const model_file *file, int skin) {
  char stem[MAX_PATH], path[2 * MAX_PATH];
  copy_stem(stem, file->path);
  int folder_length = (int)(file_name(file->path) - file->path);
  snprintf(path, sizeof path, "%.*sskins/%s-%d.md2", folder_length, file->path, stem, skin);
  const model_file *copy = skin > 0 ? find_file(path) : NULL;
  return copy && !copy->fault ? copy : file;
}

// ---- Precaching --------------------------------------------------------------------------------

static void precache(const char *path) {
  const model_file *file = find_model(path);
  if (!file || file->fault) return;
  for (int skin = 0; skin == 0 || skin < file->skins.count; skin++)
    numbers_borrow(MODEL_NUMBERS, copy_in_skin(file, skin)->path);
}

static const md25_part_info *character_part(int index) {
  const md25_character *character = running_mod_character(mod);
  return character ? md25_character_part(character, index) : NULL;
}

static bool is_a_default(const char *path) {
  const md25_part_info *part = NULL;
  for (int i = 0; (part = character_part(i)) != NULL; i++) {
    if (part->mesh && strcmp(part->mesh->path, path) == 0) return true;
  }
  return false;
}

// The names in a folder, which are read only once the host has finished listing it.
typedef struct neighbours {
  int count;
  char names[Q2_PLAYER_MODEL][Q2_PATH_SIZE];
} neighbours;

static void add_neighbour(void *list, const char *name) {
  neighbours *found = list;
  const char *dot = strrchr(name, '.');
  if (!dot || !mdi_same_name(dot, ".md2") || strlen(name) >= Q2_PATH_SIZE) return;
  if (found->count < Q2_PLAYER_MODEL)
    snprintf(found->names[found->count++], Q2_PATH_SIZE, "%s", name);
}

// A part's other models, such as weapons, cannot be asked for. They lie beside its default.
static void precache_beside(const char *model) {
  int prefix_length = (int)(file_name(model) - model);
  char path[MAX_PATH];
  snprintf(path, sizeof path, "%.*s", prefix_length > 0 ? prefix_length - 1 : 0, model);
  neighbours found = {0};
  const md25_host *host = running_mod_host(mod);
  host->list_folder(host->user, path, add_neighbour, &found);
  for (int i = 0; i < found.count; i++) {
    snprintf(path, sizeof path, "%.*s%s", prefix_length, model, found.names[i]);
    if (!is_a_default(path)) precache(path);
  }
}

static void visit_defaults(void (*visit)(const char *path)) {
  const md25_part_info *part = NULL;
  for (int i = 0; (part = character_part(i)) != NULL; i++) {
    if (part->mesh && part->in_view[MD25_THIRD_PERSON]) visit(part->mesh->path);
  }
}

void models_precache(void) {
  ran_short = false;
  visit_defaults(precache); // these first, in case numbers run out
  visit_defaults(precache_beside);
}

// ---- Skins -------------------------------------------------------------------------------------

// The skin whose image is NAME.tga, or else such as NAME_u.tga. Returns -1 if there is none.
static int find_skin(const md2_skins *skins, const char *name) {
  int found = -1;
  for (int i = 0; i < skins->count; i++) {
    char stem[MAX_PATH];
    copy_stem(stem, skins->paths[i]);
    if (mdi_same_name(stem, name)) return i;
    char *suffix = strrchr(stem, '_');
    if (suffix) *suffix = '\0';
    if (found < 0 && mdi_same_name(stem, name)) found = i;
  }
  return found;
}

static int choose_skin(const md2_skins *skins, const md25_part *part, const char *players_skin) {
  char stem[MAX_PATH];
  copy_stem(stem, part->skins && part->skins[0].image ? part->skins[0].image : "");
  int skin = find_skin(skins, stem);
  if (skin > 0) return skin; // not the default, so the rules have set it

  skin = find_skin(skins, players_skin);
  const table_row *row = table_find("skin", players_skin);
  for (int i = 0; skin < 0 && row && i < row->value_count; i++)
    skin = find_skin(skins, row->values[i]);
  return skin < 0 ? 0 : skin;
}

worn_model models_wear(const md25_part *part, const char *skin, bool rides) {
  model_file *file = ran_short ? NULL : find_model(part->mesh->path);
  if (!file) return (worn_model){0};
  if (file->fault) {
    if (!file->reported)
      server_warn(file->path, 0,
                  "Quake 2 would refuse a model that %s, so players who show it are the game's "
                  "own; run md25 pack --for quake2 again",
                  file->fault);
    file->reported = true;
    return (worn_model){0};
  }
  int chosen = choose_skin(&file->skins, part, skin);
  int number = numbers_borrow(MODEL_NUMBERS, rides ? copy_in_skin(file, chosen)->path : file->path);
  if (!number)
    server_say_once(&ran_short, "this map leaves too few model numbers for the character, so "
                                "players are the game's own until the next");
  return (worn_model){number, rides ? 0 : chosen};
}
