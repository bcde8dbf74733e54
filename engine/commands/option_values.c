#include "base/number.h"
#include "base/text.h"
#include "commands/option_list.h"
#include "workbench/crowd.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_SIDE = 8192, LAST_PORT = 65535, LONGEST_DELAY_MS = 10000 };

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

static bool parse_point(options *self, const char *text) {
  return parse_numbers(text, " ,", self->point, 2) == 2 && fabs(self->point[0]) < 1e10 &&
         fabs(self->point[1]) < 1e10;
}

static bool parse_prop(options *self, const char *text) {
  if (strcmp(text, "none") == 0) return true;
  const char *place = strrchr(text, '@');
  double numbers[3] = {0};
  if (!place || place == text || self->prop_count == MOST_PROPS ||
      parse_numbers(place + 1, ",", numbers, 3) < 2 || fabs(numbers[0]) + fabs(numbers[1]) > 1e6)
    return false;
  self->props[self->prop_count++] = (prop_setup){text_slice(text, (size_t)(place - text)),
                                                 numbers[0], numbers[1], numbers[2], NULL};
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

static bool parse_net_value(net_setup *net, option_set flag, const char *text) {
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

bool option_read_value(options *self, option_set flag, const char *text) {
  switch (flag) {
  case OPTION_OUTPUT:
  case OPTION_FOLDER:
    return parse_path(&self->output, text);
  case OPTION_RULES:
    return parse_path(&self->simulation.rules, text);
  case OPTION_INPUT:
    return parse_path(&self->simulation.scenario, text);
  case OPTION_GAME:
    return parse_path(&self->games[self->game_count++], text);
  case OPTION_EXPECT:
    return parse_path(&self->expected, text);
  case OPTION_FPS:
    return parse_whole(text, 1, 100, &self->fps);
  case OPTION_VIEW:
    self->simulation.view = strcmp(text, "first") == 0 ? MD25_FIRST_PERSON : MD25_THIRD_PERSON;
    return strcmp(text, "first") == 0 || strcmp(text, "third") == 0;
  case OPTION_SKIN:
    return parse_path(&self->simulation.skin, text);
  case OPTION_POSE:
    return parse_whole(text, 0, INT_MAX, &self->pose);
  case OPTION_PICNUM:
    return parse_whole(text, 1, INT16_MAX, &self->picnum);
  case OPTION_POINT:
    return parse_point(self, text);
  case OPTION_CROWD:
    return parse_whole(text, 1, MOST_IN_CROWD, &self->crowd);
  case OPTION_PROP:
    return parse_prop(self, text);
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
