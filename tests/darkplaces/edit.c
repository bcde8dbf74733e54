// darkplaces_edit MODEL: edits the scenes of a model that has three or more, and saves them.
#include "base/memory.h"
#include "base/report.h"
#include "edit/scene_document.h"

#include <stdlib.h>

static const scene_edit edits[] = {
    {EDIT_RANGE, .first = 3, .count = 7},
    {EDIT_RATE, .fps = 12.5F},
    {EDIT_RENAME, .name = "two words"},
    {EDIT_ADD_CUE, .pose = 2, .name = "hit"},
    {EDIT_SPEED, .speed = 62.5},
    {EDIT_LOOP, .scene = 1, .loop = false},
    {EDIT_RENAME, .scene = 1, .name = "a//b"},
    {EDIT_DELETE, .scene = 2},
    {EDIT_ADD, .first = 20, .count = 9, .fps = 29.97F, .name = "9"},
    {EDIT_ADD, .first = 1, .count = 2, .fps = 1, .name = "abcdefghijklmnopqrstuvwxyz12345"},
    {EDIT_VARIANT, .scene = 0}};

static bool edit_and_save(const host *owner, const md25_character *character) {
  char *why_not = NULL;
  scene_document *document = scene_document_open(owner, character, 0, &why_not);
  bool done = document != NULL;
  for (int i = 0; done && i < COUNT_OF(edits); i++)
    done = scene_document_apply(document, &edits[i]);
  done = done && scene_document_save(document);
  if (!done)
    report(MD25_ERROR, NULL, 0, "%s",
           document ? scene_document_describe(document).message : why_not);
  scene_document_close(document);
  free(why_not);
  return done;
}

int main(int count, char **arguments) {
  if (count != 2) return EXIT_FAILURE;
  host owner;
  md25_character *model = host_open(&owner, NULL, 0) ? host_load_model(&owner, arguments[1]) : NULL;
  bool done = model && edit_and_save(&owner, model);
  if (model) owner.api->character_free(model);
  host_close(&owner);
  return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
