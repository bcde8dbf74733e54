#include "load/scenes/player_scenes.h"

#include "base/builtin_files.h"
#include "formats/common/tokenizer.h"

#include <math.h>

#define TABLE "layouts/player_scenes.txt"
#define ANIMINFO_ROW "first count fps"

// Fewer scenes than this may be in their usual places by chance.
enum { LEAST_IN_PLACE = 3 };

// ---- The usual scenes --------------------------------------------------------------------------

enum { MAX_USUAL_SCENES = 64 };

typedef struct usual_scene {
  const char *name, *other_spelling; // the second may be NULL
  bool in_animinfo, loops;
} usual_scene;

typedef struct usual_scenes {
  usual_scene items[MAX_USUAL_SCENES];
  int count;
} usual_scenes;

static bool take_flag(tokenizer *t) {
  span word;
  return mdi_next_on_line(t, &word) && mdi_span_is(word, "yes");
}

static usual_scenes read_usual_scenes(loader *load) {
  md25_file file = {0};
  mdi_builtin_file(TABLE, &file);
  tokenizer t = mdi_tokenize(load, TABLE, file);
  usual_scenes all = {0};
  for (span word; all.count < MAX_USUAL_SCENES && mdi_next_token(&t, &word);) {
    usual_scene row = {.name = mdi_keep_name(load, word)};
    row.in_animinfo = take_flag(&t);
    row.loops = take_flag(&t);
    if (mdi_next_on_line(&t, &word)) row.other_spelling = mdi_keep_name(load, word);
    all.items[all.count++] = row;
  }
  return all;
}

// A name's place in the usual order, or -1.
static int place_of(const usual_scenes *usual, const char *name) {
  for (int i = 0; i < usual->count; i++) {
    const usual_scene *row = &usual->items[i];
    if (mdi_same_name(name, row->name)) return i;
    if (row->other_spelling && mdi_same_name(name, row->other_spelling)) return i;
  }
  return -1;
}

// A copy in scratch memory, with room for `extra` more.
static scene *copy_scenes(loader *load, const scene_list *scenes, int extra) {
  scene *items = mdi_scratch(load, scenes->count + extra, sizeof *items);
  return memcpy(items, scenes->items, (size_t)scenes->count * sizeof *items);
}

static scene_list replace_scenes(loader *load, const scene_list *old, const scene *items,
                                 int count) {
  scene_list scenes = mdi_keep_scenes(load, items, count, old->sidecar);
  scenes.default_scene = old->default_scene;
  scenes.fixed = old->fixed;
  scenes.without_animinfo = old->without_animinfo;
  return scenes;
}

// ---- .animinfo ---------------------------------------------------------------------------------

// A line numbers scenes, as DarkPlaces' `frame` does. So it names one scene that has its own poses
// and rate, or else a run of scenes that are one pose each.
static scene read_animinfo_line(tokenizer *t, span word, const scene_list *own,
                                const usual_scene *row) {
  int first = (int)mdi_token_as_number(t, word, "first frame", ANIMINFO_ROW);
  int count = (int)mdi_take_number(t, "count", ANIMINFO_ROW);
  double fps = mdi_take_number(t, "rate", ANIMINFO_ROW);
  if (first < 0 || count < 1 || count > own->count - first) {
    mdi_warn(t->load, t->where,
             "\"%d %d\", for %s, is not among the model's %d frames, and is skipped; "
             "write " ANIMINFO_ROW,
             first, count, row->name, own->count);
    return (scene){0};
  }
  const md25_scene *start = &own->items[first].info;
  scene found = looping_scene(row->name, start->first, start->count, start->fps);
  found.info.loop = row->loops;
  if (start->count > 1) return found;
  found.info.fps = (float)fmax(fps, 1);
  for (const scene *next = &own->items[first + 1]; found.info.count < count; next++) {
    if (next->info.first != found.info.first + found.info.count) break;
    found.info.count++;
  }
  return found;
}

scene_list mdi_add_animinfo(const folder *files, const char *file, scene_list scenes) {
  loader *load = files->load;
  const char *path = mdi_find_file(files, mdi_format(load, "%s.animinfo", file));
  if (!path || !mdi_open(load, path)) return scenes;
  tokenizer t = mdi_tokenize(load, path, load->file);
  usual_scenes usual = read_usual_scenes(load);
  scene *items = copy_scenes(load, &scenes, usual.count);
  int count = scenes.count;
  span word;
  for (int i = 0; i < usual.count; i++) {
    if (!usual.items[i].in_animinfo || !mdi_next_token(&t, &word)) continue;
    int known = mdi_find_scene(&scenes, usual.items[i].name);
    bool sidecar_wins = known >= 0 && scenes.sidecar;
    scene listed =
        sidecar_wins ? (scene){0} : read_animinfo_line(&t, word, &scenes, &usual.items[i]);
    if (listed.info.name) items[known >= 0 ? known : count++] = listed;
    while (mdi_next_on_line(&t, &word)) continue;
  }
  scenes.without_animinfo = memcpy(mdi_keep(load, 1, sizeof scenes), &scenes, sizeof scenes);
  return replace_scenes(load, &scenes, items, count);
}

