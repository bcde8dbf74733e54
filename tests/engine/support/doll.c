#include "support/doll.h"

#include "support/box.h"
#include "support/test.h"
#include "write/md2_writer.h"

enum { RUN = 40, ATTACK = 46, PAIN = 54, WAVE = 112, POINT = 123, POSES = 198 };
enum { SIDES = 8, HIPS = 24, SHOULDERS = 39, MOST_VERTICES = 600 };

typedef enum bone { TRUNK, LEFT_LEG, RIGHT_LEG, LEFT_ARM, RIGHT_ARM } bone;

// A level ring of a tube. A list of them ends with one that has no depth.
typedef struct hoop {
  float x, y, z, depth, width; // its centre, and its radii along X and Y
  doll_region region;
} hoop;

typedef struct doll {
  int features;
  vec3s rest[MOST_VERTICES];
  bone bones[MOST_VERTICES];
  float thrusts[MOST_VERTICES]; // how far each goes forward in the attack, besides
  doll_region regions[MOST_VERTICES];
  md2_triangle triangles[2 * MOST_VERTICES];
  int vertex_count, triangle_count;
} doll;

static void add_triangle(doll *self, int a, int b, int c) {
  self->triangles[self->triangle_count++] = (md2_triangle){
      {a, b, c}, {(int)self->regions[a], (int)self->regions[b], (int)self->regions[c]}};
}

static void add_hoop(doll *self, const hoop *round, float side, bone moves_with) {
  for (int i = 0; i < SIDES; i++) {
    float angle = 2 * GLM_PIf * (float)i / SIDES;
    self->rest[self->vertex_count] =
        (vec3s){{round->x + round->depth * cosf(angle),
                 side * round->y + round->width * sinf(angle), round->z}};
    self->bones[self->vertex_count] = moves_with;
    self->regions[self->vertex_count++] = round->region;
  }
}

// `side` is 1, or -1 for its mirror image.
static void add_tube(doll *self, const hoop *hoops, float side, bone moves_with) {
  add_hoop(self, hoops, side, moves_with);
  for (const hoop *round = hoops + 1; round->depth > 0; round++) {
    int high = self->vertex_count, low = high - SIDES;
    add_hoop(self, round, side, moves_with);
    bool is_open = (self->features & DOLL_OPEN_FRONT) && moves_with == TRUNK && round->z <= 41;
    for (int i = is_open; i < SIDES; i++) {
      add_triangle(self, low + i, high + i, high + (i + 1) % SIDES);
      add_triangle(self, low + i, high + (i + 1) % SIDES, low + (i + 1) % SIDES);
    }
  }
}

#define TUBE(self, side, bone, ...)                                                                \
  add_tube(self, (const hoop[]){__VA_ARGS__, {0, 0, 0, 0, 0, IN_LEGS}}, side, bone)

static void add_trunk(doll *self) {
  float depth = self->features & DOLL_BEAST ? 30.0F : self->features & DOLL_CHAIR ? 1.0F : 4.0F;
  bool has_neck = !(self->features & DOLL_NO_NECK);
  const hoop hips = {0, 0, HIPS, depth, 6, IN_LEGS}, belly = {0, 0, 29, depth, 5, IN_BELLY};
  const hoop ribs = {0, 0, 33, depth, 6, IN_BELLY}, chest = {0, 0, SHOULDERS, depth, 7, IN_CHEST};
  const hoop neck = {0, 0, 41, has_neck ? 1.5F : 4, has_neck ? 1.5F : 7, IN_COLLAR};
  hoop jaw = {0, 0, 43, 3.5F, has_neck ? 3.5F : 6.5F, has_neck ? IN_HEAD : IN_COLLAR};
  hoop brow = {0, 0, 48, 3, 4, jaw.region}, crown = {0, 0, 50, 0.5F, 0.5F, jaw.region};
  if (self->features & DOLL_EAR) {
    jaw = (hoop){0, 0, 45, 8, 8, IN_HEAD};
    brow = (hoop){0, 0, 61, 8, 8, IN_HEAD};
    crown.z = 63;
  }
  if (self->features & DOLL_BIG_HEAD) {
    jaw = (hoop){0, 0, 55, 10, 10, IN_HEAD};
    brow = (hoop){0, 0, 100, 10, 10, IN_HEAD};
    crown.z = 125;
  }
  if (self->features & DOLL_LOOSE) {
    TUBE(self, 1, TRUNK, hips, {0, 0, 29.5F, 3, 4, IN_LEGS});
    TUBE(self, 1, TRUNK, {0, 0, 28.5F, 4, 5, IN_CHEST}, chest, {0, 0, 41, 2, 2, IN_CHEST});
    TUBE(self, 1, TRUNK, {0, 0, 40.5F, 1.5F, 1.5F, IN_HEAD}, jaw, brow, crown);
  } else if (self->features & DOLL_CRACKED_NECK) {
    TUBE(self, 1, TRUNK, hips, belly, ribs, chest, {0, 0, 41, 3, 3, IN_COLLAR});
    TUBE(self, 1, TRUNK, {0, 0, 41.1F, 3, 3, IN_COLLAR}, jaw, brow, crown);
  } else if (self->features & (DOLL_ROBE | DOLL_CHAIR)) {
    TUBE(self, 1, TRUNK, {0, 0, 0, 2 * depth, 9, IN_LEGS}, {0, 0, 12, 1.5F * depth, 8, IN_LEGS},
         {0, 0, HIPS, depth, 6, IN_BELLY}, belly, ribs, chest, neck, jaw, brow, crown);
  } else {
    TUBE(self, 1, TRUNK, hips, belly, ribs, chest, neck, jaw, brow, crown);
  }
}

