// How a surface's image is found.
#include "support/fixture.h"
#include "support/quake3.h"
#include "support/skeletal_files.h"

#include <string.h>

static const md25_skin *skins_of(const char *path, const char *skin, const char *part) {
  unload();
  md25_character_options options = {.size = sizeof options, .skin = skin};
  fixture.character = md25_character_load(&test_host, path, &options);
  assert_true(load_update(""));
  step(0);
  return posed(part)->skins;
}

TEST(a_name_is_found_as_games_find_it) {
  static const char *const cases[][2] = {{"models/a/s.tga", "models/a/S.JPG"},
                                         {"models\\a\\s", "models/a/s.png"},
                                         {".s", "models/m/s.png"},
                                         {".s.005", "models/m/s.png"},
                                         {"C:\\quake3\\baseq3\\models\\a\\s.tga", "models/a/s.tga"},
                                         {"/home/me/art/s.tga", "models/m/s.tga"},
                                         {"/models/a/s.tga", "models/a/s.tga"},
                                         {"models/b/../a/s.tga", "models/a/s.tga"},
                                         {"../../../s.tga", "models/m/s.tga"},
                                         {"models/old/classic/s.tga", "models/m/classic/s.tga"},
                                         {"s.tga", "s.png"},
                                         {"shiny", "textures/first.jpg"},
                                         {"models/a/flame.tga", "textures/flame1.tga"}};
  for (int i = 0; i < COUNT(cases); i++) {
    tear_down(NULL);
    put_text("scripts/a.shader", "// x\nother { { map wrong.tga } }\nSHINY\n{\n{ map $lightmap }\n"
                                 "{\nclampmap textures/first.tga\n}\n{ map wrong.tga } }\n"
                                 "models/a/flame { { animMap 10 textures/flame1.tga x.tga } }");
    put_text("../s.tga", "");
    put_text(cases[i][1], "");
    put_blob("models/m/m.md3", make_md3(1, text_of("s=%s", cases[i][0]), ""));
    assert_string_equal(skins_of("models/m/m.md3", NULL, "body")->image, cases[i][1]);
    assert_silent();
  }
}

TEST(a_model_in_a_game_uses_the_games_image_and_a_copy_its_own) {
  put_text("textures/s.tga", "");
  for (int copied = 0; copied < 2; copied++) {
    const char *model = copied ? "./m/m.md3" : "m/m.md3", *own = copied ? "./m/s.tga" : "m/s.tga";
    put_text(own, "");
    put_blob(model, make_md3(1, "s=textures/s.tga", ""));
    assert_string_equal(skins_of(model, NULL, "body")->image, copied ? own : "textures/s.tga");
  }
}

TEST(a_zym_in_a_game_does_not_use_the_portrait_beside_it) {
  draft zym = make_zym();
  put_bytes("players/skin.zym", zym.bytes, (size_t)zym.size);
  put_text("players/skin.tga", "");
  assert_null(skins_of("players/skin.zym", NULL, "body")->image);
  assert_non_null(strstr(messages, "textures/skin,"));
  put_text("textures/skin.tga", "");
  assert_string_equal(skins_of("players/skin.zym", NULL, "body")->image, "textures/skin.tga");
  put_bytes("./copy/skin.zym", zym.bytes, (size_t)zym.size);
  put_text("./copy/skin.tga", "");
  assert_string_equal(skins_of("./copy/skin.zym", NULL, "body")->image, "./copy/skin.tga");
}

TEST(a_copied_zym_does_not_wear_what_the_menu_names_as_its_portrait) {
  draft zym = make_zym();
  put_bytes("./copy/skin.zym", zym.bytes, (size_t)zym.size);
  put_text("./copy/skin.tga", "");
  put_text("./copy/skin.txt", "Read me\nPut this in models/player/skin.zym\n");
  assert_string_equal(skins_of("./copy/skin.zym", NULL, "body")->image, "./copy/skin.tga");
  put_text("./copy/skin.txt", "Skin\r\nmodels/player/skin\r\n0\r\nmodels/player/skin.zym\r\n");
  assert_null(skins_of("./copy/skin.zym", NULL, "body")->image);
  assert_non_null(strstr(messages, "no skin found"));
}

