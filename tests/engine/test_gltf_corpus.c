// The glTF reader on real files: the corpus's against three.js, and Debian's copy of assimp's.
#include "gltf/posing.h"
#include "support/read_gltf.h"
#include "support/test.h"

// A pose as poses.tsv describes it, in the file's own axes and units.
typedef struct measures {
  int triangles;
  double low[3], high[3], centre[3], area, joint[3];
} measures;

static vec3s in_file(vec3s ours) {
  return glms_vec3_divs((vec3s){{ours.y, ours.z, ours.x}}, GLTF_UNITS_PER_METRE);
}

static void measure_triangle(measures *sum, const vec3s *positions, const int *corners) {
  vec3s at[3];
  for (int i = 0; i < 3; i++) at[i] = in_file(positions[corners[i]]);
  double area =
      glms_vec3_norm(glms_vec3_cross(glms_vec3_sub(at[1], at[0]), glms_vec3_sub(at[2], at[0]))) / 2;
  for (int i = 0; i < 9; i++) {
    double value = at[i / 3].raw[i % 3];
    sum->low[i % 3] = fmin(sum->low[i % 3], value);
    sum->high[i % 3] = fmax(sum->high[i % 3], value);
    sum->centre[i % 3] += value * area / 3;
  }
  sum->area += area;
  sum->triangles++;
}

static measures measure(const gltf *file, int clip, float time, int node) {
  measures sum = {.low = {1e30, 1e30, 1e30}, .high = {-1e30, -1e30, -1e30}, .joint = {1e30}};
  gltf_pose pose = gltf_pose_create(file);
  gltf_sample(file, clip < 0 ? NULL : &file->clips[clip], time, &pose);
  mat4s *placed = keep(allocate((size_t)file->node_count, sizeof *placed));
  gltf_place_nodes(file, &pose, placed);
  for (int i = 0; i < file->primitive_count; i++) {
    const gltf_primitive *primitive = &file->primitives[i];
    vec3s *positions = keep(allocate((size_t)primitive->vertex_count, sizeof *positions));
    gltf_place_vertices(file, primitive, &pose, placed, positions, NULL);
    for (int j = 0; j < primitive->index_count; j += 3)
      measure_triangle(&sum, positions, &primitive->indices[j]);
  }
  for (int axis = 0; axis < 3; axis++) {
    sum.centre[axis] /= sum.area;
    for (int i = 0; i < file->node_count; i++) {
      if (file->nodes[i].in_file == node)
        sum.joint[axis] = in_file(glms_vec3(placed[i].col[3])).raw[axis];
    }
  }
  gltf_pose_free(&pose);
  return sum;
}

enum {
  CLIP = 1,
  TIME = 3,
  TRIANGLES,
  LOW,
  HIGH = 8,
  CENTRE = 11,
  AREA = 14,
  NODE,
  JOINT = 17,
  CELLS = 20
};

static void check_row(const gltf *file, const double *row) {
  bool has_joint = !isnan(row[NODE]);
  measures ours = measure(file, (int)row[CLIP], (float)row[TIME], has_joint ? (int)row[NODE] : -1);
  assert_int_equal(ours.triangles, (int)row[TRIANGLES]);
  double diagonal = 0, worst = 0;
  for (int i = 0; i < 3; i++) {
    diagonal = hypot(diagonal, row[HIGH + i] - row[LOW + i]);
    double errors[] = {ours.low[i] - row[LOW + i], ours.high[i] - row[HIGH + i],
                       ours.centre[i] - row[CENTRE + i],
                       has_joint ? ours.joint[i] - row[JOINT + i] : 0};
    for (int j = 0; j < COUNT_OF(errors); j++) {
      assert_true(isfinite(errors[j]));
      worst = fmax(worst, fabs(errors[j]));
    }
  }
  if (!(worst <= 2e-4 * diagonal) || !(fabs(ours.area / row[AREA] - 1) < 1e-3))
    fail_msg("%s, clip %g at %g: out by %g of the diagonal; area %g for %g", file->path, row[CLIP],
             row[TIME], worst / diagonal, ours.area, row[AREA]);
}

static void need_corpus(void) {
  const char *corpus = getenv("MD25_CORPUS");
  make_link(corpus && *corpus ? corpus : TEST_SOURCE_FOLDER "/../shared/corpus", "corpus");
  if (!exists("corpus/gltf/poses.tsv")) skip();
}

static void poses_agree_with_three_js(void **state) {
  (void)state;
  need_corpus();
  gltf file = {0};
  int rows = 0;
  char *line = strstr(read_text("corpus/gltf/poses.tsv"), "\nfile\t") + 1;
  for (line = strchr(line, '\n') + 1; *line; line = strchr(line, '\n') + 1, rows++) {
    char *path = FORMAT("./corpus/gltf/%.*s", (int)strcspn(line, "\t"), line);
    if (!file.path || strcmp(path, file.path) != 0) {
      gltf_free(&file);
      gltf_reading *reading = try_gltf(path);
      if (reading->errors) fail_msg("%s", reading->said);
      file = reading->file;
    }
    double row[CELLS];
    for (int i = 1; i < CELLS; i++) {
      line = strchr(line, '\t') + 1;
      row[i] = text_starts_with(line, "-\t") ? NAN : strtod(line, NULL);
    }
    check_row(&file, row);
  }
  gltf_free(&file);
  assert_true(rows >= 124);
}

