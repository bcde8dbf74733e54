#include "models.h"

#include "base/path.h"
#include "base/text.h"
#include "md2_header.h"
#include "numbers.h"
#include "server.h"
#include "table.h"

#include <limits.h>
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

// The file's name without its folder and its ending.
static void copy_stem(char stem[MAX_PATH], const char *path) {
  const char *name = mdi_file_name(path), *dot = strrchr(name, '.');
  snprintf(stem, MAX_PATH, "%.*s", (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
}

// pack copies a model that may ride, once for each further skin, with that skin as its first:
// FOLDER/h_tris.md2 has FOLDER/skins/h_tris-1.md2. Returns the model itself if there is no copy.
static const model_file *copy_in_skin(const model_file *file, int skin) {
  char stem[MAX_PATH], path[2 * MAX_PATH];
  copy_stem(stem, file->path);
  int folder_length = (int)(mdi_file_name(file->path) - file->path);
  snprintf(path, sizeof path, "%.*sskins/%s-%d.md2", folder_length, file->path, stem, skin);
  const model_file *copy = skin > 0 ? find_file(path) : NULL;
  return copy && !copy->fault ? copy : file;
}

// ---- Precaching --------------------------------------------------------------------------------

static void precache(const char *path) {
  const model_file *file = find_model(path);
  if (!file || file->fault) return;
  for (int skin = 0; skin == 0 || skin < file->skins.count; skin++)
    numbers_request(MODEL_NUMBERS, copy_in_skin(file, skin)->path);
}

static void precache_models(int first, int last) {
  const md25_character *character = running_mod_character(mod);
  const md25_part_info *part = NULL;
  md25_model_info model = {.size = sizeof model};
  for (int i = 0; character && (part = md25_character_part(character, i)) != NULL; i++) {
    for (int k = first; k <= last && md25_character_model(character, i, k, 0, &model); k++) {
      if (model.mesh && part->in_view[MD25_THIRD_PERSON]) precache(model.mesh->path);
    }
  }
}

void models_precache(void) {
  ran_short = false;
  precache_models(0, 0); // each part's default first, in case numbers run out
  precache_models(1, INT_MAX);
}

// ---- Skins -------------------------------------------------------------------------------------

// The number of an image in a header, whatever pack has made its ending; or -1.
static int find_image(const md2_skins *header, const md25_skin *skin) {
  char wanted[MAX_PATH], stem[MAX_PATH];
  copy_stem(wanted, skin->image ? skin->image : "");
  for (int i = 0; i < header->count; i++) {
    copy_stem(stem, header->paths[i]);
    if (mdi_same_name(stem, wanted)) return i;
  }
  return -1;
}

// Where a model has several images at once, pack joins them into one, named SKIN_MODEL.tga.
static int find_skin(const md2_skins *header, const md25_model_info *model) {
  char joined[MAX_PATH];
  snprintf(joined, sizeof joined, "%s_%s.tga", model->skin_name, mdi_file_name(model->mesh->path));
  int number = find_image(header, &(md25_skin){.image = joined});
  return number >= 0 ? number : find_image(header, model->skins);
}

static bool shows_images(const md25_part *part, const md25_model_info *model) {
  for (int i = 0; i < part->mesh->surface_count; i++) {
    const char *shown = part->skins[i].image, *other = model->skins[i].image;
    if (strcmp(shown ? shown : "", other ? other : "") != 0) return false;
  }
  return true;
}

// How well a skin suits a player who asks for another, from 0 for not at all.
static int suitability(const char *name, const char *players_skin) {
  if (mdi_same_name(name, players_skin)) return TABLE_MAX_VALUES + 1;
  const table_row *row = table_find("skin", players_skin);
  for (int i = 0; row && i < row->value_count; i++) {
    if (mdi_same_name(name, row->values[i])) return TABLE_MAX_VALUES - i;
  }
  return 0;
}

// A part that does not show the default skin's images has been given another by the rules.
static int choose_skin(const md2_skins *header, const md25_part *part, const char *players_skin) {
  const md25_character *character = running_mod_character(mod);
  md25_model_info model = {.size = sizeof model};
  int index = 0, chosen = 0, best = 0;
  while (md25_character_model(character, part->index, index, 0, &model) && model.mesh != part->mesh)
    index++;
  if (header->count < 2 || model.mesh != part->mesh) return 0;
  bool is_set = !shows_images(part, &model);
  for (int i = 0; md25_character_model(character, part->index, index, i, &model); i++) {
    int score = is_set ? shows_images(part, &model) : suitability(model.skin_name, players_skin);
    if (score <= best) continue;
    best = score;
    chosen = find_skin(header, &model);
  }
  return chosen < 0 ? 0 : chosen;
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
  if (number == NUMBER_NOT_YET) return (worn_model){0};
  if (number == NO_NUMBER)
    server_say_once(&ran_short, "this map leaves too few model numbers for the character, so "
                                "players are the game's own until the next");
  return (worn_model){number, rides ? 0 : chosen};
}
