#include "split/source/source_player.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/text.h"
#include "plugins/files/src/path.h"
#include "split/source/quake2_poses.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_TRIANGLES = 8192 }; // so that every corner can have a vertex of its own in an MD2

static void list_files(source_player *self, char *folder) {
  self->folder = folder;
  search_path_list(&self->owner->search, folder, PATH_FILE, &self->files);
}

// The path of a file in the folder, in any letter case, for the caller to free; or NULL.
static char *find_file(const source_player *self, const char *name) {
  const char *listed = name_set_find_folded(&self->files, name);
  return listed ? path_join(self->folder, listed) : NULL;
}

// ---- Models ------------------------------------------------------------------------------------

// The plugin says which image it found only as it poses an actor.
static const char *default_image(const host *owner, const md25_character *character) {
  const md25_api *api = owner->api;
  md25_world *world = api->world_create(&owner->callbacks);
  md25_rules *rules = world ? api->rules_load(world, character, NULL) : NULL;
  md25_pose pose = {.size = sizeof pose};
  if (rules)
    api->actor_pose(world, api->actor_create(world, rules, 0), 0, MD25_THIRD_PERSON, &pose);
  api->world_destroy(world);
  return pose.part_count > 0 ? pose.parts[0].skins[0].image : NULL;
}

// Returns NULL after reporting an error.
static const md25_mesh *load_mesh(const md25_api *api, const md25_host *callbacks, const char *path,
                                  source_model *into) {
  into->character = api->character_load(callbacks, path, NULL);
  return into->character ? api->character_part(into->character, 0)->mesh : NULL;
}

// Returns NULL, or what is wrong for the caller to free.
static char *find_fault(const md25_mesh *mesh, int least_poses) {
  if (!text_ends_with(mesh->path, ".md2") || mesh->bone_count > 0 || mesh->poses[0].fine)
    return text_copy("it is not an MD2");
  if (mesh->pose_count < least_poses) {
    return text_format("a Quake 2 player has %d poses, and this has %d", CLASSIC_POSES,
                       mesh->pose_count);
  }
  if (mesh->index_count == 0) return text_copy("it has no triangles");
  if (mesh->index_count <= 3 * MOST_TRIANGLES) return NULL;
  return text_format("its %d triangles are over the limit of %d", mesh->index_count / 3,
                     MOST_TRIANGLES);
}

static void report_fault(const host *owner, md25_severity severity, const char *path,
                         const char *outcome, char *fault) {
  char *file = search_path_describe(&owner->search, path);
  report(severity, file, 0, "%s: %s", outcome, fault);
  free(file);
  free(fault);
}

static void read_model(const host *owner, const md25_mesh *mesh, source_model *into) {
  into->shape = welded_read(mesh);
  const char *image = default_image(owner, into->character);
  into->image = image ? text_copy(image) : NULL;
}

static void free_model(const host *owner, source_model *loaded) {
  free(loaded->image);
  free(loaded->named_skin);
  welded_free(&loaded->shape);
  owner->api->character_free(loaded->character);
}

static bool load_body(source_player *self, const char *path) {
  const md25_mesh *mesh = load_mesh(self->owner->api, &self->owner->callbacks, path, &self->body);
  if (!mesh) return false;
  char *fault = find_fault(mesh, CLASSIC_POSES);
  // The plugin gives a sidecar to a model only if it takes it for a player.
  if (!fault && !self->owner->api->character_part(self->body.character, 0)->sidecar)
    fault = text_copy("its poses are not a Quake 2 player's; a player is called tris.md2, and runs "
                      "in poses 40 to 45");
  if (!fault) {
    read_model(self->owner, mesh, &self->body);
    return true;
  }
  report_fault(self->owner, MD25_ERROR, path, "cannot split it", fault);
  return false;
}

// ---- Weapons -----------------------------------------------------------------------------------

static void report_left_out(void *user, const md25_message *message) {
  md25_message milder = *message;
  char *text = text_format("this weapon is left out: %s", message->text);
  if (message->severity == MD25_ERROR) {
    milder.severity = MD25_WARNING;
    milder.text = text;
  }
  file_host_callbacks(user).report(user, &milder);
  free(text);
}

