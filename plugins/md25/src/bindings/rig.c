// `rig`, its parts, and their raw fields.
#include "bindings/bindings.h"

#include <math.h>

typedef enum field {
  // Each slot has these.
  FIELD_FRAME = SLOT_SCENE,
  FIELD_WEIGHT = SLOT_WEIGHT,
  FIELD_TIME = SLOT_START,
  FIELD_RATE = SLOT_RATE,
  FIELD_POS = SLOT_POS,
  // A part has one of each of these.
  FIELD_AIM,
  FIELD_YAW,
  FIELD_PITCH,
  FIELD_ROLL,
  FIELD_HIDDEN,
  FIELD_MODEL,
  FIELD_SKIN,
  // These are read-only.
  FIELD_FIRST_SCENE,
  FIELD_FIXED,
} field;

static const struct {
  const char *names[MD25_SLOTS];
} fields[] = {
    [FIELD_FRAME] = {{"frame", "frame2", "frame3", "frame4"}},
    [FIELD_WEIGHT] = {{NULL, "lerpfrac", "lerpfrac3", "lerpfrac4"}},
    [FIELD_TIME] = {{"frame1time", "frame2time", "frame3time", "frame4time"}},
    [FIELD_RATE] = {{"frame1rate", "frame2rate", "frame3rate", "frame4rate"}},
    [FIELD_POS] = {{"frame1pos", "frame2pos", "frame3pos", "frame4pos"}},
    [FIELD_AIM] = {{"aim"}},
    [FIELD_YAW] = {{"yaw"}},
    [FIELD_PITCH] = {{"pitch"}},
    [FIELD_ROLL] = {{"roll"}},
    [FIELD_HIDDEN] = {{"hidden"}},
    [FIELD_MODEL] = {{"model"}},
    [FIELD_SKIN] = {{"skin"}},
    [FIELD_FIRST_SCENE] = {{"first_scene"}},
    [FIELD_FIXED] = {{"fixed"}},
};

// One field of one part of the current actor.
typedef struct access {
  script *rules;
  const part *part;
  part_state *state;
  track *track;
  field field;
  int slot;
} access;

// ---- Checking values ---------------------------------------------------------------------------

double mdi_check_number(lua_State *L, int index, const char *what) {
  if (lua_type(L, index) != LUA_TNUMBER) {
    mdi_raise(L, "%s must be a number, not %s", what, luaL_typename(L, index));
  }
  double value = lua_tonumber(L, index);
  if (fabs(value) <= LARGEST_NUMBER) return value;
  mdi_raise(L, "%s is %s; look for a division by zero", what,
            isnan(value)   ? "NaN"
            : isinf(value) ? "infinite"
                           : "too large");
}

static int check_scene_number(lua_State *L, int index, const char *part_name, int scene_count) {
  double value = mdi_check_number(L, index, "a scene");
  int number = (int)fmax(INT32_MIN, fmin(value, INT32_MAX)); // fractions are cut, as in DarkPlaces
  if (number >= 0 && number < scene_count) return number;
  mdi_report_once(sandbox_of(L), MD25_WARNING, mdi_calling_place(L),
                  lua_pushfstring(L,
                                  "%s has scenes 0 to %d, so number %d plays scene 0; use a name",
                                  part_name, scene_count - 1, number));
  lua_pop(L, 1);
  return number;
}

void mdi_suggest_scenes(lua_State *L, suggestion *nearest, const scene_list *scenes) {
  mdi_charge(L, scenes->count * 10.0);
  for (int i = 0; i < scenes->count; i++) mdi_suggest(nearest, scenes->items[i].info.name);
}

static void refuse_scene_of_another_part(lua_State *L, const char *name, const char *part_name) {
  const md25_character *character = script_of(L)->character;
  for (int t = 0; t < character->track_count; t++) {
    if (mdi_find_scene(&character->tracks[t].scenes, name) < 0) continue;
    mdi_raise(L, "unknown %s scene \"%s\"; did you mean to play it on rig.%s, which has it?",
              part_name, name, character->parts[character->tracks[t].leader].info.name);
  }
}

int mdi_check_scene(lua_State *L, int index, int track_index) {
  const md25_character *character = script_of(L)->character;
  const scene_list *scenes = &character->tracks[track_index].scenes;
  const char *part_name = character->parts[character->tracks[track_index].leader].info.name;
  int type = lua_type(L, index);
  if (type == LUA_TNUMBER) return check_scene_number(L, index, part_name, scenes->count);
  if (type != LUA_TSTRING) {
    mdi_raise(L, "a scene must be a name or a number, not %s", luaL_typename(L, index));
  }
  int number = mdi_resolve_scene(L, track_index, lua_tostring(L, index));
  if (number >= 0) return number;
  refuse_scene_of_another_part(L, lua_tostring(L, index), part_name);
  suggestion nearest = {.wanted = lua_tostring(L, index)};
  mdi_suggest_scenes(L, &nearest, scenes);
  mdi_raise_unknown(L, lua_pushfstring(L, "%s scene", part_name), &nearest);
}

