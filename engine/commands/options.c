#include "commands/options.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/text.h"
#include "plugins/md25/src/base/text.h"
#include "workbench/crowd.h"

#include <stdlib.h>
#include <string.h>

static const option table[OPTION_ID_COUNT] = {
#define OPTION(id, ...) [OPTION_##id] = {.name = __VA_ARGS__},
#include "commands/option_table.h"
#undef OPTION
};

static bool is_listed(const option_id *list, option_id id) {
  while (list && *list && *list != id) list++;
  return list && *list;
}

static bool accepts(const command *chosen, option_id id) {
  return is_listed(chosen->accepts, id) || is_listed(OPTIONS(OPTIONS_OF_ALL), id);
}

const char *options_first_given(const options *self, const option_id *list) {
  while (*list && !self->given[*list]) list++;
  return table[*list].name;
}

// ---- Reading one option ------------------------------------------------------------------------

// Returns NO_OPTION after reporting an error.
static option_id find_option(const command *chosen, const char *name) {
  suggestion nearest = {.wanted = name};
  for (option_id id = NO_OPTION + 1; id < OPTION_ID_COUNT; id++) {
    if (!accepts(chosen, id)) continue;
    if (strcmp(table[id].name, name) == 0) return id;
    if (table[id].short_name && strcmp(table[id].short_name, name) == 0) return id;
    mdi_suggest(&nearest, table[id].name);
  }
  char *advice = nearest.close ? text_format("did you mean %s?", nearest.best)
                               : text_format("see \"md25 %s --help\", or %s", chosen->name,
                                             mdi_advise(&nearest).text);
  report(MD25_ERROR, NULL, 0, "%s has no option %s; %s", chosen->name, name, advice);
  free(advice);
  return NO_OPTION;
}

// `typed` is the option's name as the user gave it. `value` is NULL if it is missing.
static void refuse_value(const option *row, const char *typed, const char *value) {
  char range[64] = "";
  if (row->most == HUGE_VAL) {
    snprintf(range, sizeof range, ", %.10g or more", row->least);
  } else if (row->most > row->least) {
    snprintf(range, sizeof range, " from %.10g to %.10g", row->least, row->most);
  }
  report(MD25_ERROR, NULL, 0, value ? "%.*s needs %s%s, not \"%s\"" : "%.*s needs %s%s",
         (int)strcspn(typed, "="), typed, row->expected, range, value);
}

// For an option whose value has two words, such as "X Y".
static bool read_two_words(options *self, const option *row, const char *first,
                           const char *second) {
  char *both = text_format("%s %s", first, second);
  bool read = strchr(row->value, ' ') && row->read(self, row, both);
  free(both);
  return read;
}

// Takes "--name", "--name=value" or "--name value". Returns how many words it used; 0 on an error.
static int parse_option(options *self, const command *chosen, char **words, int count) {
  const char *word = words[0], *next = count > 1 ? words[1] : NULL;
  size_t length = strcspn(word, "=");
  char *name = text_slice(word, length);
  option_id id = find_option(chosen, name);
  free(name);
  if (id == NO_OPTION) return 0;

  const option *row = &table[id];
  self->given[id] = true;
  bool joined = word[length] == '=';
  if (!row->value) return !joined || FAIL(NULL, 0, "%s takes no value", row->name);
  const char *value = joined ? word + length + 1 : next;
  if (value && text_starts_with(value, "--")) value = NULL;
  int used = joined ? 1 : 2;
  if (value && row->read(self, row, value)) return used;
  if (value && used < count && read_two_words(self, row, value, words[used])) return used + 1;
  refuse_value(row, word, value);
  return 0;
}

// ---- Checking them together --------------------------------------------------------------------

static bool check_complete(const options *self, const command *chosen) {
  if (self->operand_count > chosen->most_operands) {
    return FAIL(NULL, 0, "\"%s\" is one word too many; usage: md25 %s %s",
                self->operands[chosen->most_operands], chosen->name, chosen->usage);
  }
  bool complete = self->operand_count >= chosen->least_operands;
  for (const option_id *id = chosen->requires; id && *id; id++) complete &= self->given[*id];
  return complete ||
         FAIL(NULL, 0, "something is missing; usage: md25 %s %s", chosen->name, chosen->usage);
}

static bool refuse_pair(const char *one, const char *other) {
  return FAIL(NULL, 0, "%s cannot go with %s; give one or the other", one, other);
}

