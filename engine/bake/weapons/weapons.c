#include "bake/weapons/weapons.h"

#include "bake/clips/clip_names.h"
#include "bake/rig/limbs.h"
#include "bake/weapons/made_weapons.h"
#include "bake/weapons/weapon_shape.h"
#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { NO_PROP = -1, MADE_PROP = -2 };

// Props are told by their names as clips are.
#define RIFLES "rifle*|shotgun*|machinegun*|smg|launcher*|bazooka*|musket*|sniper*|carbine*"
#define PISTOLS "pistol*|revolver*|handgun*"
#define GUNS "gun*|blaster*|crossbow*|cannon*"
static const clip_role gun_names = {
    .good = RIFLES ", 2 h " GUNS ", " GUNS ", " PISTOLS ", bow|wand|staff", .weak = "weapon*"};
static const clip_role pistol_names = {.good = PISTOLS ", 1 h " GUNS};
static const clip_role grenade_names = {.good = "grenade*, bomb*|smokebomb*, throwable*"};
static const clip_role harmless_names = {.good = "shield*|torch*|mug|book|spellbook|glove*|ring"};

// One thing that a hand holds.
typedef struct prop {
  weapon held; // named after its node
  body_side hand;
  float likeness; // of its shape to a gun's
  char *words;    // of its name
} prop;

typedef struct prop_list {
  prop *props;
  int count;
} prop_list;

static bool is_named(const clip_role *names, const char *words) {
  return clip_rank(names, words) != CLIP_NO_MATCH;
}

static bool has_prop(const rig *body, int node) {
  for (int i = 0; i < body->file->primitive_count; i++)
    if (body->is_prop[i] && body->file->primitives[i].node == node) return true;
  return false;
}

// Whether a node gathers the pieces of one thing, rather than being a slot that offers several.
static bool gathers_pieces(const rig *body, int node) {
  const gltf *file = body->file;
  if (file->nodes[node].is_bone || node == limb_last(&body->arms[SIDE_LEFT]) ||
      node == limb_last(&body->arms[SIDE_RIGHT]))
    return false;
  if (has_prop(body, node)) return true;
  char *words = clip_words(file->nodes[node].name);
  static const clip_role things = {.good = RIFLES "|" PISTOLS "|" GUNS "|bow|sword*|axe|staff",
                                   .never = "slot*|socket*|attach*|mount*|holder*"};
  bool is_thing = is_named(&things, words);
  free(words);
  return is_thing;
}

static int carrier_of(const rig *body, const gltf_primitive *piece) {
  const gltf *file = body->file;
  if (piece->skinned) return file->binds[piece->vertices[0].binds[0]].node;
  int carrier = piece->node;
  for (int up = file->nodes[carrier].parent; up != NO_NODE && !file->nodes[up].is_bone;
       up = file->nodes[up].parent) {
    if (up == limb_last(&body->arms[SIDE_LEFT]) || up == limb_last(&body->arms[SIDE_RIGHT])) break;
    if (gathers_pieces(body, up)) carrier = up;
  }
  return carrier;
}

static bool is_taken(const prop_list *self, const char *name) {
  for (int i = 0; i < self->count; i++)
    if (strcmp(self->props[i].held.name, name) == 0) return true;
  return strcmp(name, "none") == 0 || strcmp(name, "made") == 0;
}

// A name that is safe in a file's name and in the recipe, and that no other prop has.
static void name_prop(const prop_list *self, const char *source, char name[WEAPON_NAME_SIZE]) {
  char stem[24] = "";
  size_t length = 0;
  for (const char *c = source; *c && length + 1 < sizeof stem; c++) {
    if ((unsigned char)*c < 128 && SDL_isalnum(*c))
      stem[length++] = (char)SDL_tolower(*c);
    else if (length && stem[length - 1] != '_')
      stem[length++] = '_';
  }
  if (length && stem[length - 1] == '_') stem[length - 1] = '\0';
  SDL_strlcpy(name, length ? stem : "prop", WEAPON_NAME_SIZE);
  for (int number = 2; is_taken(self, name); number++)
    SDL_snprintf(name, WEAPON_NAME_SIZE, "%s_%d", length ? stem : "prop", number);
}

