// A character: parts, their models and scenes, and how they join.
#ifndef MD25_MODEL_CHARACTER_H
#define MD25_MODEL_CHARACTER_H

#include "model/model.h"
#include "model/scene.h"

// A model's images in one of the character's skins. Only an MDL's skin group has several frames.
typedef struct skin_frames {
  const md25_skin *skins; // [frame * surface_count + surface]
  int frame_count;
  float fps;
} skin_frames;

// One of the models that a part can show, such as a particular weapon.
typedef struct part_model {
  const char *name;
  const model *source;        // NULL if the file is optional and missing
  const skin_frames *by_skin; // one for each of the character's skins
  const md25_shape *shape;    // or NULL
} part_model;

// Where the torso meets the legs, in one of the legs' poses.
typedef struct waist_pose {
  vec3 pivot;
  bool whole; // the torso's matching pose is modelled about the origin, and not about the pivot
} waist_pose;

// The limits on a part's placement, which keep its matrix finite and let the wire carry it.
enum { LARGEST_OFFSET = 10000000, LARGEST_SCALE = 10000 };
#define SMALLEST_SCALE 1e-6

// Where character.lua has a part sit, before rules move it.
typedef struct part_rest {
  vec3 offset;    // in the space that it hangs from
  vec3 pivot;     // in its own space: what it turns and scales about
  transform turn; // a rotation alone
  float scale;
} part_rest;

typedef struct part {
  md25_part_info info;
  int parent;             // an earlier part, or -1
  const char *attachment; // on the parent's model, or NULL for its origin
  waist_pose *waist;      // for each pose of the parent's default model, if it joins at the waist
  const part_rest *rest;  // NULL if character.lua gives none
  int track;              // the index of the track that it plays
  bool follows;           // the track is another part's
  bool is_found_torso;    // a set that a lone skeleton was given: it is last, and has no triangles
  bool hidden;            // until the rules show it
  bool at_eye;            // it, or the root that carries it, is in the first-person view alone
  bool in_third_person;   // it or something that it carries is in the third-person view
  part_model *models;     // the first is the default
  int model_count;
  int owner;             // the part whose skeleton it moves: itself, unless it is a set of bones
  const bone_set *bones; // NULL unless the part is a set of its owner's bones
  const int *spine;      // the bones that share its aim, and its angles if it is a set
  int spine_count;
  bool keep_facing; // its spine makes up for the way that its parent's scene turns the hips
  // These two are measured only if it is in_third_person, and leave out skeletal models.
  extent_table extents; // of its models' vertices, by its track's scenes
  extent_table mounts;  // of its waist or attachment, if it has one, by its parent's scenes
} part;

// A track is one set of playing scenes. A part with scenes of its own is a track's leader, and the
// parts that follow it play the same track.
typedef struct track_info {
  int leader;
  scene_list scenes;
  bool in_third_person; // some part that plays this track is
  int aim_steps;        // on the wire, from level to either end; 0 if no scene has aim rows
} track_info;

// A module of rules, and the line that asks for it.
typedef struct rule_name {
  const char *module;
  place named_at;
} rule_name;

struct md25_character {
  md25_host host;
  arena memory; // holds this struct too
  const char *path;
  part *parts;
  track_info *tracks;
  int part_count, track_count;
  bool has_bones;
  const char *const *skins; // their names; the first is the default
  int skin_count;           // at least 1

  const char *icon;
  const char *rules;        // the module to run by default
  const char *rules_folder; // where to look for it first, ending in '/'; NULL for stock rules
  place rules_named_at;
  const rule_name *added_rules; // they run after `rules`, wherever those do
  int added_rule_count;
  md25_wire_info wire;
  // The same models with the parts and scenes that version 0.1 gave them, for reading its wire
  // records. It lives in this one's memory.
  md25_character *earlier;
};

static inline part_rest rest_of(const part *p) {
  return p->rest ? *p->rest : (part_rest){.turn = IDENTITY, .scale = 1};
}

// How many tracks a call on the whole rig reaches. A found torso plays only what is asked of it by
// name, so that to other rules a lone model is one part.
static inline int rig_track_count(const md25_character *character) {
  // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a character has at least one part
  return character->track_count - character->parts[character->part_count - 1].is_found_torso;
}

// Returns -1 if there is none of that name.
int mdi_find_part(const md25_character *character, const char *name);

// Each surface's skin at a time, which must be finite.
const md25_skin *mdi_skins_at(const part_model *m, int skin, double time);

#endif
