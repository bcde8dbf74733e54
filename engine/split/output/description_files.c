#include "split/output/description_files.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/text.h"
#include "measure/placed_attachment.h"
#include "plugins/files/src/path.h"
#include "split/source/quake2_poses.h"

#include <stdlib.h>
#include <string.h>

static const char main_file[] = "character.lua";

// The plugin alone runs Lua, so the old text is kept whole, and this changes what it returns.
static const char before_text[] =
    "-- The classic player's description, and below it what `md25 split` changed.\n"
    "local function classic()\n";
static const char after_text[] =
    "\nend\n"
    "\n"
    "local character = classic()\n"
    "character.layout, character.rules = nil, nil -- they were for a body in one piece\n"
    "if character.shapes then\n"
    "  local shapes = character.shapes\n"
    "  shapes.legs, shapes.body, shapes[\"tris.md2\"] = shapes.body or shapes[\"tris.md2\"], nil, "
    "nil\n"
    "end\n"
    "\n"
    "-- What rode the body rides the part that has its attachment, or else the legs.\n"
    "local carriers = {%s}\n"
    "local parts = {}\n"
    "for _, part in ipairs(character.parts or {}) do\n"
    "  if part.name == \"body\" or part.name == \"weapon\" then\n"
    "    part.model, part.models, part.skin, part.follows, part.parent, part.at = nil\n"
    "  end\n"
    "  if part.name == \"body\" then part.name = \"legs\" end\n"
    "  if part.parent == \"body\" then part.parent = carriers[(part.at or \"\"):lower()] or "
    "\"legs\" end\n"
    "  if part.follows ~= \"body\" and part.follows ~= \"weapon\" then table.insert(parts, part) "
    "end\n"
    "end\n"
    "character.parts = parts\n"
    "\n"
    "-- The body and its weapons are new files, with their triangles numbered afresh.\n"
    "local attachments = {\n%s}\n"
    "for file, places in pairs(character.attachments or {}) do\n"
    "  local name = file:lower()\n"
    "  local replaced = name == \"tris.md2\" or name == \"weapon.md2\" or "
    "name:find(\"^[wa]_.*%%.md2$\")\n"
    "  if not replaced then attachments[file] = places end\n"
    "end\n"
    "character.attachments = attachments\n"
    "return character\n";

typedef struct carrying {
  const source_player *player;
  const anatomy *biped;
  const md25_api *api;
  md25_character *classic;
  bool places_muzzle;           // otherwise a muzzle is a guess, which the split player makes anew
  buffer attachments, carriers; // entries of those two tables
  bundle *files;
} carrying;

// ---- Attachments -------------------------------------------------------------------------------

static void print_key(buffer *lua, const char *text) {
  buffer_print(lua, "[\"");
  for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
    bool plain = *c >= ' ' && *c != '"' && *c != '\\';
    buffer_print(lua, plain ? "%c" : "\\%03d", *c);
  }
  buffer_print(lua, "\"] = ");
}

static void print_attachment(buffer *lua, const char *name, const placed_attachment *placed,
                             int triangle) {
  buffer_print(lua, "    ");
  print_key(lua, name);
  buffer_print(lua,
               "{ triangle = %d, offset = { %.2f, %.2f, %.2f }, angles = { %.1f, %.1f, %.1f } },\n",
               triangle, placed->offset.x, placed->offset.y, placed->offset.z, placed->angles.x,
               placed->angles.y, placed->angles.z);
}

// Takes over `entries`.
static void print_model(carrying *self, const char *file, buffer entries) {
  if (entries.size > 0) {
    buffer_print(&self->attachments, "  ");
    print_key(&self->attachments, file);
    buffer_print(&self->attachments, "{\n%.*s  },\n", (int)entries.size,
                 (const char *)entries.bytes);
  }
  free(entries.bytes);
}

// A part has the body's triangles in their old order.
static int number_in_part(const anatomy *biped, int triangle) {
  int number = 0;
  for (int t = 0; t < triangle; t++) {
    number += anatomy_part_of(biped, t) == anatomy_part_of(biped, triangle);
  }
  return number;
}

static void carry_body(carrying *self, const md25_mesh *body) {
  static const char *const names[BODY_PARTS][2] = {
      {"legs", "l_tris.md2"}, {"torso", "u_tris.md2"}, {"head", "h_tris.md2"}};
  buffer entries[BODY_PARTS] = {0};
  const char *name;
  for (int i = 0; (name = self->api->mesh_attachment(body, i)); i++) {
    placed_attachment placed = attachment_imitate(self->api, body, name, CLASSIC_LIVING_POSES);
    body_part part = anatomy_part_of(self->biped, placed.carrier);
    print_attachment(&entries[part], name, &placed, number_in_part(self->biped, placed.carrier));
    char *key = SDL_strlwr(text_copy(name));
    buffer_print(&self->carriers, " ");
    print_key(&self->carriers, key);
    buffer_print(&self->carriers, "\"%s\", ", names[part][0]);
    free(key);
  }
  for (int part = 0; part < BODY_PARTS; part++) print_model(self, names[part][1], entries[part]);
}

static void carry_weapon(carrying *self, const md25_mesh *weapon, const char *new_name) {
  buffer entries = {0};
  const char *name;
  for (int i = 0; (name = self->api->mesh_attachment(weapon, i)); i++) {
    if (!self->places_muzzle && strcmp(name, "muzzle") == 0) continue;
    placed_attachment placed = attachment_imitate(self->api, weapon, name, CLASSIC_LIVING_POSES);
    print_attachment(&entries, name, &placed, placed.carrier);
  }
  char *file = text_format("x_%s.md2", new_name);
  print_model(self, file, entries);
  free(file);
}