static void add_limbs(doll *self, float side) {
  if (!(self->features & (DOLL_ROBE | DOLL_CHAIR))) {
    TUBE(self, side, side > 0 ? LEFT_LEG : RIGHT_LEG, {0, 4, 0, 2, 2, IN_LEGS},
         {0, 4, 12, 2, 2, IN_LEGS}, {0, 4, HIPS, 2.2F, 2, IN_LEGS});
  }
  float hand = side < 0 && (self->features & DOLL_LOW_GUN) ? 1.0F : 19.0F;
  bone arm = side > 0 ? LEFT_ARM : RIGHT_ARM;
  if (self->features & DOLL_FLOATING_HANDS) {
    TUBE(self, side, arm, {0, 10, 19, 2, 2, IN_CHEST}, {0, 10, 23, 2, 2, IN_CHEST});
  } else {
    TUBE(self, side, arm, {0, 10, hand, 1.5F, 1.5F, IN_CHEST}, {0, 10, 29, 1.5F, 1.5F, IN_CHEST},
         {0, 8.5F, SHOULDERS, 1.5F, 1.5F, IN_CHEST});
  }
  if (self->features & DOLL_WINGS) {
    TUBE(self, side, TRUNK, {-4, 3, 38, 0.5F, 1, IN_CHEST}, {-9, 12, 48, 0.5F, 6, IN_CHEST},
         {-12, 16, 60, 0.5F, 1, IN_CHEST});
  }
}

static void thrust_from(doll *self, int first, float distance) {
  for (int i = first; i < self->vertex_count; i++) self->thrusts[i] = distance;
}

static void add_mechanisms(doll *self) {
  int first = self->vertex_count;
  if (self->features & DOLL_FLYING_FIST) {
    TUBE(self, -1, RIGHT_ARM, {0, 10, 15, 1, 1, IN_CHEST}, {0, 10, 20, 1.6F, 1.6F, IN_CHEST});
    thrust_from(self, first, 10);
  } else if (self->features & DOLL_SLIDE) {
    TUBE(self, -1, RIGHT_ARM, {0, 10, 19, 1.5F, 1.5F, IN_CHEST}, {0, 10, 29, 1.5F, 1.5F, IN_CHEST});
    thrust_from(self, first, 0.75F);
  } else if (self->features & DOLL_DIAPHRAGM) {
    TUBE(self, 1, TRUNK, {0, 0, 29, 0.001F, 0.001F, IN_BELLY}, {0, 0, 29, 4, 5, IN_BELLY});
    TUBE(self, 1, TRUNK, {0, 0, 33, 0.001F, 0.001F, IN_BELLY}, {0, 0, 33, 4, 6, IN_BELLY});
  }
}

static void add_extras(doll *self) {
  add_mechanisms(self);
  if (self->features & DOLL_COAT) {
    TUBE(self, 1, TRUNK, {0, 0, HIPS, 5, 7, IN_LEGS}, {0, 0, 29, 5, 6, IN_BELLY},
         {0, 0, 33, 5, 7, IN_BELLY}, {0, 0, SHOULDERS, 4.5F, 7.5F, IN_CHEST});
  }
  if (self->features & DOLL_CAPE) {
    TUBE(self, 1, TRUNK, {-14, 0, 0, 0.3F, 12, IN_CHEST}, {-10, 0, 20, 0.3F, 9, IN_CHEST},
         {-4.5F, 0, SHOULDERS, 0.3F, 6, IN_CHEST});
  }
  if (self->features & DOLL_ARROW) {
    TUBE(self, 1, TRUNK, {-11, -14, 36, 0.3F, 0.3F, IN_CHEST}, {11, 14, 37, 0.3F, 0.3F, IN_CHEST});
  }
  if (self->features & DOLL_TAIL) {
    TUBE(self, 1, TRUNK, {-4, 0, HIPS, 1, 1, IN_LEGS}, {-14, 0, 30, 1, 1, IN_LEGS},
         {-18, 0, 42, 1, 1, IN_LEGS});
  }
  if (self->features & DOLL_EAR) {
    TUBE(self, 1, TRUNK, {0, 0, 63, 0.5F, 0.5F, IN_HEAD}, {1, 0, 95, 2, 2, IN_HEAD},
         {2, 0, 130, 0.5F, 0.5F, IN_HEAD});
  }
  if (self->features & DOLL_STAFF) {
    TUBE(self, 1, LEFT_ARM, {2, 12, 0, 0.4F, 0.4F, IN_CHEST}, {2, 12, 19, 0.4F, 0.4F, IN_CHEST},
         {2, 12, 58, 0.4F, 0.4F, IN_CHEST});
  }
}

