#include "formats/skeletal/psk.h"

#include "base/hash.h"
#include "base/name_table.h"
#include "base/path.h"
#include "formats/skeletal/skinned_mesh.h"

enum {
  CHUNK_HEADER_SIZE = 32,
  CHUNK_ID_SIZE = 20,
  POINT_SIZE = 12,
  VERTEX_SIZE = 16,
  FACE_SIZE = 12,
  WIDE_FACE_SIZE = 18,
  MATERIAL_SIZE = 88,
  BONE_SIZE = 120,
  WEIGHT_SIZE = 12,
  ANIMATION_SIZE = 168,
  KEY_SIZE = 32,
  SCALE_KEY_SIZE = 16,
};

// ---- Chunks ------------------------------------------------------------------------------------

// The records of the first chunk with this id. Others, known or not, are stepped over. If there is
// none, `bytes` is NULL.
static table seek_chunk(const binary *in, const char *id, int record_size) {
  for (int64_t at = CHUNK_HEADER_SIZE; (uint64_t)at + CHUNK_HEADER_SIZE <= in->file.size;) {
    const uint8_t *header = (const uint8_t *)in->file.bytes + at;
    int size = read_i32(header + 24), count = read_i32(header + 28);
    bool wanted = mdi_span_is(name_in(header, CHUNK_ID_SIZE), id);
    if (wanted && (count < 0 || (count > 0 && size != record_size))) {
      mdi_fail(in->load, in->where,
               "damaged: the chunk at byte %lld has %d records of %d bytes; export it again",
               (long long)at, count, size);
    }
    at += CHUNK_HEADER_SIZE;
    if (wanted) return mdi_find_table(in, at, id, count, record_size);
    if (size < 0 || count < 0) break;
    at += (int64_t)count * size;
  }
  return (table){0};
}

static table find_chunk(const binary *in, const char *id, int record_size) {
  table found = seek_chunk(in, id, record_size);
  if (found.bytes) return found;
  mdi_fail(in->load, in->where, "truncated or damaged: it has no %s chunk; copy or export it again",
           id);
}

// The kept name that a record starts with. Unreal's own are in Windows-1252, and some exporters pad
// them with spaces.
static const char *read_name(loader *load, const uint8_t *record) {
  span stored = name_in(record, LONG_NAME_SIZE);
  char decoded[3 * LONG_NAME_SIZE + 1];
  mdi_decode_text((md25_file){stored.start, (size_t)stored.length}, decoded);
  return mdi_keep_name(load, mdi_trim(whole_text(decoded)));
}

// ---- Bones -------------------------------------------------------------------------------------

// Some exporters give the first bone itself as its parent.
static md25_bone read_bone(loader *load, table bones, int index) {
  int parent = read_i32(item(bones, index) + 72);
  const char *name = read_name(load, item(bones, index));
  return (md25_bone){name, parent < 0 || (index == 0 && parent == 0) ? -1 : parent};
}

// Every rotation but the root's is stored inverted. DarkPlaces also negates the root's y, which
// turns the skeleton away from its mesh.
static joint read_joint(const md25_bone *bone, const uint8_t *translation,
                        const uint8_t *rotation) {
  vec3 axis = read_vec3(rotation);
  quaternion stored = {axis.x, axis.y, axis.z, read_f32(rotation + 12)};
  return (joint){
      read_vec3(translation), bone->parent < 0 ? stored : inverse_rotation(stored), {1, 1, 1}};
}

static void read_skeleton(const binary *in, model *m) {
  table bones = find_chunk(in, "REFSKELT", BONE_SIZE);
  if (bones.count == 0) {
    mdi_make_static(in, m);
    return;
  }
  skeleton_arrays arrays = mdi_begin_skeleton(in, m, bones.count, 1);
  for (int i = 0; i < bones.count; i++) {
    arrays.bones[i] = read_bone(in->load, bones, i);
    arrays.rest[i] = read_joint(&arrays.bones[i], item(bones, i) + 92, item(bones, i) + 76);
  }
  mdi_use_rest_pose(m, arrays);
  mdi_finish_skeleton(in, m, arrays);
}

// ---- The mesh ----------------------------------------------------------------------------------

static int check_index(const binary *in, const char *what, int index, int count) {
  if (index >= 0 && index < count) return index;
  mdi_fail(in->load, in->where, "damaged: %s %d of %d; export it again", what, index, count);
}

// An index has 32 bits only where 16 are too few; otherwise the other two bytes may be junk.
static int point_of(const uint8_t *vertex, table points) {
  return points.count > UINT16_MAX + 1 ? read_i32(vertex) : read_u16(vertex);
}