static prop *prop_for(prop_list *self, const rig *body, const gltf_primitive *piece) {
  const gltf *file = body->file;
  int carrier = carrier_of(body, piece);
  for (int i = 0; i < self->count; i++) {
    const weapon *held = &self->props[i].held;
    bool same_mesh = file->primitives[held->primitives[0]].node == piece->node;
    if (held->node == carrier && (same_mesh || !piece->skinned)) return &self->props[i];
  }
  const char *name = file->nodes[piece->skinned ? piece->node : carrier].name;
  if (!*name) name = piece->name;
  bool is_left = node_hangs_from(file, carrier, body->arms[SIDE_LEFT].upper);
  prop found = {
      .held.node = carrier, .hand = is_left ? SIDE_LEFT : SIDE_RIGHT, .words = clip_words(name)};
  name_prop(self, name, found.held.name);
  self->props = grow_array(self->props, self->count, sizeof *self->props);
  self->props[self->count] = found;
  return &self->props[self->count++];
}

// A file may hide the props that are not in use by scaling them to nothing.
static void unhide(gltf_node *node) {
  if (glms_vec3_min(glms_vec3_abs(node->rest.scale)) < 1e-6F) node->rest.scale = GLMS_VEC3_ONE;
}

static prop_list find_props(const rig *body) {
  prop_list self = {0};
  for (int i = 0; i < body->file->primitive_count; i++) {
    if (!body->is_prop[i] || body->file->primitives[i].index_count == 0) continue;
    weapon *held = &prop_for(&self, body, &body->file->primitives[i])->held;
    held->primitives = grow_array(held->primitives, held->primitive_count, sizeof(int));
    held->primitives[held->primitive_count++] = i;
  }
  for (int i = 0; i < self.count; i++) {
    prop *found = &self.props[i];
    unhide(&body->file->nodes[found->held.node]);
    found->likeness = weapon_measure(&found->held, body, found->hand);
  }
  return self;
}

// By name, then by shape, then the right hand's, then the longer.
static bool is_more_like_a_gun(const prop *a, const prop *b) {
  int rank = clip_rank(&gun_names, a->words), other_rank = clip_rank(&gun_names, b->words);
  if (rank != other_rank) return rank < other_rank;
  if (fabsf(a->likeness - b->likeness) > 0.3F) return a->likeness > b->likeness;
  return a->hand != b->hand ? a->hand == SIDE_RIGHT : a->held.length > b->held.length;
}

static bool could_be_a_gun(const prop *tried) {
  if (is_named(&gun_names, tried->words)) return true;
  return tried->likeness > 0 && !is_named(&harmless_names, tried->words) &&
         !is_named(&grenade_names, tried->words);
}

static int guess_gun(const prop_list *self) {
  int best = MADE_PROP;
  for (int i = 0; i < self->count; i++) {
    const prop *tried = &self->props[i];
    if (!could_be_a_gun(tried)) continue;
    if (best == MADE_PROP || is_more_like_a_gun(tried, &self->props[best])) best = i;
  }
  return best;
}

// The first prop of a hand's that is so named, and that has no use yet.
static int guess_named(const prop_list *self, const clip_role *names, body_side hand, int failing) {
  for (int i = 0; i < self->count; i++) {
    const prop *tried = &self->props[i];
    if (tried->held.primitives && tried->hand == hand && is_named(names, tried->words)) return i;
  }
  return failing;
}

static bool refuse(const prop_list *self, recipe *choices, const char *key, const char *chosen) {
  buffer names = {0};
  for (int i = 0; i < self->count; i++)
    if (self->props[i].held.primitives) buffer_print(&names, "%s, ", self->props[i].held.name);
  buffer_print(&names, "made or none");
  recipe_refuse(choices, key, "the hands hold no \"%s\" that is free for this; try %.*s", chosen,
                (int)names.size, (const char *)names.bytes);
  free(names.bytes);
  return false;
}

// Replaces a guess with the user's choice, if there is one.
static bool choose(const prop_list *self, recipe *choices, const char *key, const char *about,
                   int *index) {
  const char *chosen = recipe_choice(choices, key), *other = *index == MADE_PROP ? "made" : "none";
  recipe_guess(choices, key, about, "%s", *index >= 0 ? self->props[*index].held.name : other);
  if (!chosen) return true;
  *index = text_compare(chosen, "made") == 0 ? MADE_PROP : NO_PROP;
  for (int i = 0; i < self->count; i++)
    if (self->props[i].held.primitives && text_compare(chosen, self->props[i].held.name) == 0)
      *index = i;
  return *index != NO_PROP || text_compare(chosen, "none") == 0 ||
         refuse(self, choices, key, chosen);
}

