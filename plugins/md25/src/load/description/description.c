#include "load/description/description.h"

#include "load/description/attachment_plans.h"
#include "load/description/rest_plans.h"
#include "load/description/shape_plans.h"
#include "sandbox/modules.h"

#include <string.h>

// ---- Skeletons ---------------------------------------------------------------------------------

// One name, or a list.
static name_list as_names(const reader *r, const char *key) {
  bool single = lua_type(r->lua, -1) == LUA_TSTRING;
  name_list list = {
      .count =
          single ? 1 : mdi_as_list(r, key, MD25_MAX_BONES, "a bone's name, or a list of them")};
  list.names = mdi_keep_array(r->lua, &r->load->scratch, list.count, sizeof *list.names);
  list.places = mdi_keep_array(r->lua, &r->load->scratch, list.count, sizeof *list.places);
  for (int i = 0; i < list.count; i++, lua_pop(r->lua, 1)) {
    if (single) lua_pushvalue(r->lua, -1);
    reader item = single ? *r : mdi_push_item(r, i);
    list.names[i] = mdi_as_text(&item, key);
    list.places[i] = mdi_place_of_value(&item);
  }
  return list;
}

static void read_map_entry(const reader *r, const char *own_name, void *into) {
  borrow_plan *plan = into;
  if (plan->map_count == MD25_MAX_BONES) mdi_refuse(r, "map", "within the limit of 256 bones");
  plan->map[plan->map_count++] = (bone_alias){mdi_keep_string(r->lua, &r->load->kept, own_name),
                                              mdi_as_text(r, own_name), mdi_place_of_value(r)};
}

static void read_borrow_entry(const reader *r, const char *key, void *into) {
  enum { FROM, SKELETON, AS, LOOP, MAP };
  static const char *const keys[] = {"from", "skeleton", "as", "loop", "map"};
  borrow_plan *plan = into;
  int which = mdi_known_key(r, key, keys, COUNT_OF(keys));
  if (which == FROM) plan->file = mdi_as_file(r, key);
  if (which == SKELETON) plan->skeleton = mdi_as_file(r, key);
  if (which == FROM) plan->where = mdi_place_of_value(r);
  if (which == SKELETON) plan->skeleton_where = mdi_place_of_value(r);
  if (which == AS) plan->as = mdi_as_text(r, key);
  if (which == LOOP) plan->loop = mdi_as_flag(r, key);
  plan->sets_loop |= which == LOOP;
  if (which != MAP) return;
  plan->map = mdi_keep_array(r->lua, &r->load->scratch, MD25_MAX_BONES, sizeof *plan->map);
  mdi_as_record(r, key, "a table like { own_bone = \"their_bone\" }", read_map_entry, plan);
}

static void read_borrows(const reader *r, const char *key, part_plan *plan) {
  const char *example = "a list like { \"walk.iqm\", { from = \"other.iqm\", as = \"reload\" } }";
  plan->borrow_count = mdi_as_list(r, key, MAX_LISTED, example);
  plan->borrows =
      mdi_keep_array(r->lua, &r->load->scratch, plan->borrow_count, sizeof *plan->borrows);
  for (int i = 0; i < plan->borrow_count; i++, lua_pop(r->lua, 1)) {
    reader item = mdi_push_item(r, i);
    if (lua_type(r->lua, -1) == LUA_TSTRING) {
      plan->borrows[i].file = mdi_as_file(&item, key);
      plan->borrows[i].where = mdi_place_of_value(&item);
    } else {
      mdi_as_record(&item, key, example, read_borrow_entry, &plan->borrows[i]);
    }
    if (!plan->borrows[i].file) mdi_refuse(&item, key, example);
  }
}

// ---- Parts -------------------------------------------------------------------------------------

static void read_model(const reader *r, const char *name, void *into) {
  part_plan *plan = into;
  if (plan->model_count == MAX_LISTED) mdi_refuse(r, "models", "within the limit of 1024");
  if (!plan->models)
    plan->models = mdi_keep_array(r->lua, &r->load->scratch, MAX_LISTED, sizeof(model_plan));
  const char *file = mdi_as_file(r, name);
  plan->models[plan->model_count++] =
      (model_plan){mdi_keep_string(r->lua, &r->load->kept, name), file, mdi_place_of_value(r)};
}

static void read_view(const reader *r, const char *key, part_plan *plan) {
  const char *view = mdi_as_text(r, key);
  bool both = strcmp(view, "both") == 0;
  plan->in_view[MD25_FIRST_PERSON] = both || strcmp(view, "first") == 0;
  plan->in_view[MD25_THIRD_PERSON] = both || strcmp(view, "third") == 0;
  if (!plan->in_view[0] && !plan->in_view[1])
    mdi_refuse(r, key, "\"first\", \"third\" or \"both\"");
}

// Rules reach a part as rig.NAME, so its name must be an identifier, and no method of the rig.
static const char *as_part_name(const reader *r, const char *key) {
  static const char *const methods[] = {"cue", "duration", "has", "oneshot", "play"};
  const char *name = mdi_as_text(r, key);
  bool valid = name[0] != '\0' && !is_digit(name[0]);
  for (const char *c = name; *c; c++) valid = valid && (is_letter(*c) || is_digit(*c) || *c == '_');
  for (int i = 0; i < COUNT_OF(methods); i++) valid = valid && strcmp(name, methods[i]) != 0;
  if (!valid)
    mdi_refuse(r, name, "renamed: a part's name is letters, digits and _, and no method of rig");
  for (int i = 0; i < r->out->part_count; i++) {
    if (strcmp(r->out->parts[i].name, name) == 0)
      mdi_refuse(r, name, "listed once; merge its entries");
  }
  return name;
}

