#include "bake/one_model/one_model.h"

#include "bake/bake_files.h"
#include "bake/flat/reduce.h"
#include "bake/one_model/exported.h"
#include "bake/one_model/scene_plan.h"
#include "bake/one_model/target_run.h"
#include "base/memory.h"
#include "base/progress.h"
#include "base/report.h"
#include "base/text.h"
#include "files/new_files.h"
#include "measure/stride.h"
#include "plugins/files/src/path.h"
#include "write/md2_writer.h"
#include "write/skin_writer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
  MOST_INDEXED = 65535,    // vertices, or texture coordinates: a triangle names them in 16 bits
  MOST_POSES = 65536,      // that the plugin reads
  MOST_STORED = 44000000,  // vertices in all poses, likewise
  USUAL_STORED = 10000000, // beyond this, scenes get fewer poses
};

static const float FLAT = 0.001F; // units: a model that is less tall has no height to scale by

typedef struct one_model {
  flat_mesh mesh;
  md2_writer writer;
  md2_triangle *triangles;
  float *texcoords;
  int *sources; // for each of the MD2's vertices, the flat mesh's
  buffer sidecar;
  // Room for one pose.
  gltf_pose pose;
  mat4s *placed;
  vec3s *positions, *normals;
  md2_vertex *vertices;
} one_model;

// ---- Size --------------------------------------------------------------------------------------

static float height_at_rest(const gltf *file) {
  gltf_pose rest = gltf_pose_create(file);
  mat4s *placed = allocate((size_t)file->node_count, sizeof *placed);
  gltf_place_nodes(file, &rest, placed);
  float low = FLT_MAX, high = -FLT_MAX;
  for (int p = 0; p < file->primitive_count; p++) {
    const gltf_primitive *primitive = &file->primitives[p];
    vec3s *positions = allocate((size_t)primitive->vertex_count, sizeof *positions);
    gltf_place_vertices(file, primitive, &rest, placed, positions, NULL);
    for (int i = 0; i < primitive->vertex_count; i++) {
      low = fminf(low, positions[i].z);
      high = fmaxf(high, positions[i].z);
    }
    free(positions);
  }
  free(placed);
  gltf_pose_free(&rest);
  return high - low;
}

static bool choose_size(gltf *file, const bake_request *request) {
  float height = height_at_rest(file);
  if (request->height == 0) {
    if (height > BAKE_MOST_HEIGHT) {
      report_note("it is %.0f units tall, where a player is %d; --height scales it", height,
                  BAKE_USUAL_HEIGHT);
    }
    return true;
  }
  if (height < FLAT) return FAIL(request->source, 0, "it is flat; leave out --height");
  file->placement = glms_scale_uni(file->placement, (float)request->height / height);
  return true;
}

// ---- The mesh ----------------------------------------------------------------------------------

static void reduce(flat_mesh *mesh, bool for_quake2) {
  if (!for_quake2 && SDL_max(mesh->vertex_count, mesh->texcoord_count) <= MOST_INDEXED) return;
  reduce_limits limits = {for_quake2 ? MD2_MAX_VERTICES : MOST_INDEXED,
                          for_quake2 ? MD2_MAX_TRIANGLES : MOST_INDEXED / 3, NULL};
  int before = mesh->triangle_count;
  mesh->triangle_count = reduce_triangles(mesh, mesh->triangles, before, limits);
  if (mesh->triangle_count == before) return;
  report_note("reduced %d triangles to %d, for the limits of %s", before, mesh->triangle_count,
              for_quake2 ? "Quake 2" : "an MD2");
}

// Numbers things in the order of their first use. `numbers` starts zeroed, and counts from 1.
static int number_of(int *numbers, int source, int *count) {
  if (numbers[source] == 0) numbers[source] = ++*count;
  return numbers[source] - 1;
}

static void add_triangles(one_model *self) {
  const flat_mesh *mesh = &self->mesh;
  md2_writer *writer = &self->writer;
  int *vertices = allocate((size_t)mesh->vertex_count, sizeof *vertices);
  int *texcoords = allocate((size_t)mesh->texcoord_count, sizeof *texcoords);
  self->sources = allocate((size_t)mesh->vertex_count, sizeof *self->sources);
  writer->triangles = self->triangles =
      allocate(2 * (size_t)mesh->triangle_count, sizeof *self->triangles);
  writer->texcoords = self->texcoords = allocate(2 * (size_t)mesh->texcoord_count, sizeof(float));
  for (int t = 0; t < mesh->triangle_count; t++) {
    const flat_triangle *flat = &mesh->triangles[t];
    md2_triangle front, back;
    for (int k = 0; k < 3; k++) {
      int vertex = number_of(vertices, flat->vertices[k], &writer->vertex_count);
      int texcoord = number_of(texcoords, flat->texcoords[k], &writer->texcoord_count);
      self->sources[vertex] = flat->vertices[k];
      memcpy(&self->texcoords[2 * texcoord], &mesh->texcoords[2 * flat->texcoords[k]],
             2 * sizeof(float));
      front.vertices[2 - k] = back.vertices[k] = vertex;
      front.texcoords[2 - k] = back.texcoords[k] = texcoord;
    }
    self->triangles[writer->triangle_count++] = front;
    if (flat->two_sided) self->triangles[writer->triangle_count++] = back;
  }
  free(vertices);
  free(texcoords);
}