// ---- Models ------------------------------------------------------------------------------------

// A file elsewhere is on the search path, where the split player will find it too.
static bool copy_if_in_folder(const carrying *self, const char *path) {
  const char *folder = self->player->folder;
  if (!path || strncmp(path, folder, strlen(folder)) != 0 || path_climbs(path + strlen(folder)))
    return true;
  buffer contents = {0};
  bool read = source_read(self->player, path, &contents);
  bundle_add(self->files, path + strlen(folder), contents);
  return read;
}

static bool copy_model(const carrying *self, int part, int number) {
  bool copied = copy_if_in_folder(self, self->api->character_part(self->classic, part)->sidecar);
  md25_model_info info = {.size = sizeof info};
  for (int skin = 0; self->api->character_model(self->classic, part, number, skin, &info); skin++) {
    copied = copied && copy_if_in_folder(self, info.mesh->path);
    for (int i = 0; i < info.mesh->surface_count; i++) {
      copied = copied && copy_if_in_folder(self, info.skins[i].image);
    }
  }
  return copied;
}

// Returns whether it is one of those that have been split.
static bool carry_if_split(carrying *self, const md25_mesh *mesh) {
  const source_player *player = self->player;
  if (strcmp(mesh->path, player->body.shape.mesh->path) == 0) {
    carry_body(self, mesh);
    return true;
  }
  for (int i = 0; i < player->weapon_count; i++) {
    const source_weapon *weapon = &player->weapons[i];
    if (strcmp(mesh->path, weapon->loaded.shape.mesh->path) != 0) continue;
    carry_weapon(self, mesh, weapon->name);
    if (i == 0 && strcmp(weapon->name, "weapon") != 0) carry_weapon(self, mesh, "weapon");
    return true;
  }
  return false;
}

static bool carry_part(carrying *self, int part) {
  bool has_body_poses = self->api->character_scene(self->classic, part, 0) ==
                        self->api->character_scene(self->classic, 0, 0);
  md25_model_info info = {.size = sizeof info};
  for (int i = 0; self->api->character_model(self->classic, part, i, 0, &info); i++) {
    if (!info.mesh || carry_if_split(self, info.mesh)) continue;
    if (has_body_poses) {
      report(MD25_WARNING, path_for_display(info.mesh->path), 0,
             "it is left out, as it has the classic poses; to split it as a weapon, name it "
             "w_NAME.md2 beside tris.md2");
    } else if (!copy_model(self, part, i)) {
      return false;
    }
  }
  return true;
}

// ---- The files ---------------------------------------------------------------------------------

static bool is_description(const char *name) {
  return text_starts_with(name, "character.") && text_ends_with(name, ".lua");
}

// With a closing zero, and no byte order mark. The caller frees it. NULL after reporting an error.
static char *read_text(const source_player *player, const char *name) {
  static const char mark[] = "\xEF\xBB\xBF";
  char *path = path_join(player->folder, name);
  buffer text = {0};
  bool read = source_read(player, path, &text);
  buffer_bytes(&text, "", 1);
  const char *start = (const char *)text.bytes;
  char *copy = read ? text_copy(start + (text_starts_with(start, mark) ? strlen(mark) : 0)) : NULL;
  free(text.bytes);
  free(path);
  return copy;
}

static void add_description(const carrying *self, const char *name, const char *text) {
  bool is_main = SDL_strcasecmp(name, main_file) == 0;
  buffer lua = {0};
  buffer_print(&lua, "%s%s", before_text, text);
  buffer_print(&lua, after_text, (const char *)self->carriers.bytes,
               is_main ? (const char *)self->attachments.bytes : "");
  bundle_add(self->files, name, lua);
  if (!strstr(text, "rules")) return;
  char *path = path_join(self->player->folder, name);
  report(MD25_WARNING, path_for_display(path), 0,
         "any rules that it names are left out, as the split player has other parts and scenes");
  free(path);
}

// `texts` has one for each of the player's files that is a description, and NULL for the rest.
static bool carry_all(carrying *self, char *const *texts) {
  const name_set *names = &self->player->files;
  bool carried = true;
  for (int i = 0; carried && self->api->character_part(self->classic, i); i++) {
    carried = carry_part(self, i);
  }
  buffer_bytes(&self->carriers, "", 1);
  buffer_bytes(&self->attachments, "", 1);
  for (int i = 0; carried && i < names->count; i++) {
    if (texts[i]) add_description(self, names->names[i], texts[i]);
  }
  if (!bundle_has(self->files, main_file)) add_description(self, main_file, "return {}");
  free(self->carriers.bytes);
  free(self->attachments.bytes);
  return carried;
}

// Beside a model of another name, a description is of some other character.
bool description_files_add(const source_player *player, const anatomy *biped, bundle *files) {
  if (SDL_strcasecmp(path_file_name(player->body.shape.mesh->path), "tris.md2") != 0) return true;
  carrying self = {.player = player, .biped = biped, .api = player->owner->api, .files = files};
  char **texts = allocate((size_t)player->files.count + 1, sizeof *texts);
  bool done = true, described = false;
  for (int i = 0; done && i < player->files.count; i++) {
    if (!is_description(player->files.names[i])) continue;
    texts[i] = read_text(player, player->files.names[i]);
    done = described = texts[i] != NULL;
    self.places_muzzle |= done && strstr(texts[i], "muzzle");
  }
  if (described) {
    self.classic = self.api->character_load(&player->owner->callbacks, player->folder, NULL);
    done = self.classic && carry_all(&self, texts);
    self.api->character_free(self.classic);
  }
  for (int i = 0; i < player->files.count; i++) free(texts[i]);
  free((void *)texts);
  return done;
}