static const weapon *find_weapon(const weapon_list *self, const char *name) {
  for (int i = 0; i < self->count; i++)
    if (strcmp(self->weapons[i].name, name) == 0) return &self->weapons[i];
  return NULL;
}

static void add_weapon(weapon_list *self, weapon added, const char *name) {
  SDL_strlcpy(added.name, name, sizeof added.name);
  for (int number = 2; find_weapon(self, added.name); number++)
    SDL_snprintf(added.name, sizeof added.name, "%s_%d", name, number);
  self->weapons = grow_array(self->weapons, self->count, sizeof *self->weapons);
  self->weapons[self->count++] = added;
}

static weapon take(prop *taken) {
  weapon held = taken->held;
  taken->held.primitives = NULL;
  return held;
}

// The other models that the stock rules ask for by name.
static const struct {
  const char *name, *key, *about;
  const clip_role *names;
  int failing;
  weapon (*make)(rig *, body_side);
} sidearms[] = {{"pistol", "weapon.pistol", "the pistol; with none, the gun serves", &pistol_names,
                 NO_PROP, make_gun},
                {"grenade", "weapon.grenade", "what is thrown; with none, the gun serves",
                 &grenade_names, MADE_PROP, make_grenade}};

static bool arm(weapon_list *self, rig *body, prop_list *held, recipe *choices) {
  int gun = guess_gun(held);
  if (!choose(held, choices, "weapon", "the gun: something in a hand, made, or none", &gun))
    return false;
  if (gun == NO_PROP) { // the other keys may stay in the recipe, unused
    for (int i = 0; i < COUNT_OF(sidearms); i++)
      recipe_guess(choices, sidearms[i].key, sidearms[i].about, "none");
    return true;
  }
  if (gun >= 0) self->hand = held->props[gun].hand;
  add_weapon(self, gun >= 0 ? take(&held->props[gun]) : make_gun(body, self->hand), "weapon");

  for (int i = 0; i < COUNT_OF(sidearms); i++) {
    int index = guess_named(held, sidearms[i].names, self->hand, sidearms[i].failing);
    if (!choose(held, choices, sidearms[i].key, sidearms[i].about, &index)) return false;
    if (index == MADE_PROP) add_weapon(self, sidearms[i].make(body, self->hand), sidearms[i].name);
    if (index < 0 || index >= held->count) continue;
    if (held->props[index].hand != self->hand)
      return recipe_refuse(choices, sidearms[i].key, "it must be in the same hand as the gun");
    add_weapon(self, take(&held->props[index]), sidearms[i].name);
  }
  for (int i = 0; i < held->count; i++) {
    prop *spare = &held->props[i];
    spare->held.is_aimed = spare->hand == self->hand && could_be_a_gun(spare);
    if (!spare->held.primitives) continue;
    // Under one of these names, the stock rules would show it in place of what was chosen.
    static const clip_role stock = {.good = "rifle|pistol|grenade"};
    char *name =
        text_format("%s%s", is_named(&stock, spare->held.name) ? "spare_" : "", spare->held.name);
    add_weapon(self, take(spare), name);
    free(name);
  }
  return true;
}

bool weapon_list_find(weapon_list *self, rig *body, recipe *choices) {
  *self = (weapon_list){.hand = SIDE_RIGHT};
  prop_list held = find_props(body);
  bool done = arm(self, body, &held, choices);
  for (int i = 0; i < held.count; i++) {
    free(held.props[i].held.primitives);
    free(held.props[i].words);
  }
  free(held.props);
  return done;
}

void weapon_list_free(weapon_list *self) {
  for (int i = 0; i < self->count; i++) free(self->weapons[i].primitives);
  free(self->weapons);
  *self = (weapon_list){0};
}

const weapon *weapon_list_shown(const weapon_list *self, const char *name) {
  const weapon *named = find_weapon(self, name);
  return named ? named : self->weapons;
}
