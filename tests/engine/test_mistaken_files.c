// Files that are not what their names promise, or not where a command would first look.
#include "support/archives.h"
#include "support/box.h"
#include "support/results.h"
#include "support/test.h"

static const char manifest[] = "character = ./box.md2\nrules = rules.lua\n";
static const char sound_rules[] = "return { update = function() end }";

static void write_mod(const char *manifest_name, const char *rules) {
  write_sliding_box();
  run_script("rm -rf mod; mkdir mod; cp box.* mod");
  write_text(FORMAT("mod/%s", manifest_name), manifest);
  write_text("mod/rules.lua", rules);
}

// ---- Mods --------------------------------------------------------------------------------------

static void a_zipped_mod_gets_the_error_of_its_folder(void **state) {
  (void)state;
  static const char *const archives[] = {"in/m.zip", "in/m.pk3", "in/M.PK3"};
  static const char *const tops[] = {"", "mod/", "downloads/mod/"};
  write_mod("md25-mod.txt", "this is not Lua");
  md25_fails("check --strict mod", 1, "mod/rules.lua:1: error: ");
  const char *error = strstr(read_text("stderr.log"), "rules.lua:1");
  for (int i = 0; i < COUNT_OF(archives) * COUNT_OF(tops) * 2; i++) {
    const char *archive = archives[i / 2 % 3], *top = tops[i / 6];
    bool is_sound = i % 2;
    run_script("rm -rf in");
    write_pk3(archive, ITEMS({FORMAT("%smd25-mod.txt", top), manifest},
                             {FORMAT("%srules.lua", top), is_sound ? sound_rules : "this is not"},
                             {FORMAT("%sbox.md2", top), NULL}, {FORMAT("%sbox.tga", top), NULL}));
    for (int named = 0; named < 2; named++) {
      const char *command = FORMAT("check --strict %s", named ? archive : "in");
      if (is_sound) md25_ok(command);
      if (!is_sound) md25_fails(command, 1, error);
    }
  }
}

static void a_manifest_may_be_named_in_capitals(void **state) {
  (void)state;
  static const char *const commands[] = {"check mod", "check mod/", "check mod/MD25-MOD.TXT",
                                         "trace mod", "pack mod -o out.pk3"};
  for (int i = 0; i < COUNT_OF(commands); i++) {
    write_mod("MD25-MOD.TXT", "this is not Lua");
    md25_fails(commands[i], 1, "rules.lua:1: error: ");
    write_mod("MD25-MOD.TXT", sound_rules);
    md25_ok(commands[i]);
  }
  write_pk3("m.zip", ITEMS({"Md25-Mod.txt", manifest}, {"rules.lua", "this is not Lua"},
                           {"box.md2", NULL}, {"box.tga", NULL}));
  md25_fails("check m.zip", 1, "m.zip/rules.lua:1: error: ");
}

static void a_manifest_that_is_no_file_is_an_error(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"mkfifo md25-mod.txt", "md25-mod.txt: error: it is not an ordinary file"},
      {"mkfifo MD25-MOD.TXT", "MD25-MOD.TXT: error: it is not an ordinary file"},
      {"ln -s gone md25-mod.txt", "md25-mod.txt: error: it is a link that leads nowhere"},
      {"ln -s md25-mod.txt md25-mod.txt", "md25-mod.txt: error: it is a link that leads nowhere"}};
  for (int i = 0; i < COUNT_OF(cases); i++) {
    write_mod("kept.txt", sound_rules);
    run_script(FORMAT("cd mod; %s; cd ..; rm -rf all; mkdir all; cp -a mod all", cases[i][0]));
    md25_fails("check mod", 1, cases[i][1]);
    md25_fails("check all", 1, cases[i][1]);
    md25_fails("trace mod", 1, cases[i][1]);
  }
  write_mod("kept.txt", sound_rules);
  make_link("kept.txt", "mod/md25-mod.txt");
  md25_ok("check --strict mod");
}

// ---- Games -------------------------------------------------------------------------------------

