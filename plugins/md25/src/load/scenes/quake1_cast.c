#include "load/scenes/quake1_cast.h"

#include "base/builtin_files.h"
#include "base/path.h"
#include "formats/common/tokenizer.h"

#define TABLE "layouts/quake1.txt"

enum { QUAKE_FPS = 10 };

// Exporters drop the last pose, and authors add a few, as to paint the skin on.
enum { MOST_MISSING = 1, MOST_SPARE = 8 };

// Reads a block's names, count and brace. Returns false at the end of the table.
static bool read_heading(tokenizer *t, const char *name, int poses, bool *fits) {
  bool named = false;
  span token;
  for (; mdi_next_token(t, &token); named |= mdi_span_is(token, name)) {
    if (!is_digit(*token.start)) continue;
    int spare = poses - (int)mdi_token_as_number(t, token, "count", "NAME count {");
    *fits = named && spare >= -MOST_MISSING && spare <= MOST_SPARE;
    return mdi_next_token(t, &token);
  }
  return false;
}

// Returns false at the end of a block.
static bool read_scene(tokenizer *t, span *name, md25_scene *poses) {
  if (!mdi_next_token(t, name) || *name->start == '}') return false;
  poses->first = (int)mdi_take_number(t, "first pose", "name first count");
  poses->count = (int)mdi_take_number(t, "count", "name first count");
  return true;
}

// Adds none if the poses' names put one of the block's scenes elsewhere: it is another creature.
static scene_list add_block(tokenizer *t, const md25_mesh *mesh, scene_list guessed) {
  scene *all = NULL;
  int count = 0, default_scene = -1;
  for (; count < guessed.count; count++) {
    all = mdi_extend(t->load, all, count, sizeof *all);
    all[count] = guessed.items[count];
  }
  span word;
  for (md25_scene poses; read_scene(t, &word, &poses);) {
    const char *name = mdi_keep_name(t->load, word);
    int known = mdi_find_scene(&guessed, name);
    if (known >= 0 && guessed.items[known].info.first != poses.first) return guessed;
    if (default_scene < 0) default_scene = known >= 0 ? known : count;
    if (known >= 0) continue;
    if (poses.first == mesh->pose_count) poses.first--;
    if (poses.first + poses.count > mesh->pose_count) poses.count--;
    all = mdi_extend(t->load, all, count, sizeof *all);
    all[count++] = looping_scene(name, poses.first, poses.count, QUAKE_FPS);
  }
  scene_list list = mdi_keep_scenes(t->load, all, count, NULL);
  list.default_scene = default_scene;
  return list;
}

// Leaves `t` at the first scene of the model's block. Returns false if it has none.
static bool find_block(loader *load, const md25_mesh *mesh, tokenizer *t) {
  md25_file file = {0};
  mdi_builtin_file(TABLE, &file);
  *t = mdi_tokenize(load, TABLE, file);
  const char *stem = mdi_keep_name(load, mdi_stem(mesh->path));
  for (bool fits = false; read_heading(t, stem, mesh->pose_count, &fits);) {
    if (fits) return true;
    span name;
    for (md25_scene poses; read_scene(t, &name, &poses);) continue;
  }
  return false;
}

bool mdi_is_in_quake1_cast(loader *load, const md25_mesh *mesh) {
  tokenizer t;
  return find_block(load, mesh, &t);
}

scene_list mdi_add_quake1_scenes(loader *load, const md25_mesh *mesh, scene_list guessed) {
  tokenizer t;
  return find_block(load, mesh, &t) ? add_block(&t, mesh, guessed) : guessed;
}
