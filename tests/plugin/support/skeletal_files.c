#include "skeletal_files.h"

#include <math.h>

#define HALF_ROOT 0.70710678118654752

enum { BONES = 3, POSES = 3, VERTICES = 4 };

static const char *const bone_names[BONES] = {"hip", "arm", "helper"};
static const char *const materials[] = {"skin", "cloth"};
static const int parents[BONES] = {-1, 0, -1};
static const double corners[VERTICES][2] = {{0, 0}, {0, 6}, {3, 6}, {3, 0}};
static const double arm_weights[VERTICES] = {0, 1, 1, 0.25};

// Sines and cosines of N quarter turns, and of half that angle.
static const double sines[POSES] = {0, 1, 0}, cosines[POSES] = {1, 0, -1};
static const double half_sines[POSES] = {0, HALF_ROOT, 1}, half_cosines[POSES] = {1, HALF_ROOT, 0};

// ---- IQM ---------------------------------------------------------------------------------------

static const char iqm_text[] = "\0hip\0arm\0helper\0top\0bottom\0skin\0cloth\0wave\0rest";
enum {
  HIP = 1,
  ARM = 5,
  HELPER = 9,
  TOP = 16,
  BOTTOM = 20,
  SKIN = 27,
  CLOTH = 32,
  WAVE = 38,
  REST = 43
};

static void write_iqm_mesh(draft *d) {
  mark(d, "meshes");
  add_ints(d, TOP, SKIN, 0, VERTICES, 1, 1, BOTTOM, CLOTH, 0, VERTICES, 0, 1);
  mark(d, "triangles");
  add_ints(d, 0, 2, 3, 0, 1, 2);
  mark(d, "arrays");
  add_ints(d, 0, 0, 7, 3, offset_of(d, "positions"), 1, 0, 7, 2, offset_of(d, "texcoords"));
  add_ints(d, 2, 0, 7, 3, offset_of(d, "normals"), 4, 0, 1, 4, offset_of(d, "bone numbers"));
  add_ints(d, 5, 0, 1, 4, offset_of(d, "weights"), 16, -1, -1, -1, -1);
  mark(d, "positions");
  for (int i = 0; i < VERTICES; i++) add_floats(d, corners[i][0], corners[i][1], 12);
  mark(d, "texcoords");
  for (int i = 0; i < VERTICES; i++) add_floats(d, corners[i][0] / 4, corners[i][1] / 8);
  mark(d, "normals");
  for (int i = 0; i < VERTICES; i++) add_floats(d, 0, 0, 2);
  mark(d, "bone numbers");
  for (int i = 0; i < VERTICES; i++) add_bytes(d, 1, 0, 255, 255);
  mark(d, "weights"); // they total 200
  for (int i = 0; i < VERTICES; i++)
    add_bytes(d, (int)(200 * arm_weights[i]), (int)(200 * (1 - arm_weights[i])), 0, 0);
}

// The hip's x varies, as do the x and w of the arm's quaternion. No quaternion has unit length.
static void write_iqm_skeleton(draft *d) {
  static const int names[BONES] = {HIP, ARM, HELPER}, masks[BONES] = {1, 1 << 3 | 1 << 6, 0};
  static const double rest[BONES][10] = {{0, 0, 10, 0, 0, 3, 3, 1, 1, 1},
                                         {4, 0, 0, 0, 0, 0, 2, 1, 1, 1},
                                         {7, 8, 9, 0, 0, 0, 2, 1, 1, 1}};
  mark(d, "joints");
  for (int i = 0; i < BONES; i++) {
    add_ints(d, names[i], parents[i]);
    add_float_list(d, rest[i], 10);
  }
  mark(d, "tracks");
  for (int i = 0; i < BONES; i++) {
    add_ints(d, parents[i], masks[i]);
    add_float_list(d, rest[i], 10);
    add_floats(d, 1.0 / 20000, 9, 9, 0.5, 9, 9, -0.5, 9, 9, 9);
  }
  mark(d, "frames");
  add_shorts(d, 0, 0, 0, 20000, 2, 2, 40000, 4, 4, 0);
}

