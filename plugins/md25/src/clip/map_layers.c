#include "clip/map_layers.h"

#include "clip/prisms.h"

#include <math.h>

enum { Z_STEPS = 16, SOUTH = 512, NORTH = 1536 };

typedef struct layer_search {
  loader *load;
  const build_map *map;
  bool *is_outer; // by sector, as are the next two
  int *owners;    // the number of the sprite whose layer has it, plus 1
  int *members;   // the inner sectors of the layer in hand
  int member_count, outer;
} layer_search;

// ---- Sectors -----------------------------------------------------------------------------------

static const map_wall *walls_of(const build_map *map, int sector) {
  return map->walls + map->sectors[sector].first_wall;
}

static void join_layer(layer_search *s, int sprite, int sector) {
  int owner = s->owners[sector] - 1;
  if (owner == sprite) return;
  if (owner >= 0) {
    mdi_fail(s->load, s->map->where, "sector %d is in the layers of sprites %d and %d; %s", sector,
             owner, sprite,
             s->is_outer[sector] ? "give each its own outer sector" : "remove one of them");
  }
  if (s->is_outer[sector] && s->outer >= 0) {
    mdi_fail(s->load, s->map->where,
             "the layer around sector %d has two outer sectors, %d and %d; a sector with a white "
             "wall is outer, so join up the walls of one",
             s->members[0], s->outer, sector);
  }
  s->owners[sector] = sprite + 1;
  *(s->is_outer[sector] ? &s->outer : &s->members[s->member_count++]) = sector;
}

static void gather_sectors(layer_search *s, int sprite) {
  s->member_count = 0;
  s->outer = -1;
  join_layer(s, sprite, s->map->sprites[sprite].sector);
  for (int i = 0; i < s->member_count; i++) {
    const map_wall *walls = walls_of(s->map, s->members[i]);
    for (int k = 0; k < s->map->sectors[s->members[i]].wall_count; k++)
      join_layer(s, sprite, walls[k].behind);
  }
  if (s->outer >= 0) return;
  mdi_fail(s->load, s->map->where,
           "the layer around sector %d has no outer sector; draw one with white walls around it",
           s->members[0]);
}

// ---- Solids ------------------------------------------------------------------------------------

static point2 point_of(const map_wall *wall, const map_sprite *origin) {
  return (point2){(double)wall->x - origin->x, (double)origin->y - wall->y};
}

// A slope hinges on the sector's first wall. The sector lies to the right of that, and a slope of
// 4096 falls there at 45 degrees.
static plane plane_of(const build_map *map, int sector, map_plane stored,
                      const map_sprite *origin) {
  const map_wall *hinge = walls_of(map, sector);
  point2 from = point_of(hinge, origin), to = point_of(&map->walls[hinge->next], origin);
  double length = hypot(to.x - from.x, to.y - from.y);
  double steepness = length > 0 ? stored.slope / 4096.0 / length : 0;
  plane p = {0, {(from.y - to.y) * steepness, (to.x - from.x) * steepness}};
  p.height = ((double)origin->z - stored.z) / Z_STEPS - height_at(&p, from);
  return p;
}

static void add_slabs(const layer_search *s, int sector, const map_sprite *origin,
                      layer_builder *to) {
  const build_map *map = s->map;
  const map_sector *inner = &map->sectors[sector], *outer = &map->sectors[s->outer];
  if (inner->wall_count > MAX_OUTLINE_EDGES) {
    mdi_fail(s->load, map->where, "sector %d has %d walls, over the limit of %d; split it", sector,
             inner->wall_count, MAX_OUTLINE_EDGES);
  }
  edge edges[MAX_OUTLINE_EDGES];
  for (int i = 0; i < inner->wall_count; i++) {
    const map_wall *wall = &walls_of(map, sector)[i];
    edges[i] = (edge){point_of(wall, origin), point_of(&map->walls[wall->next], origin)};
  }
  prism upper = {edges, inner->wall_count, plane_of(map, sector, inner->ceiling, origin),
                 plane_of(map, s->outer, outer->ceiling, origin)};
  prism lower = {edges, inner->wall_count, plane_of(map, s->outer, outer->floor, origin),
                 plane_of(map, sector, inner->floor, origin)};
  if ((inner->ceiling.parallax || mdi_add_prism(to, &upper)) &&
      (inner->floor.parallax || mdi_add_prism(to, &lower)))
    return;
  mdi_fail(s->load, map->where, "sector %d has walls that cross; move them apart", sector);
}

// ---- Layers ------------------------------------------------------------------------------------

static void add_aliases(const layer_search *s, int sector, map_layer *to) {
  for (int i = 0; i < s->map->sectors[sector].wall_count; i++) {
    const map_wall *wall = &walls_of(s->map, sector)[i];
    int low = wall->lotag < wall->hitag ? wall->lotag : wall->hitag;
    int high = wall->lotag + wall->hitag - low;
    if (high <= 0) continue;
    to->aliases = mdi_extend(s->load, to->aliases, to->alias_count, sizeof *to->aliases);
    to->aliases[to->alias_count++] = (alias_range){low > 0 ? low : high, high};
  }
}

static void check_sprite(const layer_search *s, int number) {
  const map_sprite *sprite = &s->map->sprites[number];
  if (sprite->x_repeat == 0 || sprite->y_repeat == 0) {
    mdi_fail(s->load, s->map->where, "sprite %d in sector %d has a repeat of 0; give it a size",
             number, sprite->sector);
  }
  bool askew = sprite->angle != NORTH && sprite->angle != SOUTH;
  if (sprite->translucent || !(askew || sprite->flipped)) return;
  mdi_warn(s->load, s->map->where,
           "sprite %d in sector %d is %s, so its shape may not lie as you meant; %s", number,
           sprite->sector, askew ? "askew" : "flipped", askew ? "face it north" : "flip it back");
}

static map_layer make_layer(layer_search *s, int sprite) {
  const map_sprite *origin = &s->map->sprites[sprite];
  map_layer layer = {.sprite = *origin, .where = s->map->where, .sector = origin->sector};
  layer_builder built = {.load = s->load};
  gather_sectors(s, sprite);
  check_sprite(s, sprite);
  for (int i = 0; i < s->member_count; i++) {
    add_slabs(s, s->members[i], origin, &built);
    add_aliases(s, s->members[i], &layer);
  }
  add_aliases(s, s->outer, &layer);
  layer.solid = mdi_finish_layer(&built);
  layer.solid.rotates = !origin->translucent;
  return layer;
}

void mdi_add_map_layers(loader *load, const build_map *map, layer_list *to) {
  layer_search s = {.load = load,
                    .map = map,
                    .is_outer = mdi_scratch(load, map->sector_count, sizeof(bool)),
                    .owners = mdi_scratch(load, map->sector_count, sizeof(int)),
                    .members = mdi_scratch(load, map->sector_count, sizeof(int))};
  for (int i = 0; i < map->sector_count; i++) {
    for (int k = 0; k < map->sectors[i].wall_count; k++)
      s.is_outer[i] = s.is_outer[i] || walls_of(map, i)[k].behind < 0;
  }
  for (int i = 0; i < map->sprite_count; i++) {
    const map_sprite *sprite = &map->sprites[i];
    if (sprite->picnum <= 0 || sprite->sector < 0 || s.is_outer[sprite->sector]) continue;
    if (to->count == MAX_LAYERS) {
      mdi_fail(load, map->where, "the layer in sector %d is over the limit of %d; remove some",
               sprite->sector, MAX_LAYERS);
    }
    to->items[to->count] = make_layer(&s, i);
    to->count++;
  }
}