// A point has a position and weights, which several vertices may share.
static void read_vertices(const binary *in, const md25_mesh *mesh, table vertices, mesh_arrays to) {
  table points = find_chunk(in, "PNTS0000", POINT_SIZE);
  table weights = find_chunk(in, "RAWWEIGHTS", WEIGHT_SIZE);
  mdi_check_count(in, points.count, "points", 0, MAX_SKELETAL_VERTICES);
  raw_vertex *weighted = mdi_scratch(in->load, points.count, sizeof *weighted);
  for (int i = 0; i < points.count; i++) weighted[i].position = read_vec3(item(points, i));
  for (int i = 0; i < weights.count; i++) {
    const uint8_t *record = item(weights, i);
    int point = check_index(in, "a weight is on point", read_i32(record + 4), points.count);
    mdi_add_influence(in, mesh, &weighted[point], read_i32(record + 8), read_f32(record));
  }
  for (int i = 0; i < vertices.count; i++) {
    const uint8_t *record = item(vertices, i);
    to.vertices[i] =
        weighted[check_index(in, "a vertex uses point", point_of(record, points), points.count)];
    for (int j = 0; j < 2; j++) to.texcoords[2 * i + j] = read_f32(record + 4 + 4 * j);
  }
}

// A .pskx has FACE3200, whose indices have 32 bits, if it has too many vertices for FACE0000.
static table find_faces(const binary *in) {
  table wide = seek_chunk(in, "FACE3200", WIDE_FACE_SIZE);
  return wide.count > 0 ? wide : find_chunk(in, "FACE0000", FACE_SIZE);
}

static uint32_t corner_of(table faces, int face, int corner) {
  const uint8_t *record = item(faces, face);
  return (uint32_t)(faces.item_size == WIDE_FACE_SIZE ? read_i32(record + 4 * corner)
                                                      : read_u16(record + 2 * corner));
}

static int material_of(table faces, int face) {
  return item(faces, face)[faces.item_size - 6]; // before a spare byte and the smoothing groups
}

// Faces come in any order, and are sorted by material.
static void read_faces(const binary *in, table faces, int surface_count, mesh_arrays to) {
  for (int i = 0; i < faces.count; i++) {
    int material =
        check_index(in, "a triangle uses material", material_of(faces, i), surface_count);
    to.surfaces[material].index_count += 3;
  }
  mdi_lay_out_surfaces(to.surfaces, surface_count);
  for (int i = 0; i < faces.count; i++) {
    md25_surface *s = &to.surfaces[material_of(faces, i)];
    for (int j = 0; j < 3; j++)
      to.indices[s->first_index + s->index_count++] = corner_of(faces, i, j);
  }
}

static void read_mesh(const binary *in, model *m) {
  table vertices = find_chunk(in, "VTXW0000", VERTEX_SIZE);
  table faces = find_faces(in);
  table materials = find_chunk(in, "MATT0000", MATERIAL_SIZE);
  int surface_count = materials.count > 0 ? materials.count : 1;
  mesh_arrays arrays = mdi_begin_mesh(in, m, vertices.count, faces.count, surface_count);
  for (int i = 0; i < surface_count; i++) {
    span name = whole_text(i < materials.count ? read_name(in->load, item(materials, i)) : "");
    arrays.names[i] = mdi_name_surface(in->load, name, name);
  }
  read_vertices(in, &m->mesh, vertices, arrays);
  read_faces(in, faces, surface_count, arrays);
  mdi_finish_mesh(in, m, arrays);
}

model *mdi_read_psk(loader *load, const char *path, md25_file file) {
  binary in = {load, {path, 0}, file, CHUNK_HEADER_SIZE};
  mdi_check_magic(&in, PSK_MAGIC, "a PSK model");
  model *m = mdi_begin_model(load, path, file);
  read_skeleton(&in, m);
  read_mesh(&in, m);
  return m;
}

// ---- Animations --------------------------------------------------------------------------------

// For each of the mesh's bones, the number of the PSA's bone of that name, or -1. As in Unreal, the
// PSA's order and parents do not count. Bones that share a name are paired in order.
static const int *match_bones(const binary *in, table keyed, const md25_mesh *mesh) {
  int *match = mdi_scratch(in->load, mesh->bone_count, sizeof *match);
  // Each name has a queue of its bones: `unpaired` has its head, and `next` what follows each.
  int *unpaired = mdi_scratch(in->load, keyed.count, sizeof *unpaired);
  int *next = mdi_scratch(in->load, keyed.count, sizeof *next);
  name_table names = {0};
  for (int i = keyed.count - 1; i >= 0; i--) {
    int key = mdi_insert_name(in->load, &names, whole_text(read_name(in->load, item(keyed, i))), i);
    next[i] = key == i ? -1 : unpaired[key];
    unpaired[key] = i;
  }
  for (int i = 0; i < mesh->bone_count; i++) {
    int key = mdi_find_name(&names, whole_text(mesh->bones[i].name));
    match[i] = key < 0 ? -1 : unpaired[key];
    if (match[i] >= 0) unpaired[key] = next[match[i]];
  }
  return match;
}