// A quaternion's w is left out, and is never positive. So the other three have their signs changed.
static void write_iqm1_skeleton(draft *d) {
  static const int names[BONES] = {HIP, ARM, HELPER}, masks[BONES] = {1 | 1 << 8, 1 << 3, 0};
  const double half = sqrt(0.5);
  const double rest[BONES][9] = {
      {0, 0, 10, 0, 0, -half, 1, 1, 1}, {4, 0, 0, 0, 0, 0, 1, 1, 1}, {7, 8, 9, 0, 0, 0, 1, 1, 1}};
  mark(d, "joints");
  for (int i = 0; i < BONES; i++) {
    add_ints(d, names[i], parents[i]);
    add_float_list(d, rest[i], 9);
  }
  mark(d, "tracks");
  for (int i = 0; i < BONES; i++) {
    add_ints(d, parents[i], masks[i]);
    add_float_list(d, rest[i], 9);
    add_floats(d, 1.0 / 20000, 9, 9, -half / 46340, 9, 9, 9, 9, 9);
  }
  mark(d, "frames");
  add_shorts(d, 0, 0, 0, 20000, 0, 46340, 40000, 0, 65535, 0);
}

static void write_iqm_version(draft *d, int version) {
  add_name(d, "INTERQUAKEMODEL", 16);
  add_ints(d, version, offset_of(d, "end"), 0, sizeof iqm_text, offset_of(d, "text"));
  add_ints(d, 2, offset_of(d, "meshes"), 6, VERTICES, offset_of(d, "arrays"));
  add_ints(d, 2, offset_of(d, "triangles"), 0, BONES, offset_of(d, "joints"));
  add_ints(d, BONES, offset_of(d, "tracks"), 2, offset_of(d, "animations"));
  add_ints(d, POSES, 3, offset_of(d, "frames"), 0, 0, 0, 0, 0);
  mark(d, "text");
  for (int i = 0; i < COUNT(iqm_text); i++) add_bytes(d, iqm_text[i]);
  write_iqm_mesh(d);
  (version == 1 ? write_iqm1_skeleton : write_iqm_skeleton)(d);
  mark(d, "animations");
  add_ints(d, WAVE, 0, 2);
  add_floats(d, 12);
  add_ints(d, 1, REST, 2, 1);
  add_floats(d, 5);
  add_ints(d, 0);
  mark(d, "end");
}

static void write_iqm(draft *d) {
  write_iqm_version(d, 2);
}

static void write_iqm1(draft *d) {
  write_iqm_version(d, 1);
}

// The text is written again, and last, so that it can name the extensions.
static void write_iqm_extensions(draft *d) {
  static const char names[] = "md25.skins\0md25.vertices";
  write_iqm(d);
  mark(d, "skins");
  add_ints(d, 1, 1, 0, 2);
  mark(d, "images");
  add_ints(d, 2, 1, 1, -1, 2, 1, 0xFF, 0xFF00);
  mark(d, "posed vertices");
  for (int i = 0; i < POSES * VERTICES; i++) {
    add_floats(d, corners[i % VERTICES][0], corners[i % VERTICES][1], i);
    add_bytes(d, 128, 128, 255, 0);
  }
  mark(d, "extensions");
  add_ints(d, sizeof iqm_text, 0, offset_of(d, "skins"), offset_of(d, "extensions") + 16);
  add_ints(d, sizeof iqm_text + sizeof "md25.skins", 0, offset_of(d, "posed vertices"), 0);
  alter_int(d, "header", 28, sizeof iqm_text + sizeof names);
  alter_int(d, "header", 32, d->size);
  for (int i = 0; i < COUNT(iqm_text); i++) add_bytes(d, iqm_text[i]);
  for (int i = 0; i < COUNT(names); i++) add_bytes(d, names[i]);
  alter_int(d, "header", 20, d->size);
  alter_int(d, "header", 116, 2);
  alter_int(d, "header", 120, offset_of(d, "extensions"));
}

draft make_extended_iqm(void) {
  return make_draft(write_iqm_extensions, false);
}

draft make_iqm1(void) {
  return make_draft(write_iqm1, false);
}

draft make_iqm(void) {
  return make_draft(write_iqm, false);
}

// ---- DPM and ZYM -------------------------------------------------------------------------------

// The helper's rotation is all zeros.
static void write_matrices(draft *d) {
  mark(d, "matrices");
  for (int i = 0; i < POSES; i++) {
    add_floats(d, 0, -0.5, 0, i, 0.5, 0, 0, 0, 0, 0, 0.5, 10);
    add_floats(d, 1, 0, 0, 8, 0, cosines[i], -sines[i], 0, 0, sines[i], cosines[i], 0);
    add_floats(d, 0, 0, 0, 7, 0, 0, 0, 8, 0, 0, 0, 9);
  }
}

