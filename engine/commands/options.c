#include "commands/options.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/report.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_SIDE = 8192, USUAL_PORT = 27925, LAST_PORT = 65535, LONGEST_DELAY_MS = 10000 };

typedef struct option {
  option_flag flag;
  const char *name, *short_name;
  const char *value;    // as the help names it; NULL for a switch
  const char *expected; // what a good value is
  const char *help;
} option;

static const option known_options[] = {
    {OPTION_OUTPUT, "--output", "-o", "FILE", "a file's name", "the file to write"},
    {OPTION_RULES, "--rules", NULL, "FILE", "a file's name",
     "Lua rules (default: the character's own, or the stock ones)"},
    {OPTION_INPUT, "--input", NULL, "SCENARIO", "a file's name", "a file of timed inputs to play"},
    {OPTION_HZ, "--hz", NULL, "N", "a number from 0.001 to 10000",
     "ticks of the rules a second (default 60)"},
    {OPTION_SECONDS, "--seconds", NULL, "S", "seconds, 0 or more", "when to stop"},
    {OPTION_CUES, "--cues", NULL, NULL, NULL, "list the cues instead: time part cue"},
    {OPTION_TIME, "--at", NULL, "T", "one time in seconds, 0 or more",
     "the moment, in seconds (default 0)"},
    {OPTION_TIMES, "--at", NULL, "T[,T...]", "up to 256 times in seconds, such as 0,0.5,1",
     "the moments, in seconds (default 0)"},
    {OPTION_COLUMNS, "--columns", NULL, "N", "a whole number from 1 to 256",
     "pictures across a contact sheet"},
    {OPTION_SIZE, "--size", NULL, "WxH", "a size such as 800x600, at most 8192 a side",
     "pixels in the window, or in each picture"},
    {OPTION_CAMERA, "--camera", NULL, "YAW,PITCH[,DISTANCE]",
     "angles such as 90,10 with a pitch from -89 to 89, then perhaps a distance up to 1e9",
     "yaw 0 sees the front and 90 the left (default -45,12, fitted)"},
    {OPTION_LOG, "--log", NULL, NULL, NULL, "print each change of scene: time part scene"},
    {OPTION_WIRE, "--wire", NULL, "classic|full", "classic or full",
     "send frame numbers alone, or all that the slots hold"},
    {OPTION_SNAPSHOTS, "--snapshots", NULL, "N", "a number from 1 to 1000",
     "snapshots a second, at most one a tick (default 20)"},
    {OPTION_LATENCY, "--latency", NULL, "MS", "milliseconds from 0 to 10000",
     "how long a packet takes, one way (default 0)"},
    {OPTION_JITTER, "--jitter", NULL, "MS", "milliseconds from 0 to 10000",
     "how much longer it may take (default 0)"},
    {OPTION_LOSS, "--loss", NULL, "SHARE", "a share from 0 to 1, such as 0.2",
     "the share of packets lost each way, 0 to 1 (default 0)"},
    {OPTION_SEED, "--seed", NULL, "N", "a whole number from 0 to 4294967295",
     "picks which packets are late or lost (default 1)"},
    {OPTION_CONNECT, "--connect", NULL, "HOST:PORT", "a host and a port, such as 127.0.0.1:27925",
     "join a server"},
    {OPTION_LISTEN, "--listen", NULL, "ADDRESS", "an IPv4 address with no port, such as 127.0.0.1",
     "where to listen (default 127.0.0.1: this machine alone)"},
    {OPTION_PORT, "--port", NULL, "N", "a whole number from 0 to 65535",
     "the UDP port; 0 picks a free one (default 27925)"},
    {OPTION_BOTS, "--bots", NULL, "N", "a whole number from 0 to 32",
     "how many scripted actors to run (default 3)"},
    {OPTION_CLIENTS, "--clients", NULL, "N", "a whole number from 1 to 32",
     "how many players may join at once (default 16)"},
    {OPTION_TIMEOUT, "--timeout", NULL, "S", "seconds from 2 to 3600",
     "give up on the other end after this much silence (default 5)"},
    {OPTION_GAME, "--game", NULL, "DIR", "a folder's name",
     "add a folder to the search path; a later one wins"},
    {OPTION_HELP, "--help", "-h", NULL, NULL, "show this"},
};

