#include "mod/init_files.h"

#include "base/report.h"
#include "base/text.h"
#include "mod/editor_types.h"
#include "mod/quoting.h"
#include "mod/sidecar_writer.h"
#include "mod_templates.h"
#include "play/scene_list.h"
#include "plugins/files/src/path.h"
#include "trace/tracer.h"

#include <stdlib.h>
#include <string.h>

static const char stock_folder[] = "scripts/anim/";

typedef struct new_mod {
  new_files *files;
  mod *planned;
  loaded_character *loaded;
  char *home;         // the character's folder, ending in '/'
  const char *source; // of the text or the file that is being copied
} new_mod;

// A path on the search path goes to the same place in the mod. The caller frees the result.
static char *place_in_mod(const new_mod *self, const char *path) {
  return path_join(path_is_on_disk(path) ? "" : self->planned->root, path);
}

static bool add(new_mod *self, const char *name, output_writer *write, void *user) {
  char *path = place_in_mod(self, name);
  bool written = new_files_write(self->files, path, write, user);
  free(path);
  return written;
}

static bool write_source(FILE *stream, void *user) {
  fputs(((new_mod *)user)->source, stream);
  return true;
}

static bool add_text(new_mod *self, const char *name, const char *text) {
  self->source = text;
  return add(self, name, write_source, self);
}

// Whether `source` is the mod's own file `name` already, as when the character is inside the mod.
static bool is_in_place(const new_mod *self, const char *source, const char *name) {
  char *found = source ? search_path_find(&self->loaded->owner->search, source) : NULL;
  char *wanted = place_in_mod(self, name);
  bool same = found && system_same_file(found, wanted);
  free(found);
  free(wanted);
  return same;
}

// ---- Rules -------------------------------------------------------------------------------------

// Whether a Lua file is in the character's folder.
static bool is_own(const new_mod *self, const char *path) {
  return text_starts_with(path, self->home) && !text_starts_with(path, stock_folder);
}

// The character's rules are the first that were looked for, in its folder or among the stock ones.
static bool write_rules(FILE *stream, void *user) {
  static const char example[] = "\"player\"";
  const new_mod *self = user;
  const char *path = self->loaded->first_lua;
  const char *file = path + strlen(is_own(self, path) ? self->home : stock_folder);
  char *module = text_slice(file, strlen(file) - strlen(".lua"));
  const char *gap = strstr(rules_lua, example);
  fwrite(rules_lua, 1, (size_t)(gap - rules_lua), stream);
  quoting_write(stream, module);
  fputs(gap + strlen(example), stream);
  free(module);
  return true;
}

static bool write_copy(FILE *stream, void *user) {
  const new_mod *self = user;
  input_file file = search_path_read(&self->loaded->owner->search, self->source);
  if (!file.bytes) return FAIL(self->source, 0, "cannot copy it: %s", file.problem);
  fwrite(file.bytes, 1, file.size, stream);
  free(file.bytes);
  return true;
}

static bool has_file(const new_mod *self, const char *folder, const char *name) {
  char *path = path_join(folder, name);
  bool found = search_path_kind(&self->loaded->owner->search, path) == PATH_FILE;
  free(path);
  return found;
}

// Adds the character's modules that have a stock module's name, in and below `folder`, which is
// relative to both. The character's rules get these, but the mod's would get the stock ones.
static void find_overrides(const new_mod *self, const char *folder, name_set *paths) {
  const search_path *search = &self->loaded->owner->search;
  char *stock = path_join(stock_folder, folder), *own = path_join(self->home, folder);
  name_set files = {0}, folders = {0};
  if (search_path_kind(search, own) == PATH_FOLDER) {
    search_path_list(search, stock, PATH_FILE, &files);
    search_path_list(search, stock, PATH_FOLDER, &folders);
  }
  for (int i = 0; i < files.count; i++) {
    if (!text_ends_with(files.names[i], ".lua") || !has_file(self, own, files.names[i])) continue;
    char *path = path_join(own, files.names[i]);
    name_set_add(paths, path);
    free(path);
  }
  for (int i = 0; i < folders.count; i++) {
    char *below = path_join(folder, folders.names[i]);
    if (strcmp(below, "types") != 0) find_overrides(self, below, paths); // those are for editors
    free(below);
  }
  name_set_clear(&files);
  name_set_clear(&folders);
  free(stock);
  free(own);
}

// Copies the modules that the character's rules read as they load, for the modder to edit. Those
// that they require later stay in the character's folder, where `require` looks last.
static bool add_own_modules(new_mod *self) {
  if (is_own(self, self->loaded->first_lua)) find_overrides(self, "", &self->loaded->lua_read);
  const name_set *read = &self->loaded->lua_read;
  for (int i = 0; i < read->count; i++) {
    self->source = read->names[i];
    if (!is_own(self, self->source)) continue;
    const char *name = self->source + strlen(self->home);
    if (!is_in_place(self, self->source, name) && !add(self, name, write_copy, self)) return false;
  }
  return true;
}

// The mod's rules must not hide a module of the same name. The caller frees the result.
static char *name_rules(const new_mod *self) {
  bool has_own = is_own(self, self->loaded->first_lua);
  char *name = text_copy("rules.lua");
  while ((has_own && has_file(self, self->home, name)) || has_file(self, stock_folder, name)) {
    char *taken = name;
    name = text_format("mod_%s", taken);
    free(taken);
  }
  return name;
}

// ---- Sidecars ----------------------------------------------------------------------------------

