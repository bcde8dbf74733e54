#include "load/description/attachment_plans.h"

#include "load/description/rest_plans.h"

// The value on top of the stack, as the number of a vertex or a triangle.
static int as_index(const reader *r, const char *key, const char *example) {
  lua_Integer index = lua_isinteger(r->lua, -1) ? lua_tointeger(r->lua, -1) : -1;
  if (index < 0 || index > INT32_MAX) mdi_refuse(r, key, example);
  return (int)index;
}

static void read_vertices(const reader *r, const char *name, int v[3]) {
  const char *example = "three different vertex numbers: the point, one behind it and one above it";
  if (mdi_as_list(r, name, MAX_LISTED, example) != 3) mdi_refuse(r, name, example);
  for (int i = 0; i < 3; i++, lua_pop(r->lua, 1)) {
    lua_rawgeti(r->lua, -1, i + 1);
    v[i] = as_index(r, name, example);
  }
  if (v[0] == v[1] || v[1] == v[2] || v[0] == v[2]) mdi_refuse(r, name, example);
}

static void read_entry(const reader *r, const char *key, void *into) {
  enum { TRIANGLE, BONE };
  static const char *const keys[] = {"triangle", "bone", "offset", "angles"};
  attachment_plan *plan = into;
  switch (mdi_known_key(r, key, keys, COUNT_OF(keys))) {
  case TRIANGLE:
    plan->triangle = as_index(r, key, "a whole number, from 0");
    break;
  case BONE:
    plan->bone = mdi_as_text(r, key);
    break;
  default:
    mdi_read_rest_entry(r, key, &plan->rest);
  }
}

static void read_attachment(const reader *r, const char *name, void *of_model) {
  const char *example = "three vertex numbers, or a table with either a triangle or a bone";
  description *out = r->out;
  if (out->attachment_count == MAX_LISTED) mdi_refuse(r, "attachments", "within the limit of 1024");
  attachment_plan *plan = &out->attachments[out->attachment_count++];
  *plan = *(const attachment_plan *)of_model;
  plan->name = mdi_keep_string(r->lua, &r->load->kept, name);
  plan->where = mdi_place_of_value(r);
  if (lua_istable(r->lua, -1) && lua_rawlen(r->lua, -1) > 0) {
    read_vertices(r, name, plan->vertices);
    return;
  }
  mdi_as_record(r, name, example, read_entry, plan);
  if ((plan->triangle >= 0) == (plan->bone != NULL)) mdi_refuse(r, name, example);
}

static void read_model_attachments(const reader *r, const char *key, void *unused) {
  (void)unused;
  lua_pushstring(r->lua, key);
  attachment_plan of_model = {
      .file = mdi_as_file(r, key), .triangle = -1, .file_where = mdi_place_of_value(r)};
  lua_pop(r->lua, 1);
  mdi_as_record(r, key, "a table like { muzzle = { 0, 1, 2 } }", read_attachment, &of_model);
}

void mdi_read_attachment_plans(const reader *r) {
  r->out->attachments =
      mdi_keep_array(r->lua, &r->load->scratch, MAX_LISTED, sizeof(attachment_plan));
  mdi_as_record(r, "attachments", "a table like { [\"x_weapon.md2\"] = { muzzle = { 0, 1, 2 } } }",
                read_model_attachments, NULL);
}
