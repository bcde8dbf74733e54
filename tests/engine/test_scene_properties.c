// Random edits of sidecars in every style, checked against a plain list of scenes and against the
// bytes that each file had before.
#include "support/editing.h"
#include "support/test.h"

#define SIDECAR "m.md2.framegroups"

enum { EDITS = 16, MOST_SCENES = 3 + EDITS, MOST_CUES = 1 + EDITS };

static int random_below(int limit) {
  static uint32_t seed = 25;
  seed = seed * 1664525 + 1013904223;
  return (int)(seed >> 16) % limit;
}

#define PICK(list) (list)[random_below(COUNT_OF(list))]

// ---- The list of scenes ------------------------------------------------------------------------

typedef struct plain_cue {
  int pose; // of the model
  const char *name;
} plain_cue;

typedef struct plain_scene {
  const char *name;
  int low, high; // poses
  float fps;
  bool loop, reversed;
  double stride; // units a pose
  plain_cue cues[MOST_CUES];
  int cue_count;
} plain_scene;

static plain_scene scenes[MOST_SCENES];
static int scene_count;

static int model_pose(const plain_scene *scene, int played) {
  return scene->reversed ? scene->high - played : scene->low + played;
}

static bool is_taken(const char *name) {
  for (int i = 0; i < scene_count; i++) {
    if (strcmp(scenes[i].name, name) == 0) return true;
  }
  return false;
}

static const char *new_name(void) {
  static const char *const stems[] = {"walk", "two words ", "caf\xC3\xA9", "9", "a//b",
                                      "@cue", "#"};
  static int count;
  return FORMAT("%s%d", PICK(stems), ++count);
}

static const char *variant_name(const char *name) {
  const char *mark = strrchr(name, '_');
  int stem = mark ? (int)(mark - name) : 0, letter = 'b';
  char *family = FORMAT("%.*s", stem, name);
  if (!is_taken(family)) stem = (int)strlen(name);
  while (is_taken(FORMAT("%.*s_%c", stem, name, letter))) letter++;
  return FORMAT("%.*s_%c", stem, name, letter);
}

static void change_cues(plain_scene *scene, const scene_edit *edit) {
  plain_cue *cue = &scene->cues[edit->kind == EDIT_ADD_CUE ? scene->cue_count++ : edit->cue];
  if (edit->kind == EDIT_DELETE_CUE) {
    memmove(cue, cue + 1, (size_t)(--scene->cue_count - edit->cue) * sizeof *cue);
    return;
  }
  if (edit->kind != EDIT_RENAME_CUE) cue->pose = model_pose(scene, edit->pose);
  if (edit->kind != EDIT_MOVE_CUE) cue->name = edit->name;
}

static void change_list(const scene_edit *edit) {
  plain_scene *scene = &scenes[edit->scene];
  int high = edit->first + edit->count - 1;
  switch (edit->kind) {
  case EDIT_ADD:
    scenes[scene_count++] = (plain_scene){
        .name = edit->name, .low = edit->first, .high = high, .fps = edit->fps, .loop = edit->loop};
    break;
  case EDIT_RENAME:
    scene->name = edit->name;
    break;
  case EDIT_RATE:
    scene->fps = edit->fps;
    break;
  case EDIT_LOOP:
    scene->loop = edit->loop;
    break;
  case EDIT_SPEED:
    scene->stride = edit->speed / scene->fps;
    break;
  case EDIT_RANGE:
    scene->low = edit->first;
    scene->high = high;
    for (int i = 0; i < scene->cue_count; i++)
      scene->cues[i].pose = SDL_clamp(scene->cues[i].pose, edit->first, high);
    break;
  case EDIT_VARIANT:
    scenes[scene_count] = *scene;
    scenes[scene_count].name = variant_name(scene->name);
    scene_count++;
    break;
  case EDIT_DELETE:
    memmove(scene, scene + 1, (size_t)(--scene_count - edit->scene) * sizeof *scene);
    break;
  default:
    change_cues(scene, edit);
  }
}

static void assert_matches_list(const scene_document *document) {
  assert_int_equal(scene_document_describe(document).scene_count, scene_count);
  for (int i = 0; i < scene_count; i++) {
    const plain_scene *wanted = &scenes[i];
    const written_scene *found = scene_document_scene(document, i);
    assert_string_equal(found->info.name, wanted->name);
    assert_int_equal(found->info.first, wanted->low);
    assert_int_equal(found->info.count, wanted->high - wanted->low + 1);
    assert_true(found->info.fps == wanted->fps && found->info.loop == wanted->loop);
    assert_true(fabs(found->info.speed - wanted->stride * wanted->fps) <= found->info.speed / 1000);
    assert_int_equal(found->cue_count, wanted->cue_count);
    for (int k = 0; k < wanted->cue_count; k++) {
      assert_int_equal(model_pose(wanted, found->cues[k].pose), wanted->cues[k].pose);
      assert_string_equal(found->cues[k].name, wanted->cues[k].name);
    }
  }
}