static bool add_sidecar(new_mod *self, const loaded_character *loaded, int part, const char *name) {
  sidecar_writer copy;
  bool added =
      sidecar_writer_open(&copy, loaded, part) && add(self, name, sidecar_writer_write, &copy);
  sidecar_writer_warn(&copy);
  sidecar_writer_close(&copy);
  return added;
}

// A skeletal part that borrows scenes from another file gets no sidecar: those scenes belong in
// that file's, and would replace the drafted lines.
static bool needs_no_draft(const loaded_character *loaded, const md25_part_info *part) {
  if (part->sidecar || part->mesh->bone_count == 0) return false;
  md25_character_options options = {.size = sizeof options, .no_skins = true};
  md25_character *alone =
      loaded->api->character_load(&loaded->owner->callbacks, part->mesh->path, &options);
  bool borrows =
      alone && loaded->api->character_part(alone, 0)->mesh->pose_count < part->mesh->pose_count;
  loaded->api->character_free(alone);
  return borrows;
}

// Files that add to a sidecar will add to the mod's copy too, so their scenes are left out of it.
static bool add_sidecars(new_mod *self) {
  loaded_character plain;
  const loaded_character *loaded = &plain;
  bool added =
      loaded_character_open_plain(&plain, self->loaded->owner, self->planned->placed.character);
  name_set done = {0}; // two parts may have one model
  const md25_part_info *part = NULL;
  for (int i = 0; added && (part = loaded->api->character_part(loaded->character, i)); i++) {
    if (!part_is_animated(loaded->api, loaded->character, i) || needs_no_draft(loaded, part))
      continue;
    char *name = text_format("%s.framegroups", part->mesh->path);
    if (name_set_add(&done, name) && !is_in_place(self, part->sidecar, name)) {
      added = add_sidecar(self, loaded, i, name);
    }
    free(name);
  }
  name_set_clear(&done);
  loaded_character_close(&plain);
  return added;
}

// ---- The scenario and its trace ----------------------------------------------------------------

static bool rules_declare(const loaded_character *loaded, const scenario_change *change) {
  md25_value_type wanted = change->value || change->ramp ? MD25_NUMBER : MD25_EVENT;
  const md25_input_info *declared = NULL;
  for (int i = 0; (declared = loaded->api->rules_input(loaded->rules, i)); i++) {
    if (strcmp(declared->name, change->name) == 0) return declared->type == wanted;
  }
  return false;
}

// Writes those lines of the example scenario whose inputs the rules declare.
static bool write_scenario(FILE *stream, void *user) {
  for (const char *line = scenario_txt; *line;) {
    size_t length = strcspn(line, "\n") + 1;
    scenario parsed;
    bool suits = scenario_parse(&parsed, "scenario.txt", line, length);
    for (int i = 0; i < parsed.count; i++) suits = suits && rules_declare(user, &parsed.changes[i]);
    if (suits) fwrite(line, 1, length, stream);
    scenario_free(&parsed);
    line += length;
  }
  return true;
}

// This runs the files that have just been written, so it also proves that they work.
static bool write_trace(FILE *stream, void *user) {
  const new_mod *self = user;
  char *rules = place_in_mod(self, self->planned->written.rules);
  char *played = place_in_mod(self, self->planned->written.scenario);
  simulation_setup setup = {.character = self->planned->placed.character,
                            .rules = rules,
                            .scenario = played,
                            .hz = USUAL_HZ,
                            .no_skins = true};
  session run;
  bool traced = session_open(&run, self->loaded->owner, &setup, &(net_setup){0}) &&
                tracer_run(&run, TRACE_POSES, tracer_usual_end(&run), row_write, stream) &&
                !session_failed(&run);
  session_close(&run);
  free(rules);
  free(played);
  return traced || ferror(stream); // the caller reports a failed write
}

// The sidecars that were drafted list other scenes than the original has, so it is loaded again.
static bool write_types(FILE *stream, void *user) {
  const new_mod *self = user;
  loaded_character modded;
  bool written =
      loaded_character_open(&modded, self->loaded->owner, self->planned->placed.character) &&
      loaded_character_add_rules(&modded, NULL) && editor_types_write(stream, &modded);
  loaded_character_close(&modded);
  return written;
}

static char *home_of(const mod *planned, const host *owner) {
  const char *path = planned->placed.character;
  bool is_folder = search_path_kind(&owner->search, path) == PATH_FOLDER;
  if (is_folder && !text_ends_with(path, "/")) return text_format("%s/", path);
  return text_slice(path, (size_t)(path_file_name(path) - path));
}

bool init_files_write(new_files *files, mod *planned, loaded_character *loaded) {
  new_mod self = {.files = files,
                  .planned = planned,
                  .loaded = loaded,
                  .home = home_of(planned, loaded->owner)};
  manifest *names = &planned->written;
  names->rules = name_rules(&self);
  names->scenario = text_copy("scenario.txt");
  bool written = add(&self, MANIFEST_NAME, manifest_write, names) &&
                 add(&self, names->rules, write_rules, &self) && add_own_modules(&self) &&
                 add_sidecars(&self) && add(&self, names->scenario, write_scenario, loaded) &&
                 add(&self, "expected.tsv", write_trace, &self) &&
                 add(&self, "types/md25.lua", write_types, &self) &&
                 add_text(&self, ".luarc.json", luarc_json) &&
                 add_text(&self, ".vscode/extensions.json", extensions_json);
  free(self.home);
  return written;
}
