#include "load/description/stock_layouts.h"

#include "load/description/table_reader.h"
#include "sandbox/modules.h"

#define LAYOUTS "layouts/layouts.lua"

static name_list as_texts(const reader *r, const char *key) {
  name_list list = {.count = mdi_as_list(r, key, MAX_LISTED, "a list of strings")};
  list.names = mdi_keep_array(r->lua, &r->load->scratch, list.count, sizeof *list.names);
  for (int i = 0; i < list.count; i++, lua_pop(r->lua, 1)) {
    reader item = mdi_push_item(r, i);
    list.names[i] = mdi_as_text(&item, key);
  }
  return list;
}

static void read_part_entry(const reader *r, const char *key, void *into) {
  static const char *const keys[] = {"name",     "model",       "parent", "at",
                                     "follows",  "skin_suffix", "beside", "muzzle_from", //
                                     "hidden",   "optional",    "rigid",  "if_mounted",
                                     "if_found", //
                                     "search",   "models",      "guesses"};
  stock_part *p = into;
  part_plan *plan = &p->plan;
  if (strcmp(key, "needed_poses") == 0) {
    plan->needed_poses = (int)lua_tointeger(r->lua, -1);
    return;
  }
  const char **texts[] = {&plan->name,    &plan->model,       &plan->parent, &plan->at,
                          &plan->follows, &plan->skin_suffix, &p->beside,    &plan->muzzle_from};
  bool *flags[] = {&plan->hidden, &plan->optional, &plan->rigid, &plan->if_mounted,
                   &plan->if_found};
  name_list *lists[] = {&p->search, &p->models, &p->guesses};
  int text = mdi_known_key(r, key, keys, COUNT_OF(keys));
  int flag = text - COUNT_OF(texts), list = flag - COUNT_OF(flags);
  if (list >= 0) {
    *lists[list] = as_texts(r, key);
  } else if (flag >= 0) {
    *flags[flag] = mdi_as_flag(r, key);
  } else {
    *texts[text] = mdi_as_text(r, key);
  }
}

static void read_parts(const reader *r, const char *key, stock_layout *to) {
  to->part_count = mdi_as_list(r, key, MD25_MAX_PARTS, "a list of tables");
  to->parts = mdi_keep_array(r->lua, &r->load->scratch, to->part_count, sizeof *to->parts);
  for (int i = 0; i < to->part_count; i++, lua_pop(r->lua, 1)) {
    reader item = mdi_push_item(r, i);
    mdi_as_record(&item, key, "a list of tables", read_part_entry, &to->parts[i]);
  }
}

static void read_layout_entry(const reader *r, const char *key, void *into) {
  enum { FOUND_BY, RULES, PARTS };
  static const char *const keys[] = {"found_by", "rules", "parts"};
  stock_layout *to = into;
  int which = mdi_known_key(r, key, keys, COUNT_OF(keys));
  if (which == FOUND_BY) to->found_by = as_texts(r, key);
  if (which == RULES) to->rules = mdi_as_text(r, key);
  if (which == PARTS) read_parts(r, key, to);
}

typedef struct read_job {
  loader *load;
  stock_layouts layouts;
} read_job;

static int read_file(lua_State *L) {
  const char *example = "followed by a list of layouts";
  read_job *job = lua_touserdata(L, 1);
  reader r = {.lua = L, .load = job->load, .path = LAYOUTS};
  luaL_checkstack(L, 4 * LUA_MINSTACK, "out of memory");
  mdi_run_builtin_file(L, LAYOUTS);
  stock_layouts *out = &job->layouts;
  out->count = mdi_as_list(&r, "return", MAX_LISTED, example);
  out->items = mdi_keep_array(L, &job->load->scratch, out->count, sizeof *out->items);
  for (int i = 0; i < out->count; i++, lua_pop(L, 1)) {
    reader item = mdi_push_item(&r, i);
    mdi_as_record(&item, "return", example, read_layout_entry, &out->items[i]);
  }
  return 0;
}

stock_layouts mdi_read_stock_layouts(loader *load) {
  read_job job = {.load = load};
  mdi_read_in_sandbox(load, load->subject, read_file, &job);
  return job.layouts;
}
