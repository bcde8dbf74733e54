#include "load/known_layouts.h"

#include "base/path.h"

#include <string.h>

static part_plan *add_parts(description *plan, const part_plan *parts, int count, place where) {
  for (int i = 0; i < count; i++) {
    plan->parts[plan->part_count] = parts[i];
    plan->parts[plan->part_count++].where = where;
  }
  return &plan->parts[plan->part_count - 1];
}

static void add_if_there(const folder *files, part_plan *to, const char *name, const char *file) {
  if (mdi_find_file(files, file)) mdi_add_model_plan(files->load, to, (model_plan){name, file});
}

// ---- Weapons in the folder ---------------------------------------------------------------------

// What to try for when the host cannot list a folder: our own weapons, and Quake 2's.
static const char *const usual_weapons[] = {"rifle",        "pistol",   "rod",       "grenade",
                                            "grenades",     "blaster",  "shotgun",   "sshotgun",
                                            "machinegun",   "chaingun", "glauncher", "rlauncher",
                                            "hyperblaster", "railgun",  "bfg"};

// A weapon's name is what follows the first of the prefixes that its file has.
static void add_weapons(const folder *files, part_plan *weapon, const char *const prefixes[2]) {
  file_list models = mdi_list_files(files, "", ".md2");
  for (int i = 0; i < models.count; i++) {
    const char *file = models.names[i], *prefix = prefixes[!mdi_starts_with(file, prefixes[0])];
    if (!mdi_starts_with(file, prefix) || mdi_same_name(file, weapon->model)) continue;
    span name = {file + strlen(prefix), (int)(strlen(file) - strlen(prefix) - strlen(".md2"))};
    add_if_there(files, weapon, mdi_keep_name(files->load, name), file);
  }
  for (int i = 0; i < 2 * COUNT_OF(usual_weapons) && files->count == 0; i++) {
    const char *name = usual_weapons[i / 2];
    add_if_there(files, weapon, name, mdi_format(files->load, "%s%s.md2", prefixes[i % 2], name));
  }
}

// ---- MD2.5 and Quake 2 -------------------------------------------------------------------------

static void plan_md25(const folder *files, description *plan, place where) {
  static const part_plan parts[] = {
      {.name = "legs", .model = "l_tris.md2", .skin_suffix = "_l"},
      {.name = "torso", .model = "u_tris.md2", .skin_suffix = "_u", .parent = "legs", .at = WAIST},
      {.name = "head",
       .model = "h_tris.md2",
       .skin_suffix = "_h",
       .follows = "torso",
       .optional = true},
      {.name = "weapon", .model = "x_weapon.md2", .follows = "torso", .optional = true}};
  static const char *const prefixes[] = {"x_weapon-", "x_"};
  add_weapons(files, add_parts(plan, parts, COUNT_OF(parts), where), prefixes);
}

static void plan_quake2(const folder *files, description *plan, place where) {
  static const char *const prefixes[] = {"w_", "a_"};
  part_plan weapon = {
      .name = "weapon", .model = "weapon.md2", .follows = "body", .optional = true, .where = where};
  mdi_plan_body(plan, "tris.md2", where);
  add_weapons(files, &weapon, prefixes);
  if (weapon.model_count > 0 || mdi_find_file(files, weapon.model))
    add_parts(plan, &weapon, 1, where);
}

// ---- Quake 3 -----------------------------------------------------------------------------------

