#include "load/layout.h"

#include "base/path.h"
#include "load/additions.h"
#include "load/description/description.h"
#include "load/known_layouts.h"

#include <string.h>

static void merge_part(loader *load, description *plan, const part_plan *given) {
  int index = mdi_find_part_plan(plan, given->name);
  if (index < 0 && plan->part_count == MD25_MAX_PARTS) {
    mdi_fail(load, given->where, "over the limit of %d parts; remove some", MD25_MAX_PARTS);
  }
  if (given->bones.count > 0 &&
      (given->model || given->model_count > 0 || given->follows || given->at ||
       given->borrow_count > 0 || given->rest.given || !given->parent || index >= 0)) {
    mdi_fail(load, given->where,
             "\"%s\" is a set of its parent's bones; give it a new name and a parent, and no "
             "model, at, follows, borrow, offset, angles, scale or pivot",
             given->name);
  }
  if (given->keep_facing && given->bones.count == 0) {
    mdi_fail(load, given->where,
             "only a set of bones can have keep_facing; give \"%s\" bones, or remove it",
             given->name);
  }
  if (index < 0 && !given->model && given->bones.count == 0) {
    mdi_fail(load, given->where, "the part \"%s\" has no model; add model = \"FILE.md2\"",
             given->name);
  }
  part_plan *p = &plan->parts[index < 0 ? plan->part_count++ : index];
  p->name = given->name;
  p->where = given->where;
  p->hidden = given->hidden;
  p->bones = given->bones;
  p->spine = given->spine;
  p->keep_facing = given->keep_facing;
  p->rest = given->rest;
  p->borrows = given->borrows;
  p->borrow_count = given->borrow_count;
  memcpy(p->in_view, given->in_view, sizeof p->in_view);
  p->optional = p->optional && !given->model;
  p->if_found = p->if_found && !given->model && given->model_count == 0;
  p->if_mounted = p->if_mounted && !given->model;
  p->lines = given->lines;
  if (given->model) p->model = given->model;
  if (given->parent || given->at) p->at = given->at;
  if (given->parent) p->parent = given->parent;
  if (given->follows) p->follows = given->follows;
  if (given->image) p->image = given->image;
  for (int i = 0; i < given->model_count; i++) mdi_add_model_plan(load, p, given->models[i]);
}

// A part may be named only after its own entry, which also rules out loops.
static void check_reference(loader *load, const description *plan, int index, const char *name,
                            place line) {
  if (!name) return;
  const part_plan *p = &plan->parts[index];
  place where = place_in_part(p, line);
  int found = mdi_find_part_plan(plan, name);
  if (found >= index) {
    mdi_fail(load, where, "\"%s\" depends on \"%s\", which must come before it in parts", p->name,
             name);
  }
  if (found >= 0) return;
  suggestion nearest = {.wanted = name};
  for (int i = 0; i < plan->part_count; i++) mdi_suggest(&nearest, plan->parts[i].name);
  mdi_fail(load, where, "unknown part \"%s\"; %s (in the part \"%s\")", name,
           mdi_advise(&nearest).text, p->name);
}

static void check_joints(loader *load, description *plan) {
  for (int i = 0; i < plan->part_count; i++) {
    part_plan *p = &plan->parts[i];
    check_reference(load, plan, i, p->parent, p->lines.parent);
    check_reference(load, plan, i, p->follows, p->lines.follows);
    if (!p->parent) p->parent = p->follows;
    if (p->at && !p->parent) {
      mdi_fail(load, place_in_part(p, p->lines.at),
               "\"%s\" is at \"%s\" of no part; add parent = \"NAME\"", p->name, p->at);
    }
  }
}

static void plan_folder(loader *load, layout *out, place where) {
  description *given = mdi_scratch(load, 1, sizeof *given);
  const char *described = mdi_find_file(&out->files, "character.lua");
  if (described) mdi_read_description(load, described, given);
  const char *added = mdi_add_descriptions(&out->files, given);
  if (!described) described = added;
  out->plan = *given;
  out->plan.part_count = 0;
  memset(out->plan.parts, 0, sizeof out->plan.parts);
  if (!given->replaces_layout) out->rules = mdi_plan_known_layout(&out->files, &out->plan, where);
  for (int i = 0; i < given->part_count; i++) merge_part(load, &out->plan, &given->parts[i]);
  if (out->plan.part_count > 0) return;
  if (described)
    mdi_fail(load, (place){described, 0}, "the character has no parts; list them in parts");
  mdi_fail(load, where,
           out->files.count > 0 ? "no character here; name a model, or a folder with %s"
                                : "not found; name a model, or a folder with %s",
           "l_tris.md2 and u_tris.md2, tris.md2, lower.md3 and upper.md3, an MD2 and its .anm, or "
           "character.lua");
}

// The parent is listed last, as it may be large, and matters only to a name in the wrong case.
static bool names_file(loader *load, const char *path) {
  const char *name = mdi_file_name(path);
  if (!name[0]) return false;
  if (mdi_exists(load, path)) return true;
  return mdi_open_folder(load, whole_text(path))->count == 0 &&
         mdi_find_file(mdi_folder_of(load, path), name);
}

static bool is_description(const char *name) {
  return mdi_starts_with(name, "character.") && mdi_ends_with(name, ".lua");
}

layout *mdi_find_layout(loader *load, const char *path) {
  layout *out = mdi_scratch(load, 1, sizeof *out);
  place where = {path, 0};
  bool is_file = names_file(load, path);
  out->files = *(is_file ? mdi_folder_of(load, path) : mdi_open_folder(load, whole_text(path)));
  out->is_lone_model = is_file && !is_description(mdi_file_name(path));
  if (out->is_lone_model) {
    mdi_plan_body(&out->plan, mdi_file_name(path), where);
  } else {
    plan_folder(load, out, where);
  }
  check_joints(load, &out->plan);
  return out;
}
