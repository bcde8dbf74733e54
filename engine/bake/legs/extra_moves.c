// Scenes that the user asks for by name, for rules of their own.
#include "bake/legs/leg_moves.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_POSES = 64, LONGEST_NAME = 40 };
static const char KEY[] = "scenes", SEPARATORS[] = " \t,";
static const char LETTERS[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

static bool is_taken(const move_list *moves, const char *name) {
  for (const move *each = moves->moves; each && each < moves->moves + moves->count; each++) {
    if (!text_starts_with(name, each->name)) continue;
    const char *rest = name + strlen(each->name);
    if (!*rest || (each->has_variants && !(text_compare(rest, "_a") && text_compare(rest, "_b"))))
      return true;
  }
  return false;
}

static bool add_scene(move_list *moves, clip_library *clips, recipe *choices, const char *name) {
  if (name[strspn(name, LETTERS)] || strlen(name) > LONGEST_NAME || SDL_isdigit(*name)) {
    return recipe_refuse(choices, KEY,
                         "\"%s\" cannot name a scene; use up to %d letters, digits "
                         "and underscores, with no digit first",
                         name, LONGEST_NAME);
  }
  if (is_taken(moves, name))
    return recipe_refuse(choices, KEY, "there is a scene \"%s\" already; choose another name",
                         name);

  char *words = clip_words(name);
  clip_role role = {name, "the clip for a scene of your own", .good = words};
  clip_cut cut;
  bool found = clips_choose(clips, &role, &cut);
  free(words);
  if (!found) {
    return !clips_failed(clips) &&
           recipe_refuse(choices, KEY, "\"%s\" has no clip; name one with the key \"clip.%s\"",
                         name, name);
  }
  clips_trim(clips, &role, &cut, 0, cut.end);
  bool loops = clips_loops(clips, &cut);
  move made = clips_sample(clips, &cut, (clip_sampling){loops, loops, .most_poses = MOST_POSES});
  SDL_strlcpy(made.name, name, sizeof made.name);
  move_list_add(moves, made);
  return !clips_failed(clips);
}

bool extra_moves_add(move_list *moves, clip_library *clips, recipe *choices) {
  const char *names = recipe_choice(choices, KEY);
  recipe_guess(choices, KEY, "more scenes for the whole body, such as: dance sit", "none");
  bool added = true;
  while (added && names && text_compare(names, "none")) {
    names += strspn(names, SEPARATORS);
    size_t length = strcspn(names, SEPARATORS);
    if (length == 0) break;
    char *name = text_slice(names, length);
    added = add_scene(moves, clips, choices, name);
    free(name);
    names += length;
  }
  return added;
}
