#include "base/number.h"
#include "base/report.h"
#include "commands/commands.h"

#include <stdlib.h>

enum { Z_STEPS = 16 }; // Build's Z points down, in steps of 1/16 of a unit

static void print_height(float height, char after) {
  number_print(stdout, -Z_STEPS * (double)height, 0);
  putchar(after);
}

// Probes down through the shape at one point. The matrix turns it to face as it does in the map.
static void print_ranges(const md25_api *api, const md25_shape *shape, const double at[2]) {
  float east = shape->drawn_facing[0], north = shape->drawn_facing[1];
  const float matrix[16] = {east, north, 0, 0, -north, east, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
  float point[3] = {(float)at[0], (float)-at[1], INFINITY}, top, bottom;
  puts("top\tbottom");
  for (;;) {
    api->shape_probe(shape, matrix, point, &top, NULL);
    if (!isfinite(top)) return;
    point[2] = nextafterf(top, -INFINITY);
    if (!api->shape_probe(shape, matrix, point, NULL, &bottom)) bottom = top;
    print_height(top, '\t');
    print_height(bottom, '\n');
    point[2] = fminf(bottom - 1e-3F, nextafterf(bottom, -INFINITY));
  }
}

static bool print_picnum(const md25_api *api, const md25_clip_map *map, const options *chosen) {
  bool flat = chosen->given[OPTION_FLOOR];
  const md25_shape *shape = api->clip_map_shape(map, chosen->picnum, flat);
  if (shape) {
    print_ranges(api, shape, chosen->point);
    return true;
  }
  if (api->clip_map_shape(map, chosen->picnum, !flat)) {
    return FAIL(chosen->operands[0], 0, "picnum %d has only %s layers; %s --floor-aligned",
                chosen->picnum, flat ? "upright" : "floor-aligned", flat ? "leave out" : "add");
  }
  return FAIL(chosen->operands[0], 0,
              "there is no shape for picnum %d; put a sprite of it in an inner sector",
              chosen->picnum);
}

static exit_status run_clip(host *owner, const options *chosen) {
  char *path = host_locate(owner, chosen->operands[0], "map or folder");
  md25_clip_map *map = path ? owner->api->clip_map_load(&owner->callbacks, path) : NULL;
  bool printed = map && print_picnum(owner->api, map, chosen);
  owner->api->clip_map_free(map);
  free(path);
  return printed ? EXIT_OK : EXIT_BAD_INPUT;
}

const command clip_command = {
    .name = "clip",
    .usage = "MAP --picnum N --at X Y",
    .summary = "list what is solid in a Build clip shape, at a point",
    .details =
        "Prints a tab-separated row for each solid range of a sprite, from the highest: top\n"
        "bottom. All is in map units from the sprite as it is drawn, so Y is south and Z down.\n"
        "_clipshape0.map to _clipshape9.map are read as one; name any of them, or their folder.",
    .least_operands = 1,
    .most_operands = 1,
    .accepts = OPTIONS(OPTION_PICNUM, OPTION_POINT, OPTION_FLOOR),
    .requires = OPTIONS(OPTION_PICNUM, OPTION_POINT),
    .mods = MODS_NOT_OPENED,
    .run = run_clip,
};
