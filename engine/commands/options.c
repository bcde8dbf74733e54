#include "commands/options.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/text.h"
#include "commands/option_list.h"
#include "plugins/md25/src/base/text.h"

#include <stdlib.h>
#include <string.h>

enum { USUAL_PORT = 27925 };

static bool accepts(const command *chosen, const option *candidate) {
  return ((chosen->accepts | OPTIONS_OF_ALL) & candidate->flag) != 0;
}

static const option *find_option(const command *chosen, const char *name) {
  suggestion nearest = {.wanted = name};
  for (const option *known = known_options; known->name; known++) {
    if (!accepts(chosen, known)) continue;
    if (strcmp(known->name, name) == 0) return known;
    if (known->short_name && strcmp(known->short_name, name) == 0) return known;
    mdi_suggest(&nearest, known->name);
  }
  char *advice = nearest.distance <= 2 ? text_format("did you mean %s?", nearest.best)
                                       : text_format("see \"md25 %s --help\"", chosen->name);
  report(MD25_ERROR, NULL, 0, "%s has no option %s; %s", chosen->name, name, advice);
  free(advice);
  return NULL;
}

// A point may come as two words.
static bool read_two_words(options *self, const option *known, const char *first,
                           const char *second) {
  char *both = text_format("%s %s", first, second);
  bool read = known->flag == OPTION_POINT && option_read_value(self, known->flag, both);
  free(both);
  return read;
}

// Takes "--name", "--name=value" or "--name value". Returns how many words it used; 0 on an error.
static int parse_option(options *self, const command *chosen, char **words, int count) {
  const char *word = words[0], *next = count > 1 ? words[1] : NULL;
  size_t length = strcspn(word, "=");
  char *name = text_slice(word, length);
  const option *known = find_option(chosen, name);
  free(name);
  if (!known) return 0;

  self->given |= known->flag;
  bool joined = word[length] == '=';
  if (!known->value) return !joined || FAIL(NULL, 0, "%s takes no value", known->name);
  const char *value = joined ? word + length + 1 : next;
  if (!value || text_starts_with(value, "--")) {
    return FAIL(NULL, 0, "%.*s needs %s", (int)length, word, known->expected);
  }
  int used = joined ? 1 : 2;
  if (option_read_value(self, known->flag, value)) return used;
  if (used < count && read_two_words(self, known, value, words[used])) return used + 1;
  return FAIL(NULL, 0, "%.*s needs %s, not \"%s\"", (int)length, word, known->expected, value);
}

static bool check_complete(const options *self, const command *chosen) {
  if (self->operand_count > chosen->most_operands) {
    return FAIL(NULL, 0, "\"%s\" is one word too many; usage: md25 %s %s",
                self->operands[chosen->most_operands], chosen->name, chosen->usage);
  }
  if (self->operand_count < chosen->least_operands || (chosen->requires & ~self->given)) {
    return FAIL(NULL, 0, "something is missing; usage: md25 %s %s", chosen->name, chosen->usage);
  }
  return true;
}

// The name of the first of these options that was given, or NULL.
static const char *first_given(const options *self, option_set flags) {
  for (const option *known = known_options; known->name; known++) {
    if (self->given & flags & known->flag) return known->name;
  }
  return NULL;
}

static bool check_crowd(const options *self) {
  option_set suitable = OPTION_CROWD | OPTION_RULES | OPTION_SECONDS | OPTION_SIZE | OPTION_CAMERA |
                        OPTION_SKIN | OPTIONS_OF_ALL;
  const char *stray = self->given & OPTION_CROWD ? first_given(self, ~suitable) : NULL;
  return !stray || FAIL(NULL, 0, "%s cannot go with --crowd; give one or the other", stray);
}

