#include "load/stock_rules.h"

#include "base/builtin_files.h"

#define TABLE "layouts/rules.txt"

// Cuts the next word off a line, in place. It is empty at the line's end.
static char *take_word(char **line) {
  char *word = *line + strspn(*line, " \r"), *end = word + strcspn(word, " \r");
  *line = end + (*end != '\0');
  *end = '\0';
  return word;
}

// `wanted` is a name, and may end in @ and the pose that the scene starts at.
static bool has_scene(loader *load, const scene_list *scenes, const char *wanted) {
  int length = (int)strcspn(wanted, "@");
  int number = mdi_find_scene(scenes, mdi_format(load, "%.*s", length, wanted));
  if (number < 0 || !wanted[length]) return number >= 0;
  return strcmp(mdi_format(load, "@%d", scenes->items[number].info.first), wanted + length) == 0;
}

// `words` has a | between each two. A scene of one pose does not count.
static bool has_word(loader *load, const scene_list *scenes, const char *words) {
  for (int length = 0; *words; words += length + (words[length] == '|')) {
    length = (int)strcspn(words, "|");
    char *word = memcpy(mdi_scratch(load, length + 1, 1), words, (size_t)length);
    for (const scene *s = scenes->items; s < scenes->items + scenes->count; s++) {
      if (s->info.count > 1 && mdi_contains(s->info.name, word)) return true;
    }
  }
  return false;
}

static bool holds(loader *load, place where, const md25_character *character,
                  const char *condition) {
  const md25_part_info *root = &character->parts[0].info;
  span key = {condition, (int)strcspn(condition, "=")};
  const char *value = condition + key.length + (condition[key.length] == '=');
  if (mdi_span_is(key, "root")) return strcmp(root->name, value) == 0;
  if (mdi_span_is(key, "poses"))
    return strcmp(mdi_format(load, "%d", root->mesh->pose_count), value) == 0;
  if (mdi_span_is(key, "bones")) return root->mesh->bone_count > 0;
  if (mdi_span_is(key, "sidecar")) return root->sidecar != NULL;
  if (mdi_span_is(key, "scene")) return has_scene(load, &character->tracks[0].scenes, value);
  if (mdi_span_is(key, "word")) return has_word(load, &character->tracks[0].scenes, value);
  if (mdi_span_is(key, "part")) return mdi_find_part(character, value) >= 0;
  if (mdi_span_is(key, "alone")) return character->track_count == 1;
  mdi_fail(load, where, "unknown condition \"%s\"; the top of the file lists them", condition);
}

const char *mdi_choose_stock_rules(loader *load, const md25_character *character) {
  md25_file file = {0};
  mdi_builtin_file(TABLE, &file);
  char *rest = memcpy(mdi_scratch(load, (int)file.size + 2, 1), file.bytes, file.size);
  for (place where = {TABLE, 1}; *rest; where.line++) {
    char *line = rest;
    rest += strcspn(rest, "\n");
    *rest++ = '\0';
    const char *rules = take_word(&line), *condition = "";
    if (!*rules || *rules == '#') continue;
    do condition = take_word(&line);
    while (*condition && holds(load, where, character, condition));
    if (!*condition) return mdi_format(load, "%s", rules);
  }
  mdi_fail(load, (place){TABLE, 0}, "no line fits; end it with one that has no conditions");
}
