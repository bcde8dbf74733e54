#include "mod/starter.h"

#include "base/report.h"
#include "base/text.h"
#include "files/path.h"
#include "mod/annotations.h"
#include "mod/quoting.h"
#include "mod/sidecar.h"
#include "mod_templates.h"
#include "play/catalogue.h"
#include "trace/tracer.h"

#include <stdlib.h>
#include <string.h>

static const char stock_folder[] = "scripts/anim/";

typedef struct starter {
  new_files *files;
  mod *planned;
  subject *of;
  char *home;         // the character's folder, ending in '/'
  const char *source; // of the text or the file that is being copied
} starter;

// A path on the search path goes to the same place in the mod. The caller frees the result.
static char *place_in_mod(const starter *self, const char *path) {
  return path_join(path_is_on_disk(path) ? "" : self->planned->root, path);
}

static bool add(starter *self, const char *name, output_writer *write, void *user) {
  char *path = place_in_mod(self, name);
  bool written = new_files_write(self->files, path, write, user);
  free(path);
  return written;
}

static bool write_source(FILE *stream, void *user) {
  fputs(((starter *)user)->source, stream);
  return true;
}

static bool add_text(starter *self, const char *name, const char *text) {
  self->source = text;
  return add(self, name, write_source, self);
}

// Whether a file that is in effect is the very one that the mod would have under `name`.
static bool is_in_place(const starter *self, const char *source, const char *name) {
  char *found = source ? search_path_find(&self->of->owner->search, source) : NULL;
  char *wanted = place_in_mod(self, name);
  char *first = found ? system_real_path(found) : NULL, *second = system_real_path(wanted);
  bool same = first && second && strcmp(first, second) == 0;
  free(found);
  free(wanted);
  free(first);
  free(second);
  return same;
}

// ---- Rules -------------------------------------------------------------------------------------

// Whether a Lua file is in the character's folder.
static bool is_own(const starter *self, const char *path) {
  return text_starts_with(path, self->home) && !text_starts_with(path, stock_folder);
}

// The character's rules are the first that were looked for, in its folder or among the stock ones.
static bool write_rules(FILE *stream, void *user) {
  static const char example[] = "\"player\"";
  const starter *self = user;
  const char *path = self->of->first_lua;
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
  const starter *self = user;
  input_file file = search_path_read(&self->of->owner->search, self->source);
  if (!file.bytes) return FAIL(self->source, 0, "cannot copy it: %s", file.problem);
  fwrite(file.bytes, 1, file.size, stream);
  free(file.bytes);
  return true;
}

// `require` looks beside the mod's rules, and so would miss those in the character's folder.
static bool add_own_modules(starter *self) {
  const name_set *read = &self->of->lua_read;
  for (int i = 0; i < read->count; i++) {
    self->source = read->names[i];
    if (!is_own(self, self->source)) continue;
    const char *name = self->source + strlen(self->home);
    if (!is_in_place(self, self->source, name) && !add(self, name, write_copy, self)) return false;
  }
  return true;
}

static const char *name_rules(const starter *self) {
  const name_set *read = &self->of->lua_read;
  for (int i = 0; i < read->count; i++) {
    if (text_ends_with(read->names[i], "/rules.lua")) return "mod_rules.lua";
  }
  return "rules.lua";
}

// ---- Sidecars ----------------------------------------------------------------------------------

static bool add_sidecar(starter *self, int part, const char *name) {
  sidecar copy;
  bool added = sidecar_open(&copy, self->of, part) && add(self, name, sidecar_write, &copy);
  sidecar_close(&copy);
  return added;
}

// A borrowed scene belongs in its lender's sidecar, and would replace a drafted line of its name.
static bool needs_no_draft(const subject *of, const md25_part_info *part) {
  if (part->sidecar || part->mesh->bone_count == 0) return false;
  md25_character_options options = {.size = sizeof options, .no_skins = true};
  md25_character *alone =
      of->api->character_load(&of->owner->callbacks, part->mesh->path, &options);
  bool borrows =
      alone && of->api->character_part(alone, 0)->mesh->pose_count < part->mesh->pose_count;
  of->api->character_free(alone);
  return borrows;
}

