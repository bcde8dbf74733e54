#include "bindings/rig/fields.h"

#include "bindings/arguments.h"
#include "bindings/rig/scene_names.h"
#include "sandbox/proxies.h"
#include "sandbox/stdlib.h"

// A field's number, which is also its bit in part_state.written. Each slot_field comes first.
enum {
  AIM = SLOT_POS + 1,
  FIRST_PART_FIELD,
  FIRST_SCENE = FIRST_PART_FIELD + PART_FIELD_COUNT, // from here on they are read-only
  FIXED,
  SCENE_NAME,
  NAME,
  FIELD_COUNT
};

_Static_assert(FIRST_SCENE <= 16, "each field that can be set needs a bit in part_state.written");

static const char *const other_names[FIELD_COUNT][MD25_SLOTS] = {
    [SLOT_SCENE] = {"frame", "frame2", "frame3", "frame4"},
    [SLOT_WEIGHT] = {NULL, "lerpfrac", "lerpfrac3", "lerpfrac4"},
    [SLOT_START] = {"frame1time", "frame2time", "frame3time", "frame4time"},
    [SLOT_RATE] = {"frame1rate", "frame2rate", "frame3rate", "frame4rate"},
    [SLOT_POS] = {"frame1pos", "frame2pos", "frame3pos", "frame4pos"},
    [AIM] = {"aim"},
    [FIRST_SCENE] = {"first_scene"},
    [FIXED] = {"fixed"},
    [SCENE_NAME] = {"scene"},
    [NAME] = {"name"},
};

// NULL unless the field is a row of PART_FIELDS.
static const part_field *row_of(int field) {
  bool is_row = field >= FIRST_PART_FIELD && field < FIRST_SCENE;
  return is_row ? &part_fields[field - FIRST_PART_FIELD] : NULL;
}

void mdi_add_field_names(lua_State *L) {
  for (int code = 0; code < FIELD_COUNT * MD25_SLOTS; code++) {
    int field = code / MD25_SLOTS, slot_index = code % MD25_SLOTS;
    const char *name = other_names[field][slot_index];
    if (row_of(field) && slot_index == 0) name = row_of(field)->name;
    if (!name) continue;
    lua_pushinteger(L, code);
    lua_setfield(L, -2, name);
  }
}

// One field of one part of the running actor.
typedef struct access {
  rules_context *context;
  const part *part;
  part_state *state;
  track *track;
  int field, slot;
} access;

// Finds the field whose name is the second argument. If that is a method, pushes it and returns
// false.
static inline bool look_up(lua_State *L, access *at) {
  if (mdi_push_known(L, "field") == LUA_TFUNCTION) return false;
  unsigned code = (unsigned)lua_tointeger(L, -1);
  int index = ((const proxy *)lua_touserdata(L, 1))->index;
  rules_context *context = context_of(L);
  const part *p = &context->character->parts[index];
  *at = (access){.context = context,
                 .part = p,
                 .state = &context->tick.anim->parts[index],
                 .track = &context->mixer.tracks[p->track],
                 .field = (int)(code / MD25_SLOTS),
                 .slot = (int)(code % MD25_SLOTS)};
  if (at->field < AIM || at->field == SCENE_NAME) mdi_mixer_apply(&context->mixer);
  return true;
}

// ---- Reading -----------------------------------------------------------------------------------

static void push_slot_field(lua_State *L, const access *at) {
  const slot *s = &at->track->slots[at->slot];
  if (at->field == SLOT_SCENE) lua_pushinteger(L, s->scene);
  if (at->field == SLOT_WEIGHT)
    lua_pushnumber(L, mdi_mixer_weight(&at->context->mixer, at->track, at->slot));
  if (at->field == SLOT_START) lua_pushnumber(L, s->start);
  if (at->field == SLOT_RATE) lua_pushnumber(L, s->rate);
  if (at->field == SLOT_POS) lua_pushnumber(L, s->pos);
}

static void push_part_field(lua_State *L, const access *at, const part_field *row) {
  double value = get_field(at->state, row);
  if (is_named(row)) {
    lua_pushstring(L, mdi_field_value_name(at->context->character, at->part, row, (int)value));
  } else if (row->kind == FIELD_FLAG) {
    lua_pushboolean(L, value != 0);
  } else {
    lua_pushnumber(L, value);
  }
}

int mdi_read_field(lua_State *L) {
  access at;
  if (!look_up(L, &at)) return 1;
  const scene_list *scenes = &at.context->character->tracks[at.part->track].scenes;
  if (at.field == FIRST_SCENE && at.part->follows) return 0;
  if (at.field < AIM) push_slot_field(L, &at);
  if (at.field == AIM) lua_pushnumber(L, at.track->aim);
  if (row_of(at.field)) push_part_field(L, &at, row_of(at.field));
  if (at.field == FIRST_SCENE) lua_pushinteger(L, scenes->default_scene);
  if (at.field == FIXED) lua_pushboolean(L, scenes->fixed);
  if (at.field == NAME) lua_pushstring(L, at.part->info.name);
  if (at.field == SCENE_NAME)
    lua_pushstring(L, scene_at(scenes, at.track->slots[0].scene)->info.name);
  return 1;
}

