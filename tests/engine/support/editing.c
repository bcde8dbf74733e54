#include "support/editing.h"

#include "mod/mod.h"
#include "support/test.h"

static const md25_character_options no_skins = {.size = sizeof no_skins, .no_skins = true};

static mod opened_mod;
static host owner;
static const char *character_path;
static md25_character *saved;
static scene_document *document;

void write_edited_model(const char *sidecar) {
  copy_file("build/game/players/demo/l_tris.md2", "m.md2");
  write_text("m.md2.framegroups", sidecar);
}

static void ignore_warnings(void *user, const md25_message *message) {
  (void)user;
  if (message->severity == MD25_ERROR)
    fail_msg("%s:%d: %s", message->file, message->line, message->text);
}

static void load_saved(void) {
  owner.api->character_free(saved);
  saved = host_load_character(&owner, character_path, &no_skins);
  assert_non_null(saved);
}

scene_document *open_document(const char *typed) {
  bool is_mod = mod_is_at(typed);
  opened_mod = (mod){0};
  assert_true(is_mod ? mod_read(&opened_mod, typed) && mod_open_host(&opened_mod, &owner, NULL, 0)
                     : host_open(&owner, NULL, 0));
  owner.callbacks.report = ignore_warnings;
  character_path = is_mod ? owner.overlaid : typed;
  saved = NULL;
  load_saved();
  char *why_not = NULL;
  document = scene_document_open(&owner, saved, 0, &why_not);
  if (!document) fail_msg("%s", why_not);
  return document;
}

void close_document(void) {
  scene_document_close(document);
  owner.api->character_free(saved);
  host_close(&owner);
  mod_free(&opened_mod);
}

void make_edit(const scene_edit *edit) {
  if (!scene_document_apply(document, edit))
    fail_msg("%s", scene_document_describe(document).message);
}

void save_document(void) {
  if (!scene_document_save(document)) fail_msg("%s", scene_document_describe(document).message);
  assert_false(scene_document_describe(document).unsaved);
}

const md25_scene *saved_scene(int number) {
  load_saved();
  return owner.api->character_scene(saved, 0, number);
}

static void assert_shown(const md25_character *character) {
  int count = scene_document_describe(document).scene_count;
  assert_null(owner.api->character_scene(character, 0, count));
  for (int i = 0; i < count; i++) {
    const md25_scene *a = &scene_document_scene(document, i)->info;
    const md25_scene *b = owner.api->character_scene(character, 0, i);
    assert_non_null(b);
    assert_string_equal(a->name, b->name);
    assert_true(a->first == b->first && a->count == b->count && a->fps == b->fps);
    assert_true(a->loop == b->loop && a->reversed == b->reversed && a->lead_in == b->lead_in);
    assert_true(a->speed == b->speed && a->rows == b->rows);
  }
}

void assert_saved_as_shown(void) {
  load_saved();
  assert_shown(saved);
  md25_character *preview = scene_document_load(document, &no_skins);
  assert_non_null(preview);
  assert_shown(preview);
  owner.api->character_free(preview);
}
