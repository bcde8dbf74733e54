#include "commands/option_values.h"

#include "base/number.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_SIDE = 8192 }; // pixels

static bool to_int(double number, int least, int most, int *whole) {
  if (number < least || number > most || number != floor(number)) return false;
  *whole = (int)number;
  return true;
}

// ---- Any field ---------------------------------------------------------------------------------

static void *field_of(options *into, const option *row) {
  return (char *)into + row->offset;
}

static bool parse_in_range(const option *row, const char *text, double *number) {
  return number_parse(text, number) && *number >= row->least && *number <= row->most;
}

bool option_read_text(options *into, const option *row, const char *text) {
  *(const char **)field_of(into, row) = text;
  return *text != '\0';
}

bool option_read_number(options *into, const option *row, const char *text) {
  return parse_in_range(row, text, field_of(into, row));
}

bool option_read_milliseconds(options *into, const option *row, const char *text) {
  if (!option_read_number(into, row, text)) return false;
  *(double *)field_of(into, row) /= 1000;
  return true;
}

bool option_read_int(options *into, const option *row, const char *text) {
  double number;
  return number_parse(text, &number) &&
         to_int(number, (int)row->least, (int)row->most, field_of(into, row));
}

bool option_read_uint64(options *into, const option *row, const char *text) {
  double number;
  if (!parse_in_range(row, text, &number) || number != floor(number)) return false;
  *(uint64_t *)field_of(into, row) = (uint64_t)number;
  return true;
}

// ---- Lists of numbers --------------------------------------------------------------------------

// Returns how many numbers there are; 0 if one is not a number or there are over `most`.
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

bool option_read_times(options *into, const option *row, const char *text) {
  (void)row;
  into->time_count = parse_numbers(text, ",", into->times, MOST_TIMES);
  for (int i = 0; i < into->time_count; i++) {
    if (into->times[i] < 0) return false;
    into->times[i] = fabs(into->times[i]); // "-0"
  }
  return into->time_count > 0;
}

bool option_read_time(options *into, const option *row, const char *text) {
  return option_read_times(into, row, text) && into->time_count == 1;
}

bool option_read_size(options *into, const option *row, const char *text) {
  (void)row;
  double sides[2];
  return parse_numbers(text, "xX", sides, 2) == 2 &&
         to_int(sides[0], 1, LONGEST_SIDE, &into->width) &&
         to_int(sides[1], 1, LONGEST_SIDE, &into->height);
}

bool option_read_camera(options *into, const option *row, const char *text) {
  (void)row;
  double numbers[3] = {0};
  int count = parse_numbers(text, ",", numbers, 3);
  if (count < 2 || fabs(numbers[1]) > CAMERA_STEEPEST) return false;
  if (count == 3 && (numbers[2] < 1e-6 || numbers[2] > 1e9)) return false;
  into->camera = (camera){.yaw = (float)fmod(numbers[0], 360),
                          .pitch = (float)numbers[1],
                          .distance = (float)numbers[2]};
  return true;
}

bool option_read_point(options *into, const option *row, const char *text) {
  (void)row;
  return parse_numbers(text, " ,", into->point, 2) == 2 && fabs(into->point[0]) < 1e10 &&
         fabs(into->point[1]) < 1e10;
}

bool option_read_prop(options *into, const option *row, const char *text) {
  (void)row;
  if (strcmp(text, "none") == 0) return true;
  const char *place = strrchr(text, '@');
  double numbers[3] = {0};
  if (!place || place == text || into->prop_count == MOST_PROPS ||
      parse_numbers(place + 1, ",", numbers, 3) < 2 || fabs(numbers[0]) + fabs(numbers[1]) > 1e6)
    return false;
  into->props[into->prop_count++] = (prop_setup){text_slice(text, (size_t)(place - text)),
                                                 numbers[0], numbers[1], numbers[2], NULL};
  return true;
}

// ---- Words -------------------------------------------------------------------------------------

bool option_read_game(options *into, const option *row, const char *text) {
  (void)row;
  into->games[into->game_count++] = text;
  return *text != '\0';
}

bool option_read_extra_skin(options *into, const option *row, const char *text) {
  (void)row;
  into->extra_skins[into->extra_skin_count++] = text;
  return *text != '\0';
}

bool option_read_lender(options *into, const option *row, const char *text) {
  (void)row;
  into->lenders[into->lender_count++] = text;
  return *text != '\0';
}

bool option_read_scene(options *into, const option *row, const char *text) {
  (void)row;
  into->scenes[into->scene_count++] = text;
  return *text != '\0';
}

bool option_read_quake2(options *into, const option *row, const char *text) {
  return option_read_target(into, row, text) && into->target == &quake2_target;
}

bool option_read_view(options *into, const option *row, const char *text) {
  (void)row;
  into->simulation.view = strcmp(text, "first") == 0 ? MD25_FIRST_PERSON : MD25_THIRD_PERSON;
  return strcmp(text, "first") == 0 || strcmp(text, "third") == 0;
}

bool option_read_aim_with(options *into, const option *row, const char *text) {
  (void)row;
  for (aiming_arms which = AIM_WITH_LEFT; which <= AIM_WITH_CHEST; which++) {
    if (strcmp(text, aiming_arms_name(which)) == 0) into->aim_with = which;
  }
  return into->aim_with != AIM_WITH_GUESS && strcmp(text, aiming_arms_name(into->aim_with)) == 0;
}

bool option_read_wire(options *into, const option *row, const char *text) {
  (void)row;
  into->net.mode = strcmp(text, "classic") == 0 ? MD25_WIRE_CLASSIC : MD25_WIRE_FULL;
  return strcmp(text, wire_mode_name(into->net.mode)) == 0;
}

bool option_read_target(options *into, const option *row, const char *text) {
  (void)row;
  into->target = target_find(text);
  return into->target != NULL;
}

// Takes the host from the start of the text. Returns what follows it, or NULL.
static const char *parse_host(const char *text, net_address *address) {
  size_t length = strcspn(text, ":");
  if (length == 0 || length >= sizeof address->host) return NULL;
  SDL_strlcpy(address->host, text, length + 1);
  return text + length;
}

bool option_read_host(options *into, const option *row, const char *text) {
  (void)row;
  text = parse_host(text, &into->net.address);
  return text && *text == '\0';
}

bool option_read_server(options *into, const option *row, const char *text) {
  (void)row;
  double port;
  text = parse_host(text, &into->net.address);
  return text && *text == ':' && number_parse(text + 1, &port) &&
         to_int(port, 1, UINT16_MAX, &into->net.address.port);
}