TEST(skin_files_read_as_they_are_shipped) {
  static const char *const files[][2] = {
      {"m/m_default.skin",
       "tag_head\r\nTOP,m/a.tga\r\ntag_x,\r\n\r\nlow , \"m/b\" // c\r\nbare,\r\n"},
      {"m/m.md3_0.skin", "// c\nreplace \"top_1\" \"m/a\"\nreplace low m/b.tga\nbare,"}};
  put_blob("m/m.md3", make_md3(1, "top_1=x low=x bare=m/c", ""));
  for (char name[] = "m/a.tga"; name[2] <= 'c'; name[2]++) put_text(name, "");
  for (int i = 0; i < COUNT(files); i++) {
    put_text(files[i][0], files[i][1]);
    const md25_skin *skins = skins_of("m/m.md3", NULL, "body");
    assert_string_equal(text_of("%s %s %s", skins[0].image, skins[1].image, skins[2].image),
                        "m/a.tga m/b.tga m/c.tga");
    assert_silent();
    remove_file(files[i][0]);
  }
}

TEST(alpha_counts_in_an_md3_only_if_a_shader_says_so) {
  put_text(
      "scripts/a.shader",
      "m/a { { map m/a.tga\nalphaFunc GE128 } }\nm/b { { map m/b.tga } { map x\nblendFunc add } }");
  for (char name[] = "m/a.tga"; name[2] <= 'c'; name[2]++) put_text(name, "");
  put_blob("m/m.md3", make_md3(1, "a=m/a.tga b=m/b c=m/c", ""));
  const md25_skin *skins = skins_of("m/m.md3", NULL, "body");
  assert_true(!skins[0].opaque && skins[1].opaque && skins[2].opaque);
  put_blob("m/m.md2", make_md2(1, "m/c.tga"));
  assert_false(skins_of("m/m.md2", NULL, "body")->opaque);
}

// A word for each surface of m/m.md3: its image or "hidden", then how it is blended.
static const char *describe_surfaces(const char *skin) {
  const md25_skin *skins = skins_of("m/m.md3", skin, "body");
  const char *text = "";
  for (const md25_skin *s = skins; s < skins + posed("body")->mesh->surface_count; s++) {
    if (s->hidden) assert_true(!s->image && !s->opaque && s->pixels->rgba[3] == 0);
    text = text_of("%s%s%s%s%s", text, s > skins ? " " : "", s->hidden ? "hidden" : s->image,
                   s->additive ? "+add" : "", s->opaque || s->hidden ? "" : "+alpha");
  }
  return text;
}

TEST(a_skin_file_dresses_or_hides_each_surface) {
  static const char *const cases[][3] = {
      {"m/m.skin", "top,b\nlow,a", "m/b.tga m/a.tga"},
      {"m/m.md3.skin", "top,b\nlow,a", "m/b.tga m/a.tga"},
      {"m/m.md3_0.skin", "top,b", "m/b.tga hidden"},
      {"m/m_default.skin", "top,a", "m/a.tga m/b.tga"},
      {"m/m.md3_0.skin", "other,b", "m/a.tga m/b.tga"},
      {"m/m.md3_0.skin", "top,a\nlow,common/nodraw", "m/a.tga hidden"},
      {"m/m_default.skin", "top,textures/common/NoDraw\nlow,*off", "hidden hidden"},
      {"m/m_default.skin", "top,gone\nlow,solid", "hidden m/a.tga"}};
  put_text("scripts/a.shader", "gone { surfaceparm nodraw }\n"
                               "solid { surfaceparm nomarks\n{ map m/a.tga } }");
  put_blob("m/m.md3", make_md3(1, "top=m/a low=m/b", ""));
  put_text("m/a.tga", "");
  put_text("m/b.tga", "");
  for (int i = 0; i < COUNT(cases); i++) {
    put_text(cases[i][0], cases[i][1]);
    assert_string_equal(describe_surfaces(NULL), cases[i][2]);
    assert_silent();
    remove_file(cases[i][0]);
  }
  put_text("m/m.md3_0.skin", "top,a");
  put_text("m/m.md3_1.skin", "low,a");
  assert_string_equal(describe_surfaces("1"), "hidden m/a.tga");
}

