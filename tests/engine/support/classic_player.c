#include "support/classic_player.h"

#include "support/test.h"
#include "write/md2_writer.h"

enum { RUN = 40, ATTACK = 46, FOREARM = 6, ROD_CORNERS = 8 };

static void save(const char *path, md2_writer *writer) {
  buffer file = md2_finish(writer);
  write_bytes(path, keep(file.bytes), file.size);
}

int gun_hand(const md25_mesh *player) {
  int hand = 0;
  for (int i = 0; i < player->vertex_count; i++) {
    if (stored_position(player, ATTACK, i).x > stored_position(player, ATTACK, hand).x) hand = i;
  }
  return hand;
}

// From the middle of the forearm and hand, as found in pose 46, to the fingertip.
static vec3s forearm_in(const md25_mesh *player, int hand, int pose) {
  vec3s tip = stored_position(player, ATTACK, hand), sum = GLMS_VEC3_ZERO_INIT;
  for (int i = 0; i < player->vertex_count; i++) {
    if (glms_vec3_distance(stored_position(player, ATTACK, i), tip) > FOREARM) continue;
    sum = glms_vec3_add(
        sum, glms_vec3_sub(stored_position(player, pose, hand), stored_position(player, pose, i)));
  }
  return glms_vec3_normalize(sum);
}

static void add_gun_pose(md2_writer *gun, const md25_mesh *player, int pose) {
  int hand = gun_hand(player);
  versors turn =
      glms_quat_from_vecs(forearm_in(player, hand, ATTACK), forearm_in(player, hand, pose));
  md2_vertex corners[ROD_CORNERS];
  for (int i = 0; i < ROD_CORNERS; i++) { // a corner's bits are its x, y and z
    vec3s offset = {{i & 1 ? GUN_LENGTH - 4 : -4, i & 2 ? 1 : -1, i & 4 ? 1 : -1}};
    corners[i].position =
        glms_vec3_add(stored_position(player, pose, hand), glms_quat_rotatev(turn, offset));
    corners[i].normal = glms_quat_rotatev(turn, (vec3s){{0, offset.y, offset.z}});
  }
  md2_add_pose(gun, "gun", corners, NULL);
}

void write_gun(const char *path, const char *player, int poses, const char *skin) {
  static const int faces[][4] = {{5, 7, 3, 1}, {6, 4, 0, 2}, {7, 6, 2, 3},
                                 {4, 5, 1, 0}, {4, 6, 7, 5}, {1, 3, 2, 0}};
  md2_triangle triangles[2 * COUNT_OF(faces)];
  for (int i = 0; i < COUNT_OF(triangles); i++) {
    const int *face = faces[i / 2];
    triangles[i] = (md2_triangle){.vertices = {face[0], face[1 + i % 2], face[2 + i % 2]}};
  }
  md2_writer gun = {.texcoords = (const float[]){0.5F, 0.5F},
                    .triangles = triangles,
                    .texcoord_count = 1,
                    .triangle_count = COUNT_OF(triangles),
                    .vertex_count = ROD_CORNERS};
  if (skin) md2_skins_add(&gun.skins, skin);
  mannequin owner = mannequin_load(player);
  for (int pose = 0; pose < poses; pose++) add_gun_pose(&gun, mannequin_mesh(&owner, 0), pose);
  mannequin_free(&owner);
  save(path, &gun);
}

// Every vertex is there twice, and a loose triangle takes the second ones.
static void add_altered_triangles(md2_writer *copy, const md25_mesh *mesh, alteration how) {
  md2_triangle *triangles = keep(allocate((size_t)mesh->index_count / 3, sizeof *triangles));
  for (const uint32_t *at = mesh->indices; at < mesh->indices + mesh->index_count; at += 3) {
    vec3s centre = GLMS_VEC3_ZERO_INIT;
    for (int k = 0; k < 3; k++) {
      centre = glms_vec3_muladds(stored_position(mesh, 0, (int)at[k]), 1.0F / 3, centre);
    }
    if (how.drops && how.drops(centre)) continue;
    md2_triangle *kept = &triangles[copy->triangle_count++];
    for (int k = 0; k < 3; k++) {
      kept->texcoords[k] = (int)at[k];
      kept->vertices[k] = 2 * (int)at[k] + (how.loosens && how.loosens(centre));
    }
  }
  copy->triangles = triangles;
}

void write_altered(const char *path, const char *player, alteration how) {
  mannequin original = mannequin_load(player);
  const md25_mesh *mesh = mannequin_mesh(&original, 0);
  md2_writer copy = {.texcoords = mesh->texcoords,
                     .texcoord_count = mesh->vertex_count,
                     .vertex_count = 2 * mesh->vertex_count};
  add_altered_triangles(&copy, mesh, how);
  md2_vertex *vertices = keep(allocate((size_t)copy.vertex_count, sizeof *vertices));
  for (int pose = 0; pose < mesh->pose_count; pose++) {
    int shown = how.glides && pose >= RUN && pose < ATTACK ? 0 : pose;
    for (int i = 0; i < copy.vertex_count; i++) {
      vertices[i].position = stored_position(mesh, shown, i / 2);
      vertices[i].position.x += (float)(i % 2) * mesh->poses[shown].scale[0];
      if (how.reshapes) vertices[i].position = how.reshapes(vertices[i].position);
    }
    md2_add_pose(&copy, "altered", vertices, how.reshapes ? NULL : &mesh->poses[shown]);
  }
  save(path, &copy);
  mannequin_free(&original);
}