static void add_twin(doll *self) {
  int vertices = self->vertex_count, triangles = self->triangle_count;
  for (int i = 0; i < vertices; i++) {
    self->rest[self->vertex_count] = glms_vec3_add(self->rest[i], (vec3s){{0, 21, 0}});
    self->bones[self->vertex_count] = self->bones[i];
    self->regions[self->vertex_count++] = self->regions[i];
  }
  for (int t = 0; t < triangles; t++) {
    const int *corners = self->triangles[t].vertices;
    add_triangle(self, vertices + corners[0], vertices + corners[1], vertices + corners[2]);
  }
}

// How far a bone has swung forward, in radians.
static float swing_of(const doll *self, bone moved, int pose) {
  bool runs = pose >= RUN && pose < ATTACK;
  float stride = runs ? 0.6F * cosf(2 * GLM_PIf * (float)(pose - RUN) / (ATTACK - RUN)) : 0;
  if (moved == LEFT_LEG) return stride;
  if (moved == RIGHT_LEG) return self->features & DOLL_HOPS ? stride : -stride;
  float aim = self->features & DOLL_LOW_GUN ? 0.3F : 1.5F;
  if (moved == RIGHT_ARM) return pose >= ATTACK && pose < PAIN ? aim : stride;
  if (moved == LEFT_ARM) return pose >= WAVE && pose < POINT ? 2 : -stride;
  return 0;
}

// The whole doll leans into its run, so that the legs and the top come from unlike poses.
static vec3s place(const doll *self, int vertex, int pose) {
  bone moved = self->bones[vertex];
  vec3s pivot = {{0, 0, moved >= LEFT_ARM ? SHOULDERS : HIPS}};
  vec3s lever = glms_vec3_sub(self->rest[vertex], pivot);
  vec3s at = glms_vec3_add(pivot, glms_vec3_rotate(lever, -swing_of(self, moved, pose), GLMS_YUP));
  if (pose >= ATTACK && pose < PAIN) at.x += self->thrusts[vertex];
  bool rocks = (self->features & DOLL_RECOILS) && moved != LEFT_LEG && moved != RIGHT_LEG;
  if (rocks && pose > ATTACK && pose < PAIN) at.x -= 0.2F * (at.z - HIPS);
  return pose >= RUN && pose < ATTACK ? glms_vec3_rotate(at, 0.25F, GLMS_YUP) : at;
}

static void write_model(const char *path, const doll *self) {
  float texcoords[DOLL_REGIONS][2] = {{0}};
  for (int i = 0; i < DOLL_REGIONS; i++) texcoords[i][0] = ((float)i + 0.5F) / DOLL_REGIONS;
  md2_writer writer = {.skins = {.width = 40, .height = 40},
                       .texcoords = (const float *)texcoords,
                       .triangles = self->triangles,
                       .texcoord_count = DOLL_REGIONS,
                       .triangle_count = self->triangle_count,
                       .vertex_count = self->vertex_count};
  md2_vertex vertices[MOST_VERTICES] = {0};
  for (int pose = 0; pose < POSES + (self->features & DOLL_EXTRA_POSES ? 33 : 0); pose++) {
    for (int i = 0; i < self->vertex_count; i++) vertices[i].position = place(self, i, pose);
    md2_add_pose(&writer, "doll", vertices, NULL);
  }
  buffer file = md2_finish(&writer);
  write_bytes(path, keep(file.bytes), file.size);
}

static void write_low_gun(const char *folder) {
  doll *gun = keep(allocate(1, sizeof *gun));
  gun->features = DOLL_LOW_GUN;
  TUBE(gun, -1, RIGHT_ARM, {4, 10, 1, 6, 1, IN_CHEST}, {4, 10, 3, 6, 1, IN_CHEST});
  write_model(FORMAT("%s/weapon.md2", folder), gun);
  write_tga(FORMAT("%s/weapon.tga", folder), 1, 1, &(unsigned){0});
}

void write_doll(const char *folder, int features) {
  doll *self = keep(allocate(1, sizeof *self));
  self->features = features;
  add_trunk(self);
  add_limbs(self, 1);
  add_limbs(self, -1);
  add_extras(self);
  if (features & DOLL_TWINS) add_twin(self);
  write_model(FORMAT("%s/tris.md2", folder), self);
  if (features & DOLL_LOW_GUN) write_low_gun(folder);
  write_tga(FORMAT("%s/skin.tga", folder), 1, 1, &(unsigned){0});
  write_tga(FORMAT("%s/skin_i.tga", folder), 1, 1, &(unsigned){0});
}

doll_region doll_region_of(const md25_mesh *mesh, int vertex) {
  return (doll_region)(mesh->texcoords[2 * vertex] * DOLL_REGIONS);
}