static void report_matches(const binary *in, const int *match, const md25_mesh *mesh) {
  int unmatched = 0, example = 0;
  for (int i = 0; i < mesh->bone_count; i++) {
    if (match[i] < 0 && unmatched++ == 0) example = i;
  }
  if (unmatched == mesh->bone_count) {
    mdi_fail(in->load, in->where,
             "it has none of the bones of %s, such as \"%s\"; export both with one skeleton",
             mdi_file_name(mesh->path), mesh->bones[0].name);
  }
  if (unmatched == 0 || !in->load->thorough) return;
  mdi_report(in->load->host, MD25_PRINT, in->where,
             "it has no keys for %d bones of %s, such as \"%s\", so those stay at rest", unmatched,
             mdi_file_name(mesh->path), mesh->bones[example].name);
}

static void check_key_count(const binary *in, table keys, const char *what, int bones,
                            int64_t poses) {
  if (keys.count == bones * poses) return;
  mdi_fail(in->load, in->where, "damaged: it has %d %s for %d bones in %lld poses; export it again",
           keys.count, what, bones, (long long)poses);
}

static int64_t count_poses(const binary *in, table animations) {
  int64_t total = 0;
  for (int i = 0; i < animations.count; i++)
    total += mdi_check_count(in, read_i32(item(animations, i) + 164), "poses", 0, MAX_POSES);
  return total;
}

// As in DarkPlaces, scene N is pose N. The whole animations come after those. Each starts where the
// one before it ends, whatever its own record says.
static void read_scenes(const binary *in, model *m, table animations,
                        md25_stored_pose *pose_names) {
  int pose_count = m->mesh.pose_count;
  m->scene_count =
      mdi_check_count(in, pose_count + animations.count, "poses and animations", 1, MAX_SCENES);
  scene *scenes = mdi_keep(in->load, m->scene_count, sizeof *scenes);
  for (int i = 0, pose = 0; i < animations.count; i++) {
    const uint8_t *record = item(animations, i);
    const char *name = read_name(in->load, record);
    md25_scene stored = {.name = name,
                         .first = pose,
                         .count = read_i32(record + 164),
                         .fps = read_f32(record + 152),
                         .loop = true};
    scene whole = scenes[pose_count + i] = mdi_animation_scene(in, &m->mesh, stored);
    mdi_name_poses(pose_names, &stored);
    for (int n = 0; n < stored.count; n++, pose++) {
      scenes[pose] = looping_scene(mdi_format(in->load, "%s_%d", name, n), pose, 1, whole.info.fps);
    }
  }
  m->scenes = scenes;
}

static joint read_key(const md25_bone *bone, table keys, table scales, int index) {
  joint key = read_joint(bone, item(keys, index), item(keys, index) + 12);
  if (scales.count > 0) key.scale = read_vec3(item(scales, index));
  return key;
}

void mdi_read_psa(loader *load, const char *path, md25_file file, model *to) {
  binary in = {load, {path, 0}, file, CHUNK_HEADER_SIZE};
  mdi_check_magic(&in, "ANIMHEAD", "a PSA file");
  table keyed = find_chunk(&in, "BONENAMES", BONE_SIZE);
  mdi_check_count(&in, keyed.count, "bones", 0, MAX_BONES_IN_FILE);
  table animations = find_chunk(&in, "ANIMINFO", ANIMATION_SIZE);
  table keys = find_chunk(&in, "ANIMKEYS", KEY_SIZE);
  int bone_count = to->mesh.bone_count;
  int64_t pose_count = count_poses(&in, animations);
  table scales = seek_chunk(&in, "SCALEKEYS", SCALE_KEY_SIZE);
  check_key_count(&in, keys, "keys", keyed.count, pose_count);
  if (scales.count > 0) check_key_count(&in, scales, "scale keys", keyed.count, pose_count);
  if (pose_count == 0) return;
  const int *match = match_bones(&in, keyed, &to->mesh);
  report_matches(&in, match, &to->mesh);
  skeleton_arrays arrays = mdi_begin_skeleton(&in, to, bone_count, pose_count);
  memcpy(arrays.bones, to->mesh.bones, (size_t)bone_count * sizeof(md25_bone));
  memcpy(arrays.rest, to->skeleton.rest, (size_t)bone_count * sizeof(joint));
  for (int i = 0; i < bone_count * pose_count; i++) {
    int bone = i % bone_count, key = i / bone_count * keyed.count + match[bone];
    arrays.poses[i] =
        match[bone] < 0 ? arrays.rest[bone] : read_key(&arrays.bones[bone], keys, scales, key);
  }
  mdi_finish_skeleton(&in, to, arrays);
  read_scenes(&in, to, animations, arrays.pose_names);
  to->mesh.id = scramble(to->mesh.id) + mdi_hash_bytes(file);
}