void mdi_check_leads(lua_State *L, const part *p) {
  if (!p->follows) return;
  const md25_character *character = script_of(L)->character;
  const char *leader = character->parts[character->tracks[p->track].leader].info.name;
  mdi_raise(L, "%s follows %s, and has its scenes and aim; set them on rig.%s", p->info.name,
            leader, leader);
}

// NULL for nil, which stands for the default.
static const char *check_name(lua_State *L, const char *what) {
  if (lua_isnil(L, 3) || lua_type(L, 3) == LUA_TSTRING) return lua_tostring(L, 3);
  mdi_raise(L, "%s must be a name, or nil for the default, not %s", what, luaL_typename(L, 3));
}

// ---- Fields ------------------------------------------------------------------------------------

// The first upvalue maps each name to a method, or to a field and slot as one number. The second is
// the part's number.
static bool look_up(lua_State *L, access *at) {
  if (mdi_push_known(L, "field") == LUA_TFUNCTION) return false;
  int code = (int)lua_tointeger(L, -1), index = (int)lua_tointeger(L, lua_upvalueindex(2));
  script *s = script_of(L);
  const part *p = &s->character->parts[index];
  *at = (access){s,
                 p,
                 &s->current->anim.parts[index],
                 &s->mixer.tracks[p->track],
                 (field)(code / MD25_SLOTS),
                 code % MD25_SLOTS};
  if (at->field < FIELD_AIM) mdi_mixer_settle(&s->mixer);
  return true;
}

// Where a field that is a plain number lives; NULL for the others.
static double *number_at(const access *at) {
  slot *s = &at->track->slots[at->slot];
  switch (at->field) {
  case FIELD_TIME:
    return &s->start;
  case FIELD_RATE:
    return &s->rate;
  case FIELD_POS:
    return &s->pos;
  case FIELD_AIM:
    return &at->track->aim;
  case FIELD_YAW:
    return &at->state->yaw;
  case FIELD_PITCH:
    return &at->state->pitch;
  case FIELD_ROLL:
    return &at->state->roll;
  default:
    return NULL;
  }
}

static int read_field(lua_State *L) {
  access at;
  if (!look_up(L, &at)) return 1;
  const md25_character *character = at.rules->character;
  const slot *s = &at.track->slots[at.slot];
  switch (at.field) {
  case FIELD_FRAME:
    lua_pushinteger(L, s->scene);
    break;
  case FIELD_WEIGHT:
    lua_pushnumber(L, mdi_mixer_weight(&at.rules->mixer, s));
    break;
  case FIELD_HIDDEN:
    lua_pushboolean(L, at.state->hidden);
    break;
  case FIELD_MODEL:
    lua_pushstring(L, at.part->models[at.state->model].name);
    break;
  case FIELD_SKIN:
    lua_pushstring(L, character->skins[at.state->skin]);
    break;
  case FIELD_FIXED:
    lua_pushboolean(L, character->tracks[at.part->track].scenes.fixed);
    break;
  case FIELD_FIRST_SCENE:
    if (at.part->follows) return 0;
    lua_pushinteger(L, character->tracks[at.part->track].scenes.opening);
    break;
  default:
    lua_pushnumber(L, *number_at(&at));
  }
  return 1;
}

static void write_slot(lua_State *L, const access *at, const char *name) {
  slot_edit edit = {.slot = at->slot, .field = (slot_field)at->field};
  if (at->field == FIELD_FRAME) {
    edit.value = mdi_check_scene(L, 3, at->part->track);
    edit.origin = origin_of_call(L);
  } else {
    edit.value = mdi_check_number(L, 3, name);
  }
  mdi_mixer_edit(&at->rules->mixer, at->part->track, edit);
}

static int find_skin(lua_State *L, const md25_character *character, const char *name) {
  int found = name ? mdi_find_skin(character, name) : 0;
  if (found >= 0) return found;
  suggestion nearest = {.wanted = name};
  mdi_charge(L, character->skin_count * 10.0);
  for (int i = 0; i < character->skin_count; i++) mdi_suggest(&nearest, character->skins[i]);
  mdi_report_once(sandbox_of(L), MD25_WARNING, mdi_calling_place(L),
                  lua_pushfstring(L, "no skin \"%s\", so the default shows; did you mean \"%s\"?",
                                  name, nearest.best));
  return 0;
}

static int write_field(lua_State *L) {
  access at;
  if (!look_up(L, &at) || at.field >= FIELD_FIRST_SCENE) {
    mdi_raise(L, "\"%s\" cannot be set; the Lua reference lists the fields", lua_tostring(L, 2));
  }
  const char *name = fields[at.field].names[at.slot];
  if (at.field <= FIELD_AIM) mdi_check_leads(L, at.part);
  at.state->written |= (uint16_t)(1U << at.field);
  if (at.field < FIELD_AIM) {
    write_slot(L, &at, name);
  } else if (at.field == FIELD_HIDDEN) {
    if (!lua_isboolean(L, 3) && !lua_isnil(L, 3)) {
      mdi_raise(L, "hidden must be true or false, not %s", luaL_typename(L, 3));
    }
    at.state->hidden = lua_toboolean(L, 3);
  } else if (at.field == FIELD_MODEL) {
    const char *wanted = check_name(L, name);
    at.state->model = mdi_find_model(at.part, wanted);
  } else if (at.field == FIELD_SKIN) {
    at.state->skin = find_skin(L, at.rules->character, check_name(L, name));
  } else {
    *number_at(&at) = mdi_check_number(L, 3, name);
  }
  return 0;
}