static void clips_that_their_maker_calls_loops_do_loop(void **state) {
  (void)state;
  need_corpus();
  gltf file = read_clean_gltf("corpus/gltf/quaternius-ual/AnimationLibrary_Godot_Standard.gltf");
  int judged = 0;
  for (int i = 0; i < file.clip_count; i++) {
    const char *name = file.clips[i].name;
    bool loops = text_ends_with(name, "_Loop");
    if (!loops && !text_ends_with(name, "_Enter") && !text_ends_with(name, "_RM")) continue;
    if (gltf_clip_loops(&file, &file.clips[i]) != loops) fail_msg("%s is misjudged", name);
    judged++;
  }
  assert_true(judged > 20);
  gltf_free(&file);
}

static gltf_reading *try_assimp(const char *name) {
  if (!exists(TEST_ASSIMP_FOLDER "/../glTF2/cameras/Cameras.gltf")) skip();
  return try_gltf(FORMAT("%s/../%s", TEST_ASSIMP_FOLDER, name));
}

static void one_box_is_the_same_however_it_is_stored(void **state) {
  (void)state;
  const char *forms[] = {"/BoxTextured.gltf", "-Binary/BoxTextured.glb",
                         "-Embedded/BoxTextured.gltf", "-pbrSpecularGlossiness/BoxTextured.gltf"};
  for (int i = 0; i < COUNT_OF(forms); i++) {
    gltf_reading *reading = try_assimp(FORMAT("glTF2/BoxTextured-glTF%s", forms[i]));
    assert_string_equal(reading->said, "");
    assert_near(measure(&reading->file, -1, 0, 0).area, 6, 1e-5);
    assert_int_equal(reading->file.materials[0].image, 0);
    assert_memory_equal(reading->file.images[0].bytes.bytes, "\x89PNG", 4);
    gltf_free(&reading->file);
  }
}

// Khronos's generator draws one square, facing the front, in each mode and type of index.
static void lists_strips_and_fans_all_face_the_front(void **state) {
  (void)state;
  const int numbers[] = {4, 5, 6, 11, 12, 13, 14, 15};
  for (int i = 0; i < COUNT_OF(numbers); i++) {
    gltf_reading *reading = try_assimp(FORMAT(
        "glTF2/glTF-Asset-Generator/Mesh_PrimitiveMode/Mesh_PrimitiveMode_%02d.gltf", numbers[i]));
    assert_string_equal(reading->said, "");
    assert_near(measure(&reading->file, -1, 0, 0).area, 1, 1e-5);
    const gltf_primitive *square = &reading->file.primitives[0];
    for (int j = 0; j < square->vertex_count; j++)
      assert_near(square->vertices[j].normal.x, 1, 1e-5);
    gltf_free(&reading->file);
  }
}

static void broken_files_say_what_is_wrong(void **state) {
  (void)state;
  const char *cases[][2] = {
      {"glTF/BoxTextured-glTF/BoxTextured.gltf", "it is glTF 1,"},
      {"glTF/BoxTextured-glTF-Binary/BoxTextured.glb", "it is glTF 1,"},
      {"glTF2/draco/2CylinderEngine.gltf", "KHR_draco_mesh_compression, which md25 lacks; export"},
      {"glTF2/BoxWithInfinites-glTF-Binary/BoxWithInfinites.glb", "accessors[2] has a number"},
      {"glTF2/IndexOutOfRange/IndexOutOfRange.gltf", "accessors[0] has the index 255"},
      {"glTF2/MissingBin/BoxTextured.gltf", "\"BoxTextured0.bin\" is missing"},
      {"glTF2/RecursiveNodes/RecursiveNodes.gltf", "nodes[0] is its own ancestor"},
      {"glTF2/SchemaFailures/sceneWrongType.gltf", "scene must be an index"},
      {"glTF2/wrongTypes/badArray.gltf", "meshes[0].primitives must be an array"},
      {"glTF2/wrongTypes/badObject.gltf", "materials[0].pbrMetallicRoughness must be an object"}};
  for (int i = 0; i < COUNT_OF(cases); i++) {
    gltf_reading *reading = try_assimp(cases[i][0]);
    assert_int_equal(reading->errors, 1);
    assert_contains(reading->said, cases[i][1]);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(poses_agree_with_three_js), TEST(clips_that_their_maker_calls_loops_do_loop),
      TEST(one_box_is_the_same_however_it_is_stored),
      TEST(lists_strips_and_fans_all_face_the_front), TEST(broken_files_say_what_is_wrong)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