static void write_patched_game(void) {
  static const char description[] =
      "return { layout = false, parts = { { name = 'a', model = 'box.md2' } } }";
  write_box("box.md2", "skins/box.tga");
  write_tga("box.tga", 1, 1, (unsigned[]){0});
  write_pak("all/base/pak0.pak", ITEMS({"m/box.md2", NULL}));
  write_pk3("all/base/pak1.pk3", ITEMS({"m/character.lua", description}));
  write_pk3("all/base/pak2.pk3", ITEMS({"skins/box.tga", NULL}));
  write_pk3("all/base/pak3.pk3", ITEMS({"m/box.md2", NULL}));
  write_text("all/base/m/character.lua", description);
}

static void zip_game(void) {
  run_script("cd all; /usr/bin/python3 -m zipfile -c ../game.zip base");
}

static void the_packs_in_a_folder_lie_over_one_another(void **state) {
  (void)state;
  write_patched_game();
  zip_game();
  md25_ok("check --strict all/base");
  assert_int_equal(count_of_text(md25_ok("check --strict all"), ": 4 poses"), 2);
  assert_int_equal(count_of_text(md25_ok("check --strict game.zip"), ": 4 poses"), 2);
  md25_fails("check all/base/pak1.pk3", 1, "box.md2, the model for the a, is missing");
}

static void a_game_hides_no_fault(void **state) {
  (void)state;
  write_patched_game();
  write_text("all/base/m/loose.md2", "IDP2");
  zip_game();
  md25_fails("check all", 1, "base/m/loose.md2: error: ");
  md25_fails("check game.zip", 1, "base/m/loose.md2: error: ");
  assert_int_equal(remove("all/base/m/loose.md2"), 0);

  write_pak("all/base/old.pak", ITEMS({"m/box.md2", "IDP2"})); // pak0.pak replaces it
  md25_fails("check all", 1, "old.pak/m/box.md2: error: ");
  write_text("all/base/old.pak", "PACK");
  md25_fails("check all", 1, "old.pak: error: ");
  assert_int_equal(remove("all/base/old.pak"), 0);

  write_pk3("elsewhere.pk3", ITEMS({"private.md2", NULL}));
  make_link("../../elsewhere.pk3", "all/base/linked.pk3");
  md25_fails("check all", 1, "a link leads out of its folder");
  assert_int_equal(remove("all/base/linked.pk3"), 0);

  write_pk3("all/other/pak0.pk3", ITEMS({"n/box.md2", NULL}));
  md25_fails("check --strict all", 1, "other/pak0.pk3/n/box.md2: warning: no skin found");
}

// ---- Outputs -----------------------------------------------------------------------------------

static void an_output_named_as_another_kind_is_refused(void **state) {
  (void)state;
  static const char *const commands[] = {"export box.md2 -o trooper.md2",
                                         "export box.md2 -o trooper.MD3",
                                         "export box.md2 -o trooper.gltf",
                                         "export box.md2 -o trooper.png",
                                         "types box.md2 -o types.json",
                                         "render box.md2 -o trooper.jpg",
                                         "split box.md2 -o trooper.md2",
                                         "split box.md2 -o trooper.pk3",
                                         "pack box.md2 --for quake2 -o trooper.7z"};
  write_sliding_box();
  for (int i = 0; i < COUNT_OF(commands); i++) {
    assert_int_equal(md25(commands[i]).status, 2);
    assert_false(exists(strrchr(commands[i], ' ') + 1));
  }
  md25_fails(commands[0], 2, "OBJ from export, PNG from render, MD2 from split");
}

static void a_name_that_promises_nothing_still_gets_obj(void **state) {
  (void)state;
  static const char *const names[] = {"A.OBJ", "pose", "v1.2/pose", "pose.001", "tmp.Xy3kPq7ZbA"};
  write_sliding_box();
  run_script("mkdir v1.2");
  const char *text = md25_ok("export box.md2 -o /dev/stdout");
  assert_int_equal(count_of_text(text, "\nf "), 12);
  for (int i = 0; i < COUNT_OF(names); i++) {
    md25_ok(FORMAT("export box.md2 -o %s", names[i]));
    assert_string_equal(read_text(names[i]), text);
  }
}

