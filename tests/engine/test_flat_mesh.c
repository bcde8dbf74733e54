// A glTF's primitives as one mesh: its skin, its welds and backs, and its reduction.
#include "bake/flat/reduce.h"
#include "base/report.h"
#include "support/test.h"
#include "write/md2_writer.h"
#include "write/skin_writer.h"

enum { MOST_PIECES = 1000, BONES = 2 };

static uint32_t seed;

static float random_share(void) {
  seed = seed * 1664525 + 1013904223;
  return (float)(seed >> 8) / (1 << 24);
}

// ---- Made-up files -----------------------------------------------------------------------------

// Its second bone hangs from its first, at a height of 10.
static gltf *new_file(void) {
  gltf *file = keep(allocate(1, sizeof *file));
  *file = (gltf){.path = "made.glb", .node_count = BONES, .bind_count = BONES};
  file->placement = glms_mat4_identity();
  file->nodes = keep(allocate(BONES, sizeof(gltf_node)));
  file->binds = keep(allocate(BONES, sizeof(gltf_bind)));
  file->primitives = keep(allocate(MOST_PIECES, sizeof(gltf_primitive)));
  file->materials = keep(allocate(MOST_PIECES, sizeof(gltf_material)));
  file->images = keep(allocate(MOST_PIECES, sizeof(gltf_image)));
  for (int i = 0; i < BONES; i++) {
    gltf_joint rest = {{{0, 0, 10.0F * (float)i}}, {{1, 1, 1}}, {{0, 0, 0, 1}}};
    file->nodes[i] = (gltf_node){"", i - 1, i, true, rest};
    file->binds[i] = (gltf_bind){i, glms_translate_make(glms_vec3_negate(rest.translation))};
  }
  seed = 1;
  return file;
}

static gltf_material plain(float red, float green, float blue) {
  return (gltf_material){.name = "", .colour = {red, green, blue, 1}, .image = -1, .cutoff = 0.5F};
}

typedef vec3s shape(float s, float t);

static vec3s sheet(float s, float t) {
  return (vec3s){{s, t, 0}};
}

static vec3s tube(float s, float t) {
  return (vec3s){{cosf(2 * GLM_PIf * fmodf(s, 1)), sinf(2 * GLM_PIf * fmodf(s, 1)), 20 * t}};
}

static vec3s ball(float s, float t) {
  vec3s round = glms_vec3_scale(tube(s, 0), t < 1 ? sinf(GLM_PIf * t) : 0);
  return (vec3s){{round.x, round.y, -cosf(GLM_PIf * t)}};
}

static vec3s inverted_ball(float s, float t) {
  return glms_vec3_negate(ball(s, t));
}