// A vertex in the space of the hip (0) or the arm (1).
static void add_local_position(draft *d, int vertex, int bone, double weight) {
  add_floats(d, 2 * (corners[vertex][1] - 4 * bone) * weight, -2 * corners[vertex][0] * weight,
             4 * weight);
}

static void write_dpm_vertices(draft *d) {
  mark(d, "vertices");
  for (int i = 0; i < VERTICES; i++) {
    add_ints(d, (arm_weights[i] > 0) + (arm_weights[i] < 1));
    for (int bone = 1; bone >= 0; bone--) {
      double weight = bone == 1 ? arm_weights[i] : 1 - arm_weights[i];
      if (weight == 0) continue;
      add_local_position(d, i, bone, weight);
      add_floats(d, weight, 0, 0, weight);
      add_ints(d, bone);
    }
  }
  mark(d, "texcoords");
  for (int i = 0; i < VERTICES; i++) add_floats(d, corners[i][0] / 4, corners[i][1] / 8);
}

static void write_dpm(draft *d) {
  static const char *const pose_names[POSES] = {"wave_0", "wave_1", "rest_0"};
  add_name(d, "DARKPLACESMODEL", 16);
  add_ints(d, 2, offset_of(d, "end"));
  add_junk(d, 32);
  add_ints(d, BONES, 2, POSES, offset_of(d, "bones"), offset_of(d, "meshes"),
           offset_of(d, "poses"));
  mark(d, "bones");
  for (int i = 0; i < BONES; i++) {
    add_name(d, bone_names[i], 32);
    add_ints(d, parents[i], 1);
  }
  mark(d, "poses");
  for (int i = 0; i < POSES; i++) {
    add_name(d, pose_names[i], 32);
    add_junk(d, 32);
    add_ints(d, offset_of(d, "matrices") + i * BONES * 48);
  }
  write_matrices(d);
  mark(d, "meshes");
  for (int i = 0; i < 2; i++) {
    int skip = i * (offset_of(d, "second vertices") - offset_of(d, "vertices"));
    add_name(d, materials[i], 32);
    add_ints(d, VERTICES, 1, offset_of(d, "vertices") + skip, offset_of(d, "texcoords") + skip,
             offset_of(d, "triangles") + 12 * i, 0);
  }
  write_dpm_vertices(d);
  mark(d, "second vertices");
  write_dpm_vertices(d);
  mark(d, "triangles");
  add_ints(d, 2, 1, 0, 3, 2, 0);
  mark(d, "end");
}

draft make_dpm(void) {
  return make_draft(write_dpm, true);
}

static void write_zym_mesh(draft *d) {
  mark(d, "weight counts");
  add_ints(d, 1, 1, 1, 1);
  mark(d, "vertices");
  for (int i = 0; i < VERTICES; i++) {
    add_ints(d, arm_weights[i] == 1);
    add_local_position(d, i, arm_weights[i] == 1, 1);
  }
  mark(d, "texcoords");
  for (int i = 0; i < VERTICES; i++) add_floats(d, corners[i][0] / 4, 1 - corners[i][1] / 8);
  mark(d, "triangles");
  add_ints(d, 1, 2, 1, 0, 1, 3, 2, 0);
  mark(d, "materials");
  for (int i = 0; i < 2; i++) add_name(d, materials[i], 32);
}

static void write_zym(draft *d) {
  static const char *const lumps[] = {"scenes",   "matrices",  "bones",     "weight counts",
                                      "vertices", "texcoords", "triangles", "materials",
                                      "end",      "end"};
  add_name(d, "ZYMOTICMODEL", 12);
  add_ints(d, 1, offset_of(d, "end"));
  add_junk(d, 28);
  add_ints(d, VERTICES, 2, 2, BONES, 2);
  for (int i = 0; i < 9; i++)
    add_ints(d, offset_of(d, lumps[i]), offset_of(d, lumps[i + 1]) - offset_of(d, lumps[i]));
  mark(d, "scenes");
  for (int i = 0; i < 2; i++) {
    add_name(d, i == 0 ? "wave" : "rest", 32);
    add_junk(d, 28);
    add_floats(d, i == 0 ? 12 : 5);
    add_ints(d, i, 2 * i, 2 - i);
  }
  write_matrices(d);
  mark(d, "bones");
  for (int i = 0; i < BONES; i++) {
    add_name(d, bone_names[i], 32);
    add_ints(d, 1, parents[i]);
  }
  write_zym_mesh(d);
  mark(d, "end");
}