// Returns how many there are; 0 if one is not a number or there are too many.
static int parse_numbers(const char *text, const char *separators, double *numbers, int most) {
  for (int count = 0; count < most; count++) {
    text += strspn(text, " ");
    size_t length = strcspn(text, separators);
    char *piece = text_slice(text, length);
    bool parsed = number_parse(piece, &numbers[count]);
    free(piece);
    if (!parsed) return 0;
    if (text[length] == '\0') return count + 1;
    text += length + 1;
  }
  return 0;
}

static bool to_whole(double number, int most, int *whole) {
  if (number < 1 || number > most || number != floor(number)) return false;
  *whole = (int)number;
  return true;
}

static bool parse_times(options *self, const char *text, int most) {
  self->time_count = parse_numbers(text, ",", self->times, most);
  for (int i = 0; i < self->time_count; i++) {
    if (self->times[i] < 0) return false;
    self->times[i] = fabs(self->times[i]); // "-0"
  }
  return self->time_count > 0;
}

static bool parse_size(options *self, const char *text) {
  double sides[2];
  return parse_numbers(text, "xX", sides, 2) == 2 &&
         to_whole(sides[0], LONGEST_SIDE, &self->width) &&
         to_whole(sides[1], LONGEST_SIDE, &self->height);
}

static bool parse_camera(options *self, const char *text) {
  double numbers[3] = {0};
  int count = parse_numbers(text, ",", numbers, 3);
  if (count < 2 || fabs(numbers[1]) > CAMERA_STEEPEST) return false;
  if (count == 3 && (numbers[2] < 1e-6 || numbers[2] > 1e9)) return false;
  self->camera = (camera){.yaw = (float)fmod(numbers[0], 360),
                          .pitch = (float)numbers[1],
                          .distance = (float)numbers[2]};
  return true;
}

static bool parse_path(const char **path, const char *text) {
  *path = text;
  return *text != '\0';
}

static bool parse_between(const char *text, double least, double most, double *number) {
  return number_parse(text, number) && *number >= least && *number <= most;
}

static bool parse_whole(const char *text, int least, int most, int *whole) {
  double number = 0;
  if (!parse_between(text, least, most, &number) || number != floor(number)) return false;
  *whole = (int)number;
  return true;
}

static bool parse_delay(const char *milliseconds, double *seconds) {
  if (!parse_between(milliseconds, 0, LONGEST_DELAY_MS, seconds)) return false;
  *seconds /= 1000;
  return true;
}

static bool parse_seed(const char *text, uint64_t *seed) {
  double number = 0;
  if (!parse_between(text, 0, UINT32_MAX, &number) || number != floor(number)) return false;
  *seed = (uint64_t)number;
  return true;
}

// Takes the host from the start of the text. Returns what follows it, or NULL.
static const char *parse_host(const char *text, net_address *address) {
  size_t length = strcspn(text, ":");
  if (length == 0 || length >= sizeof address->host) return NULL;
  SDL_strlcpy(address->host, text, length + 1);
  return text + length;
}

static bool parse_net_value(net_setup *net, option_flag flag, const char *text) {
  switch (flag) {
  case OPTION_WIRE:
    net->mode = strcmp(text, "classic") == 0 ? MD25_WIRE_CLASSIC : MD25_WIRE_FULL;
    return strcmp(text, wire_mode_name(net->mode)) == 0;
  case OPTION_SNAPSHOTS:
    return parse_between(text, 1, 1000, &net->snapshots);
  case OPTION_LATENCY:
    return parse_delay(text, &net->quality.latency);
  case OPTION_JITTER:
    return parse_delay(text, &net->quality.jitter);
  case OPTION_LOSS:
    return parse_between(text, 0, 1, &net->quality.loss);
  case OPTION_SEED:
    return parse_seed(text, &net->seed);
  case OPTION_CONNECT:
    text = parse_host(text, &net->address);
    return text && *text == ':' && parse_whole(text + 1, 1, LAST_PORT, &net->address.port);
  case OPTION_LISTEN:
    text = parse_host(text, &net->address);
    return text && *text == '\0';
  case OPTION_PORT:
    return parse_whole(text, 0, LAST_PORT, &net->address.port);
  case OPTION_BOTS:
    return parse_whole(text, 0, MOST_BOTS, &net->bots);
  case OPTION_CLIENTS:
    return parse_whole(text, 1, MOST_CLIENTS, &net->clients);
  case OPTION_TIMEOUT:
    return parse_between(text, 2, 3600, &net->timeout);
  default:
    return false;
  }
}

