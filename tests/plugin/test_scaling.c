// Large input, judged by what the plugin asks of its host rather than by a clock.
#include "support/fixture.h"
#include "support/quake3.h"
#include "support/rigs.h"

#include "base/name_table.h"

#include <stdio.h>
#include <stdlib.h>

static size_t bytes_asked;
static int listings;

static void *count_bytes(void *user, void *block, size_t size) {
  bytes_asked += size;
  return test_host.reallocate(user, block, size);
}

static void count_listings(void *user, const char *folder, md25_name_sink *add, void *list) {
  listings++;
  test_host.list_folder(user, folder, add, list);
}

// `code` amends the character `c`, whose first part is `body`.
static bool load_described(const char *model, const char *code) {
  put_text(
      "c/character.lua",
      text_of(
          "local body = { name = 'body', model = '%s' } local c = { parts = { body } } %s return c",
          model, code));
  md25_host counting = test_host;
  counting.reallocate = count_bytes;
  counting.list_folder = count_listings;
  unload();
  clear_messages();
  bytes_asked = 0;
  listings = 0;
  const md25_character_options options = {.size = sizeof options, .no_skins = true};
  fixture.character = md25_character_load(&counting, "c", &options);
  return fixture.character != NULL;
}

TEST(a_folder_is_listed_once_however_many_models_it_has) {
  const char *code =
      "body.models = {} for i = 0, %d do body.models['m' .. i] = 'g/' .. i .. '.md2' end";
  for (int i = 0; i < 40; i++) put_blob(text_of("c/g/%d.md2", i), make_md2(1, NULL));
  assert_true(load_described("g/0.md2", text_of(code, 1)));
  int for_two = listings;
  assert_true(load_described("g/0.md2", text_of(code, 39)));
  assert_int_equal(listings, for_two);
}

static char asked[1024]; // "list:FOLDER " and "PATH " of each shader script

static void note_listing(void *user, const char *folder, md25_name_sink *add, void *list) {
  snprintf(asked + strlen(asked), sizeof asked - strlen(asked), "list:%s ", folder);
  test_host.list_folder(user, folder, add, list);
}

static md25_file_status note_script(void *user, const char *path, md25_file *file) {
  if (strstr(path, ".shader"))
    snprintf(asked + strlen(asked), sizeof asked - strlen(asked), "%s ", path);
  return test_host.read_file(user, path, file);
}

static const char *asked_for(const char *path) {
  md25_host noting = test_host;
  noting.list_folder = note_listing;
  noting.read_file = note_script;
  unload();
  asked[0] = '\0';
  fixture.character = md25_character_load(&noting, path, NULL);
  assert_non_null(fixture.character);
  return asked;
}

TEST(a_load_lists_and_reads_no_more_than_it_needs) {
  put_blob("props/c/tris.md2", make_md2(1, "skin.tga"));
  put_text("props/c/skin.tga", "");
  put_blob("props/c/m.md3", make_md3(1, "a=two b=one c=two", ""));
  put_text("scripts/1.shader", "one { { map skin.tga } }");
  put_text("scripts/2.shader", "two { { map skin.tga } } one { { map missing.tga } }");
  put_text("scripts/3.shader", "three { { map skin.tga } }");
  assert_string_equal(asked_for("props/c"), "list:props/c ");
  assert_string_equal(asked_for("props/c/m.md3"),
                      "list:props/c list:scripts scripts/1.shader scripts/2.shader ");
  assert_silent();
}

static const char *first_image(md25_cache *cache, const char *path) {
  unload();
  fixture.character = md25_cache_load(cache, path, NULL);
  return fixture.character && load_rules(NULL) ? posed("body")->skins->image : NULL;
}