// A part's keys. The last four are its rest, and have no number here.
enum { NAME, MODEL, MODELS, PARENT, AT, FOLLOWS, SKIN, VIEW, BONES, SPINE, BORROW, HIDDEN, FACING };
static const char *const part_keys[] = {
    "name",  "model",  "models", "parent",      "at",     "follows", "skin",  "view", "bones",
    "spine", "borrow", "hidden", "keep_facing", "offset", "angles",  "scale", "pivot"};

static void read_part_entry(const reader *r, const char *key, void *into) {
  part_plan *plan = into;
  plan->key_count++;
  switch (mdi_known_key(r, key, part_keys, COUNT_OF(part_keys))) {
  case NAME:
    plan->name = as_part_name(r, key);
    plan->where = mdi_place_of_value(r);
    break;
  case MODEL:
    plan->model = mdi_as_file(r, key);
    plan->lines.model = mdi_place_of_value(r);
    break;
  case MODELS:
    mdi_as_record(r, key, "a table like { axe = \"axe.md2\" }", read_model, plan);
    break;
  case PARENT:
    plan->parent = mdi_as_text(r, key);
    plan->lines.parent = mdi_place_of_value(r);
    break;
  case AT:
    plan->at = mdi_as_text(r, key);
    plan->lines.at = mdi_place_of_value(r);
    break;
  case FOLLOWS:
    plan->follows = mdi_as_text(r, key);
    plan->lines.follows = mdi_place_of_value(r);
    break;
  case SKIN:
    plan->image = mdi_as_file(r, key);
    plan->lines.image = mdi_place_of_value(r);
    break;
  case VIEW:
    read_view(r, key, plan);
    break;
  case BONES:
    plan->bones = as_names(r, key);
    break;
  case SPINE:
    plan->spine = as_names(r, key);
    break;
  case BORROW:
    read_borrows(r, key, plan);
    break;
  case HIDDEN:
    plan->hidden = mdi_as_flag(r, key);
    break;
  case FACING:
    plan->keep_facing = mdi_as_flag(r, key);
    break;
  default:
    mdi_read_rest_entry(r, key, &plan->rest);
  }
}

// The name in the table on top of the stack, for messages, or NULL. The table keeps it alive.
static const char *peek_at_name(lua_State *L) {
  if (!lua_istable(L, -1)) return NULL;
  lua_pushliteral(L, "name");
  const char *name = lua_rawget(L, -2) == LUA_TSTRING ? lua_tostring(L, -1) : NULL;
  lua_pop(L, 1);
  return name;
}

static void read_parts(const reader *r) {
  const char *example =
      "a list like { { name = \"flag\", model = \"flag.md2\", parent = \"torso\" } }";
  int count = mdi_as_list(r, "parts", MD25_MAX_PARTS, example);
  for (int i = 0; i < count; i++, lua_pop(r->lua, 1)) {
    part_plan *plan = &r->out->parts[i];
    reader item = mdi_push_item(r, i);
    item.at.part = peek_at_name(r->lua);
    mdi_as_record(&item, "parts", example, read_part_entry, plan);
    if (!plan->name)
      mdi_refuse(&item, "parts", lua_pushfstring(r->lua, "named; number %d is not", i + 1));
    r->out->part_count++;
  }
}

// ---- The file ----------------------------------------------------------------------------------

static void read_skins(const reader *r) {
  description *out = r->out;
  out->skin_count = mdi_as_list(r, "skins", MAX_LISTED, "a list of names, the default first");
  out->skins = mdi_keep_array(r->lua, &r->load->scratch, out->skin_count, sizeof *out->skins);
  for (int i = 0; i < out->skin_count; i++, lua_pop(r->lua, 1)) {
    reader item = mdi_push_item(r, i);
    out->skins[i] = mdi_as_file(&item, "skins");
  }
}

static void read_entry(const reader *r, const char *key, void *into) {
  enum { LAYOUT, RULES, SKINS, PARTS, SHAPES, ATTACHMENTS };
  static const char *const keys[] = {"layout", "rules", "skins", "parts", "shapes", "attachments"};
  description *out = into;
  switch (mdi_known_key(r, key, keys, COUNT_OF(keys))) {
  case LAYOUT:
    out->replaces_layout = !mdi_as_flag(r, key);
    break;
  case RULES:
    out->rules = mdi_as_text(r, key);
    out->rules_named_at = mdi_place_of_value(r);
    break;
  case SKINS:
    read_skins(r);
    break;
  case PARTS:
    read_parts(r);
    break;
  case SHAPES:
    mdi_read_shape_plans(r);
    break;
  default:
    mdi_read_attachment_plans(r);
  }
}

static int read_file(lua_State *L) {
  reader *r = lua_touserdata(L, 1);
  r->lua = L;
  luaL_checkstack(L, 4 * LUA_MINSTACK, "out of memory");
  if (!mdi_run_file(L, r->path)) mdi_raise(L, "the file has gone; try again");
  mdi_as_record(r, "return", "followed by a table like { parts = { ... } }", read_entry, r->out);
  return 0;
}

void mdi_read_description(loader *load, const char *path, description *out) {
  mdi_read_in_sandbox(load, path, read_file, &(reader){.load = load, .path = path, .out = out});
}
