#include "load/additions.h"

#include "base/name_table.h"
#include "base/path.h"
#include "formats/sidecar/framegroups.h"
#include "load/description/description.h"

#include <stdlib.h>

enum { MAX_ADDITIONS = 256 }; // to one file

// ---- Finding -----------------------------------------------------------------------------------

typedef struct addition {
  const char *owner; // its file's name without the ending: STEM.NAME
  const char *path;
} addition;

typedef struct addition_list {
  addition *items;
  int count;
} addition_list;

static int by_owner(const void *a, const void *b) {
  return mdi_compare_names(((const addition *)a)->owner, ((const addition *)b)->owner);
}

// The files named <stem>.NAME<ending>, in order of NAME. A host may list a file twice, or in two
// letter cases. a.md3.md2.framegroups adds nothing to a.md3 if there is an a.md3.md2.
static addition_list find_additions(const folder *in, const char *stem, const char *ending) {
  loader *load = in->load;
  const char *prefix = mdi_format(load, "%s.", stem);
  file_list files = mdi_list_files(in, prefix, ending);
  addition_list found = {mdi_scratch(load, files.count + 1, sizeof(addition)), 0};
  for (int i = 0; i < files.count; i++) {
    const char *file = files.names[i];
    if (strlen(file) <= strlen(prefix) + strlen(ending)) continue;
    if (i > 0 && mdi_same_name(file, files.names[i - 1])) continue;
    const char *owner = mdi_format(load, "%.*s", (int)(strlen(file) - strlen(ending)), file);
    if (mdi_find_file(in, owner)) continue;
    found.items[found.count++] = (addition){owner, mdi_find_file(in, file)};
  }
  if (found.count > MAX_ADDITIONS) {
    mdi_fail(load, (place){found.items[MAX_ADDITIONS].path, 0},
             "over the limit of %d files that add to %s%s; merge some", MAX_ADDITIONS, stem,
             ending);
  }
  qsort(found.items, (size_t)found.count, sizeof *found.items, by_owner);
  return found;
}

// ---- Scenes ------------------------------------------------------------------------------------

typedef struct merged_scenes {
  scene *items;
  int count;
  name_table by_name; // the first scene of each name
} merged_scenes;

static void append_scene(loader *load, merged_scenes *to, scene added) {
  if (to->count >= MAX_SCENES && added.info.sidecar) {
    mdi_fail(load, (place){added.info.sidecar, added.info.line},
             "over the limit of %d scenes; remove some", MAX_SCENES);
  }
  const char *name = added.info.name;
  if (name && mdi_find_name(&to->by_name, whole_text(name)) < 0)
    mdi_insert_name(load, &to->by_name, whole_text(name), to->count);
  to->items = mdi_extend(load, to->items, to->count, sizeof *to->items);
  to->items[to->count++] = added;
}

// A scene with no name replaces none. Of two with one name the first wins, as in any sidecar.
static void merge_scenes(loader *load, merged_scenes *to, const scene_list *from) {
  for (int i = 0; i < from->count; i++) {
    scene added = from->items[i];
    if (is_unnamed(&added.info)) added.info.name = NULL;
    bool wins = added.info.name && mdi_find_scene(from, added.info.name) == i;
    int replaced = wins ? mdi_find_name(&to->by_name, whole_text(added.info.name)) : -1;
    if (replaced >= 0 && to->items) {
      to->items[replaced] = added;
    } else {
      append_scene(load, to, added);
    }
  }
}

// As Notepad saves it, and as it is easily mistyped.
static void warn_of_misnamed_additions(const folder *in, const char *file) {
  loader *load = in->load;
  addition_list as_text = find_additions(in, file, ".framegroups.txt");
  for (int i = 0; i < as_text.count; i++) {
    mdi_warn(load, (place){as_text.items[i].path, 0}, "ignored; name it %s.framegroups",
             as_text.items[i].owner);
  }
}

scene_list mdi_add_scenes(loader *load, const md25_mesh *mesh, scene_list plain) {
  const folder *in = mdi_folder_of(load, mesh->path);
  warn_of_misnamed_additions(in, mdi_file_name(mesh->path));
  addition_list additions = find_additions(in, mdi_file_name(mesh->path), ".framegroups");
  if (additions.count == 0) return plain;
  merged_scenes merged = {0};
  for (int i = 0; i < plain.count; i++) append_scene(load, &merged, plain.items[i]);
  for (int i = 0; i < additions.count; i++) {
    const char *path = additions.items[i].path;
    if (!path || !mdi_open(load, path)) continue;
    scene_list added = mdi_read_framegroups(load, path, load->file, mesh->pose_count);
    merge_scenes(load, &merged, &added);
  }
  scene_list scenes = mdi_keep_scenes(load, merged.items, merged.count, plain.sidecar);
  scenes.default_scene = plain.default_scene;
  scenes.fixed = plain.fixed;
  return scenes;
}

