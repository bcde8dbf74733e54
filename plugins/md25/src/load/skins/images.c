#include "load/skins/images.h"

#include "base/path.h"

#include <stdio.h>
#include <string.h>

static const char *const image_types[] = {".tga", ".png", ".jpg", ".jpeg", ".pcx", ".bmp"};

static const char *const game_folders[] = {"models", "players", "textures"};

bool mdi_is_image(const char *file) {
  for (int i = 0; i < COUNT_OF(image_types); i++) {
    if (mdi_ends_with(file, image_types[i])) return true;
  }
  return false;
}

static void note_attempt(image_search *search, const char *prefix, span stem, const char *suffix) {
  char path[sizeof search->tried];
  snprintf(path, sizeof path, "%s%.*s%s, ", prefix, stem.length, stem.start, suffix);
  size_t used = strlen(search->tried);
  if (used + strlen(path) < sizeof path && !strstr(search->tried, path)) {
    memcpy(search->tried + used, path, strlen(path) + 1);
  }
}

// Nexuiz's menu has a NAME.txt for each player, whose second line is the path of its portrait.
// Copied out of the game, that picture lies beside the model, under the name of its texture.
static bool is_portrait(loader *load, const folder *in, span stem) {
  if (mdi_is_in_game(in)) return false;
  const char *entry = mdi_find_file(in, mdi_format(load, "%.*s.txt", stem.length, stem.start));
  if (!entry || !mdi_open_or_warn(load, entry) || load->file.size == 0) return false;
  const char *text = load->file.bytes, *end = text + load->file.size;
  const char *line = memchr(text, '\n', load->file.size);
  if (!line) return false;
  span second = {++line, 0};
  while (line + second.length < end && !strchr("\r\n", line[second.length])) second.length++;
  return mdi_span_is(second, mdi_format(load, "models/player/%.*s", stem.length, stem.start));
}

const char *mdi_find_image(image_search *search, const folder *in, span stem, const char *suffix) {
  note_attempt(search, in->prefix, stem, suffix);
  for (int i = 0; i < COUNT_OF(image_types); i++) {
    char name[MAX_PATH_BYTES];
    snprintf(name, sizeof name, "%.*s%s%s", stem.length, stem.start, suffix, image_types[i]);
    const char *path = mdi_find_file(in, name);
    if (path) return !suffix[0] && is_portrait(search->load, in, stem) ? NULL : path;
  }
  return NULL;
}

// ---- Names -------------------------------------------------------------------------------------

// The name's extension may be right, wrong or missing, or be part of the name, as in "box.005".
static const char *find_in(image_search *search, const folder *in, const char *name) {
  name += name[0] == '.'; // UFO: Alien Invasion's ".body"
  if (!name[0]) return NULL;
  span whole = {name, (int)strlen(name)}, stem = mdi_stem(name);
  const char *found =
      mdi_is_image(name) ? mdi_find_file(in, name) : mdi_find_image(search, in, whole, "");
  return found ? found : mdi_find_image(search, in, stem, "");
}

static const char *find_on_search_path(image_search *search, const char *path) {
  const char *name = mdi_file_name(path);
  return name > path ? find_in(search, mdi_folder_of(search->load, path), name) : NULL;
}

static const char *find_below(image_search *search, const folder *beside, const char *path) {
  const folder *below =
      mdi_folder_of(search->load, mdi_format(search->load, "%s%s", beside->prefix, path));
  return below != beside && below->count > 0 ? find_in(search, below, mdi_file_name(path)) : NULL;
}

// Below the model's folder, by the whole path or by its last folder, and else beside the model.
static const char *find_beside_model(image_search *search, const folder *beside, const char *path) {
  const char *name = mdi_file_name(path), *last_folder = name > path ? name - 1 : path;
  while (last_folder > path && last_folder[-1] != '/') last_folder--;
  const char *found = last_folder > path ? find_below(search, beside, path) : NULL;
  if (!found) found = find_below(search, beside, last_folder);
  return found ? found : find_in(search, beside, name);
}