TEST(a_surface_wears_the_image_of_its_name) {
  put_blob("m/m.md3", make_md3(1, "red=Material green=Material.001 rest=x", ""));
  put_text("m/red.tga", "");
  put_text("m/green.png", "");
  put_text("m/m.tga", "");
  assert_string_equal(describe_surfaces(NULL), "m/red.tga m/green.png m/m.tga");
}

TEST(a_shaders_first_stage_says_how_it_is_blended) {
  static const char *const cases[][2] = {{"GL_ONE GL_ZERO", ""},
                                         {"filter", ""},
                                         {"GL_DST_COLOR GL_ZERO", ""},
                                         {"blend", "+alpha"},
                                         {"GL_SRC_ALPHA GL_ONE_MINUS_SRC_ALPHA", "+alpha"},
                                         {"GL_ONE GL_ZERO\nalphaFunc GE128", "+alpha"},
                                         {"Add", "+add"},
                                         {"gl_one gl_one", "+add"},
                                         {"GL_SRC_ALPHA GL_ONE", "+add+alpha"}};
  put_blob("m/m.md3", make_md3(1, "s=m/a", ""));
  put_text("m/a.tga", "");
  for (int i = 0; i < COUNT(cases); i++) {
    put_text("scripts/a.shader", text_of("m/a { { map m/a.tga\nblendFunc %s } }", cases[i][0]));
    assert_string_equal(describe_surfaces(NULL), text_of("m/a.tga%s", cases[i][1]));
  }
}

// ---- Quake 2 players ---------------------------------------------------------------------------

// Only the header of an image, by its ending, in units of the size of make_md2's skin.
static void put_image(const char *path, int across, int down) {
  int width = 8 * across, height = 4 * down;
  uint8_t w0 = (uint8_t)width, w1 = (uint8_t)(width >> 8);
  uint8_t h0 = (uint8_t)height, h1 = (uint8_t)(height >> 8);
  const uint8_t tga[32] = {0, 0, 2, [12] = w0, w1, h0, h1};
  const uint8_t pcx[32] = {10, 5, 1, 8, 1, 0, 1, 0, w0, w1, h0, h1};
  const uint8_t png[32] = {0x89, 'P', 'N', 'G', [18] = w1, w0, 0, 0, h1, h0};
  const uint8_t bmp[32] = {'B', 'M', [18] = w0, w1, 0, 0, h0, h1};
  const uint8_t jpg[32] = {0xFF, 0xD8, 0xFF, 0xE0, 0, 2, 0xFF, 0xC0, 0, 17, 8, h1, h0, w1, w0};
  const uint8_t *bytes = strstr(path, ".tga") ? tga : strstr(path, ".pcx") ? pcx : jpg;
  put_bytes(path, strstr(path, ".png") ? png : strstr(path, ".bmp") ? bmp : bytes, sizeof tga);
}

TEST(a_player_wears_its_likeliest_skin) {
  static const struct {
    const char *named, *gun, *fitting[4], *other, *worn;
  } cases[] = {{NULL, NULL, {"poster.tga", "suit.tga", "suit_i.tga"}, NULL, "suit.tga"},
               {"base.pcx", NULL, {"base.pcx", "suit.pcx", "suit_i.pcx"}, NULL, "suit.pcx"},
               {"z.pcx", NULL, {"b.pcx", "b_i.pcx", "z.pcx", "z_i.pcx"}, NULL, "z.pcx"},
               {"p/art/z.pcx", NULL, {"b.pcx", "art/z.pcx"}, NULL, "art/z.pcx"},
               {"weapon.pcx", NULL, {"weapon.pcx", "weapon_i.pcx", "z.pcx"}, NULL, "z.pcx"},
               {NULL, "gun.pcx", {"gun.pcx", "gun_i.pcx", "z.pcx"}, NULL, "z.pcx"},
               {NULL, "both.pcx", {"both.pcx", "both_i.pcx"}, NULL, "both.pcx"},
               {NULL, "models/weapons/g_bfg/skin.pcx", {"b.pcx", "skin.pcx"}, NULL, "skin.pcx"},
               {NULL, NULL, {"ctf_b.pcx", "suit.pcx"}, NULL, "suit.pcx"},
               {NULL, NULL, {"suit.bmp"}, "poster.jpg", "suit.bmp"},
               {NULL, NULL, {"suit.jpg"}, "poster.png", "suit.jpg"},
               {NULL, NULL, {"suit.png"}, "poster.pcx", "suit.png"},
               {"suit.pcx", NULL, {"suit.pcx"}, "suit.jpg", "suit.pcx"},
               {"suit.pcx", NULL, {"suit.pcx", "suit.tga"}, NULL, "suit.tga"}};
  for (int i = 0; i < COUNT(cases); i++) {
    tear_down(NULL);
    put_blob("p/tris.md2", make_md2(198, cases[i].named));
    if (cases[i].gun) put_blob("p/weapon.md2", make_md2(198, cases[i].gun));
    for (int k = 0; k < 4 && cases[i].fitting[k]; k++) {
      put_image(text_of("p/%s", cases[i].fitting[k]), k + 1, k + 1);
    }
    if (cases[i].other) put_image(text_of("p/%s", cases[i].other), 3, 5);
    assert_string_equal(skins_of("p", NULL, "body")->image, text_of("p/%s", cases[i].worn));
  }
}