// ---- Aliases -----------------------------------------------------------------------------------

// A model's scenes, less any that stand for its single poses.
typedef struct animations {
  scene *items;
  int count;
} animations;

// All but the last word, such as "hero " or "Armature|".
static span prefix_of(const char *name) {
  int length = (int)strlen(name);
  while (length > 0 && !strchr(" _|.:/-", name[length - 1])) length--;
  return (span){name, length};
}

static bool has_prefix(const char *name, span prefix) {
  return strncmp(name, prefix.start, (size_t)prefix.length) == 0;
}

// The prefix that usual names have, if over half of the scenes have it too. Otherwise it is empty.
// Where one prefix has a majority, it is the one left standing when unlike ones cancel in pairs.
static span find_prefix(const usual_scenes *usual, animations all) {
  span leader = {"", 0};
  int lead = 0, sharing = 0;
  for (int i = 0; i < all.count; i++) {
    const char *name = all.items[i].info.name;
    span prefix = prefix_of(name);
    if (place_of(usual, name + prefix.length) < 0) continue;
    if (lead == 0) leader = prefix;
    lead += prefix.length == leader.length && has_prefix(name, leader) ? 1 : -1;
  }
  for (int i = 0; i < all.count; i++) sharing += has_prefix(all.items[i].info.name, leader);
  return 2 * sharing > all.count ? leader : (span){"", 0};
}

// Returns how many scenes got an alias.
static int alias_by_name(const usual_scenes *usual, animations all) {
  span prefix = find_prefix(usual, all);
  int aliased = 0;
  for (scene *s = all.items; s < all.items + all.count; s++) {
    const char *name = s->info.name, *rest = name + (has_prefix(name, prefix) ? prefix.length : 0);
    int at = place_of(usual, rest);
    if (at >= 0) rest = usual->items[at].name;
    if (!*rest || mdi_same_name(rest, name)) continue;
    s->alias = rest;
    aliased++;
  }
  return aliased;
}

static const char *skip_digits(const char *text) {
  while (is_digit(*text)) text++;
  return text;
}

static bool differ_only_in_digits(const char *a, const char *b) {
  for (;; a++, b++) {
    a = skip_digits(a);
    b = skip_digits(b);
    if (*a != *b || !*a) return *a == *b;
  }
}

static int known_place(const usual_scenes *usual, const scene *s) {
  return place_of(usual, s->alias ? s->alias : s->info.name);
}

// No usual name may be out of its place. Then it is enough that a few are in place, or that the
// scenes are only numbered, or that there are exactly as many as usual.
static bool is_in_usual_order(const usual_scenes *usual, animations all) {
  if (all.count < usual->count) return false;
  int in_place = 0, numbered = 0, moving = 0;
  for (int i = 0; i < all.count; i++) {
    int at = known_place(usual, &all.items[i]);
    if (at >= 0 && at != i) return false;
    if (i >= usual->count) continue;
    in_place += at == i;
    numbered += differ_only_in_digits(all.items[0].info.name, all.items[i].info.name);
    moving += all.items[i].info.count > 1;
  }
  return 2 * moving > usual->count &&
         (in_place >= LEAST_IN_PLACE || numbered == usual->count || all.count == usual->count);
}

// Returns how many scenes got an alias.
static int alias_by_order(loader *load, place where, const usual_scenes *usual, animations all) {
  int aliased = 0;
  scene *last = NULL;
  for (int i = 0; i < usual->count; i++) {
    if (known_place(usual, &all.items[i]) == i) continue;
    last = &all.items[i];
    last->alias = usual->items[i].name;
    aliased++;
  }
  if (last && load->thorough) {
    mdi_report(load->host, MD25_PRINT, where,
               "%d scenes are known by Nexuiz's order, such as \"%s\" for %s; if that is wrong, "
               "name them in a .framegroups sidecar",
               aliased, last->info.name, last->alias);
  }
  return aliased;
}

scene_list mdi_alias_player_scenes(loader *load, const md25_mesh *mesh, scene_list scenes) {
  if (mesh->bone_count == 0) return scenes;
  usual_scenes usual = read_usual_scenes(load);
  scene *items = copy_scenes(load, &scenes, 0);
  int single_poses =
      !scenes.sidecar && scenes.default_scene == mesh->pose_count ? mesh->pose_count : 0;
  animations all = {items + single_poses, scenes.count - single_poses};
  int aliased = alias_by_name(&usual, all);
  if (is_in_usual_order(&usual, all))
    aliased += alias_by_order(load, (place){mesh->path, 0}, &usual, all);
  return aliased > 0 ? replace_scenes(load, &scenes, items, scenes.count) : scenes;
}