static bool parse_value(options *self, option_flag flag, const char *text) {
  switch (flag) {
  case OPTION_OUTPUT:
    return parse_path(&self->output, text);
  case OPTION_RULES:
    return parse_path(&self->simulation.rules, text);
  case OPTION_INPUT:
    return parse_path(&self->simulation.scenario, text);
  case OPTION_GAME:
    return parse_path(&self->games[self->game_count++], text);
  case OPTION_HZ:
    return parse_between(text, 0.001, 10000, &self->simulation.hz);
  case OPTION_SECONDS:
    return number_parse(text, &self->seconds) && self->seconds >= 0;
  case OPTION_TIME:
    return parse_times(self, text, 1);
  case OPTION_TIMES:
    return parse_times(self, text, MOST_TIMES);
  case OPTION_COLUMNS:
    return parse_whole(text, 1, MOST_TIMES, &self->columns);
  case OPTION_SIZE:
    return parse_size(self, text);
  case OPTION_CAMERA:
    return parse_camera(self, text);
  default:
    return parse_net_value(&self->net, flag, text);
  }
}

static bool accepts(const command *chosen, const option *candidate) {
  return ((chosen->accepts | OPTIONS_OF_ALL) & (int)candidate->flag) != 0;
}

static const option *find_option(const command *chosen, const char *name) {
  nearest_name nearest = {.word = name};
  for (const option *known = known_options; known < known_options + COUNT_OF(known_options);
       known++) {
    if (!accepts(chosen, known)) continue;
    if (strcmp(known->name, name) == 0) return known;
    if (known->short_name && strcmp(known->short_name, name) == 0) return known;
    nearest_name_offer(&nearest, known->name);
  }
  char *advice = nearest.distance <= 2 ? text_format("did you mean %s?", nearest.best)
                                       : text_format("see \"md25 %s --help\"", chosen->name);
  report(MD25_ERROR, NULL, 0, "%s has no option %s; %s", chosen->name, name, advice);
  free(advice);
  return NULL;
}

// Takes "--name", "--name=value" or "--name value". Returns how many words it used; 0 on an error.
static int parse_option(options *self, const command *chosen, const char *word, const char *next) {
  size_t length = strcspn(word, "=");
  char *name = text_slice(word, length);
  const option *known = find_option(chosen, name);
  free(name);
  if (!known) return 0;

  self->given |= (int)known->flag;
  bool joined = word[length] == '=';
  if (!known->value) return !joined || FAIL(NULL, 0, "%s takes no value", known->name);
  const char *value = joined ? word + length + 1 : next;
  if (!value || text_starts_with(value, "--")) {
    return FAIL(NULL, 0, "%.*s needs %s", (int)length, word, known->expected);
  }
  if (parse_value(self, known->flag, value)) return joined ? 1 : 2;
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
static const char *first_given(const options *self, int flags) {
  for (int i = 0; i < COUNT_OF(known_options); i++) {
    if (self->given & flags & (int)known_options[i].flag) return known_options[i].name;
  }
  return NULL;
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
                    .simulation = {.hz = 60},
                    .net = {.snapshots = 20,
                            .seed = 1,
                            .address = {"127.0.0.1", USUAL_PORT},
                            .timeout = 5,
                            .bots = 3,
                            .clients = 16},
                    .time_count = 1,
                    .camera = {.yaw = -45, .pitch = 12}};
  bool only_operands = false;
  for (int i = 0, used; i < count; i += used) {
    used = 1;
    if (only_operands || words[i][0] != '-') {
      self->operands[self->operand_count++] = words[i];
    } else if (strcmp(words[i], "--") == 0) {
      only_operands = true;
    } else {
      used = parse_option(self, chosen, words[i], i + 1 < count ? words[i + 1] : NULL);
      if (used == 0) return false;
    }
  }
  self->simulation.character = self->operands[0];
  return (self->given & OPTION_HELP) ||
         (check_complete(self, chosen) && choose_network(self, chosen));
}

void options_free(options *self) {
  free(self->operands);
  free(self->games);
}

void options_print_help(const command *chosen) {
  printf("usage: md25 %s %s [OPTION...]\n\n%s\n\n", chosen->name, chosen->usage, chosen->details);
  for (int i = 0; i < COUNT_OF(known_options); i++) {
    const option *known = &known_options[i];
    if (!accepts(chosen, known)) continue;
    char *form =
        text_format("%s%s%s %s", known->short_name ? known->short_name : "",
                    known->short_name ? ", " : "", known->name, known->value ? known->value : "");
    printf("  %-30s %s\n", form, known->help);
    free(form);
  }
}
