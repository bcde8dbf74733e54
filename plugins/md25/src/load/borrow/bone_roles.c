#include "load/borrow/bone_roles.h"

#include "base/loader.h"
#include "base/text.h"

typedef struct role_ending {
  const char *ending;
  bone_role role;
  limb_kind kind;
} role_ending;

// The first that fits is taken.
static const role_ending endings[] = {
    {"clavicle", ROLE_COLLAR, LIMB_ARM}, {"shoulder", ROLE_COLLAR, LIMB_ARM},
    {"collar", ROLE_COLLAR, LIMB_ARM},   {"forearm", ROLE_LOWER, LIMB_ARM},
    {"lowerarm", ROLE_LOWER, LIMB_ARM},  {"armlower", ROLE_LOWER, LIMB_ARM},
    {"elbow", ROLE_LOWER, LIMB_ARM},     {"arm", ROLE_UPPER, LIMB_ARM},
    {"armupper", ROLE_UPPER, LIMB_ARM},  {"hand", ROLE_END, LIMB_ARM},
    {"wrist", ROLE_END, LIMB_ARM},       {"calf", ROLE_LOWER, LIMB_LEG},
    {"shin", ROLE_LOWER, LIMB_LEG},      {"lowerleg", ROLE_LOWER, LIMB_LEG},
    {"leglower", ROLE_LOWER, LIMB_LEG},  {"knee", ROLE_LOWER, LIMB_LEG},
    {"thigh", ROLE_UPPER, LIMB_LEG},     {"leg", ROLE_UPPER, LIMB_LEG},
    {"legupper", ROLE_UPPER, LIMB_LEG},  {"foot", ROLE_END, LIMB_LEG},
    {"ankle", ROLE_END, LIMB_LEG},       {"toe", ROLE_TOE, LIMB_LEG},
    {"toes", ROLE_TOE, LIMB_LEG},        {"toebase", ROLE_TOE, LIMB_LEG},
    {"ball", ROLE_TOE, LIMB_LEG},        {"head", ROLE_HEAD, LIMB_ARM}};

static const char *const helper_words[] = {"ik",   "fk",     "mch",   "org",  "ctrl", "control",
                                           "pole", "target", "twist", "roll", "tag"};

static bool is_capital(char c) {
  return c >= 'A' && c <= 'Z';
}

// Words are runs of letters, and a capital starts one: "LeftUpLeg", "LFoot", "handIK.l".
static span next_word(const char *text) {
  while (*text && !is_letter(*text)) text++;
  int length = *text != '\0';
  for (; is_letter(text[length]); length++) {
    bool before_small = is_letter(text[length + 1]) && !is_capital(text[length + 1]);
    if (is_capital(text[length]) && (!is_capital(text[length - 1]) || before_small)) break;
  }
  return (span){text, length};
}

static bool marks_helper(span word) {
  for (int i = 0; i < COUNT_OF(helper_words); i++) {
    if (mdi_span_is(word, helper_words[i])) return true;
  }
  return false;
}

static limb_side side_in(span word) {
  if (mdi_span_is(word, "l") || mdi_span_is(word, "left")) return ON_LEFT;
  return mdi_span_is(word, "r") || mdi_span_is(word, "right") ? ON_RIGHT : ON_NEITHER;
}

named_role mdi_role_in_name(const char *name) {
  const named_role none = {ROLE_NONE, LIMB_ARM, ON_NEITHER};
  char letters[128] = "";
  int length = 0;
  limb_side side = ON_NEITHER;
  for (span word = next_word(name); word.length > 0; word = next_word(word.start + word.length)) {
    if (marks_helper(word) || word.length >= COUNT_OF(letters) - length) return none;
    if (side_in(word) != ON_NEITHER) {
      side = side_in(word);
      continue;
    }
    memcpy(letters + length, word.start, (size_t)word.length);
    length += word.length;
  }
  for (const role_ending *e = endings; e < endings + COUNT_OF(endings); e++) {
    if (mdi_ends_with(letters, e->ending) && (side == ON_NEITHER) == (e->role == ROLE_HEAD))
      return (named_role){e->role, e->kind, side};
  }
  return none;
}