// One that must be accepted.
static scene_edit random_edit(void) {
  static const float rates[] = {1, 7.5F, 10, 29.97F, 120};
  static const char *const cues[] = {"hit", "footstep", "\xC3\xA9t\xC3\xA9", "7"};
  scene_edit edit = {.kind = (scene_edit_kind)random_below(EDIT_DELETE_CUE + 1)};
  edit.scene = random_below(scene_count);
  const plain_scene *scene = &scenes[edit.scene];
  if (edit.kind > EDIT_ADD_CUE && scene->cue_count == 0) edit.kind = EDIT_ADD_CUE;
  if (edit.kind == EDIT_DELETE && scene_count == 1) edit.kind = EDIT_ADD;
  edit.name = edit.kind >= EDIT_ADD_CUE ? PICK(cues) : new_name();
  edit.first = random_below(EDITED_POSES);
  edit.count = 1 + random_below(EDITED_POSES - edit.first);
  edit.fps = PICK(rates);
  edit.loop = random_below(2);
  edit.speed = 62.5 * random_below(3);
  edit.cue = random_below(SDL_max(scene->cue_count, 1));
  edit.pose = random_below(scene->high - scene->low + 1);
  return edit;
}

// ---- Files -------------------------------------------------------------------------------------

// Each says the same in its own way. '|' is a line end.
static const char *const styles[] = {
    "0 9 10 1 a // @speed 50 @cue 2 hit|9 5 20 0 b // @reverse @cue 1 x|20 4 20 1 c|",
    "  0  9 10 1 a    // @speed 50 @cue 2 hit||  9  5 20 0 b    // @reverse @cue 1 x| 20  4 20 1 c",
    "0\t9\t10\t1\t\"a\"\t// @cue 2 hit, @speed 50 |9\t5\t20\t0\tb\t//@cue 1 x @reverse|20\t4\tc||",
    "0 9 10 // a @speed 50 @cue 2 hit|/* two|lines */|9 5 20 0 // b @reverse @cue 1 x|20 4 // c|",
    "0, 9, 10, yes, a # @speed 50 @cue 2 hit|9;5;20;0;'b' /* @reverse */ // @cue 1 x|20,4,20,1,c|",
    "0 9 10.0 1 a /* @cue 2 hit @speed 5e1 */|9 5 20fps 0 b @reverse @cue 1 x|20 4 20 1 c// hm"};
static const char *const line_ends[] = {"\n", "\r\n", "\r"};
static const struct {
  const char *name, *mark;
} encodings[] = {{"UTF-8", ""},
                 {"UTF-8", "\xEF\xBB\xBF"},
                 {"UTF-16LE", "\xEF\xBB\xBF"},
                 {"UTF-16BE", "\xEF\xBB\xBF"},
                 {"ISO-8859-1", ""}};

typedef struct bytes {
  char *data;
  size_t size;
} bytes;

static bytes convert(bytes from, const char *from_name, const char *to_name) {
  size_t room = 2 * from.size + 1, left = room;
  char *start = keep(allocate(room, 1)), *out = start;
  const char *in = from.data;
  SDL_iconv_t converter = SDL_iconv_open(to_name, from_name);
  SDL_iconv(converter, &in, &from.size, &out, &left);
  SDL_iconv_close(converter);
  assert_int_equal(from.size, 0);
  return (bytes){start, room - left};
}

static bytes read_sidecar(void) {
  input_file file = input_file_read(SIDECAR);
  return (bytes){keep(file.bytes), file.size};
}

static void assert_sidecar_is(bytes wanted) {
  bytes found = read_sidecar();
  assert_int_equal(found.size, wanted.size);
  assert_memory_equal(found.data, wanted.data, wanted.size);
}

static void start_file(const char *style, int encoding, const char *line_end) {
  char *text = FORMAT("%s// Ren\xC3\xA9's|%s", encodings[encoding].mark, style);
  while (strchr(text, '|')) text = replaced(text, "|", line_end);
  bytes file = convert((bytes){text, strlen(text)}, "UTF-8", encodings[encoding].name);
  write_bytes(SIDECAR, file.data, file.size);
  scenes[0] = (plain_scene){"a", 0, 8, 10, true, false, 5, {{2, "hit"}}, 1};
  scenes[1] = (plain_scene){"b", 9, 13, 20, false, true, 0, {{12, "x"}}, 1};
  scenes[2] = (plain_scene){.name = "c", .low = 20, .high = 23, .fps = 20, .loop = true};
  scene_count = 3;
}