static bool add_sidecars(starter *self) {
  const subject *of = self->of;
  name_set done = {0}; // two parts may have one model
  bool added = true;
  const md25_part_info *part = NULL;
  for (int i = 0; added && (part = of->api->character_part(of->character, i)); i++) {
    if (!catalogue_is_animated(of->api, of->character, i) || needs_no_draft(of, part)) continue;
    char *name = text_format("%s.framegroups", part->mesh->path);
    if (name_set_add(&done, name) && !is_in_place(self, part->sidecar, name)) {
      added = add_sidecar(self, i, name);
    }
    free(name);
  }
  name_set_clear(&done);
  return added;
}

// ---- The scenario and its trace ----------------------------------------------------------------

static bool rules_take(const subject *of, const scenario_change *change) {
  md25_value_type wanted = change->value || change->ramp ? MD25_NUMBER : MD25_EVENT;
  const md25_input_info *declared = NULL;
  for (int i = 0; (declared = of->api->rules_input(of->rules, i)); i++) {
    if (strcmp(declared->name, change->name) == 0) return declared->type == wanted;
  }
  return false;
}

// The lines of the example that these rules can play.
static bool write_scenario(FILE *stream, void *user) {
  for (const char *line = scenario_txt; *line;) {
    size_t length = strcspn(line, "\n") + 1;
    scenario parsed;
    bool suits = scenario_parse(&parsed, "scenario.txt", line, length);
    for (int i = 0; i < parsed.count; i++) suits = suits && rules_take(user, &parsed.changes[i]);
    if (suits) fwrite(line, 1, length, stream);
    scenario_free(&parsed);
    line += length;
  }
  return true;
}

// This runs the files that have just been written, so it also proves that they work.
static bool write_trace(FILE *stream, void *user) {
  const starter *self = user;
  char *rules = place_in_mod(self, self->planned->written.rules);
  char *played = place_in_mod(self, self->planned->written.scenario);
  simulation_setup setup = {.character = self->planned->placed.character,
                            .rules = rules,
                            .scenario = played,
                            .hz = USUAL_HZ,
                            .no_skins = true};
  session run;
  bool traced = session_open(&run, self->of->owner, &setup, &(net_setup){0}) &&
                tracer_run(&run, TRACE_POSES, tracer_usual_end(&run), row_write, stream) &&
                !session_failed(&run);
  session_close(&run);
  free(rules);
  free(played);
  return traced || ferror(stream); // which the caller reports
}

// The sidecars that were drafted list other scenes than the subject has, so it is loaded again.
static bool write_types(FILE *stream, void *user) {
  const starter *self = user;
  subject modded;
  bool written = subject_open(&modded, self->of->owner, self->planned->placed.character) &&
                 subject_load_rules(&modded, NULL) && annotations_write(stream, &modded);
  subject_close(&modded);
  return written;
}

static char *home_of(const mod *planned, const host *owner) {
  const char *path = planned->placed.character;
  bool is_folder = search_path_kind(&owner->search, path) == PATH_FOLDER;
  if (is_folder && !text_ends_with(path, "/")) return text_format("%s/", path);
  return text_slice(path, (size_t)(path_file_name(path) - path));
}

bool starter_write(new_files *files, mod *planned, subject *of) {
  starter self = {
      .files = files, .planned = planned, .of = of, .home = home_of(planned, of->owner)};
  manifest *names = &planned->written;
  names->rules = text_copy(name_rules(&self));
  names->scenario = text_copy("scenario.txt");
  bool written = add(&self, MANIFEST_NAME, manifest_write, names) &&
                 add(&self, names->rules, write_rules, &self) && add_own_modules(&self) &&
                 add_sidecars(&self) && add(&self, names->scenario, write_scenario, of) &&
                 add(&self, "expected.tsv", write_trace, &self) &&
                 add(&self, "types/md25.lua", write_types, &self) &&
                 add_text(&self, ".luarc.json", luarc_json) &&
                 add_text(&self, ".vscode/extensions.json", extensions_json);
  free(self.home);
  return written;
}