draft make_zym(void) {
  return make_draft(write_zym, true);
}

// ---- PSK and PSA -------------------------------------------------------------------------------

// Starts a chunk, and marks its first record.
static void begin_chunk(draft *d, const char *id, int size, int count) {
  add_name(d, id, 20);
  add_ints(d, 1999801, size, count);
  mark(d, id);
}

static void add_unknown_chunk(draft *d, const char *id) {
  begin_chunk(d, id, 7, 5);
  add_junk(d, 35);
}

static void add_psk_translation(draft *d, int bone, int pose) {
  const double translations[BONES][3] = {{pose, 0, 10}, {4, 0, 0}, {8, pose - 7, -1}};
  add_float_list(d, translations[bone], 3);
}

// A PSK stores every rotation but the root's inverted.
static void add_psk_rotation(draft *d, int bone, int pose) {
  const double rotations[BONES][4] = {{0, 0, HALF_ROOT, HALF_ROOT},
                                      {-half_sines[pose], 0, 0, half_cosines[pose]},
                                      {0, 0, HALF_ROOT, HALF_ROOT}};
  add_float_list(d, rotations[bone], 4);
}

static void write_psk_bones(draft *d, const char *id, int parent_of_root) {
  begin_chunk(d, id, 120, BONES);
  for (int i = 0; i < BONES; i++) {
    add_name(d, bone_names[i], 64);
    add_junk(d, 8);
    add_ints(d, i == 0 ? parent_of_root : 0);
    add_psk_rotation(d, i, 0);
    add_psk_translation(d, i, 0);
    add_junk(d, 16);
  }
}

// Points are in the opposite order to vertices. The first vertex has no weight.
static void write_psk(draft *d) {
  begin_chunk(d, "ACTRHEAD", 0, 0);
  begin_chunk(d, "PNTS0000", 12, VERTICES);
  for (int i = VERTICES - 1; i >= 0; i--) add_floats(d, corners[i][0], corners[i][1], 12);
  begin_chunk(d, "VTXW0000", 16, VERTICES);
  for (int i = 0; i < VERTICES; i++) {
    add_shorts(d, VERTICES - 1 - i, -1);
    add_floats(d, corners[i][0] / 4, corners[i][1] / 8);
    add_junk(d, 4);
  }
  add_unknown_chunk(d, "VTXNORMS");
  begin_chunk(d, "FACE0000", 12, 2);
  add_shorts(d, 0, 2, 3, 0xFF01, -1, -1, 0, 1, 2, 0xFF00, -1, -1);
  begin_chunk(d, "MATT0000", 88, 2);
  for (int i = 0; i < 2; i++) add_name(d, materials[i], 88);
  write_psk_bones(d, "REFSKELT", 0);
  static const int weights[][3] = {{1, 0, 1}, {2, 2, 1}, {5, 1, 1}, {3, 0, 0}};
  begin_chunk(d, "RAWWEIGHTS", 12, COUNT(weights));
  for (int i = 0; i < COUNT(weights); i++) {
    add_floats(d, weights[i][0]);
    add_int_list(d, 4, &weights[i][1], 2);
  }
}

draft make_psk(void) {
  return make_draft(write_psk, false);
}

// Each animation's first pose is wrong.
static void write_psa(draft *d) {
  begin_chunk(d, "ANIMHEAD", 0, 0);
  write_psk_bones(d, "BONENAMES", -1);
  begin_chunk(d, "ANIMINFO", 168, 2);
  for (int i = 0; i < 2; i++) {
    add_name(d, i == 0 ? "wave" : "rest", 128);
    add_ints(d, BONES);
    add_junk(d, 20);
    add_floats(d, i == 0 ? 12 : 5);
    add_ints(d, -1, 900, 2 - i);
  }
  add_unknown_chunk(d, "CURVEKEYS");
  begin_chunk(d, "ANIMKEYS", 32, POSES * BONES);
  for (int i = 0; i < POSES * BONES; i++) {
    add_psk_translation(d, i % BONES, i / BONES);
    add_psk_rotation(d, i % BONES, i / BONES);
    add_junk(d, 4);
  }
}

draft make_psa(void) {
  return make_draft(write_psa, false);
}
