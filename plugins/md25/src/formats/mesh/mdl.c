#include "formats/mesh/mdl.h"

#include "formats/mesh/byte_poses.h"

enum {
  HEADER_SIZE = 84,
  HOLEY_FLAG = 1 << 14,
  TEXCOORD_SIZE = 12,
  TRIANGLE_SIZE = 16,
  BOUNDS_SIZE = 8,
  POSE_HEADER_SIZE = BOUNDS_SIZE + 16,
  MAX_VERTICES = 65536,
  MAX_SKIN_SIDE = 16384,
  MAX_SKIN_IMAGES = 1024, // in all of its skins
  DEFAULT_FPS = 10,
};

// The sections have no offsets, so each is found by reading those before it.
typedef struct mdl {
  binary in;
  int64_t next; // the first byte that has not been taken
  table texcoords, triangles;
  byte_pose *poses;
  int pose_count;
} mdl;

static table take(mdl *m, const char *what, int count, int item_size) {
  table taken = mdi_find_table(&m->in, m->next, what, count, item_size);
  m->next += (int64_t)count * item_size;
  return taken;
}

static int32_t take_int(mdl *m, const char *what) {
  return read_i32(take(m, what, 1, 4).bytes);
}

// ---- Groups ------------------------------------------------------------------------------------

// What comes before the images of a skin or the poses of a frame.
typedef struct group {
  int count;
  float fps;
} group;

// Reads a group's header. `members` names what it holds, such as "poses". Earlier groups hold
// `used` of those, and all together may hold `limit`.
static group take_group(mdl *m, const char *members, int bounds_size, int used, int limit) {
  bool single = take_int(m, members) == 0;
  int count = single ? 1 : take_int(m, members);
  if (count < 1) {
    mdi_fail(m->in.load, m->in.where, "damaged: a group has %d %s; export it again", count,
             members);
  }
  if (count > limit - used) {
    mdi_fail(m->in.load, m->in.where, "its %s are over the limit of %d; use fewer", members, limit);
  }
  if (single) return (group){1, DEFAULT_FPS};
  m->next += bounds_size;
  // Each member has a time at which it ends. As in DarkPlaces, the first sets the pace for all.
  float seconds = read_f32(take(m, members, count, 4).bytes);
  return (group){count, seconds >= 0.01F && seconds < 1e9F ? 1 / seconds : DEFAULT_FPS};
}

// ---- Skins -------------------------------------------------------------------------------------

static embedded_skin take_images(mdl *m, group skin, int image_size) {
  table found = take(m, "skin images", skin.count, image_size);
  embedded_image *images = mdi_keep(m->in.load, skin.count, sizeof *images);
  for (int i = 0; i < skin.count; i++) {
    // The file is closed before the palette is opened.
    images[i].indices =
        memcpy(mdi_scratch(m->in.load, image_size, 1), item(found, i), (size_t)image_size);
  }
  return (embedded_skin){images, skin.count, skin.fps};
}

static const embedded_skins *read_skins(mdl *m) {
  embedded_skins *skins = mdi_keep(m->in.load, 1, sizeof *skins);
  skins->count = mdi_count_at(&m->in, 48, "skins", 0, MAX_NUMBERED_SKINS);
  skins->width = mdi_count_at(&m->in, 52, "columns of skin", skins->count > 0, MAX_SKIN_SIDE);
  skins->height = mdi_count_at(&m->in, 56, "rows of skin", skins->count > 0, MAX_SKIN_SIDE);
  skins->has_holes = (field_at(&m->in, 76) & HOLEY_FLAG) != 0;
  embedded_skin *items = mdi_keep(m->in.load, skins->count, sizeof *items);
  int image_size = skins->width * skins->height;
  for (int i = 0, images = 0; i < skins->count; i++) {
    group skin = take_group(m, "skin images", 0, images, MAX_SKIN_IMAGES);
    images += skin.count;
    skins->decoded_bytes = (int64_t)images * image_size * RGBA_BYTES;
    if (skins->decoded_bytes >> 20 >= MAX_DECODED_MIB) {
      mdi_fail(m->in.load, m->in.where,
               "its skins are over the limit of %d MiB, decoded; use fewer or smaller ones",
               MAX_DECODED_MIB);
    }
    items[i] = take_images(m, skin, image_size);
  }
  skins->items = items;
  return skins;
}

// ---- Triangles ---------------------------------------------------------------------------------