// A weapon that is damaged, or was made for something else, is passed over with a warning.
static void load_weapon(source_player *self, const char *path, const char *name) {
  source_model loaded = {0};
  md25_host callbacks = self->owner->callbacks;
  callbacks.report = report_left_out;
  const md25_mesh *mesh = load_mesh(self->owner->api, &callbacks, path, &loaded);
  if (!mesh) return;
  char *fault = find_fault(mesh, CLASSIC_LIVING_POSES);
  if (fault) {
    report_fault(self->owner, MD25_WARNING, path, "this weapon is left out", fault);
    free_model(self->owner, &loaded);
    return;
  }
  read_model(self->owner, mesh, &loaded);
  self->weapons = grow_array(self->weapons, self->weapon_count, sizeof *self->weapons);
  self->weapons[self->weapon_count++] = (source_weapon){text_copy(name), loaded};
}

static void load_weapon_if_there(source_player *self, const char *file, const char *name) {
  char *path = find_file(self, file);
  if (path) load_weapon(self, path, name);
  free(path);
}

// Loads each PREFIXname.md2. The stock rules show "grenade" for a throw, and for the weapon
// "grenades" too.
static void load_named_weapons(source_player *self, const char *prefix) {
  for (int i = 0; i < self->files.count; i++) {
    const char *file = self->files.names[i];
    if (!text_starts_with(file, prefix) || !text_ends_with(file, ".md2")) continue;
    size_t length = strlen(file) - strlen(prefix) - strlen(".md2");
    char *name = SDL_strlwr(text_slice(file + strlen(prefix), length));
    load_weapon_if_there(self, file, text_compare(file, "a_grenades.md2") == 0 ? "grenade" : name);
    free(name);
  }
}

// Quake 2 names a gun w_NAME.md2, and what is thrown or laid a_NAME.md2.
static void load_weapons(source_player *self) {
  load_weapon_if_there(self, "weapon.md2", "weapon");
  load_named_weapons(self, "w_");
  load_named_weapons(self, "a_");
}

// ---- The player --------------------------------------------------------------------------------

// Lists the player's folder. Returns the path of the body, for the caller to free; or NULL.
static char *find_body(source_player *self, const char *path) {
  if (search_path_kind(&self->owner->search, path) == PATH_FOLDER) {
    list_files(self, text_format("%s%s", path, text_ends_with(path, "/") ? "" : "/"));
    return find_file(self, "tris.md2");
  }
  list_files(self, text_slice(path, (size_t)(path_file_name(path) - path)));
  return text_copy(path);
}

bool source_open(source_player *self, const host *owner, const char *typed) {
  *self = (source_player){.owner = owner};
  char *path = host_locate(owner, typed, "model or folder");
  if (!path) return false;
  char *body = find_body(self, path);
  bool opened = body ? load_body(self, body)
                     : FAIL(typed, 0, "there is no tris.md2 here; name a Quake 2 player's model");
  if (opened) load_weapons(self);
  free(body);
  free(path);
  return opened;
}

void source_close(source_player *self) {
  for (int i = 0; i < self->weapon_count; i++) {
    free(self->weapons[i].name);
    free_model(self->owner, &self->weapons[i].loaded);
  }
  free(self->weapons);
  free_model(self->owner, &self->body);
  name_set_clear(&self->files);
  name_set_clear(&self->skins);
  name_set_clear(&self->icons);
  free(self->folder);
}

bool source_read(const source_player *self, const char *path, buffer *into) {
  const md25_host *reader = &self->owner->callbacks;
  md25_file file;
  if (reader->read_file(reader->user, path, &file) != MD25_FILE_READ) {
    reader->report(reader->user,
                   &(md25_message){sizeof(md25_message), MD25_ERROR, path, 0, "cannot read it"});
    return false;
  }
  buffer_bytes(into, file.bytes, file.size);
  reader->release_file(reader->user, &file);
  return true;
}