TEST(loads_that_share_a_cache_list_each_folder_and_read_each_script_once) {
  for (int i = 0; i < 3; i++) {
    put_blob(text_of("c/m%d.md3", i), make_md3(1, "a=nothing", ""));
    put_text(text_of("c/M%d_red.skin", i), text_of("a,s%d", i));
    put_text(text_of("c/i%d.tga", i), "");
    put_text(text_of("scripts/%d.shader", i), text_of("s%d { { map i%d.tga } }", i, i));
  }
  md25_host noting = test_host;
  noting.list_folder = note_listing;
  noting.read_file = note_script;
  md25_cache *cache = md25_cache_create(&noting);
  asked[0] = '\0';
  for (int i = 0; i < 6; i++) {
    const char *image = first_image(cache, text_of("c/m%d.md3", i % 3));
    assert_string_equal(image, text_of("c/i%d.tga", i % 3));
  }
  assert_string_equal(asked,
                      "list:c list:scripts scripts/0.shader scripts/1.shader scripts/2.shader ");
  md25_cache_free(cache);

  // A load that runs out of memory at any point leaves the cache fit for the next.
  for (long allowed = 0, failed = true; failed; allowed++) {
    cache = md25_cache_create(&test_host);
    refuse_allocations_from = allocations_made + allowed;
    md25_character *character = md25_cache_load(cache, "c/m1.md3", NULL);
    refuse_allocations_from = -1;
    failed = !character;
    md25_character_free(character);
    assert_string_equal(first_image(cache, "c/m2.md3"), "c/i2.tga");
    md25_cache_free(cache);
  }
}

TEST(ten_times_the_lenders_take_no_more_than_ten_times_the_memory) {
  const char *code =
      "body.borrow = {} for i = 1, %d do body.borrow[i] = { from = 'm.iqm', as = 's' .. i } end";
  put_blob("c/m.iqm", make_rig((rig_options){0}));
  assert_true(load_described("m.iqm", text_of(code, 10)));
  size_t for_ten = bytes_asked;
  assert_true(load_described("m.iqm", text_of(code, 100)));
  assert_int_equal(md25_character_part(fixture.character, 0)->mesh->pose_count, 101 * 8);
  assert_in_range(bytes_asked, for_ten, 10 * for_ten);
}

TEST(attachments_are_refused_before_they_take_too_much_memory) {
  put_blob("c/m.md2", make_md2(12000, NULL));
  assert_false(load_described("m.md2", "local a = {} for i = 1, 1024 do a['a' .. i] = { 0, 1, 2 } "
                                       "end c.attachments = { ['m.md2'] = a }"));
  assert_message("over the limit of 512 MiB");
  assert_in_range(bytes_asked, 0, 16 << 20);
}

TEST(scenes_are_limited_across_parts) {
  put_blob("c/m.md2", make_md2(65536, NULL));
  assert_false(load_described(
      "m.md2", "for i = 2, 9 do c.parts[i] = { name = 'p' .. i, model = 'm.md2' } end"));
  assert_message("over the limit of 524288 scenes");
}

TEST(skins_are_limited_across_surfaces) {
  put_blob("c/m.md2", make_md2(1, NULL));
  assert_false(load_described(
      "m.md2",
      "c.skins = {} local models = {} for i = 1, 1000 do "
      "c.skins[i], models['m' .. i] = 's' .. i, 'm.md2' end "
      "for i = 1, 3 do c.parts[i] = { name = 'p' .. i, model = 'm.md2', models = models } end"));
  assert_message("surfaces are over the limit of 2097152");
}

