// The glTF reader and posing, on made-up files whose answers are worked out by hand.
#include "gltf/posing.h"
#include "support/gltf_draft.h"
#include "support/read_gltf.h"
#include "support/test.h"

#define MESH(members) "'meshes':[{'primitives':[{" members "}]}]"
#define PLAIN_MESH MESH("'attributes':{'POSITION':0}")
#define ONE_NODE "'nodes':[{'mesh':0}],"

// Accessor 0 is a triangle that faces the front.
static gltf_draft triangle(void) {
  gltf_draft draft = {0};
  DRAFT_FLOATS(&draft, 3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
  return draft;
}

// Writes a.bin and frees the draft. Returns the JSON.
static char *write_buffer(gltf_draft draft, const char *members) {
  char *json = keep(draft_json(&draft, "a.bin", members));
  write_bytes("a.bin", draft.binary.bytes, draft.binary.size);
  draft_free(&draft);
  return json;
}

static gltf read_json(const char *json) {
  write_text("a.gltf", json);
  return read_clean_gltf("a.gltf");
}

static gltf read_draft(gltf_draft draft, const char *members) {
  return read_json(write_buffer(draft, members));
}

// A vertex of the first primitive, in the file's axes and units.
typedef struct posed {
  vec3s position, normal;
} posed;

static posed pose_vertex(const gltf *file, float time, int vertex) {
  gltf_pose pose = gltf_pose_create(file);
  mat4s placed[16];
  vec3s positions[3], normals[3];
  gltf_sample(file, file->clip_count ? file->clips : NULL, time, &pose);
  gltf_place_nodes(file, &pose, placed);
  gltf_place_vertices(file, file->primitives, &pose, placed, positions, normals);
  gltf_pose_free(&pose);
  vec3s at = glms_vec3_divs(positions[vertex], GLTF_UNITS_PER_METRE), out = normals[vertex];
  return (posed){{{at.y, at.z, at.x}}, {{out.y, out.z, out.x}}};
}

static void check_vector(vec3s actual, vec3s expected, int line) {
  if (!(glms_vec3_distance(actual, expected) < 1e-4F))
    fail_msg("line %d: got %g %g %g", line, (double)actual.x, (double)actual.y, (double)actual.z);
}
#define assert_vector(actual, ...) check_vector(actual, (vec3s){{__VA_ARGS__}}, __LINE__)

static void axes_and_units_become_quakes(void **state) {
  (void)state;
  gltf file = read_draft(triangle(), "'nodes':[{'mesh':0,'translation':[1,2,3]}]," PLAIN_MESH);
  assert_vector(file.nodes[0].rest.translation, 96, 32, 64);
  assert_vector(file.primitives[0].vertices[1].position, 0, 32, 0);
  assert_vector(file.primitives[0].vertices[1].normal, 1, 0, 0);
  assert_near(file.materials[file.primitives[0].material].colour[1], 1, 0);
  gltf_free(&file);
}

static float draw(uint32_t *seed) {
  *seed = *seed * 1664525 + 1013904223;
  return (float)(*seed >> 8) / (1 << 23) - 1;
}

// Some are mirrored, and some flattened.
static mat4s random_matrix(uint32_t *seed, int flat_axes) {
  gltf_joint joint;
  for (int i = 0; i < 4; i++) joint.rotation.raw[i] = draw(seed);
  joint.rotation = glms_quat_normalize(joint.rotation);
  for (int i = 0; i < 3; i++) {
    joint.translation.raw[i] = draw(seed);
    joint.scale.raw[i] = flat_axes >> i & 1 ? 0 : 2 * draw(seed);
  }
  return gltf_joint_matrix(&joint);
}

static void any_matrix_moves_vertices_and_keeps_their_fronts(void **state) {
  (void)state;
  uint32_t seed = 1;
  for (int round = 0; round < 64; round++) {
    mat4s matrix = random_matrix(&seed, round < 16 ? round : 0);
    char *numbers = "";
    for (int i = 0; i < 16; i++)
      numbers = FORMAT("%s%s%.9g", numbers, i ? "," : "", (double)matrix.raw[i / 4][i % 4]);
    gltf_draft draft = {0};
    DRAFT_FLOATS(&draft, 3, 0, 0, 1, 1, 0, 1, 0, 1, 1);
    gltf file =
        read_draft(draft, FORMAT("'nodes':[{'mesh':0,'matrix':[%s]}]," PLAIN_MESH, numbers));
    vec3s at[3];
    for (int i = 0; i < 3; i++) {
      int vertex = file.primitives[0].indices[i];
      at[i] = pose_vertex(&file, 0, vertex).position;
      vec3s stored = {{(float)(vertex == 1), (float)(vertex == 2), 1}};
      check_vector(at[i], glms_mat4_mulv3(matrix, stored, 1), __LINE__);
    }
    vec3s front = glms_vec3_crossn(glms_vec3_sub(at[1], at[0]), glms_vec3_sub(at[2], at[0]));
    if (round >= 16) {
      assert_true(glms_vec3_dot(front, glms_vec3(matrix.col[2])) > 0);
      assert_near(glms_vec3_dot(front, pose_vertex(&file, 0, 0).normal), 1, 1e-4);
    }
    gltf_free(&file);
  }
}

static void only_one_scene_shows_with_the_joints_that_it_needs(void **state) {
  (void)state;
  const char *nodes =
      "'nodes':[{'mesh':0},{'mesh':0,'children':[0]},{'mesh':0,'skin':0},{'mesh':0}],"
      "'skins':[{'joints':[3]}]," PLAIN_MESH;
  const struct {
    const char *scenes;
    int nodes, primitives, first_in_file;
  } cases[] = {{"", 4, 4, 1},
               {"'scenes':[{'nodes':[1]},{'nodes':[2]}],", 2, 2, 1},
               {"'scene':1,'scenes':[{'nodes':[1]},{'nodes':[2]}],", 2, 1, 2}};
  for (int i = 0; i < COUNT_OF(cases); i++) {
    gltf file = read_draft(triangle(), FORMAT("%s%s", cases[i].scenes, nodes));
    assert_int_equal(file.node_count, cases[i].nodes);
    assert_int_equal(file.primitive_count, cases[i].primitives);
    assert_int_equal(file.nodes[0].in_file, cases[i].first_in_file);
    for (int j = 0; j < file.node_count; j++) {
      assert_true(file.nodes[j].parent < j);
      assert_int_equal(file.nodes[j].is_bone, file.nodes[j].in_file == 3);
    }
    gltf_free(&file);
  }
}

static void quantized_strided_and_sparse_numbers_are_decoded(void **state) {
  (void)state;
  gltf_draft draft = {0};
  const int16_t padded[] = {0, 0, 0, 9, 32767, 0, -32768, 9, 5, 5, 5, 9, 0, 16384, 0, 9};
  draft_accessor(&draft, padded, sizeof padded,
                 "'componentType':5122,'type':'VEC3','count':4,'normalized':true");
  draft_accessor(&draft, "\3\0\1", 3, "'componentType':5121,'type':'SCALAR','count':3");
  draft_accessor(
      &draft, "\xff\x33\0", 3,
      "'componentType':5121,'type':'VEC3','count':4,'normalized':true,'sparse':{'count':1,"
      "'indices':{'bufferView':1,'componentType':5121},'values':{'bufferView':2}}");
  char *json =
      write_buffer(draft, ONE_NODE MESH("'indices':1,'attributes':{'POSITION':0,'COLOR_0':2}"));
  json = replaced(json, "\"byteOffset\":0", "\"byteStride\":8");
  gltf file = read_json(replaced(json, "{\"bufferView\":2,", "{"));
  assert_int_equal(file.primitives[0].vertex_count, 3); // the third is not used
  assert_memory_equal(file.primitives[0].indices, ((int[]){2, 0, 1}), 3 * sizeof(int));
  assert_vector(pose_vertex(&file, 0, 1).position, 1, 0, -1);
  assert_vector(pose_vertex(&file, 0, 2).position, 0, 0.5F, 0);
  const gltf_vertex *vertices = file.primitives[0].vertices;
  assert_memory_equal(vertices[1].colour, ((float[]){0, 0, 0, 1}), 4 * sizeof(float));
  assert_memory_equal(vertices[2].colour, ((float[]){1, 0.2F, 0, 1}), 4 * sizeof(float));
  gltf_free(&file);
}

// Joint n is n metres to the left, and the mesh's own node does not count.
static void the_largest_weights_of_every_set_are_kept(void **state) {
  (void)state;
  gltf_draft draft = triangle();
  DRAFT_FLOATS(&draft, 4, 0, 1, 2, 3, 2, 0, 0, 0, 5, 99, 0, 0);
  DRAFT_FLOATS(&draft, 4, 1, 2, 3, 4, 1, 3, 0, 0, 0, 0, 0, 0);
  DRAFT_FLOATS(&draft, 4, 4, 5, 6, 7, 2, 0, 0, 0, 0, 0, 0, 0);
  DRAFT_FLOATS(&draft, 4, 5, 6, 7, 8, 4, 0, 0, 0, 0, 0, 0, 0);
  DRAFT_FLOATS(&draft, 4, 8, 0, 0, 0, [11] = 0);
  DRAFT_FLOATS(&draft, 4, 9, 0, 0, 0, [11] = 0);
  char *joints = "";
  for (int i = 0; i < 9; i++) joints = FORMAT("%s{'translation':[%d,0,0]},", joints, i);
  gltf file = read_draft(
      draft,
      FORMAT("'nodes':[%s{'mesh':0,'skin':0,'scale':[7,7,7]}],'skins':[{'joints':[0,1,2,3,4,5,"
             "6,7,8]}]," MESH("'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2,"
                              "'JOINTS_1':3,'WEIGHTS_1':4,'JOINTS_2':5,'WEIGHTS_2':6}"),
             joints));
  const gltf_vertex *vertices = file.primitives[0].vertices;
  for (int i = 0; i < GLTF_WEIGHTS; i++) assert_near(vertices[0].weights[i], (9 - i) / 44.0, 1e-6);
  assert_vector(pose_vertex(&file, 0, 0).position, 240.0F / 44, 0, 0);
  assert_near(vertices[1].weights[0], 5.0 / 8, 1e-6); // one joint, named twice
  assert_vector(pose_vertex(&file, 0, 1).position, 1 + 10.0F / 8, 0, 0);
  assert_vector(pose_vertex(&file, 0, 2).position, 5, 1,
                0); // no weight: it follows its first joint
  gltf_free(&file);
}

// The keys are at 1 and 3 seconds, and accessor 2 has their values.
static gltf read_clip(gltf_draft draft, const char *path, const char *interpolation) {
  return read_draft(
      draft,
      FORMAT("'nodes':[{'mesh':0,'weights':[0.5,0]}],'animations':[{'samplers':[{'input':1,"
             "'output':2,'interpolation':'%s'}],'channels':[{'sampler':0,'target':{'node':0,"
             "'path':'%s'}}]}]," MESH("'attributes':{'POSITION':0},'targets':[{},{'POSITION':0}]"),
             interpolation, path));
}

static gltf_draft timed_triangle(void) {
  gltf_draft draft = triangle();
  DRAFT_FLOATS(&draft, 1, 1, 3);
  return draft;
}

static void steps_hold_and_lines_run_and_both_are_clamped(void **state) {
  (void)state;
  const float times[] = {0, 1, 1.5F, 3, 9}, expected[2][5] = {{2, 2, 2, 6, 6}, {2, 2, 3, 6, 6}};
  for (int linear = 0; linear < 2; linear++) {
    gltf_draft draft = timed_triangle();
    DRAFT_FLOATS(&draft, 3, 0, 0, 2, 0, 0, 6);
    gltf file = read_clip(draft, "translation", linear ? "LINEAR" : "STEP");
    for (int i = 0; i < COUNT_OF(times); i++)
      assert_vector(pose_vertex(&file, times[i], 0).position, 0, 0, expected[linear][i]);
    assert_true(file.clips[0].start == 1 && file.clips[0].end == 3);
    assert_false(gltf_clip_loops(&file, file.clips));
    gltf_free(&file);
  }
}

// The second morph's weight is the cube of the time, which a spline follows exactly.
static void a_spline_follows_its_tangents(void **state) {
  (void)state;
  gltf_draft draft = timed_triangle();
  DRAFT_FLOATS(&draft, 1, 9, 9, 0, 1, 0, 3, 0, 27, 0, 27, 9, 9);
  gltf file = read_clip(draft, "weights", "CUBICSPLINE");
  assert_near(file.morph_weights[0], 0.5, 0);
  for (int i = 4; i <= 12; i++) {
    float time = (float)i / 4;
    assert_vector(pose_vertex(&file, time, 1).position, 1 + time * time * time, 0, 0);
  }
  gltf_free(&file);
}

static void rotations_turn_evenly_and_the_short_way(void **state) {
  (void)state;
  gltf_draft draft = timed_triangle();
  DRAFT_FLOATS(&draft, 4, 0, 0, 0, 1, 0, 0, -sqrtf(3), -1); // 120 degrees, and not of unit length
  gltf file = read_clip(draft, "rotation", "LINEAR");
  assert_vector(pose_vertex(&file, 1.5F, 1).position, sqrtf(3) / 2, 0.5F, 0);
  gltf_pose pose = gltf_pose_create(&file), last = gltf_pose_copy(&file, &pose);
  gltf_sample(&file, file.clips, 3, &last);
  gltf_pose_blend(&file, &pose, &last, 0.25F);
  assert_vector(glms_quat_rotatev(pose.joints[0].rotation, GLMS_YUP), 0, sqrtf(3) / 2, 0.5F);
  gltf_pose_free(&pose);
  gltf_pose_free(&last);
  gltf_free(&file);
}

#define TEXTURE                                                                                    \
  "{'index':0,'extensions':{'KHR_texture_transform':{'texCoord':1,'offset':[10,20],'scale':[2,3]," \
  "'rotation':1.57079633}}}"

static void each_kind_of_material_gives_its_colour_and_image(void **state) {
  (void)state;
  const char *kinds[] = {
      "'pbrMetallicRoughness':{'baseColorFactor':[1,0.5,0,1],'baseColorTexture':" TEXTURE "},"
      "'extensions':{'KHR_materials_unlit':{}}",
      "'extensions':{'KHR_materials_pbrSpecularGlossiness':{'diffuseFactor':[1,0.5,0,1],"
      "'diffuseTexture':" TEXTURE "}}",
      "'pbrMetallicRoughness':{'baseColorFactor':[0,0,0,1]},'emissiveFactor':[1,0.5,0],"
      "'emissiveTexture':" TEXTURE};
  for (int i = 0; i < COUNT_OF(kinds); i++) {
    gltf_draft draft = triangle();
    DRAFT_FLOATS(&draft, 2, 1, 2, [5] = 0);
    gltf file = read_draft(
        draft,
        FORMAT("'materials':[{'alphaMode':'MASK','doubleSided':true,%s}],'textures':[{'source':"
               "1,'sampler':0}],'samplers':[{'wrapT':33648,'magFilter':9728}],'images':[{'uri':"
               "'unused.png'},{'uri':'data:image/png;base64,bWQyNQ=='}]," ONE_NODE MESH(
                   "'material':0,'attributes':{'POSITION':0,'TEXCOORD_1':1}"),
               kinds[i]));
    const gltf_material *material = file.materials;
    assert_near(material->colour[1], 0.5, 0);
    assert_true(material->wrap[0] == GLTF_REPEAT && material->wrap[1] == GLTF_MIRROR);
    assert_true(material->nearest && material->two_sided && material->alpha == GLTF_MASK);
    assert_int_equal(file.images[material->image].bytes.size, 4);
    assert_memory_equal(file.images[material->image].bytes.bytes, "md25", 4);
    assert_near(file.primitives[0].vertices[0].texcoord[0], 16, 1e-5);
    assert_near(file.primitives[0].vertices[0].texcoord[1], 18, 1e-5);
    gltf_free(&file);
  }
}

static void text_reads_alike_however_it_was_saved(void **state) {
  (void)state;
  char *json = write_buffer(triangle(), "'nodes':[{'mesh':0,'name':'é'}]," PLAIN_MESH);
  copy_file("a.bin", "my files/ü 100%.bin");
  write_text("a.gltf", replaced(json, "a.bin", "./my%20files\\\\%C3%bc 100%.bin"));
  run_script("printf '\\357\\273\\277' >b.gltf; sed 's/$/\\r/' a.gltf >>b.gltf;"
             "iconv -f UTF-8 -t UTF-16 a.gltf >c.gltf; iconv -f UTF-8 -t CP1252 a.gltf >d.gltf");
  for (int name = 'a'; name <= 'd'; name++) {
    gltf file = read_clean_gltf(FORMAT("%c.gltf", name));
    assert_string_equal(file.nodes[0].name, "é");
    assert_vector(pose_vertex(&file, 0, 2).position, 0, 1, 0);
    gltf_free(&file);
  }
}

static void assert_refused(const char *path, const char *text, const char *message) {
  write_text(path, text);
  gltf_reading *reading = try_gltf(path);
  assert_int_equal(reading->errors, 1);
  assert_contains(reading->said, path);
  assert_contains(reading->said, message);
}

static void a_uri_never_leaves_the_folder(void **state) {
  (void)state;
  char *json = write_buffer(triangle(), ONE_NODE PLAIN_MESH);
  char *pictured = keep(draft_quotes(
      text_copy("'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}],"
                "'textures':[{'source':0}],'images':[{'uri':'PICTURE'}],'meshes':[{'primitives':[{'"
                "material':0,")));
  pictured = replaced(json, "\"meshes\":[{\"primitives\":[{", pictured);
  copy_file("a.bin", "in/a.bin");
  make_link("../a.bin", "in/link.bin");
  make_link("..", "in/up");
  char *absolute = FORMAT("%s/a.bin", scratch_folder());
  const char *uris[] = {"../a.bin",
                        "..\\\\a.bin",
                        "%2e%2E%2fa.bin",
                        "..%5Ca.bin",
                        "./x/../../a.bin",
                        absolute,
                        FORMAT("%%2F%s", absolute),
                        FORMAT("file://%s", absolute),
                        "C:\\\\a.bin",
                        "scheme:a.bin",
                        "link.bin",
                        "up/a.bin",
                        ".//up/././/a.bin",
                        "LINK.bin",
                        "UP/a.bin"};
  for (int i = 0; i < COUNT_OF(uris); i++) {
    assert_refused("in/a.gltf", replaced(json, "a.bin", uris[i]),
                   "leads outside this file's folder");
    write_text("in/a.gltf", replaced(pictured, "PICTURE", uris[i]));
    gltf_reading *reading = try_gltf("in/a.gltf");
    assert_contains(reading->said, "leads outside this file's folder");
    assert_int_equal(reading->errors, 0);
    assert_int_equal(reading->file.images[0].bytes.size, 0);
    gltf_free(&reading->file);
  }
  assert_refused("in/a.gltf", replaced(json, "a.bin", "a.bin%00x"), "is missing");
}

static void faults_are_named_with_their_places(void **state) {
  (void)state;
  gltf_draft draft = timed_triangle();
  DRAFT_FLOATS(&draft, 1, 2, 1);
  char *json = write_buffer(
      draft,
      "'animations':[{'samplers':[{'input':1,'output':0}],'channels':[]}]," ONE_NODE PLAIN_MESH);
  const char *channel = "'channels':[{'sampler':0,'target':{'node':0,'path':'scale'}}]";
  const char *cases[][3] = {
      {"'accessors':[", "'accessors':[,", "a.gltf:4: bad JSON"},
      {"'2.0'", "'3.0'", "it is glTF 3.0"},
      {"'nodes'", "'extensionsRequired':['X_new'],'nodes'", "requires the extension X_new"},
      {"'count':3", "'count':4", "accessors[0] ends at byte 48 of its bufferView, which has 36"},
      {"'byteOffset':0", "'byteOffset':40", "bufferViews[0]: it ends at byte 76"},
      {"'byteOffset':0", "'byteStride':4", "accessors[0] has elements of 12 bytes"},
      {"'POSITION':0", "'POSITION':1", "attributes.POSITION needs a VEC3, but accessors[1] is"},
      {"'mesh':0", "'mesh':1", "nodes[0].mesh is 1, but \"meshes\" has only 1"},
      {"'mesh':0", "'scale':[1,1]", "nodes[0].scale must be 3 numbers"},
      {"{'mesh':0}", "{},{'children':[0]},{'children':[0]}", "already a child of nodes[1]"},
      {"'channels':[]", channel, "samplers[0].output has 3 elements, where its 2 keys need 2"},
      {"1,'output':0}],'channels':[]", FORMAT("2,'output':0}],%s", channel), "times that fall"},
      {"a.bin", "data:;base64,!", "buffers[0]: its data: URI is not valid base64"},
      {"a.bin", "pointer.bin", "Git LFS"}};
  const char *pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 5\n";
  assert_refused("pointer.bin", pointer, "Git LFS");
  assert_refused("a.glb", "", "it is empty");
  assert_refused("a.glb", "Kaydara FBX Binary", "it is not a glTF file");
  for (int i = 0; i < COUNT_OF(cases); i++) {
    char *old = draft_quotes(FORMAT("%s", cases[i][0])),
         *new = draft_quotes(FORMAT("%s", cases[i][1]));
    assert_refused("a.gltf", replaced(json, old, new), cases[i][2]);
  }
}

// Each node but the last is the next one's parent, or else each shows the mesh.
static char *many_nodes(int count, bool chained) {
  buffer text = {0};
  for (int i = 1; i < count; i++) {
    if (chained)
      buffer_print(&text, "{'children':[%d]},", i);
    else
      buffer_print(&text, "{'mesh':0},");
  }
  char *nodes = FORMAT("'nodes':[%.*s{}]," PLAIN_MESH, (int)text.size, (char *)text.bytes);
  free(text.bytes);
  return nodes;
}

static void a_small_file_cannot_ask_for_much(void **state) {
  (void)state;
  gltf file = read_draft(triangle(), many_nodes(1024, true));
  assert_int_equal(file.node_count, 1024);
  gltf_free(&file);
  assert_refused("a.gltf", write_buffer(triangle(), many_nodes(1025, true)), "1024 nodes deep");
  assert_refused("a.gltf", write_buffer(triangle(), many_nodes(65537, false)), "limit is 65536");
  char *zeros = replaced(write_buffer(triangle(), many_nodes(500, false)), "\"bufferView\":0,", "");
  assert_refused("a.gltf", replaced(zeros, "\"count\":3", "\"count\":2100000000"),
                 "decodes to more");
  assert_refused("a.gltf", replaced(zeros, "\"count\":3", "\"count\":30000"), "decodes to more");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(axes_and_units_become_quakes),
      TEST(any_matrix_moves_vertices_and_keeps_their_fronts),
      TEST(only_one_scene_shows_with_the_joints_that_it_needs),
      TEST(quantized_strided_and_sparse_numbers_are_decoded),
      TEST(the_largest_weights_of_every_set_are_kept),
      TEST(steps_hold_and_lines_run_and_both_are_clamped),
      TEST(a_spline_follows_its_tangents),
      TEST(rotations_turn_evenly_and_the_short_way),
      TEST(each_kind_of_material_gives_its_colour_and_image),
      TEST(text_reads_alike_however_it_was_saved),
      TEST(a_uri_never_leaves_the_folder),
      TEST(faults_are_named_with_their_places),
      TEST(a_small_file_cannot_ask_for_much),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