// Some guns have a barrel that spins, and so is a model of its own.
static void plan_quake3(const folder *files, description *plan, place where) {
  static const char *const guns[] = {"machinegun", "gauntlet", "shotgun", "grenadel", "rocketl",
                                     "lightning",  "railgun",  "plasma",  "bfg"};
  static const part_plan parts[] = {
      {.name = "legs", .model = "lower.md3"},
      {.name = "torso", .model = "upper.md3", .parent = "legs", .at = "tag_torso"},
      {.name = "head",
       .model = "head.md3",
       .parent = "torso",
       .at = "tag_head",
       .optional = true,
       .rigid = true},
      {.name = "weapon",
       .model = "/models/weapons2/machinegun/machinegun.md3",
       .parent = "torso",
       .at = "tag_weapon",
       .optional = true,
       .rigid = true},
      {.name = "barrel",
       .model = "/models/weapons2/machinegun/machinegun_barrel.md3",
       .parent = "weapon",
       .at = "tag_barrel",
       .optional = true,
       .rigid = true,
       .if_mounted = true,
       .hidden = true}};
  part_plan *barrel = add_parts(plan, parts, COUNT_OF(parts), where), *weapon = barrel - 1;
  for (int i = 0; i < COUNT_OF(guns); i++) {
    const char *stem = mdi_format(files->load, "/models/weapons2/%s/%s", guns[i], guns[i]);
    add_if_there(files, weapon, guns[i], mdi_format(files->load, "%s.md3", stem));
    add_if_there(files, barrel, guns[i], mdi_format(files->load, "%s_barrel.md3", stem));
  }
}

// ---- UFO: Alien Invasion -----------------------------------------------------------------------

// The first of <prefix>*.md2 by name, which must have an .anm if `animated`; or NULL.
static const char *find_md2(const folder *files, const char *prefix, bool animated) {
  loader *load = files->load;
  const char *usual[] = {mdi_format(load, "%s.md2", prefix), mdi_format(load, "%s01.md2", prefix)};
  file_list models = files->count > 0 ? mdi_list_files(files, prefix, ".md2")
                                      : (file_list){usual, COUNT_OF(usual)};
  for (int i = 0; i < models.count; i++) {
    const char *file = models.names[i];
    if (mdi_find_file(files, file) && (!animated || mdi_find_sibling(files, file, ".anm")))
      return mdi_format(load, "%s", file);
  }
  return NULL;
}

static void plan_ufoai(const folder *files, description *plan, const char *body, place where) {
  static const char *const items[] = {"pistol",     "shotgun",  "smg",  "sniper",
                                      "machinegun", "fraggren", "knife"};
  span stem = mdi_stem(body);
  const char *head =
      find_md2(files, mdi_format(files->load, "%.*s_head", stem.length, stem.start), false);
  if (!head) head = find_md2(files, "head", false);
  part_plan parts[] = {{.name = "head",
                        .model = head ? head : "head01.md2",
                        .parent = "body",
                        .at = "tag_head",
                        .optional = true,
                        .rigid = true,
                        .if_mounted = true},
                       {.name = "weapon",
                        .model = "/models/weapons/assault/assault.md2",
                        .parent = "body",
                        .at = "tag_rweapon",
                        .optional = true,
                        .rigid = true,
                        .if_mounted = true}};
  mdi_plan_body(plan, body, where);
  part_plan *weapon = add_parts(plan, parts, COUNT_OF(parts), where);
  for (int i = 0; i < COUNT_OF(items); i++) {
    add_if_there(files, weapon, items[i],
                 mdi_format(files->load, "/models/weapons/%s/%s.md2", items[i], items[i]));
  }
}

const char *mdi_plan_known_layout(const folder *files, description *plan, place where) {
  if (mdi_find_file(files, "l_tris.md2") || mdi_find_file(files, "u_tris.md2")) {
    plan_md25(files, plan, where);
    return "player";
  }
  if (mdi_find_file(files, "tris.md2")) {
    plan_quake2(files, plan, where);
    return NULL;
  }
  if (mdi_find_file(files, "lower.md3") || mdi_find_file(files, "upper.md3")) {
    plan_quake3(files, plan, where);
    return "quake3";
  }
  const char *body = find_md2(files, "body", true);
  if (!body) body = find_md2(files, "", true);
  if (body) plan_ufoai(files, plan, body, where);
  return body ? "ufoai" : NULL;
}