// ---- Scenes ------------------------------------------------------------------------------------

// From `pose` to `vertices`.
static void place_vertices(one_model *self, vec3s travel) {
  gltf_place_nodes(self->mesh.file, &self->pose, self->placed);
  flat_mesh_pose(&self->mesh, &self->pose, self->placed, self->positions, self->normals);
  for (int i = 0; i < self->writer.vertex_count; i++) {
    int source = self->sources[i];
    self->vertices[i] =
        (md2_vertex){glms_vec3_sub(self->positions[source], travel), self->normals[source]};
  }
}

static void place_pose(one_model *self, const scene_plan *plan, int index) {
  float time = (float)index / plan->fps;
  if (plan->is_target_run) time = 0;
  gltf_sample(self->mesh.file, plan->clip, plan->clip ? plan->clip->start + time : 0, &self->pose);
  if (plan->is_target_run) {
    self->pose.morph_weights[plan->first_target] = 0;
    self->pose.morph_weights[plan->first_target + index] = 1;
  }
  place_vertices(self, glms_vec3_scale(plan->velocity, time));
}

static void print_annotations(buffer *text, const written_scene *scene) {
  const md25_scene *info = &scene->info;
  if (info->speed > 0 || info->lead_in > 0 || scene->cue_count > 0) buffer_print(text, " //");
  if (info->speed > 0) buffer_print(text, " @speed %.9g", info->speed);
  if (info->lead_in > 0) buffer_print(text, " @tail %d", info->count - info->lead_in);
  for (int i = 0; i < scene->cue_count; i++)
    buffer_print(text, " @cue %d %s", scene->cues[i].pose, scene->cues[i].name);
}

static void print_stride(buffer *text, stride walk) {
  if (walk.speed > 0) buffer_print(text, " // @speed %.6g", walk.speed);
  for (int i = 0; i < walk.footstep_count; i++)
    buffer_print(text, " @cue %d footstep", walk.footsteps[i]);
}

static stride find_stride(one_model *self, const scene_plan *plan) {
  if (plan->gait == GAIT_NONE) return (stride){0};
  int vertex_count = self->writer.vertex_count;
  vec3s *points = allocate((size_t)plan->count * (size_t)vertex_count, sizeof *points);
  for (int pose = 0; pose < plan->count; pose++) {
    place_pose(self, plan, pose);
    for (int i = 0; i < vertex_count; i++)
      points[pose * vertex_count + i] = self->vertices[i].position;
  }
  point_cycle cycle = {points, vertex_count, plan->count, plan->fps};
  stride walk = plan->gait == GAIT_NAMED ? stride_of_walk(&cycle) : stride_of_cycle(&cycle);
  free(points);
  float travels = glms_vec3_norm(plan->velocity);
  if (travels > 0) {
    walk.speed = travels;
    report_note("\"%s\" travels %.4g units a second; it is baked on the spot, with that @speed",
                plan->name, travels);
  }
  return walk;
}

// `original` is the scene that its clip was exported from, or NULL.
static void add_scene(one_model *self, const scene_plan *plan, const written_scene *original,
                      int total) {
  int first = self->writer.pose_count;
  char stem[11], name[32];
  SDL_utf8strlcpy(stem, plan->name, sizeof stem);
  for (int pose = 0; pose < plan->count; pose++) {
    progress_show("baking pose", first + pose + 1, total);
    place_pose(self, plan, pose);
    SDL_snprintf(name, sizeof name, "%s%02d", stem, pose + 1);
    md2_add_pose(&self->writer, name, self->vertices, NULL);
  }
  buffer_print(&self->sidecar, "%-4d %-3d %-8.6g %d \"%s\"", first, plan->count, plan->fps,
               plan->loops, plan->name);
  if (original) {
    print_annotations(&self->sidecar, original);
  } else {
    print_stride(&self->sidecar, find_stride(self, plan));
  }
  buffer_print(&self->sidecar, "\n");
}

// Blender resamples clips, but leaves morph targets as they are.
static void add_exported_poses(one_model *self, const gltf_primitive *source) {
  float *weights = self->pose.morph_weights + source->first_morph;
  memset(weights, 0, (size_t)source->morph_count * sizeof *weights);
  for (int target = 0; target < source->morph_count; target++) {
    char name[16];
    exported_pose_name(source, target, name, sizeof name);
    weights[target] = 1;
    place_vertices(self, GLMS_VEC3_ZERO);
    weights[target] = 0;
    md2_add_pose(&self->writer, name, self->vertices, NULL);
  }
  buffer_print(&self->sidecar, "%s", source->sidecar);
  report_note("the poses are its %d shape keys, and the scenes are those that were exported; to "
              "bake its clips instead, delete the mesh's property " GLTF_SIDECAR_KEY,
              source->morph_count);
}