static bool check_crowd(const options *self) {
  const option_id *suitable =
      OPTIONS(OPTION_CROWD, OPTION_RULES, OPTION_HZ, OPTION_SECONDS, OPTION_SIZE, OPTION_CAMERA,
              OPTION_SKIN, OPTION_STEADY, OPTIONS_OF_ALL);
  for (option_id id = NO_OPTION; self->given[OPTION_CROWD] && id < OPTION_ID_COUNT; id++) {
    if (self->given[id] && !is_listed(suitable, id)) return refuse_pair(table[id].name, "--crowd");
  }
  return true;
}

// Of each of these lists, one option at most makes sense.
static const option_id *const exclusive_lists[] = {
    OPTIONS(OPTION_CUES, OPTION_CHANGES),
    OPTIONS(OPTION_CONNECT, OPTION_EXPECT),
    OPTIONS(OPTION_CONNECT, OPTION_PROP),
    OPTIONS(OPTION_TIMES, OPTION_SHEET, OPTION_SCENES, OPTION_ANIMATE),
    OPTIONS(OPTION_SECONDS, OPTION_TIMES, OPTION_SCENES),
    OPTIONS(OPTION_COLUMNS, OPTION_ANIMATE),
    OPTIONS(OPTION_RULES, OPTION_SCENES),
    OPTIONS(OPTION_INPUT, OPTION_SCENES),
    OPTIONS(OPTION_WIRE, OPTION_SCENES),
};

static bool check_exclusive(const options *self) {
  for (int i = 0; i < COUNT_OF(exclusive_lists); i++) {
    for (const option_id *id = exclusive_lists[i]; *id; id++) {
      const char *other = options_first_given(self, id + 1);
      if (self->given[*id] && other) return refuse_pair(table[*id].name, other);
    }
  }
  return true;
}

// Where the rules run: here, across a simulated link, or on a server.
static bool choose_network(options *self, const command *chosen) {
  bool serving = accepts(chosen, OPTION_LISTEN);
  self->net.remote = self->given[OPTION_CONNECT];
  self->net.simulated = !serving && self->given[OPTION_WIRE];
  if ((serving || self->net.remote) && self->simulation.hz < 1) {
    return FAIL(NULL, 0, "over a network, --hz must be at least 1");
  }
  if (serving) return true;

  const char *stray = options_first_given(self, OPTIONS(OPTION_RULES, OPTIONS_OF_LINK));
  if (self->net.remote && stray) {
    return FAIL(NULL, 0,
                "%s cannot go with --connect, where the server runs the rules and the link "
                "is real",
                stray);
  }
  stray = options_first_given(self, OPTIONS(OPTIONS_OF_LINK));
  if (!self->net.simulated && stray) {
    return FAIL(NULL, 0, "%s is for a simulated link; add --wire full or --wire classic", stray);
  }
  if (self->net.remote || !self->given[OPTION_TIMEOUT]) return true;
  return FAIL(NULL, 0, "--timeout is for a server; add --connect HOST:PORT");
}

// ---- The command line --------------------------------------------------------------------------

bool options_parse(options *self, const command *chosen, int count, char **words) {
  *self = (options){.operands = allocate((size_t)count, sizeof(const char *)),
                    .games = allocate((size_t)count, sizeof(const char *)),
                    .lenders = allocate((size_t)count, sizeof(const char *)),
                    .scenes = allocate((size_t)count, sizeof(const char *)),
                    .extra_skins = allocate((size_t)count, sizeof(const char *))};
  for (const option *row = table; row < table + OPTION_ID_COUNT; row++) {
    if (row->default_value) row->read(self, row, row->default_value);
  }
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
  self->simulation.steady = self->given[OPTION_STEADY];
  return self->given[OPTION_HELP] || (check_complete(self, chosen) && check_exclusive(self) &&
                                      check_crowd(self) && choose_network(self, chosen));
}

void options_free(options *self) {
  for (int i = 0; i < self->prop_count; i++) free((char *)self->props[i].character);
  free(self->operands);
  free(self->games);
  free(self->extra_skins);
  free(self->lenders);
  free(self->scenes);
}

void options_print_help(const command *chosen) {
  printf("usage: md25 %s %s [OPTION...]\n\n%s\n\n", chosen->name, chosen->usage, chosen->details);
  for (option_id id = NO_OPTION + 1; id < OPTION_ID_COUNT; id++) {
    if (!accepts(chosen, id)) continue;
    const option *row = &table[id];
    char *form = text_format("%s%s%s %s", row->short_name ? row->short_name : "",
                             row->short_name ? ", " : "", row->name, row->value ? row->value : "");
    printf("  %-30s %s", form, row->help);
    if (row->default_value) printf(" (default %s)", row->default_value);
    putchar('\n');
    free(form);
  }
}