// Of each of these sets, one option at most makes sense.
static bool check_exclusive(const options *self) {
  static const option_set sets[] = {
      OPTION_CUES | OPTION_CHANGES,
      OPTION_EXPECT | OPTION_CONNECT,
      OPTION_PROP | OPTION_CONNECT,
      OPTION_TIMES | OPTION_SHEET | OPTION_SCENES | OPTION_ANIMATE,
      OPTION_TIMES | OPTION_SECONDS | OPTION_SCENES,
      OPTION_ANIMATE | OPTION_COLUMNS,
      OPTION_SCENES | OPTION_RULES,
      OPTION_SCENES | OPTION_INPUT,
      OPTION_SCENES | OPTION_WIRE,
  };
  for (int i = 0; i < COUNT_OF(sets); i++) {
    option_set given = self->given & sets[i], others = given & (given - 1); // all but the lowest
    if (!others) continue;
    return FAIL(NULL, 0, "%s cannot go with %s; give one or the other",
                first_given(self, given & ~others), first_given(self, others));
  }
  return true;
}

// Where the rules run: here, across a simulated link, or on a server.
static bool choose_network(options *self, const command *chosen) {
  bool serving = chosen->accepts & OPTION_LISTEN;
  self->net.remote = self->given & OPTION_CONNECT;
  self->net.simulated = !serving && (self->given & OPTION_WIRE);
  if ((serving || self->net.remote) && self->simulation.hz < 1) {
    return FAIL(NULL, 0, "over a network, --hz must be at least 1");
  }
  if (serving) return true;

  const char *stray = first_given(self, OPTIONS_OF_LINK | OPTION_RULES);
  if (self->net.remote && stray) {
    return FAIL(NULL, 0,
                "%s cannot go with --connect, where the server runs the rules and the link "
                "is real",
                stray);
  }
  stray = first_given(self, OPTIONS_OF_LINK);
  if (!self->net.simulated && stray) {
    return FAIL(NULL, 0, "%s is for a simulated link; add --wire full or --wire classic", stray);
  }
  if (self->net.remote || !(self->given & OPTION_TIMEOUT)) return true;
  return FAIL(NULL, 0, "--timeout is for a server; add --connect HOST:PORT");
}

bool options_parse(options *self, const command *chosen, int count, char **words) {
  *self = (options){.operands = allocate((size_t)count, sizeof(const char *)),
                    .games = allocate((size_t)count, sizeof(const char *)),
                    .simulation = {.hz = USUAL_HZ},
                    .net = {.snapshots = 20,
                            .seed = 1,
                            .address = {"127.0.0.1", USUAL_PORT},
                            .timeout = 5,
                            .bots = 3,
                            .clients = 16},
                    .time_count = 1,
                    .fps = 30,
                    .camera = {.yaw = -45, .pitch = 12}};
  bool only_operands = false;
  for (int i = 0, used; i < count; i += used) {
    used = 1;
    if (only_operands || words[i][0] != '-') {
      self->operands[self->operand_count++] = words[i];
    } else if (strcmp(words[i], "--") == 0) {
      only_operands = true;
    } else {
      used = parse_option(self, chosen, words + i, count - i);
      if (used == 0) return false;
    }
  }
  self->simulation.character = self->operands[0];
  return (self->given & OPTION_HELP) || (check_complete(self, chosen) && check_exclusive(self) &&
                                         check_crowd(self) && choose_network(self, chosen));
}

void options_free(options *self) {
  for (int i = 0; i < self->prop_count; i++) free((char *)self->props[i].character);
  free(self->operands);
  free(self->games);
}

void options_print_help(const command *chosen) {
  printf("usage: md25 %s %s [OPTION...]\n\n%s\n\n", chosen->name, chosen->usage, chosen->details);
  for (const option *known = known_options; known->name; known++) {
    if (!accepts(chosen, known)) continue;
    char *form =
        text_format("%s%s%s %s", known->short_name ? known->short_name : "",
                    known->short_name ? ", " : "", known->name, known->value ? known->value : "");
    printf("  %-30s %s\n", form, known->help);
    free(form);
  }
}