static bool add_scenes(one_model *self, const bake_request *request) {
  int vertex_count = SDL_max(self->writer.vertex_count, 1), count;
  int most = request->for_quake2 ? MD2_MAX_POSES : SDL_min(MOST_POSES, MOST_STORED / vertex_count);
  const gltf_primitive *exported = exported_poses(self->mesh.file);
  if (exported && exported->morph_count <= most) {
    add_exported_poses(self, exported);
    return true;
  }
  scene_plan *plans =
      scene_plans_create(self->mesh.file, SDL_min(most, USUAL_STORED / vertex_count), &count);
  int64_t total = 0;
  sidecar_reading scenes = exported_scenes(self->mesh.file, most);
  const written_scene **originals = allocate((size_t)count, sizeof(const written_scene *));
  for (int i = 0; i < count; i++) {
    originals[i] = exported_restore(&scenes, &plans[i]);
    if (!originals[i] && self->mesh.file->morph_count <= most) target_run_find(&plans[i]);
    total += plans[i].count;
  }
  buffer_print(&self->sidecar, "// Each line is a scene:  first count fps loop name\n");
  for (int i = 0; total <= most && i < count; i++)
    add_scene(self, &plans[i], originals[i], (int)total);
  free(originals);
  sidecar_reading_free(&scenes);
  free(plans);
  return total <= most || FAIL(request->source, 0,
                               "its clips need %lld poses, and there is room for %d; export fewer "
                               "clips, or shorter ones",
                               (long long)total, most);
}

// ---- Files -------------------------------------------------------------------------------------

// The skin's path from the top of a game, if the folder is in one's "models"; or else its name.
// With no room for either, the header has none, and the skin is found by the model's own name.
static void name_skin(md2_skins *skins, const char *folder, const char *name) {
  char *path = text_format("/%s/%s", folder, name);
  const char *from_top = NULL;
  for (const char *next = path; (next = strstr(next, "/models/")); next++) from_top = next + 1;
  if (!from_top || !md2_skins_add(skins, from_top)) md2_skins_add(skins, name);
  free(path);
}

static bool add_files(one_model *self, const bake_request *request, const char *folder,
                      bundle *files) {
  const char *name = path_file_name(request->output);
  add_triangles(self);
  self->vertices = allocate((size_t)self->writer.vertex_count, sizeof *self->vertices);
  if (!add_scenes(self, request)) return false;
  char *skin = text_format("%.*s.tga", (int)(strlen(name) - strlen(".md2")), name);
  char *sidecar = text_format("%s.framegroups", name);
  self->writer.skins = (md2_skins){.width = self->mesh.skin->w, .height = self->mesh.skin->h};
  name_skin(&self->writer.skins, folder, skin);
  bundle_add(files, name, md2_finish(&self->writer));
  if (self->sidecar.size > 0) {
    bundle_add(files, sidecar, self->sidecar);
    self->sidecar = (buffer){0};
  }
  bundle_add(files, skin, skin_encode_tga(self->mesh.skin, false));
  free(sidecar);
  free(skin);
  return true;
}

static bool make_files(const gltf *file, const bake_request *request, const char *folder,
                       bundle *files) {
  one_model self = {.mesh = flat_mesh_create(file, NULL, request->for_quake2),
                    .pose = gltf_pose_create(file),
                    .placed = allocate((size_t)file->node_count, sizeof(mat4s))};
  self.positions = allocate((size_t)self.mesh.vertex_count + 1, sizeof(vec3s));
  self.normals = allocate((size_t)self.mesh.vertex_count + 1, sizeof(vec3s));
  reduce(&self.mesh, request->for_quake2);
  bool made = (self.mesh.triangle_count > 0 ||
               FAIL(request->source, 0, "none of its triangles can be seen")) &&
              add_files(&self, request, folder, files);
  free(self.vertices);
  free(self.normals);
  free(self.positions);
  free(self.placed);
  gltf_pose_free(&self.pose);
  free(self.sidecar.bytes);
  free(self.sources);
  free(self.texcoords);
  free(self.triangles);
  flat_mesh_free(&self.mesh);
  return made;
}

bool bake_one_model(const bake_request *request) {
  char *parent = path_folder(request->output),
       *folder = new_files_tidy_folder(*parent ? parent : "/");
  char *list = text_format(".%s.md25-baked", path_file_name(request->output));
  gltf file;
  bundle files = {0};
  bool baked = bake_read_source(&file, request) && choose_size(&file, request) &&
               make_files(&file, request, folder, &files) &&
               bake_install(request, &files, folder, list);
  progress_clear();
  bundle_free(&files);
  gltf_free(&file);
  free(list);
  free(folder);
  free(parent);
  return baked;
}