static void reset_track_fields(track *t, unsigned dropped) {
  for (slot *s = t->slots; s < t->slots + MD25_SLOTS; s++) {
    if (dropped & 1U << FIELD_WEIGHT && s->fade_length <= 0) s->weight = 0;
    if (dropped & 1U << FIELD_RATE) s->rate = 1;
    if (dropped & 1U << FIELD_POS) s->pos = 0;
  }
  if (dropped & 1U << FIELD_AIM) t->aim = 0;
}

void mdi_reset_unwritten(anim_state *f, const part_state *before) {
  for (int i = 0; i < f->character->part_count; i++) {
    part_state *state = &f->parts[i];

    unsigned dropped = before[i].written & ~(unsigned)state->written;
    reset_track_fields(&f->tracks[f->character->parts[i].track], dropped);
    if (dropped & 1U << FIELD_YAW) state->yaw = 0;
    if (dropped & 1U << FIELD_PITCH) state->pitch = 0;
    if (dropped & 1U << FIELD_ROLL) state->roll = 0;
    if (dropped & 1U << FIELD_HIDDEN) state->hidden = f->character->parts[i].hidden;
    if (dropped & 1U << FIELD_MODEL) state->model = 0;
    if (dropped & 1U << FIELD_SKIN) state->skin = 0;
  }
}

// ---- The proxies -------------------------------------------------------------------------------

static void push_methods(lua_State *L) {
  lua_createtable(L, 0, 32);
  mdi_add_part_helpers(L);
  mdi_add_bone_helpers(L);
  lua_pushcfunction(L, mdi_set_prefixes);
  lua_setfield(L, -2, "prefix");
}

static void push_field_names(lua_State *L) {
  push_methods(L);
  for (int code = 0; code < COUNT_OF(fields) * MD25_SLOTS; code++) {
    const char *name = fields[code / MD25_SLOTS].names[code % MD25_SLOTS];
    if (!name) continue;
    lua_pushinteger(L, code);
    lua_setfield(L, -2, name);
  }
}

static void push_accessor(lua_State *L, lua_CFunction function, int names, int index) {
  lua_pushvalue(L, names);
  lua_pushinteger(L, index);
  lua_pushcclosure(L, function, 2);
}

// Pushes a table of the parts, by name.
static void push_parts(lua_State *L) {
  const md25_character *character = script_of(L)->character;
  lua_newtable(L);
  push_field_names(L);
  int names = lua_gettop(L);
  for (int i = 0; i < character->part_count; i++) {
    push_proxy(L, PROXY_PART, i);
    push_methods(L); // which are then found with no call into C
    push_accessor(L, read_field, names, i);
    mdi_catch_missing_keys(L);
    push_accessor(L, write_field, names, i);
    mdi_seal_proxy(L, "part");
    lua_setfield(L, -3, character->parts[i].info.name);
  }
  lua_pop(L, 1);
}

static int name_unknown_part(lua_State *L) {
  // A near miss of a method is named as that; anything else is taken for a part.
  suggestion method = {.wanted = mdi_push_text(L, 2)};
  for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
    if (lua_isfunction(L, -1)) mdi_suggest(&method, lua_tostring(L, -2));
  }
  if (method.distance <= 1) mdi_raise_unknown(L, "method", &method);
  mdi_raise_unknown_key(L, "part", 2, lua_upvalueindex(1));
}

static int refuse_new_part(lua_State *L) {
  const char *key = mdi_push_text(L, 2);
  const char *first = script_of(L)->character->parts[0].info.name;
  mdi_raise(L, "rig.%s cannot be set; fields belong to parts, as in rig.%s.yaw", key, first);
}

static int iterate_parts(lua_State *L) {
  lua_getglobal(L, "pairs");
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_call(L, 1, 3);
  return 3;
}

void mdi_push_rig_proxy(lua_State *L) {
  push_parts(L);
  int parts = lua_gettop(L);
  push_proxy(L, PROXY_RIG, 0);

  mdi_push_copy(L, parts);
  mdi_add_rig_helpers(L);
  lua_pushvalue(L, parts);
  lua_pushcclosure(L, name_unknown_part, 1);
  mdi_catch_missing_keys(L);
  lua_pushcfunction(L, refuse_new_part);
  mdi_seal_proxy(L, "rig");

  lua_getmetatable(L, -1);
  lua_pushvalue(L, parts);
  lua_pushcclosure(L, iterate_parts, 1);
  lua_setfield(L, -2, "__pairs");
  lua_pop(L, 1);
  lua_remove(L, parts);
}