TEST(a_weapon_does_not_wear_the_bodys_skin) {
  static const char *const named[] = {"models/weapons/g_bfg/skin.pcx", "gone.pcx",
                                      "models\\weapons\\g_saw\\base.pcx"};
  put_blob("p/tris.md2", make_md2(198, NULL));
  put_image("p/skin.pcx", 1, 1);
  put_image("p/base.pcx", 3, 5);
  for (int i = 0; i < COUNT(named); i++) {
    put_blob("p/weapon.md2", make_md2(198, named[i]));
    assert_null(skins_of("p", NULL, "weapon")->image);
  }
  put_image("p/base.pcx", 1, 1);
  assert_string_equal(skins_of("p", NULL, "weapon")->image, "p/base.pcx");
  put_image("models/weapons/g_bfg/skin.pcx", 1, 1);
  put_blob("./p/tris.md2", make_md2(198, NULL));
  put_blob("./p/weapon.md2", make_md2(198, named[0]));
  put_image("./p/skin.pcx", 1, 1);
  assert_string_equal(skins_of("./p", NULL, "weapon")->image, named[0]);
}

TEST(a_further_weapon_may_wear_one_of_quake_2s_images) {
  put_blob("p/tris.md2", make_md2(198, NULL));
  put_blob("p/weapon.md2", make_md2(198, NULL));
  put_text("p/red.pcx", "");
  put_text("p/weapon.pcx", "");
  put_blob("p/w_bfg.md2", make_md2(198, "models/weapons/g_bfg/skin.pcx"));
  assert_true(load_character("p"));
  assert_silent();
  assert_null(skins_of("p/w_bfg.md2", NULL, "body")->image);
  assert_message("no skin found for \"models/weapons/g_bfg/skin.pcx\"");
  put_blob("p/w_bfg.md2", make_md2(198, "players/p/bfg.pcx"));
  skins_of("p", NULL, "body");
  assert_message("no skin found for \"players/p/bfg.pcx\"");
}

// ---- Choosing and listing ----------------------------------------------------------------------

TEST(the_host_picks_a_skin) {
  put_quake3_player("p");
  put_text("p/icon_red.tga", "");
  assert_string_equal(skins_of("p", NULL, "head")->image, "p/plain.tga");
  assert_string_equal(skins_of("p", "RED", "head")->image, "p/red.tga");
  assert_string_equal(md25_character_icon(fixture.character), "p/icon_red.tga");
  load_update("rig.head.skin = 'default'");
  step(0);
  assert_string_equal(posed("head")->skins->image, "p/plain.tga");
  put_blob("p/m.md2", make_md2(1, "plain.tga"));
  assert_string_equal(skins_of("p/m.md2", "red.tga", "body")->image, "p/red.tga");
  assert_silent();
  assert_null(skins_of("p", "rde", "head")->image);
  assert_message("warning: no skin \"rde\"; tried p/lower_rde.skin, and p/rde, each as .tga");
}