// ---- Descriptions ------------------------------------------------------------------------------

static void check_limit(loader *load, place where, int count, int most, const char *things) {
  if (count > most) mdi_fail(load, where, "over the limit of %d %s; remove some", most, things);
}

// Room for two lists, which starts as a copy of the first.
static void *with_room(loader *load, const void *items, int count, int more, size_t item_size) {
  void *room = mdi_scratch(load, count + more + 1, item_size);
  return count > 0 ? memcpy(room, items, (size_t)count * item_size) : room;
}

// An entry that only lists `models` adds those, so that two mods can each bring a weapon.
static void add_part(loader *load, description *to, const part_plan *added) {
  int at = mdi_find_part_plan(to, added->name);
  bool only_models = at >= 0 && added->model_count > 0 && added->key_count == 2;
  if (at < 0) {
    check_limit(load, added->where, to->part_count + 1, MD25_MAX_PARTS, "parts");
    at = to->part_count++;
  }
  part_plan *p = &to->parts[at];
  if (!only_models) *p = *added;
  const model_plan *earlier = p->models;
  int count = only_models ? p->model_count : 0;
  p->models = NULL;
  p->model_count = 0;
  for (int i = 0; i < count; i++) mdi_add_model_plan(load, p, earlier[i]);
  for (int i = 0; i < added->model_count; i++) mdi_add_model_plan(load, p, added->models[i]);
}

static void add_skins(loader *load, description *to, const description *from, place where) {
  check_limit(load, where, to->skin_count + from->skin_count, MAX_LISTED, "skins");
  to->skins = with_room(load, to->skins, to->skin_count, from->skin_count, sizeof *to->skins);
  for (int i = 0; i < from->skin_count; i++) to->skins[to->skin_count++] = from->skins[i];
}

static void add_attachments(loader *load, description *to, const description *from) {
  attachment_plan *all = to->attachments =
      with_room(load, to->attachments, to->attachment_count, from->attachment_count, sizeof *all);
  for (int i = 0; i < from->attachment_count; i++) {
    const attachment_plan *added = &from->attachments[i];
    int at = 0;
    while (at < to->attachment_count &&
           !(mdi_same_name(all[at].file, added->file) && mdi_same_name(all[at].name, added->name)))
      at++;
    all[at] = *added;
    to->attachment_count += at == to->attachment_count;
    check_limit(load, added->where, to->attachment_count, MAX_LISTED, "attachments");
  }
}

static void add_shapes(loader *load, description *to, const description *from) {
  shape_plan *all = to->shapes =
      with_room(load, to->shapes, to->shape_count, from->shape_count, sizeof *all);
  for (int i = 0; i < from->shape_count; i++) {
    const shape_plan *added = &from->shapes[i];
    int at = 0;
    while (at < to->shape_count && !mdi_same_name(all[at].owner, added->owner)) at++;
    all[at] = *added;
    to->shape_count += at == to->shape_count;
    check_limit(load, added->where, to->shape_count, MD25_MAX_PARTS, "shapes");
  }
}

static void add_description(loader *load, description *to, const description *from, place where) {
  to->replaces_layout |= from->replaces_layout;
  to->corner_total = from->corner_total;
  to->searched_bytes = from->searched_bytes;
  if (from->rules)
    to->added_rules[to->added_rule_count++] = (rule_name){from->rules, from->rules_named_at};
  for (int i = 0; i < from->part_count; i++) add_part(load, to, &from->parts[i]);
  add_skins(load, to, from, where);
  add_attachments(load, to, from);
  add_shapes(load, to, from);
}

const char *mdi_add_descriptions(const folder *files, description *to) {
  loader *load = files->load;
  addition_list additions = find_additions(files, "character", ".lua");
  if (additions.count == 0) return NULL;
  to->added_rules = mdi_keep(load, additions.count, sizeof *to->added_rules);
  description *added = mdi_scratch(load, 1, sizeof *added);
  const char *path = NULL;
  for (int i = 0; i < additions.count; i++) {
    if (!additions.items[i].path) continue;
    path = additions.items[i].path;
    // These two count toward limits that all the files share.
    *added = (description){.corner_total = to->corner_total, .searched_bytes = to->searched_bytes};
    mdi_read_description(load, path, added);
    add_description(load, to, added, (place){path, 0});
  }
  return path;
}