// A grid of squares, each with its own six vertices, in a place of its own along X.
static gltf_primitive *add_piece(gltf *file, shape *form, int side, gltf_material material) {
  static const int corners[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
  int count = 6 * side * side, place = file->primitive_count++;
  gltf_primitive *piece = &file->primitives[place];
  *piece = (gltf_primitive){.name = "", .material = place, .skinned = true};
  piece->vertex_count = piece->index_count = count;
  piece->vertices = keep(allocate((size_t)count, sizeof(gltf_vertex)));
  piece->indices = keep(allocate((size_t)count, sizeof(int)));
  file->materials[file->material_count++] = material;
  for (int i = 0; i < count; i++) {
    int column = i / 6 % side + corners[i % 6][0], row = i / 6 / side + corners[i % 6][1];
    float s = (float)column / (float)side, t = (float)row / (float)side;
    piece->vertices[i] = (gltf_vertex){form(s, t), {{0, 0, 1}}, {s, t}, {1, 1, 1, 1}, {0}, {1}};
    piece->vertices[i].position.x += 3 * (float)place;
    piece->indices[i] = i;
  }
  return piece;
}

// Its red counts columns of squares and its green rows. Its right half is clear.
static gltf_material chequered(gltf *file, int side, int squares) {
  SDL_Surface *image = skin_create(side, side);
  for (int i = 0; i < side * side; i++) {
    int column = i % side * squares / side, row = i / side * squares / side;
    const uint8_t texel[] = {(uint8_t)(255 * column / squares), (uint8_t)(255 * row / squares), 200,
                             2 * column < squares ? 255 : 60};
    memcpy(skin_texel(image, i % side, i / side), texel, 4);
  }
  file->images[file->image_count] = (gltf_image){"made.tga", skin_encode_tga(image, false)};
  keep(file->images[file->image_count].bytes.bytes);
  SDL_FreeSurface(image);
  gltf_material material = plain(1, 1, 1);
  material.image = file->image_count++;
  material.nearest = true;
  return material;
}

// ---- The skin ----------------------------------------------------------------------------------

static const float shares[3] = {0.53F, 0.28F,
                                0.19F}; // of a triangle's corners, where it is looked at

// What an engine shows: texture coordinates are rounded to texels, which are then blended.
static float shown(const flat_mesh *mesh, const flat_triangle *triangle, int channel) {
  float x = -0.5F, y = -0.5F, sum = 0;
  for (int k = 0; k < 3; k++) {
    x += shares[k] * roundf(mesh->texcoords[2 * triangle->texcoords[k]] * (float)mesh->skin->w);
    y += shares[k] * roundf(mesh->texcoords[2 * triangle->texcoords[k] + 1] * (float)mesh->skin->h);
  }
  assert_true(x >= 0 && y >= 0 && x + 1 < (float)mesh->skin->w && y + 1 < (float)mesh->skin->h);
  for (int i = 0; i < 4; i++) {
    int column = (int)x + i % 2, row = (int)y + i / 2;
    sum += (1 - fabsf((float)column - x)) * (1 - fabsf((float)row - y)) *
           (float)skin_texel(mesh->skin, column, row)[channel];
  }
  return sum;
}

// What glTF's specification gives for a chequered image, or -1 too near a square's edge to say.
static double specified(const gltf *file, int primitive, int first, int squares, int channel) {
  const gltf_material *m = &file->materials[primitive];
  const gltf_vertex *corners = &file->primitives[primitive].vertices[first];
  double texel[4] = {1, 1, m->image < 0 ? 1 : 200 / 255.0, 1}, tint = 0;
  for (int axis = 0; axis < 2 && m->image >= 0; axis++) {
    double at = 0;
    for (int k = 0; k < 3; k++) at += shares[k] * corners[k].texcoord[axis];
    if (fabs(at * squares - round(at * squares)) < 0.15) return -1;
    if (m->wrap[axis] == GLTF_MIRROR) at = fabs(at - 2 * round(at / 2));
    at = m->wrap[axis] == GLTF_REPEAT ? at - floor(at) : fmin(fmax(at, 0), 0.9999);
    texel[axis] = floor(255 * floor(at * squares) / squares) / 255;
    if (axis == 0 && at >= 0.5) texel[3] = 60 / 255.0;
  }
  for (int k = 0; k < 3; k++) tint += shares[k] * corners[k].colour[channel] * m->colour[channel];
  double v = texel[channel];
  if (channel == 3) return m->alpha == GLTF_OPAQUE || v * tint >= m->cutoff ? 255 : 0;
  v = tint * (v <= 0.04045 ? v / 12.92 : pow((v + 0.055) / 1.055, 2.4));
  return 255 * (v <= 0.0031308 ? 12.92 * v : 1.055 * pow(v, 1 / 2.4) - 0.055);
}

// For a file of sheets. Returns the size of its default skin.
static SDL_Point check_skin(const gltf *file, int squares, double within) {
  SDL_Point size = {0};
  for (int for_quake2 = 1; for_quake2 >= 0; for_quake2--) {
    flat_mesh mesh = flat_mesh_create(file, NULL, for_quake2);
    size = (SDL_Point){mesh.skin->w, mesh.skin->h};
    assert_true(!for_quake2 || (size.x <= 512 && size.y <= MD2_MAX_SKIN_HEIGHT));
    assert_in_range(mesh.texcoord_count, 1, INT16_MAX);
    int compared = 0;
    for (int t = 0, first = 0; t < mesh.triangle_count; t++, first += 3) {
      const flat_triangle *triangle = &mesh.triangles[t];
      if (t > 0 && triangle->primitive != triangle[-1].primitive) first = 0;
      for (int channel = 0; channel < 4; channel++) {
        double wanted = specified(file, triangle->primitive, first, squares, channel);
        compared += wanted >= 0;
        if (wanted >= 0) assert_near(shown(&mesh, triangle, channel), wanted, within);
      }
    }
    assert_true(compared > mesh.triangle_count);
    flat_mesh_free(&mesh);
  }
  return size;
}

static void a_thousand_colours_do_not_bleed(void **state) {
  (void)state;
  gltf *file = new_file();
  for (int i = 0; i < MOST_PIECES; i++) {
    add_piece(file, sheet, 1, plain(random_share(), random_share(), random_share() / 100));
  }
  check_skin(file, 0, 0.6);
}

static void images_are_tinted_masked_and_wrapped(void **state) {
  (void)state;
  for (int i = 0; i < 9; i++) {
    gltf *file = new_file();
    gltf_material material = chequered(file, i % 2 ? 8 : 96, 4);
    material.wrap[0] = (gltf_wrap)(i % 3);
    material.wrap[1] = (gltf_wrap)(i / 3);
    material.colour[i % 3] = 0.3F;
    material.alpha = i % 2 ? GLTF_MASK : GLTF_OPAQUE;
    gltf_primitive *piece = add_piece(file, sheet, 20, material);
    for (int k = 0; k < 2 * piece->vertex_count; k++) {
      float *at = &piece->vertices[k / 2].texcoord[k % 2];
      *at = *at * (k % 2 ? 3.1F : 13.3F) - 1.7F;
    }
    add_piece(file, sheet, 1, plain(1, 0, 0));
    check_skin(file, 4, 3);
  }
}

static void a_mesh_with_one_image_or_none_keeps_its_uvs(void **state) {
  (void)state;
  for (int i = 0; i < 4; i++) {
    gltf *file = new_file();
    gltf_material material = i % 2 ? chequered(file, 64, 8) : plain(1, 1, 1);
    gltf_primitive *piece = add_piece(file, sheet, 3, material);
    for (int k = 0; k < piece->vertex_count; k++) piece->vertices[k].texcoord[0] *= 0.4F;
    flat_mesh mesh = flat_mesh_create(file, NULL, i / 2);
    assert_int_equal(mesh.skin->w, i / 2 ? 256 : 512);
    for (int k = 0; k < piece->vertex_count; k++) {
      const float *kept = &mesh.texcoords[2 * mesh.triangles[k / 3].texcoords[k % 3]];
      assert_memory_equal(kept, piece->vertices[k].texcoord, 2 * sizeof(float));
    }
    flat_mesh_free(&mesh);
    if (i % 2) check_skin(file, 8, 1);
  }
}

static void a_palette_of_single_texels_keeps_its_colours(void **state) {
  (void)state;
  gltf *file = new_file();
  gltf_material material = chequered(file, 128, 128);
  material.nearest = false;
  gltf_primitive *piece = add_piece(file, sheet, 20, material);
  for (int i = 0; i < 2 * piece->vertex_count; i++) {
    int texel = i / 6 * (i % 2 ? 7 : 13) % 128;
    piece->vertices[i / 2].texcoord[i % 2] = ((float)texel + 0.2F + 0.6F * random_share()) / 128;
  }
  check_skin(file, 128, 0.6);
}

static void vertex_colours_shade_few_triangles_and_fill_many(void **state) {
  (void)state;
  for (int side = 5; side < 100; side *= 16) {
    gltf *file = new_file();
    gltf_primitive *piece = add_piece(file, sheet, side, plain(1, 0.5F, 1));
    for (gltf_vertex *v = piece->vertices; v < piece->vertices + piece->vertex_count; v++) {
      for (int i = 0; i < 2; i++) v->colour[i] = 0.1F + 0.9F * v->texcoord[i];
    }
    check_skin(file, 0, side == 5 ? 1.5 : 6);
  }
}

// Each triangle spans several of the image's squares, so no flat colour would serve.
static void faint_vertex_colours_do_not_cost_many_triangles_their_image(void **state) {
  (void)state;
  gltf *file = new_file();
  gltf_primitive *piece = add_piece(file, sheet, 70, chequered(file, 64, 4));
  for (gltf_vertex *v = piece->vertices; v < piece->vertices + piece->vertex_count; v++) {
    for (int i = 0; i < 3; i++) v->colour[i] = 0.5F + 0.02F * random_share();
    for (int i = 0; i < 2; i++) v->texcoord[i] = random_share();
  }
  check_skin(file, 4, 3);
}

static void a_huge_image_keeps_half_its_size(void **state) {
  (void)state;
  gltf *file = new_file();
  add_piece(file, sheet, 9, chequered(file, 4096, 16));
  assert_in_range(check_skin(file, 16, 1).x, 2048, 2112);
}

static void an_unreadable_image_is_warned_of_and_leaves_its_colour(void **state) {
  (void)state;
  gltf *file = new_file();
  for (int i = 0; i < 2; i++) {
    gltf_material material = chequered(file, 8, 2);
    material.colour[0] = 0.5F;
    file->images[i].bytes.size = i ? 30 : 0;
    add_piece(file, sheet, 1, material);
  }
  int warnings = report_count(MD25_WARNING);
  flat_mesh mesh = flat_mesh_create(file, NULL, false);
  assert_int_equal(report_count(MD25_WARNING), warnings + 1);
  assert_contains(report_latest(MD25_WARNING), "cannot read the image made.tga");
  for (int t = 0; t < 4; t++) assert_near(shown(&mesh, &mesh.triangles[t], 0), 188, 0.1);
  flat_mesh_free(&mesh);
}

// ---- The mesh ----------------------------------------------------------------------------------

static void only_open_or_inverted_shells_need_backs(void **state) {
  (void)state;
  gltf *file = new_file();
  gltf_material material = plain(1, 1, 1);
  add_piece(file, sheet, 4, material);
  material.two_sided = true;
  shape *const forms[] = {ball, tube, sheet, inverted_ball};
  for (int i = 0; i < COUNT_OF(forms); i++) add_piece(file, forms[i], 8, material);
  flat_mesh mesh = flat_mesh_create(file, NULL, false);
  for (int t = 0; t < mesh.triangle_count; t++) {
    assert_int_equal(mesh.triangles[t].two_sided, mesh.triangles[t].primitive >= 3);
  }
  flat_mesh_free(&mesh);
}

static int count_points(const gltf *file, const bool *wanted) {
  flat_mesh mesh = flat_mesh_create(file, wanted, false);
  int points = 0;
  for (int i = 0; i < mesh.vertex_count; i++) points += mesh.vertices[i].point == i;
  flat_mesh_free(&mesh);
  return points;
}

static void vertices_are_welded_only_if_they_move_alike(void **state) {
  (void)state;
  gltf *file = new_file();
  gltf_primitive *first = add_piece(file, sheet, 3, plain(1, 1, 1));
  gltf_primitive *twin = add_piece(file, sheet, 3, plain(1, 0, 0));
  for (int i = 0; i < twin->vertex_count; i++) {
    twin->vertices[i].position = first->vertices[i].position;
    twin->vertices[i].normal.y = random_share();
  }
  assert_int_equal(count_points(file, NULL), 16);
  assert_int_equal(count_points(file, (bool[]){false, false}), 0);
  twin->vertices[1].binds[0] = 1;
  assert_int_equal(count_points(file, NULL), 17);
  gltf_morph morph = {.positions = keep(allocate((size_t)twin->vertex_count, sizeof(vec3s)))};
  morph.positions[2].z = 1;
  twin->morphs = &morph;
  twin->morph_count = file->morph_count = 1;
  file->morph_weights = (float[]){0};
  assert_int_equal(count_points(file, NULL), 18);
}

// ---- Reduction ---------------------------------------------------------------------------------

// Reduces a whole mesh in place, checks the limits, and returns which vertices are left.
static bool *reduce(flat_mesh *mesh, reduce_limits limits) {
  mesh->triangle_count = reduce_triangles(mesh, mesh->triangles, mesh->triangle_count, limits);
  bool *used = keep(allocate((size_t)mesh->vertex_count, sizeof *used));
  int vertices = 0, triangles = 0;
  for (int t = 0; t < mesh->triangle_count; t++) {
    triangles += 1 + mesh->triangles[t].two_sided;
    for (int k = 0; k < 3; k++) used[mesh->triangles[t].vertices[k]] = true;
  }
  for (int i = 0; i < mesh->vertex_count; i++) vertices += used[i];
  assert_in_range(vertices, 3, limits.vertices);
  assert_in_range(triangles, 1, limits.triangles);
  assert_true(vertices > limits.vertices / 2 || triangles > limits.triangles / 2);
  return used;
}

static void a_straight_limb_keeps_its_elbow_and_a_locked_ring(void **state) {
  (void)state;
  gltf *file = new_file();
  gltf_primitive *piece = add_piece(file, tube, 40, plain(1, 1, 1));
  for (int i = 0; i < piece->vertex_count; i++) {
    piece->vertices[i].binds[0] = piece->vertices[i].position.z > 10;
  }
  flat_mesh mesh = flat_mesh_create(file, NULL, true);
  bool *locked = keep(allocate((size_t)mesh.vertex_count, sizeof *locked));
  for (int i = 0; i < mesh.vertex_count; i++)
    locked[i] = flat_mesh_source(&mesh, i)->position.z == 5;
  const bool *used = reduce(&mesh, (reduce_limits){100, 1000, locked});
  int at_elbow = 0;
  for (int i = 0; i < mesh.vertex_count; i++) {
    assert_true(used[i] || !locked[i]);
    at_elbow += used[i] && fabsf(flat_mesh_source(&mesh, i)->position.z - 10.25F) < 1;
  }
  assert_true(at_elbow >= 10);
  flat_mesh_free(&mesh);
}

static void the_gentlest_edges_are_softened_before_any_detail_goes(void **state) {
  (void)state;
  gltf *file = new_file();
  gltf_primitive *piece = add_piece(file, sheet, 10, plain(1, 1, 1));
  for (int i = 0; i < piece->vertex_count; i++) {
    float lean = (i < 6 ? 3 : 0.3F) * (random_share() - 0.5F);
    piece->vertices[i].normal = glms_vec3_normalize((vec3s){{lean, 0, 1}});
  }
  flat_mesh mesh = flat_mesh_create(file, NULL, true);
  const bool *used = reduce(&mesh, (reduce_limits){140, 200, NULL});
  assert_int_equal(mesh.triangle_count, 200);
  int sharp = 0;
  for (int i = 0; i < mesh.vertex_count; i++) {
    assert_true(used[i] || mesh.vertices[i].smoothness > 0.9F);
    sharp += mesh.vertices[i].smoothness <= 0.9F;
  }
  assert_true(sharp > 0);
  flat_mesh_free(&mesh);
}

// Three balls lie in one place, and two of them share their points.
static void tangled_shells_are_simplified_and_not_torn(void **state) {
  (void)state;
  gltf *file = new_file();
  for (int i = 0; i < 3; i++) {
    gltf_primitive *piece = add_piece(file, ball, 24, plain(1, 1, 1));
    for (int k = 0; k < piece->vertex_count; k++) {
      piece->vertices[k].position = file->primitives[0].vertices[k].position;
      piece->vertices[k].binds[0] = i == 2;
    }
  }
  file->nodes[1].is_bone = file->nodes[0].is_bone = false;
  flat_mesh mesh = flat_mesh_create(file, NULL, true);
  reduce(&mesh, (reduce_limits){300, 600, NULL});
  float area = 0;
  for (int t = 0; t < mesh.triangle_count; t++) {
    vec3s at[3];
    for (int k = 0; k < 3; k++)
      at[k] = flat_mesh_source(&mesh, mesh.triangles[t].vertices[k])->position;
    area +=
        glms_vec3_norm(glms_vec3_cross(glms_vec3_sub(at[1], at[0]), glms_vec3_sub(at[2], at[0]))) /
        2;
  }
  assert_near(area / (3 * 4 * GLM_PIf), 1, 0.1);
  flat_mesh_free(&mesh);
}

static void limits_are_met_whatever_the_seams_shells_and_locks(void **state) {
  (void)state;
  for (int i = 0; i < 12; i++) {
    gltf *file = new_file();
    for (int piece = 0; piece < (i % 2 ? 200 : 1); piece++) {
      gltf_material material = plain(1, 1, 1);
      material.two_sided = true;
      gltf_primitive *added = add_piece(file, piece % 2 ? sheet : ball, i % 2 ? 3 : 40, material);
      for (int k = 0; k < added->vertex_count; k++) {
        added->vertices[k].normal.x = random_share();
        if (i % 4 >= 2) added->vertices[k].colour[0] = random_share();
      }
    }
    flat_mesh mesh = flat_mesh_create(file, NULL, true);
    bool *locked = keep(allocate((size_t)mesh.vertex_count, sizeof *locked));
    memset(locked, i / 4 == 2, (size_t)mesh.vertex_count);
    reduce(&mesh, i / 4 ? (reduce_limits){300, 4096, locked} : (reduce_limits){2048, 300, NULL});
    flat_mesh_free(&mesh);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_thousand_colours_do_not_bleed),
      TEST(images_are_tinted_masked_and_wrapped),
      TEST(a_mesh_with_one_image_or_none_keeps_its_uvs),
      TEST(a_palette_of_single_texels_keeps_its_colours),
      TEST(vertex_colours_shade_few_triangles_and_fill_many),
      TEST(faint_vertex_colours_do_not_cost_many_triangles_their_image),
      TEST(a_huge_image_keeps_half_its_size),
      TEST(an_unreadable_image_is_warned_of_and_leaves_its_colour),
      TEST(only_open_or_inverted_shells_need_backs),
      TEST(vertices_are_welded_only_if_they_move_alike),
      TEST(a_straight_limb_keeps_its_elbow_and_a_locked_ring),
      TEST(the_gentlest_edges_are_softened_before_any_detail_goes),
      TEST(tangled_shells_are_simplified_and_not_torn),
      TEST(limits_are_met_whatever_the_seams_shells_and_locks),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