TEST(the_chosen_skin_shows_what_it_lacks) {
  put_quake3_player("p");
  put_text("p/upper_red.skin", "s,p/rde.tga");
  assert_string_equal(skins_of("p", NULL, "torso")->image, "p/plain.tga");
  assert_silent();
  assert_null(skins_of("p", "red", "torso")->image);
  assert_message("p/upper.md3:0: warning: no skin found; tried p/rde, each as");
}

TEST(a_weapons_image_and_a_macs_notes_are_no_skins) {
  put_blob("p/tris.md2", make_md2(198, NULL));
  put_blob("p/weapon.md2", make_md2(198, "players/male/gun.pcx"));
  put_text("p/._red.pcx", "");
  put_text("p/gun.pcx", "");
  put_text("p/red.pcx", "");
  assert_string_equal(skins_of("p", NULL, "body")->image, "p/red.pcx");
}

TEST(a_missing_image_lists_the_paths_tried) {
  put_blob("m/m.md3", make_md3(1, "s=art/gone.tga", ""));
  assert_null(skins_of("m/m.md3", NULL, "body")->image);
  assert_message(
      "no skin found for \"art/gone.tga\"; tried art/gone, m/gone, m/s, m/m, m/skin, each as");
}

TEST(every_model_and_skin_that_can_show_is_listed) {
  put_blob("p/a.md2", make_md2(1, NULL));
  put_blob("p/b.md2", make_md2(2, NULL));
  put_text("p/default.tga", "");
  put_text("p/red.tga", "");
  put_text("p/character.lua", "return { skins = { 'default', 'red' }, parts = { { name = 'body', "
                              "model = 'a.md2', models = { other = 'b.md2' } } } }");
  assert_true(load_character("p") &&
              load_update("rig.body.model, rig.body.skin = input.name:match('(.*) (.*)')"));
  md25_model_info info = {.size = sizeof info};
  int shown = 0;
  for (int model = 0; md25_character_model(fixture.character, 0, model, 0, &info); model++) {
    for (int skin = 0; md25_character_model(fixture.character, 0, model, skin, &info); skin++) {
      set_text("name", text_of("%s %s", info.name, info.skin_name));
      step(shown++);
      assert_ptr_equal(posed("body")->mesh, info.mesh);
      assert_ptr_equal(posed("body")->skins, info.skins);
    }
  }
  assert_int_equal(shown, 2 * 2);
  assert_false(md25_character_model(fixture.character, MD25_MAX_PARTS, 0, 0, &info));
  assert_false(md25_character_model(fixture.character, 0, -1, 0, &info));
  assert_false(md25_character_model(fixture.character, 0, 0, -1, &info));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FIXTURE_TEST(a_name_is_found_as_games_find_it),
      FIXTURE_TEST(a_model_in_a_game_uses_the_games_image_and_a_copy_its_own),
      FIXTURE_TEST(a_zym_in_a_game_does_not_use_the_portrait_beside_it),
      FIXTURE_TEST(a_copied_zym_does_not_wear_what_the_menu_names_as_its_portrait),
      FIXTURE_TEST(skin_files_read_as_they_are_shipped),
      FIXTURE_TEST(alpha_counts_in_an_md3_only_if_a_shader_says_so),
      FIXTURE_TEST(a_skin_file_dresses_or_hides_each_surface),
      FIXTURE_TEST(a_surface_wears_the_image_of_its_name),
      FIXTURE_TEST(a_shaders_first_stage_says_how_it_is_blended),
      FIXTURE_TEST(a_player_wears_its_likeliest_skin),
      FIXTURE_TEST(a_weapon_does_not_wear_the_bodys_skin),
      FIXTURE_TEST(a_further_weapon_may_wear_one_of_quake_2s_images),
      FIXTURE_TEST(the_host_picks_a_skin),
      FIXTURE_TEST(the_chosen_skin_shows_what_it_lacks),
      FIXTURE_TEST(a_weapons_image_and_a_macs_notes_are_no_skins),
      FIXTURE_TEST(every_model_and_skin_that_can_show_is_listed),
      FIXTURE_TEST(a_missing_image_lists_the_paths_tried),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