// What lies between the start and the end that two texts share is within one line, and every line
// end is of the one kind.
static void assert_one_line_differs(const char *a, const char *b, const char *line_end) {
  assert_int_equal(count_of_text(b, "\r") + count_of_text(b, "\n"),
                   count_of_text(b, line_end) * (int)strlen(line_end));
  while (*a && *a == *b) a++, b++;
  size_t a_length = strlen(a), b_length = strlen(b);
  while (a_length && b_length && a[a_length - 1] == b[b_length - 1]) a_length--, b_length--;
  int a_ends = count_of_text(keep(text_slice(a, a_length)), line_end);
  int b_ends = count_of_text(keep(text_slice(b, b_length)), line_end);
  assert_true(a_ends + b_ends == 0 || (a_ends + b_ends == 1 && SDL_min(a_length, b_length) == 0));
}

// Returns how many steps it made, and gives the file as it was before each and after the last.
static int edit_and_save(scene_document *document, bytes *history) {
  int steps = 0;
  history[0] = read_sidecar();
  for (int i = 0; i < EDITS; i++) {
    scene_edit edit = random_edit();
    bool renumbers = edit.kind == EDIT_DELETE && edit.scene < scene_count - 1;
    assert_int_equal(keep(scene_document_warning(document, &edit)) != NULL, renumbers);
    make_edit(&edit);
    change_list(&edit);
    assert_matches_list(document);
    if (!scene_document_describe(document).unsaved) continue;
    save_document();
    history[++steps] = read_sidecar();
  }
  return steps;
}

static void check_file(const char *style, int encoding, const char *line_end) {
  start_file(style, encoding, line_end);
  scene_document *document = open_document("m.md2");
  assert_matches_list(document);
  bytes history[EDITS + 1];
  int steps = edit_and_save(document, history);
  assert_saved_as_shown();
  const char *name = encodings[encoding].name;
  for (int i = 0; i < steps; i++) {
    assert_one_line_differs(convert(history[i], name, "UTF-8").data,
                            convert(history[i + 1], name, "UTF-8").data, line_end);
  }
  for (int at = steps; at > 0;) {
    bool back = at == steps || random_below(4) > 0;
    assert_true(back ? scene_document_undo(document) : scene_document_redo(document));
    at += back ? -1 : 1;
    if (at > 0 && random_below(4) > 0) continue;
    save_document();
    assert_sidecar_is(history[at]);
  }
  assert_false(scene_document_undo(document));
  while (scene_document_redo(document)) continue;
  assert_matches_list(document);
  close_document();
}

static void edits_match_the_list_and_undone_leave_the_same_bytes(void **state) {
  (void)state;
  write_edited_model("");
  for (int style = 0; style < COUNT_OF(styles); style++) {
    for (int encoding = 0; encoding < COUNT_OF(encodings); encoding++)
      check_file(styles[style], encoding, line_ends[(style + encoding) % COUNT_OF(line_ends)]);
  }
}

// The plugin warns of all that DarkPlaces reads in another way.
static void edits_add_nothing_that_darkplaces_misreads(void **state) {
  (void)state;
  write_edited_model("");
  for (int i = 0; i < 6; i++) {
    start_file(styles[i % 2], 0, "\r\n");
    bytes history[EDITS + 1];
    edit_and_save(open_document("m.md2"), history);
    close_document();
    md25_ok("scenes m.md2");
  }
}

// The other editor changes, adds and removes lines.
static void a_merge_loses_no_line_of_either_side(void **state) {
  (void)state;
  for (int round = 0; round < 60; round++) {
    char *base = "", *theirs = "";
    bool untouched[8];
    for (int i = 0; i < COUNT_OF(untouched); i++) {
      int change = random_below(6);
      untouched[i] = change > 1;
      base = FORMAT("%s%d 5 10 1 s%d\n", base, 5 * i, i);
      if (change == 2) theirs = FORMAT("%s%d 1 10 1 new%d\n", theirs, 5 * i, i);
      if (change > 0) theirs = FORMAT("%s%d 5 10 %d s%d\n", theirs, 5 * i, change > 1, i);
    }
    write_edited_model(base);
    open_document("m.md2");
    int own = random_below(COUNT_OF(untouched));
    EDIT(EDIT_RATE, .scene = own, .fps = 30);
    write_text(SIDECAR, theirs);
    save_document();
    close_document();
    char *ours = FORMAT("%d 5 30 1 s%d\n", 5 * own, own), *merged = read_text(SIDECAR);
    if (untouched[own]) {
      assert_string_equal(merged, replaced(theirs, FORMAT("%d 5 10 1 s%d\n", 5 * own, own), ours));
    } else {
      assert_string_equal(replaced(merged, FORMAT("// the workbench had: %s", ours), ""), theirs);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(edits_match_the_list_and_undone_leave_the_same_bytes),
                                     TEST(edits_add_nothing_that_darkplaces_misreads),
                                     TEST(a_merge_loses_no_line_of_either_side)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