// Turns a name from a model into a safe, relative path. An absolute one from the artist's disk
// often passes through one of the game's folders, such as models/, and is taken from there.
static char *game_path(loader *load, span name) {
  int length = name.length < MAX_PATH_BYTES / 4 ? name.length : MAX_PATH_BYTES / 4;
  char *path = mdi_keep_name(load, (span){name.start, length});
  char *start = path;
  bool absolute = path[0] == '/' || path[0] == '\\' || strchr(path, ':');
  for (char *c = path; absolute && *c && start == path; c++) {
    if (!strchr("/\\", *c)) continue;
    for (int i = 0; i < COUNT_OF(game_folders); i++) {
      if (mdi_starts_with(c + 1, game_folders[i]) && strchr("/\\", c[1 + strlen(game_folders[i])]))
        start = c + 1;
    }
  }
  mdi_confine_path(start);
  return start;
}

bool mdi_is_in_game(const folder *f) {
  return !strchr("/.", f->prefix[0]) && !strchr(f->prefix, ':');
}

// For a model on the search path, an image's path counts from the game's root first. A model
// elsewhere on the disk has been copied out of its game, so the images beside it come first.
static const char *find_by_path(image_search *search, const folder *beside, const char *path) {
  bool in_game = mdi_is_in_game(beside);
  const char *found = in_game ? find_on_search_path(search, path) : NULL;
  if (!found) found = find_beside_model(search, beside, path);
  return found || in_game ? found : find_on_search_path(search, path);
}

// DarkPlaces lets a name leave out "textures/". That is rare, so a warning lists this attempt only
// for models whose images are sought from the game's root.
static const char *find_among_textures(image_search *search, const folder *beside,
                                       const char *path) {
  size_t reported_length = strlen(search->tried);
  const char *found = find_on_search_path(search, mdi_format(search->load, "textures/%s", path));
  if (beside->prefix[0]) search->tried[reported_length] = '\0';
  return found;
}

// ---- Shaders -----------------------------------------------------------------------------------

typedef struct shader_index {
  file_list scripts;
  int scripts_read;
  name_pairs shaders; // in those that have been read
} shader_index;

// The first shader of a name wins, so the scripts are read in order, and only as far as that one.
static const name_pair *read_until_shader(loader *load, span name) {
  shader_index *index = load->cache->shaders;
  file_list scripts =
      index ? index->scripts : mdi_list_files(mdi_folder_of(load, "scripts/"), "", ".shader");
  load->caching = true;
  if (!index) index = load->cache->shaders = mdi_scratch(load, 1, sizeof *index);
  index->scripts = scripts;
  const name_pair *shader;
  while (!(shader = mdi_find_pair(&index->shaders, name)) && index->scripts_read < scripts.count) {
    char path[MAX_PATH_BYTES];
    snprintf(path, sizeof path, "scripts/%s", scripts.names[index->scripts_read++]);
    if (mdi_open_or_warn(load, path)) mdi_read_shaders(load, path, load->file, &index->shaders);
  }
  load->caching = false;
  return shader;
}

// A name without its extension comes first.
static const name_pair *find_shader(image_search *search, const char *path) {
  if (!path[0]) return NULL;
  span stem = mdi_stem(path);
  span bare = {path, (int)(stem.start + stem.length - path)};
  const name_pair *shader = read_until_shader(search->load, bare);
  return shader ? shader : read_until_shader(search->load, whole_text(path));
}

// An image of the very name comes before a shader of that name, whose first map is often a
// reflection. Last, a name with no folder is sought at the top of the search path.
const char *mdi_find_named_image(image_search *search, const folder *beside, span name) {
  const char *path = game_path(search->load, name), *found = find_by_path(search, beside, path);
  if (found || !path[0]) return found;
  const name_pair *shader = find_shader(search, path);
  if (shader) path = game_path(search->load, shader->image);
  found = shader ? find_by_path(search, beside, path) : find_among_textures(search, beside, path);
  if (found || !path[0] || strchr(path, '/')) return found;
  return find_in(search, mdi_folder_of(search->load, ""), path);
}

const name_pair *mdi_find_shader(image_search *search, span name) {
  return find_shader(search, game_path(search->load, name));
}