// The skin's right half shows the back. A point on the seam between the halves is given for the
// front, so a corner's `texcoord` is 1 where it must move over, and otherwise 0.
static corner read_corner(const mdl *m, int index) {
  const uint8_t *triangle = item(m->triangles, index / 3);
  int point = read_i32(triangle + 4 + index % 3 * 4);
  if (point < 0 || point >= m->texcoords.count) {
    mdi_fail(m->in.load, m->in.where, "damaged: triangle %d uses vertex %d of %d; export it again",
             index / 3, point, m->texcoords.count);
  }
  bool faces_front = read_i32(triangle) != 0, on_seam = read_i32(item(m->texcoords, point)) != 0;
  return (corner){.point = point, .texcoord = on_seam && !faces_front};
}

static const corner *weld(const mdl *m, model *out) {
  int count = 3 * m->triangles.count;
  corner *corners = mdi_scratch(m->in.load, count, sizeof *corners);
  for (int i = 0; i < count; i++) corners[i] = read_corner(m, i);
  return mdi_weld(m->in.load, corners, count, m->texcoords.count, out);
}

static void read_texcoords(const mdl *m, const corner *vertices, model *out) {
  float width = (float)out->embedded->width, height = (float)out->embedded->height;
  float *texcoords = mdi_keep(m->in.load, out->mesh.vertex_count, 2 * sizeof *texcoords);
  out->mesh.texcoords = texcoords;
  if (width == 0 || height == 0) return;
  for (int i = 0; i < out->mesh.vertex_count; i++) {
    const uint8_t *at = item(m->texcoords, vertices[i].point);
    texcoords[2 * i] = (float)read_i32(at + 4) / width + (vertices[i].texcoord ? 0.5F : 0);
    texcoords[2 * i + 1] = (float)read_i32(at + 8) / height;
  }
}

// ---- Frames ------------------------------------------------------------------------------------

// Adds a frame's poses to m->poses, and returns the frame as a scene with no name.
static scene take_frame(mdl *m) {
  group frame = take_group(m, "poses", BOUNDS_SIZE, m->pose_count, MAX_POSES);
  table poses =
      take(m, "poses", frame.count, POSE_HEADER_SIZE + BYTE_POINT_SIZE * m->texcoords.count);
  const uint8_t *placement = (const uint8_t *)m->in.file.bytes + 8; // one for all poses
  int first = m->pose_count;
  for (int i = 0; i < poses.count; i++) {
    m->poses = mdi_extend(m->in.load, m->poses, m->pose_count, sizeof *m->poses);
    m->poses[m->pose_count++] =
        (byte_pose){placement, item(poses, i) + BOUNDS_SIZE, item(poses, i) + POSE_HEADER_SIZE};
  }
  return looping_scene(NULL, first, frame.count, frame.fps);
}

static void read_frames(mdl *m, const corner *vertices, model *out) {
  int count = mdi_count_at(&m->in, 68, "frames", 1, MAX_POSES);
  scene *scenes = mdi_keep(m->in.load, count, sizeof *scenes);
  for (int i = 0; i < count; i++) scenes[i] = take_frame(m);
  mdi_read_byte_poses(&m->in, m->poses, m->pose_count, vertices, out);
  if (m->pose_count == count) return; // with no groups, pose names give these scenes and more
  for (int i = 0; i < count; i++) scenes[i].info.name = out->mesh.poses[scenes[i].info.first].name;
  out->scenes = scenes;
  out->scene_count = count;
}

model *mdi_read_mdl(loader *load, const char *path, md25_file file) {
  static const surface_names names = {.name = "default"};
  mdl m = {.in = {load, {path, 0}, file, HEADER_SIZE}, .next = HEADER_SIZE};
  mdi_check_header(&m.in, "IDPO", 6, "an MDL model");
  model *out = mdi_begin_model(load, path, file);
  out->surfaces = &names;
  out->embedded = read_skins(&m);
  int points = mdi_count_at(&m.in, 60, "vertices", 0, MAX_VERTICES);
  int triangles = mdi_count_at(&m.in, 64, "triangles", 0, MAX_TRIANGLES);
  m.texcoords = take(&m, "texture coordinates", points, TEXCOORD_SIZE);
  m.triangles = take(&m, "triangles", triangles, TRIANGLE_SIZE);
  const corner *vertices = weld(&m, out);
  read_texcoords(&m, vertices, out);
  read_frames(&m, vertices, out);
  return out;
}
