// A scene document, open for a test. There is one at a time.
#ifndef TEST_EDITING_H
#define TEST_EDITING_H

#include "edit/scene_document.h"

enum { EDITED_POSES = 128 };

// Writes m.md2, which has at least that many poses, and its sidecar.
void write_edited_model(const char *sidecar);

// Opens the first part of a character or a mod, as the user would type it.
scene_document *open_document(const char *typed);
void close_document(void);

// These must succeed.
#define EDIT(...) make_edit(&(scene_edit){__VA_ARGS__})
void make_edit(const scene_edit *edit);
void save_document(void);

// What the plugin loads from the saved files. It lasts until the next call, or the close.
const md25_scene *saved_scene(int number);

// The document, its preview and the saved files must all have the same scenes.
void assert_saved_as_shown(void);

#endif