static obj export_again(const char *text) {
  write_text("first.obj", text);
  md25_ok("export first.obj -o second.obj");
  return read_obj("second.obj");
}

static void an_exported_obj_loads_as_it_stood(void **state) {
  (void)state;
  write_sliding_box();
  write_rules("", "rig.body.frame, rig.body.yaw = 'slide', 70");
  md25_ok("export box.md2 --rules rules.lua --at 0.3 -o posed.obj");
  const char *text = read_text("posed.obj"), *body = strchr(text, '\n');
  obj posed = read_obj("posed.obj");
  const char *const saved[] = {text,
                               FORMAT("\xEF\xBB\xBF%.*s\r%s", (int)(body - text), text, body)};
  for (int i = 0; i < COUNT_OF(saved); i++) {
    obj loaded = export_again(saved[i]);
    assert_int_equal(loaded.count, posed.count);
    for (int k = 0; k < posed.count * 9; k++) {
      const obj_corner *a = &posed.triangles[k / 9][k / 3 % 3],
                       *b = &loaded.triangles[k / 9][k / 3 % 3];
      assert_near(b->position[k % 3], a->position[k % 3], 0.01);
      assert_near(b->normal[k % 3], a->normal[k % 3], 0.05);
    }
  }
  obj other = export_again(FORMAT("# Blender 4.0, from md25%s", body)); // has Y up
  assert_true(posed.high[1] > 30);
  assert_near(other.high[2], posed.high[1], 0.01);
  assert_near(other.high[1], posed.high[2], 0.01);
}

// ---- Failed downloads --------------------------------------------------------------------------

static const char lfs_pointer[] =
    "version https://git-lfs.github.com/spec/v1\n"
    "oid sha256:0000000000000000000000000000000000000000000000000000000000000000\nsize 2048\n";

static void a_failed_download_is_called_one(void **state) {
  (void)state;
  static const char *const texts[][2] = {{lfs_pointer, "it is a Git LFS pointer"},
                                         {"\r\n<!DOCTYPE html>\r\n<html>", "it is a web page"},
                                         {"404: Not Found", "it is a web server's error"}};
  static const char *const files[] = {"box.md2",   "box.tga",   "box.md2.framegroups",
                                      "rules.lua", "gun.obj",   "md25-mod.txt",
                                      "step.wav",  "extra.pk3", "gun.iqm"};
  for (int i = 0; i < COUNT_OF(files) * COUNT_OF(texts); i++) {
    write_mod("md25-mod.txt", sound_rules);
    write_text(FORMAT("mod/%s", files[i / 3]), texts[i % 3][0]);
    md25_fails("check --strict mod", 1, texts[i % 3][1]);
    assert_contains(read_text("stderr.log"), FORMAT("mod/%s: ", files[i / 3]));
  }
}

static void a_file_that_only_speaks_of_one_is_not(void **state) {
  (void)state;
  write_mod("md25-mod.txt", FORMAT("--[[\n%s]] %s", lfs_pointer, sound_rules));
  write_text("mod/box.md2.framegroups", "// <html>\n404 1 10 1 // version https://git-lfs");
  assert_null(strstr(md25("check mod").err, "not the file itself"));
  write_text("mod/box.md2.framegroups", "// <html>\n0 1 10 1 // version https://git-lfs");
  write_text("mod/readme.html", "<!DOCTYPE html>");
  write_text("mod/art.blend", lfs_pointer);
  md25_ok("check --strict mod");
  md25_ok("pack mod -o out.pk3");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_zipped_mod_gets_the_error_of_its_folder),
      TEST(a_manifest_may_be_named_in_capitals),
      TEST(a_manifest_that_is_no_file_is_an_error),
      TEST(the_packs_in_a_folder_lie_over_one_another),
      TEST(a_game_hides_no_fault),
      TEST(an_output_named_as_another_kind_is_refused),
      TEST(a_name_that_promises_nothing_still_gets_obj),
      TEST(an_exported_obj_loads_as_it_stood),
      TEST(a_failed_download_is_called_one),
      TEST(a_file_that_only_speaks_of_one_is_not),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