// Each Lua makes `n` of something.
TEST(a_description_loads_at_each_limit_and_is_refused_past_it) {
  static const struct {
    int limit;
    const char *code, *message;
  } cases[] = {
      {64, "for i = 2, n do c.parts[i] = { name = 'p' .. i, model = 'm.md2' } end",
       "parts must be within the limit of 64"},
      {1024, "c.skins = {} for i = 1, n do c.skins[i] = 's' .. i end",
       "skins must be within the limit of 1024"},
      {1024, "body.models = {} for i = 1, n do body.models['m' .. i] = 'm.md2' end",
       "models must be within the limit of 1024"},
      {1024,
       "local a = {} for i = 1, n do a['a' .. i] = { 0, 1, 2 } end "
       "c.attachments = { ['m.md2'] = a }",
       "attachments must be within the limit of 1024"},
      {1024, "body.model, body.borrow = 'm.iqm', {} for i = 1, n do body.borrow[i] = 'm.iqm' end",
       "borrow must be within the limit of 1024"},
      {256, "c.shapes = { body = shape(n, 3) }", "prisms must be within the limit of 256"},
      {512, "c.shapes = { body = shape(1, n) }", "outline must be within the limit of 512"},
      {64,
       "c.shapes = {} for i = 1, n do c.shapes['p' .. i] = shape(1, 3) "
       "c.parts[math.min(i, 64)] = { name = 'p' .. i, model = 'm.md2' } end",
       "shapes must be within the limit of 64"},
      {256, "c.shapes = { body = shape(256, 256), ['m.md2'] = shape(256, n) }",
       "within the limit of 131072 corners"}};
  const char *shape = "local function shape(prisms, corners) local s, p = {}, { bottom = 0, top = "
                      "1, outline = {} } "
                      "for i = 1, corners do p.outline[i] = { i, i * i } end "
                      "for i = 1, prisms do s[i] = p end return { prisms = s } end";
  put_blob("c/m.md2", make_md2(1, NULL));
  put_blob("c/m.iqm", make_rig((rig_options){0}));
  for (int i = 0; i < COUNT(cases); i++) {
    const char *at_limit = text_of("local n = %d %s %s", cases[i].limit, shape, cases[i].code);
    if (!load_described("m.md2", at_limit)) fail_msg("%s", messages);
    assert_false(load_described(
        "m.md2", text_of("local n = %d %s %s", cases[i].limit + 1, shape, cases[i].code)));
    assert_message(cases[i].message);
  }
}

static blob repeated(const char *start, const char *piece, int count) {
  size_t length = strlen(piece), size = strlen(start) + length * (size_t)count;
  char *text = calloc(size + 1, 1), *end = text + sprintf(text, "%s", start);
  for (int i = 0; i < count; i++, end += length) memcpy(end, piece, length);
  return (blob){(uint8_t *)text, size};
}

TEST(a_list_of_scenes_loads_at_each_limit_and_is_refused_past_it) {
  static const struct {
    const char *path, *start, *piece;
    int limit;
    const char *message;
  } cases[] = {{"m.md2.framegroups", "", "0 1\n", 65536, "over the limit of 65536 scenes"},
               {"m.md2.framegroups", "0 1 //", " @cue 0 x", 256, "over the limit of 256 cues"},
               {"m.md2.framegroups", "0 1 //", "x", (16 << 20) - 6, "over the limit of 16 MiB"},
               {"m.anm", "", "s 0 0 10\n", 65536, "over the limit of 65536 scenes"}};
  put_blob("m.md2", make_md2(200, NULL));
  put_text("m.tga", "");
  for (int i = 0; i < COUNT(cases); i++) {
    put_blob(cases[i].path, repeated(cases[i].start, cases[i].piece, cases[i].limit));
    assert_true(load_character("m.md2"));
    put_blob(cases[i].path, repeated(cases[i].start, cases[i].piece, cases[i].limit + 1));
    assert_false(load_character("m.md2"));
    assert_message(cases[i].message);
    remove_file(cases[i].path);
  }
  put_text("m.md2.framegroups", "90 1 // @aim 163");
  assert_false(load_character("m.md2"));
  assert_message("up to the limit of 161");
}

TEST(a_header_that_counts_past_a_limit_is_refused_for_that) {
  enum { MD3_TAGS = 80, MD3_SURFACES = 84 };
  static const struct {
    bool is_md3;
    int field, count;
    const char *message;
  } cases[] = {{false, AT_POSE_COUNT, 65537, "poses are over the limit of 65536"},
               {false, AT_TRIANGLE_COUNT, (1 << 20) + 1, "triangles are over the limit of 1048576"},
               {true, MD3_TAGS, 1025, "tags are over the limit of 1024"},
               {true, MD3_SURFACES, 1025, "surfaces are over the limit of 1024"}};
  for (int i = 0; i < COUNT(cases); i++) {
    put_blob("m", cases[i].is_md3 ? make_md3(1, "a=b", "") : make_md2(1, NULL));
    set_int(file_at("m"), cases[i].field, cases[i].count);
    assert_false(load_character("m"));
    assert_message(cases[i].message);
  }
}