// ---- Writing -----------------------------------------------------------------------------------

enum { VALUE = 3 }; // where __newindex has the new value on the stack

static void write_slot_field(lua_State *L, const access *at) {
  slot_edit edit = {.slot = at->slot, .field = (slot_field)at->field};
  if (at->field == SLOT_SCENE) {
    edit.value = mdi_check_scene(L, VALUE, at->part->track);
    edit.origin = origin_of_call(L);
  } else {
    edit.value = mdi_check_number(L, VALUE, other_names[at->field][at->slot]);
  }
  mdi_mixer_edit(&at->context->mixer, at->part->track, edit);
}

static void warn_of_unknown_skin(lua_State *L, const md25_character *character, const char *name) {
  suggestion nearest = {.wanted = name};
  mdi_charge(L, character->skin_count * 10.0);
  for (int i = 0; i < character->skin_count; i++) mdi_suggest(&nearest, character->skins[i]);
  mdi_report_once(sandbox_of(L), MD25_WARNING, mdi_calling_place(L),
                  lua_pushfstring(L, "no skin \"%s\", so the default shows; %s", name,
                                  mdi_advise(&nearest).text));
}

// A model that the part lacks gives its default in silence, as a missing weapon does in Quake 2.
static int check_named_value(lua_State *L, const access *at, const part_field *row) {
  if (lua_isnil(L, VALUE)) return 0;
  if (lua_type(L, VALUE) != LUA_TSTRING) {
    mdi_raise(L, "%s must be a name, or nil for the default, not %s", row->name,
              luaL_typename(L, VALUE));
  }
  const char *name = lua_tostring(L, VALUE);
  int value = mdi_find_field_value(at->context->character, at->part, row, name);
  int compared = value >= 0 ? value : at->context->character->skin_count + at->part->model_count;
  if (compared > 32) mdi_charge(L, compared * (double)lua_rawlen(L, VALUE) / 256);
  if (value < 0 && row->kind == FIELD_SKIN) warn_of_unknown_skin(L, at->context->character, name);
  return value < 0 ? 0 : value;
}

static double check_amount(lua_State *L, const access *at, const part_field *row) {
  const char *name = at->part->info.name;
  if (at->part->bones) {
    mdi_raise(L,
              "%s is a set of bones, and has no %s of its own; set it on rig.%s, or use set_bone",
              name, row->name, at->context->character->parts[at->part->owner].info.name);
  }
  double value = mdi_check_number(L, VALUE, row->name);
  if (row->kind == FIELD_SCALE && (value <= 0 || value > LARGEST_SCALE)) {
    mdi_raise(L, "scale must be above 0 and at most %d, not %f; to hide a part, set hidden",
              LARGEST_SCALE, value);
  }
  if (fabs(value) > LARGEST_OFFSET)
    mdi_raise(L, "%s is over the limit of %d units", row->name, LARGEST_OFFSET);
  return value;
}

static double check_part_field(lua_State *L, const access *at, const part_field *row) {
  if (is_amount(row)) return check_amount(L, at, row);
  if (is_named(row)) return check_named_value(L, at, row);
  if (row->kind != FIELD_FLAG) return mdi_check_number(L, VALUE, row->name);
  if (lua_isboolean(L, VALUE) || lua_isnil(L, VALUE)) return lua_toboolean(L, VALUE);
  mdi_raise(L, "%s must be true or false, not %s", row->name, luaL_typename(L, VALUE));
}

int mdi_write_field(lua_State *L) {
  access at;
  if (!look_up(L, &at) || at.field >= FIRST_SCENE) {
    mdi_raise(L, "\"%s\" cannot be set; the Lua reference lists the fields", lua_tostring(L, 2));
  }
  const part_field *row = row_of(at.field);
  if (!row) mdi_check_leads(L, at.part);
  at.state->written |= (uint16_t)(1U << at.field);
  if (row) set_field(at.state, row, check_part_field(L, &at, row));
  if (at.field == AIM) at.track->aim = mdi_check_number(L, VALUE, "aim");
  if (at.field < AIM) write_slot_field(L, &at);
  return 0;
}

// ---- After a reload ----------------------------------------------------------------------------

static void reset_track_fields(track *t, uint32_t dropped) {
  for (slot *s = t->slots; s < t->slots + MD25_SLOTS; s++) {
    if (dropped & 1U << SLOT_WEIGHT && s->fade_length <= 0) s->weight = 0;
    if (dropped & 1U << SLOT_RATE) s->rate = 1;
    if (dropped & 1U << SLOT_POS) s->pos = 0;
  }
  if (dropped & 1U << AIM) t->aim = 0;
}

void mdi_reset_unwritten(anim_state *anim, const part_state *before) {
  for (int i = 0; i < anim->character->part_count; i++) {
    const part *p = &anim->character->parts[i];
    uint32_t dropped = before[i].written & ~anim->parts[i].written;
    reset_track_fields(&anim->tracks[p->track], dropped);
    part_state defaults = mdi_default_fields(p);
    for (int field = FIRST_PART_FIELD; row_of(field); field++) {
      if (dropped & 1U << field)
        set_field(&anim->parts[i], row_of(field), get_field(&defaults, row_of(field)));
    }
  }
}
