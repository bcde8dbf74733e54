// One scene of one part, played or held with the character's rules off.
#ifndef ENGINE_BROWSER_H
#define ENGINE_BROWSER_H

#include "edit/scene_document.h"
#include "play/inputs.h"
#include "play/plugin_host.h"

#define BROWSER_STEEPEST 80.0 // degrees of aim

// In place of a scene's number: every pose of the part's model, whether or not a scene has it.
enum { BROWSER_ALL_POSES = -1 };

typedef struct browser {
  const host *owner;
  const md25_character *character; // NULL until it is loaded
  md25_world *world;
  inputs inputs;
  int64_t steps;
  scene_document *document; // lists the part's scenes in place of the character, or NULL

  int part, scene;                    // the part is never a follower
  char part_name[64], scene_name[64]; // to find them again in a character that has been reloaded
  md25_scene all_poses;
  double position; // in poses from the scene's start
  double aim;
  bool playing, looping;
} browser;

void browser_init(browser *self, const host *owner);

// The character must last until browser_unload. Returns false after reporting an error.
bool browser_load(browser *self, const md25_character *character);
void browser_unload(browser *self);

// The functions below need the browser to be loaded.
const md25_scene *browser_scene(const browser *self);
const md25_scene *browser_scene_at(const browser *self, int scene); // NULL past the last

int browser_scene_count(const browser *self);

// Takes the part's scenes from a document, or NULL, until another part is chosen. Call it again
// after each load, and when the document has taken in outside edits, to find the chosen scene
// again.
void browser_use_document(browser *self, scene_document *document);

// Whether a part has a model and scenes of its own.
bool browser_offers_part(const browser *self, int part);

void browser_choose_part(browser *self, int part);
void browser_choose_scene(browser *self, int scene); // clamped to those that exist
void browser_toggle_playing(browser *self);

// These stop it playing. A step wraps round.
void browser_scrub(browser *self, double position);
void browser_step(browser *self, int direction);

// The number of the stored pose at a whole position, with level aim.
int browser_pose_at(const browser *self, int position);

// Plays on for some seconds, and gives the pose.
void browser_update(browser *self, double seconds, md25_pose *pose);

#endif