TEST(scene_names_that_are_made_to_collide_are_refused) {
  enum { LIMIT = 256, CELLS = 1024, LONGEST_LINE = 32 };
  static char sidecar[(LIMIT + 1) * LONGEST_LINE];
  char *end = sidecar, *last_line = sidecar;
  for (int i = 0, found = 0; found <= LIMIT; i++) {
    const char *name = text_of("s%d", i);
    if (mdi_hash_name(name) % CELLS != 0) continue;
    last_line = end;
    end += snprintf(end, LONGEST_LINE, "0 1 10 1 %s\n", name);
    found++;
  }
  assert_false(load_sidecar(sidecar));
  assert_message(
      "m.md2.framegroups:257: error: over the limit of 256 scenes whose names hash alike");
  *last_line = '\0';
  assert_true(load_sidecar(sidecar));
}

// ---- Inside the loader -------------------------------------------------------------------------

static bool run_job(loader_job *job) {
  arena kept;
  bool finished = mdi_run_loader(&test_host, "c", job, NULL, &kept);
  mdi_arena_free(&kept, &test_host);
  return finished;
}

static void take_769_mib(loader *load, void *context) {
  (void)context;
  mdi_keep(load, 1, 1 << 20);
  mdi_scratch(load, 768, 1 << 20);
}

TEST(a_load_is_limited_in_all_that_it_takes) {
  assert_false(run_job(take_769_mib));
  assert_message("over the limit of 768 MiB");
}

// Either block of a pair leaves FNV-1a in the same state.
static span colliding_name(loader *load, int number) {
  static const char *const blocks[][2] = {{"eaxswr", "sefukl"},
                                          {"kadkpo", "yieuew"},
                                          {"bazsea", "dhqbnk"},
                                          {"abrnce", "wijpgv"},
                                          {"jthhmk", "edjdul"}};
  const char *name = "";
  for (int i = 0; i < COUNT(blocks); i++)
    name = mdi_format(load, "%s%s", name, blocks[i][number >> i & 1]);
  return whole_text(name);
}

static void enter_colliding_names(loader *load, void *context) {
  enum { NAMES = 32 };
  (void)context;
  name_table names = {0};
  for (int i = 0; i < NAMES; i++) {
    span name = colliding_name(load, i);
    assert_int_equal(mdi_hash_name(name.start), mdi_hash_name(colliding_name(load, 0).start));
    assert_int_equal(mdi_find_name(&names, name), -1);
    assert_int_equal(mdi_insert_name(load, &names, name, i), i);
  }
  for (int i = 0; i < NAMES; i++) {
    assert_int_equal(mdi_insert_name(load, &names, colliding_name(load, i), NAMES), i);
  }
}

TEST(names_with_one_hash_are_told_apart) {
  assert_true(run_job(enter_colliding_names));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(a_folder_is_listed_once_however_many_models_it_has),
      FIXTURE_TEST(a_load_lists_and_reads_no_more_than_it_needs),
      FIXTURE_TEST(loads_that_share_a_cache_list_each_folder_and_read_each_script_once),
      FIXTURE_TEST(ten_times_the_lenders_take_no_more_than_ten_times_the_memory),
      FIXTURE_TEST(attachments_are_refused_before_they_take_too_much_memory),
      FIXTURE_TEST(scenes_are_limited_across_parts),
      FIXTURE_TEST(skins_are_limited_across_surfaces),
      FIXTURE_TEST(a_description_loads_at_each_limit_and_is_refused_past_it),
      FIXTURE_TEST(a_list_of_scenes_loads_at_each_limit_and_is_refused_past_it),
      FIXTURE_TEST(a_header_that_counts_past_a_limit_is_refused_for_that),
      FIXTURE_TEST(scene_names_that_are_made_to_collide_are_refused),
      FIXTURE_TEST(a_load_is_limited_in_all_that_it_takes),
      FIXTURE_TEST(names_with_one_hash_are_told_apart),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
