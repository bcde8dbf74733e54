// md25: split characters for Quake-style engines, animated by Lua rules.
//
//   load a character -> load rules for it -> create actors
//   each frame: set inputs -> step the world -> read cues -> pose each actor -> draw its parts
//
// Space is Quake's: +X forward, +Y left, +Z up. Angles are degrees; positive pitch looks down and
// positive yaw turns left. Times are seconds on any clock the host likes. Text is UTF-8.
//
// The plugin has no globals, and reaches files, memory, the log and the clock only through an
// md25_host. Bad data is reported to the host and fails the call; it never ends the process.
//
// A struct that begins with `size` may gain fields at its end in a later release. The host sets
// that in a struct of its own, as in `md25_pose pose = {.size = sizeof pose}`, and the plugin in
// those that it hands out. Every other struct is fixed for good. Enums may gain values.
//
// Threads are the host's. A call whose world, receiver or other handle is const changes nothing, so
// any number of those may run at once, while no other kind of call is using that handle. So many
// threads can pose one world's actors between its steps. Characters never change, so worlds on
// different threads can share them, if the host's callbacks are safe to call from each.
#ifndef MD25_H
#define MD25_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(MD25_BUILDING) && defined(__GNUC__) && !defined(_WIN32)
#define MD25_API __attribute__((visibility("default")))
#else
#define MD25_API
#endif

enum {
  MD25_MAX_PARTS = 64,        // in a character
  MD25_MAX_BONES = 256,       // in a model
  MD25_MAX_POSED_BONES = 512, // in all of a character's models that show at once
  MD25_MAX_CONTROLS = 16,     // of bones, on an actor in one step
  MD25_SLOTS = 4,             // in a part
  MD25_MAX_WEIGHTS = 16       // poses in one blend: four slots, two poses each, in two aim rows
};

// ---- The host ----------------------------------------------------------------------------------

typedef enum md25_severity {
  MD25_ERROR,
  MD25_WARNING,
  MD25_PRINT // a rule called print()
} md25_severity;

// Valid during the call to md25_host.report. Its strings hold no control characters.
typedef struct md25_message {
  size_t size;
  md25_severity severity;
  const char *file; // as it was passed to read_file
  int line;         // from 1; 0 if the message is about the whole file
  const char *text; // what is wrong, and what to try
} md25_message;

typedef enum md25_file_status {
  MD25_FILE_READ,
  MD25_FILE_MISSING,   // no such file; a folder counts as missing
  MD25_FILE_UNREADABLE // there, but it cannot be read
} md25_file_status;

typedef struct md25_file {
  const void *bytes;
  size_t size;
} md25_file;

typedef void md25_name_sink(void *list, const char *name);

// What the host lends. The plugin copies this struct; `user` must outlive all that is made with it.
typedef struct md25_host {
  size_t size; // sizeof(md25_host), which the host sets
  void *user;  // the first argument of every callback

  // Paths use '/'. Each one is a path that the host gave, something in the same folder or below it,
  // or a relative path with no "..", to be looked up on the host's search path. On Windows the
  // host may give the plugin paths with backslashes, which come back here as slashes.
  md25_file_status (*read_file)(void *user, const char *path, md25_file *file);

  // Optional. Called once for each file that was read, before the loading call returns.
  void (*release_file)(void *user, md25_file *file);

  // Optional. Calls add(list, name) for each file directly in `folder`, which is "" for the top of
  // the search path. With it, names match in any letter case and all skins and weapons are found.
  void (*list_folder)(void *user, const char *folder, md25_name_sink *add, void *list);

  // Optional. Like realloc, except that a size of 0 frees the block.
  void *(*reallocate)(void *user, void *block, size_t size);

  // Optional. Must not call back into the plugin.
  void (*report)(void *user, const md25_message *message);

  // Optional. Seconds of processor time that the calling thread has used, from any start. With it,
  // rules that hold up a step or a load for a third of a second are stopped. It is read about once
  // in 5000 instructions. `(double)clock() / CLOCKS_PER_SEC` serves unless other threads are busy.
  double (*processor_time)(void *user);
} md25_host;

// ---- Characters --------------------------------------------------------------------------------

// Parts, their models and their scenes. Read-only once loaded, so worlds may share one. Every
// pointer that is reached through a character lasts until it is freed.
typedef struct md25_character md25_character;

typedef struct md25_character_options {
  size_t size;      // sizeof(md25_character_options), which the host sets
  bool no_skins;    // find no images, and miss none: for servers and tools that draw nothing
  bool thorough;    // also warn of what does no harm by itself, such as a repeated scene name
  const char *skin; // the name of the skin to make the default, or NULL
  // Take about half of the wobble out of MD2 and MDL models, which then have `fine` bytes. Vertices
  // move by less than half a step of their pose's scale, so they differ from other engines'.
  bool steady;
} md25_character_options;

// Loads a character's folder, or a lone model as a character with one part, "body".
// `options` may be NULL. Returns NULL after reporting an error.
MD25_API md25_character *md25_character_load(const md25_host *host, const char *path,
                                             const md25_character_options *options);

// Free a character after the worlds that use it. NULL is ignored.
MD25_API void md25_character_free(md25_character *character);

// Remembers the folder listings and shader scripts that loads have read, for a host that loads many
// characters in a row. It does not notice changes to files or to the search path: make a new one
// then. Characters do not depend on it, and one thread may use it at a time.
typedef struct md25_cache md25_cache;

// Returns NULL after reporting an error.
MD25_API md25_cache *md25_cache_create(const md25_host *host);
MD25_API void md25_cache_free(md25_cache *cache);

// As md25_character_load, with the cache's host.
MD25_API md25_character *md25_cache_load(md25_cache *cache, const char *path,
                                         const md25_character_options *options);

// The path of the default skin's icon, or NULL.
MD25_API const char *md25_character_icon(const md25_character *character);

// Triangles that share a skin.
typedef struct md25_surface {
  int first_index, index_count;
} md25_surface;

// One stored frame of a model: six bytes a vertex. The position is bytes[0..2] * scale + translate,
// and the normal is (bytes[3..5] - 128) / 127. A model that is stored more finely has a second
// array of the same shape, whose first three bytes add 256ths to the position's.
typedef struct md25_stored_pose {
  const uint8_t *bytes, *fine; // `fine` is NULL in every pose of a mesh, or in none
  float scale[3], translate[3];
  char name[24];
} md25_stored_pose;

// A vertex of a skeletal model, in its rest pose.
typedef struct md25_rigged_vertex {
  float position[3], normal[3];
  uint8_t bones[4], weights[4]; // the weights total 255, largest first
} md25_rigged_vertex;

typedef struct md25_bone {
  const char *name;
  int parent; // an earlier bone, or -1
} md25_bone;

typedef struct md25_mesh {
  size_t size;
  uint64_t id; // differs whenever the contents do, so it can key a cache of GPU buffers
  const char *path;
  bool clockwise; // the winding of front faces
  int vertex_count, index_count, surface_count, pose_count;
  const uint32_t *indices; // three a triangle
  const float *texcoords;  // s and t for each vertex; t = 0 is the skin's top row; they may repeat
  const md25_surface *surfaces;
  const md25_stored_pose *poses; // in a skeletal model they have only their names
  int bone_count;                // 0 unless it is skeletal
  const md25_bone *bones;
  const md25_rigged_vertex *rigged;
} md25_mesh;

// The names of a mesh's attachments, numbered from 0: its bones, then any others. NULL past the
// last.
MD25_API const char *md25_mesh_attachment(const md25_mesh *mesh, int index);

// How far a skeletal model's root moves from one stored pose to another, in model space. The root
// is the last bone that carries the whole mesh. Returns false for any other model, or a bad pose.
MD25_API bool md25_mesh_root_motion(const md25_mesh *mesh, int from, int to, float motion[3]);

// A run of poses: one line of a .framegroups sidecar.
typedef struct md25_scene {
  size_t size;
  const char *name;
  int first, count;
  float fps;
  bool loop;
  bool reversed;       // it plays from its last pose to its first
  int lead_in;         // how many poses a loop plays only once, before the rest repeat
  bool whole;          // every part plays it in step
  int rows;            // aim rows, `count` poses apart around `first`; 1 if it has no aim
  int line;            // in the sidecar; 0 if the scene comes from the model
  double speed;        // units a second at which its feet plant, from @speed; 0 if it does not say
  const char *sidecar; // the file that has that line: its part's, or one that adds to it; or NULL
} md25_scene;

// A part is in the view of others, in the player's own, or in both. All animate all the time.
typedef enum md25_view { MD25_THIRD_PERSON, MD25_FIRST_PERSON } md25_view;

typedef struct md25_part_info {
  size_t size;
  const char *name;
  const md25_mesh *mesh; // of its default model; NULL if an optional part has none
  const char *sidecar;   // the file that lists its scenes: a .framegroups, .cfg or .anm; or NULL
  bool in_view[2];       // by md25_view
} md25_part_info;

// Parts are numbered from 0, parents first. Returns NULL past the last.
MD25_API const md25_part_info *md25_character_part(const md25_character *character, int part);

// Scenes are numbered from 0. A part that follows another has its leader's. NULL past the last.
MD25_API const md25_scene *md25_character_scene(const md25_character *character, int part,
                                                int scene);

// Reports the faults of a sidecar that has no model to hand. Returns false if one is an error.
MD25_API bool md25_sidecar_check(const md25_host *host, const char *path);

// ---- Worlds and rules --------------------------------------------------------------------------

// Rules and the actors that run them. A world refuses the rules, inputs and actors of any other
// that exists. So the numbers in an md25_input, and an actor's generation, differ from run to run.
typedef struct md25_world md25_world;

// Returns NULL after reporting an error.
MD25_API md25_world *md25_world_create(const md25_host *host);

// Frees its rules and actors too. NULL is ignored.
MD25_API void md25_world_destroy(md25_world *world);

// A Lua rule file, bound to one character, in a sandbox of its own. It lasts as long as its world.
typedef struct md25_rules md25_rules;

// With a NULL path, loads the rules that the character names, or else the stock ones for its kind.
// Returns NULL after reporting an error.
MD25_API md25_rules *md25_rules_load(md25_world *world, const md25_character *character,
                                     const char *path);

typedef enum md25_value_type { MD25_NUMBER, MD25_FLAG, MD25_TEXT, MD25_EVENT } md25_value_type;

typedef struct md25_input_info {
  size_t size;
  const char *name;
  md25_value_type type;
  double number;    // the default of a number, or of a flag as 0 or 1
  const char *text; // the default of a text; otherwise NULL
} md25_input_info;

// The inputs that the rules declare, numbered from 0. Returns NULL past the last.
MD25_API const md25_input_info *md25_rules_input(const md25_rules *rules, int index);

// For tools. Reads the Lua that the rules have loaded so far, and warns of mistakes in any branch,
// and of actors' states that could not be saved. `stand_in` says that the rules may be meant for
// another character, so a scene is missed only in a part that they name.
MD25_API void md25_rules_check(md25_rules *rules, bool stand_in);

// An input's name, looked up once. It serves for every actor in the world, whatever its rules.
typedef struct md25_input {
  uint32_t id; // 0 is no input
} md25_input;

// Any name will do, declared or not. Returns no input only if memory runs out. Setting one that no
// rules in the world declare is a warning, the first time. So a host that offers more inputs than
// rules need take uses no input in place of those that md25_rules_input does not list.
MD25_API md25_input md25_world_input(md25_world *world, const char *name);

// ---- Actors ------------------------------------------------------------------------------------

// One live character. Calls on an actor that has been destroyed do nothing and return false.
typedef struct md25_actor {
  uint32_t index;
  uint32_t generation; // 0 is no actor
} md25_actor;

// `seed` starts the actor's own math.random. Returns no actor after reporting an error.
MD25_API md25_actor md25_actor_create(md25_world *world, md25_rules *rules, uint64_t seed);
MD25_API bool md25_actor_destroy(md25_world *world, md25_actor actor);

// A pointer of the host's own, such as to the entity that a cue's actor belongs to. It starts as
// NULL, lasts through reloads and restores, and is not saved. With no such actor it is NULL.
MD25_API bool md25_actor_set_user(md25_world *world, md25_actor actor, void *user);
MD25_API void *md25_actor_user(const md25_world *world, md25_actor actor);

// A value holds until it is set again. Each call returns false, and changes nothing, if the actor's
// rules do not declare the input with that type, or if a number is not finite. Numbers and flags
// stand in for one another: any number but 0 is true. Text is copied, and is at most 255 bytes.
MD25_API bool md25_actor_set_number(md25_world *world, md25_actor actor, md25_input input,
                                    double value);
MD25_API bool md25_actor_set_flag(md25_world *world, md25_actor actor, md25_input input,
                                  bool value);
MD25_API bool md25_actor_set_text(md25_world *world, md25_actor actor, md25_input input,
                                  const char *value);

// Counts one more of an event, which happened at `time`: at or before the next step.
MD25_API bool md25_actor_signal(md25_world *world, md25_actor actor, md25_input input, double time);

// ---- Stepping ----------------------------------------------------------------------------------

// Runs every actor's rules once. Returns false if some failed: those actors keep their last good
// pose, and each distinct error is reported once. An actor whose rules could do nothing new sleeps,
// at almost no cost, and its cues still come. If `now` is earlier than an actor's last step, as
// after a change of map, the actor plays on from where it was.
MD25_API bool md25_world_step(md25_world *world, double now);

// How many actors did not sleep through the last step.
MD25_API int md25_world_awake(const md25_world *world);

// Something that happened in a scene, such as a footstep, or that a rule raised.
typedef struct md25_cue {
  size_t size;
  md25_actor actor;
  const char *name;
  const char *part; // NULL if a rule raised it
  double time;      // when it happened, which may be between steps
} md25_cue;

// The cues of the last step, by actor and then by time; valid until the next. NULL past the last.
MD25_API const md25_cue *md25_world_cue(const md25_world *world, int index);

// ---- Bones -------------------------------------------------------------------------------------

typedef enum md25_bone_action {
  MD25_TURN_BONES, // each by `angles`, about its own origin, in the model's axes
  MD25_SET_BONES,  // each to `point` and `angles`, relative to its parent, whatever scenes say
  MD25_AIM_BONES   // each to face `point`, in the space of md25_part.matrix, by at most angles[0]
} md25_bone_action;

typedef struct md25_bone_control {
  size_t size; // sizeof(md25_bone_control), which the host sets
  md25_bone_action action;
  int part;
  int first, last; // bones of the part's default model, inclusive
  float point[3];
  float angles[3]; // yaw, pitch and roll
} md25_bone_control;

// Applies from now until the next step, after the rules' own, and travels over the wire. Returns
// false if something is out of range or not finite, or the actor has all the controls that it can.
MD25_API bool md25_actor_control(md25_world *world, md25_actor actor,
                                 const md25_bone_control *control);

// ---- Posing ------------------------------------------------------------------------------------

// The three axes of a space, then its origin.
typedef struct md25_transform {
  float columns[4][3];
} md25_transform;

// An image that has no file of its own, as in a Quake MDL.
typedef struct md25_pixels {
  size_t size;
  uint64_t id; // differs whenever the contents do, so it can key a cache of textures
  int width, height;
  const uint8_t *rgba; // four bytes a pixel, top row first, with no padding
} md25_pixels;

// It has an image, or pixels, or neither if none was found. A skin may change with the pose's time.
typedef struct md25_skin {
  const char *image;         // its path, or NULL
  const md25_pixels *pixels; // or NULL
  bool opaque;               // ignore its alpha, which Quake 3 often uses for gloss
  bool hidden;               // skip the surface. Its `pixels` are one clear texel
  bool additive;             // add it, unlit, to what is behind; times its alpha unless `opaque`
  bool two_sided;            // draw the backs of its triangles too
} md25_skin;

// One of the models that a part can show, in one of the character's skins.
typedef struct md25_model_info {
  size_t size;            // sizeof(md25_model_info), which the host sets
  const char *name;       // as rules choose it
  const md25_mesh *mesh;  // NULL if an optional part has no default model
  const char *skin_name;  // as rules choose it
  const md25_skin *skins; // one for each surface, as at time 0; NULL if there is no mesh
} md25_model_info;

// For a host that loads all that may be shown in advance. Models and skins are numbered from 0, the
// default first. Returns false past the last part, model or skin.
MD25_API bool md25_character_model(const md25_character *character, int part, int model, int skin,
                                   md25_model_info *info);

typedef struct md25_shape md25_shape;

typedef struct md25_weight {
  int pose;
  float weight;
} md25_weight;

// A visible part at one moment. Its pointers lead into the character, apart from `bones`. It
// can never grow, since md25_pose holds an array of them.
typedef struct md25_part { // NOLINT(*.Padding): the fields are in reading order
  size_t size;
  const char *name;
  int index; // as in md25_character_part
  const md25_mesh *mesh;
  const md25_skin *skins;  // one for each surface
  const md25_shape *shape; // what character.lua binds to it, or NULL
  float matrix[16];        // model space to world axes about the actor's origin; column-major.
                           // It may scale, so bring normals back to unit length after it
  bool at_eye; // it is a first-person model, so the matrix is about the player's eye instead

  int frames[MD25_SLOTS];         // frame, frame2, frame3 and frame4, as the rules set them
  float slot_weights[MD25_SLOTS]; // the weight of frame, then lerpfrac, lerpfrac3 and lerpfrac4
  const md25_scene *scene;        // what `frame` plays

  int weight_count;
  md25_weight weights[MD25_MAX_WEIGHTS]; // the blend, in order of pose

  // Each bone in model space, if it is skeletal. This points into the part's md25_pose.
  const md25_transform *bones;
} md25_part;

// About 45 KB, so keep one and use it for each actor in turn. Its parts point to its `bones`, so a
// copy's still point to the original's.
typedef struct md25_pose {
  size_t size; // sizeof(md25_pose), which the host sets
  int part_count;
  md25_part parts[MD25_MAX_PARTS];
  md25_transform bones[MD25_MAX_POSED_BONES];
} md25_pose;

// Poses an actor at any time. It runs no Lua and changes nothing. Between the last two steps, as at
// a receiver, angles, aim, raw weights and bone controls are interpolated: so use the time that
// positions are drawn at, or the last step's if the actor teleported in it. After the last step,
// and before the one before it, scenes play on and the rest holds.
// Returns false, with no parts, if there is no such actor or the time is out of range.
MD25_API bool md25_actor_pose(const md25_world *world, md25_actor actor, double time,
                              md25_view view, md25_pose *pose);

typedef struct md25_vertex {
  float position[3];
  float normal[3]; // blended, and not rescaled to unit length
} md25_vertex;

// Blends a part's vertices, in model space. Returns how many it has, and writes them only if
// `capacity` has room for them all.
MD25_API int md25_part_vertices(const md25_part *part, md25_vertex *vertices, int capacity);

// For skinning on a GPU: what each bone does to a md25_rigged_vertex. Returns how many bones there
// are, and writes them only if `capacity` has room for them all.
MD25_API int md25_part_palette(const md25_part *part, md25_transform *palette, int capacity);

// Finds a named attachment, such as a muzzle or a bone, in the same space as md25_part.matrix.
// A tag's "tag_" may be left out. Returns false if the part's model has none of that name.
MD25_API bool md25_part_attachment(const md25_part *part, const char *name, float matrix[16]);

// ---- Hits and clip shapes ----------------------------------------------------------------------
//
// Points are in the space that the matrix leads into. So either subtract the actor's position from
// them, or add it to the matrix. These calls change nothing and allocate nothing.

typedef struct md25_box {
  float low[3], high[3];
} md25_box;

// A box about an actor's origin, for culling it without posing it. It holds every third-person pose
// from the step before the last onwards, until the actor is next stepped, controlled, restored or
// reloaded. Returns false, and leaves `box` alone, if there is no such actor.
MD25_API bool md25_actor_bounds(const md25_world *world, md25_actor actor, md25_box *box);

// A box that holds a part as it is posed, for culling. It reads no vertices, so it may be loose.
MD25_API md25_box md25_part_bounds(const md25_part *part);

typedef struct md25_hit {
  float distance;    // from the start
  float position[3]; // where the ray's end, or the middle of the ball or cylinder's base, stops
  float normal[3];   // of unit length, against the motion
  int part;          // as in md25_character_part; -1 for a shape
  int triangle;      // of that part's mesh; -1 for a shape
  bool inside;       // it started in what it hit, so the distance is 0 and there is no normal
} md25_hit;

// Finds the first triangle between two points, from either side, exactly as the pose is drawn.
// Returns false, and leaves `hit` alone, if there is none.
MD25_API bool md25_pose_ray(const md25_pose *pose, const float from[3], const float to[3],
                            md25_hit *hit);

// As md25_pose_ray, for a ball of a radius, which may be 0. It passes through each part whose bit,
// (uint64_t)1 << md25_part.index, is set in `ignored_parts`. With a negative radius, or any
// number that is not finite, it hits nothing.
MD25_API bool md25_pose_sweep(const md25_pose *pose, const float from[3], const float to[3],
                              float radius, uint64_t ignored_parts, md25_hit *hit);

typedef enum md25_zone {
  MD25_ZONE_NONE, // something carried, such as a weapon
  MD25_ZONE_HEAD,
  MD25_ZONE_TORSO, // with the arms
  MD25_ZONE_LEGS
} md25_zone;

// Where on the body a hit on this pose is, even if the model is in one piece. It goes by the names
// of parts and bones, or else by where the triangle is when the model stands, in its first pose.
MD25_API md25_zone md25_pose_zone(const md25_pose *pose, const md25_hit *hit);

// Solid space, which has nothing to do with how anything is drawn. It faces +X, as a model does.
// It takes a matrix's position, yaw, scales and flips, and stays upright. A NULL one is empty.
struct md25_shape {
  size_t size;
  float drawn_facing[2]; // where its sprite faced in a Build map, as a unit vector: east, north
};

// Returns whether a point is in the solid, or on its surface. Finds the nearest floor below it and
// ceiling above, which are infinite if there is none. From inside they are the solid's own top and
// bottom, so the floor is above the ceiling. Either pointer may be NULL.
MD25_API bool md25_shape_probe(const md25_shape *shape, const float matrix[16],
                               const float point[3], float *floor, float *ceiling);

// Moves an upright cylinder by the middle of its base, and finds where it first stops: 1/128 short
// of the solid, so that it can slide on. With a radius and a height of 0 it is a ray, and stops on
// the surface. Returns false, and leaves `hit` alone, if it gets all the way.
MD25_API bool md25_shape_sweep(const md25_shape *shape, const float matrix[16], const float from[3],
                               const float to[3], float radius, float height, md25_hit *hit);

typedef struct md25_line {
  float ends[2][3];
} md25_line;

// For drawing a shape. Returns how many lines it has, and writes them if `capacity` has room.
MD25_API int md25_shape_edges(const md25_shape *shape, const float matrix[16], md25_line *lines,
                              int capacity);

// The shapes of Build maps, for a host that places them itself. A unit is one of the map's across,
// and 16 of its units up.
typedef struct md25_clip_map {
  size_t size;
  int layer_count, picnum_count, alias_count;
} md25_clip_map;

// Given a folder, or any one of _clipshape0.map to _clipshape9.map, it reads all of those as one.
// Any other map is read alone. Returns NULL after reporting an error.
MD25_API md25_clip_map *md25_clip_map_load(const md25_host *host, const char *path);

// Frees its shapes too. NULL is ignored.
MD25_API void md25_clip_map_free(md25_clip_map *map);

// NULL if that picnum has no layers of that alignment.
MD25_API const md25_shape *md25_clip_map_shape(const md25_clip_map *map, int picnum,
                                               bool floor_aligned);

// ---- Saving ------------------------------------------------------------------------------------

// Writes all of an actor: its inputs, state, scenes and random numbers. Equal actors give equal
// bytes, which every later release reads. Returns their size, and they are whole only if `capacity`
// is at least that, so NULL and 0 ask for it. Returns -1 if there is no such actor, or on an
// error, which is reported the first time.
MD25_API int md25_actor_save(md25_world *world, md25_actor actor, void *bytes, int capacity);

// Makes an actor, in any world, what the saved one was. It keeps its handle and its rules. For it
// to go on exactly as it did, put the clock back too. If the files have changed since, it keeps
// what it can by name. Returns false, with nothing changed, if there is no such actor or after
// reporting an error.
MD25_API bool md25_actor_restore(md25_world *world, md25_actor actor, const void *bytes, int size);

// ---- Reloading and inspecting ------------------------------------------------------------------

// Reads again every rule file that runs for `from`, and moves those rules and their actors to `to`.
// That is the same character loaded anew, or `from` itself if only Lua files have changed. Actors
// keep their inputs, state and running scenes, by name, and every handle stays good.
//
// It is all or nothing: the new rules get a trial tick on a copy of each actor, and after any error
// it returns false with the world as it was. After success the world no longer uses `from`, the
// last step's cues are gone, and md25_rules_input must be asked again.
MD25_API bool md25_world_reload(md25_world *world, const md25_character *from,
                                const md25_character *to);

typedef struct md25_slot_report {
  int frame; // as the rules set it
  const md25_scene *scene;
  double weight, start, rate;
  double position;  // in poses from the scene's first, without wrapping or stopping at its end
  const char *file; // the Lua line that chose the scene; NULL if it is not known
  int line;
} md25_slot_report;

typedef struct md25_part_report {
  size_t size;
  md25_slot_report slots[MD25_SLOTS];
  int leader; // the part whose slots these are: itself, unless it follows another
  double aim;
  const char *model, *skin;
  bool hidden;
} md25_part_report;

// Says what a part plays at a time, shown or not, and why. Noting lines slows the rules, so it
// begins with the first call for an actor. The report lasts until the next call on this world, and
// its pointers until a reload. From then on, a state that could not be saved gets a warning.
// Returns NULL if there is no such actor or part.
MD25_API const md25_part_report *md25_actor_inspect(md25_world *world, md25_actor actor, int part,
                                                    double time);

typedef struct md25_value {
  md25_value_type type;
  double number;    // of a number, or of a flag as 0 or 1
  const char *text; // of a text; otherwise NULL
} md25_value;

// Reads a value of an actor's state, by a key such as "weapon.state". Returns false unless it
// is a number, a boolean or a string. A string lasts until the next step, reload or restore.
MD25_API bool md25_actor_state_value(md25_world *world, md25_actor actor, const char *key,
                                     md25_value *value);

// Writes an actor's state for people to read, as lines of "key = value", cut to fit `capacity`.
MD25_API bool md25_actor_state_text(md25_world *world, md25_actor actor, char *text, int capacity);

typedef enum md25_setting_kind {
  MD25_SETTING_VALUE,
  MD25_SETTING_TABLE,
  MD25_SETTING_FUNCTION
} md25_setting_kind;

typedef struct md25_setting {
  size_t size;
  const char *name; // as Lua spells it: pace, grips.rifle.idle, attacks[2] or ["two words"]
  int parent;       // the number of the table that it is in, or -1
  md25_setting_kind kind;
  md25_value value; // of an MD25_SETTING_VALUE, as the files give it, whatever overrides it
} md25_setting;

// The rules' merged settings, numbered from 0 in order of key, each table just before its contents.
// They last until a reload. Returns NULL past the last.
MD25_API const md25_setting *md25_rules_setting(md25_rules *rules, int index);

typedef struct md25_override {
  const char *name; // as in md25_setting
  md25_value value;
} md25_override;

// Rules that the world loads or reloads from now on get these values in place of their files'. One
// that matches no setting in name and type is ignored. The array and its strings are only lent, and
// are read by each md25_rules_load and md25_world_reload until the next call.
MD25_API void md25_world_override(md25_world *world, const md25_override *overrides, int count);

typedef enum md25_verdict {
  MD25_NOT_TRIED,   // no tick has been noted yet, or an error ended it first
  MD25_NOT_FROM,    // the machine was in another state
  MD25_NO_EVENT,    // its `on` had not happened
  MD25_TOO_EARLY,   // its `at`, or the end of the state, was still to come; an `on` waits for it
  MD25_WHEN_FALSE,  // all else held, up to its `when`
  MD25_UNLESS_TRUE, // all else held, up to its `unless`
  MD25_OVERTAKEN,   // another transition was taken before its turn came
  MD25_TAKEN
} md25_verdict;

// What a tick made of a transition. Of several tries, it is the latest that took it; or else the
// latest at which its `on` had happened or, if it has none, its `from` held; or else the latest at
// which its `from` held; or else the last.
typedef struct md25_decision {
  md25_verdict verdict;
  int state;    // that the machine was in
  int rival;    // MD25_OVERTAKEN: the transition that was taken; otherwise -1
  bool dropped; // the tick dropped a happening of its `on`, which no transition had taken
  double time;  // when it or its rival was taken; MD25_TOO_EARLY: when it is due, or infinity
  double value; // of the input that made it MD25_WHEN_FALSE or MD25_UNLESS_TRUE
} md25_decision;

// A way out of a machine's states: one of its `transitions`, or a state's `after`.
typedef struct md25_transition {
  size_t size;
  const char *file; // the Lua line of its table; NULL if it is not known
  int line;
  const int *from; // states; NULL if it was left out
  int from_count, to;
  const char *on, *when, *unless; // inputs; "" for a function, and NULL if left out
  const char *cue;                // its `at`, if that is a cue; or NULL
  double seconds;                 // its `at`, or the least `timeout` of an `after`; or -1
  bool is_after;
  md25_decision decision;
} md25_transition;

typedef struct md25_machine_report {
  size_t size;
  const char *name;
  const char *const *states;                 // their names
  const md25_transition *const *transitions; // in the order that they are tried, then each `after`
  int state_count, transition_count;
  int state;    // the current one; -1 until a tick has been noted
  int taken;    // the last transition that the tick took, or -1
  double since; // when the state began
} md25_machine_report;

// Says what an actor's machine, numbered from 0, decided in the last step. Noting that begins with
// the first call for an actor, of this or of md25_actor_inspect, and changes no result. The report
// lasts until the next step, reload or restore. Returns NULL if there is no such actor or machine,
// or after reporting an error.
MD25_API const md25_machine_report *md25_actor_machine(md25_world *world, md25_actor actor,
                                                       int machine);

// ---- The wire ----------------------------------------------------------------------------------
//
// A record is one actor at one step, as bytes for the host's own protocol to carry. Beside it the
// host carries its size and two times: the step's, and the one that it was encoded against. Those
// must arrive exactly, so send them as doubles, or as whatever count they were worked out from.

typedef struct md25_wire_info {
  size_t size;
  int version;          // of the format
  int max_record_size;  // in bytes
  uint64_t fingerprint; // of the parts and their scenes
} md25_wire_info;

// Two ends understand each other if they have the same version and fingerprint.
MD25_API const md25_wire_info *md25_character_wire(const md25_character *character);

typedef enum md25_wire_mode {
  MD25_WIRE_FULL,   // slots, times, rates, fades and cues: the receiver shows what the sender did
  MD25_WIRE_CLASSIC // `frame` alone, as DarkPlaces sends it: a new number restarts the scene
} md25_wire_mode;

// Encodes an actor as its last step left it. `acknowledged` is the time of the newest record of
// this actor, in this mode and view, that the receiver is known to have accepted, and only what has
// changed since is sent. If there is none, give a time before the first step, such as -1. Against
// that, or a record more than 31 steps with records ago, the actor is sent whole. Call it once for
// each receiver. Returns the size, which is 0 if nothing has changed. Returns -1 if the actor has
// not stepped since it was made or restored, if the record does not fit, or after reporting that
// memory has run out. The first person, for the actor's own player, takes in both views' parts.
MD25_API int md25_actor_encode(md25_world *world, md25_actor actor, md25_wire_mode mode,
                               md25_view view, double acknowledged, void *bytes, int capacity);

// One actor at the far end. It keeps the latest 32 records, and needs no world and no rules.
typedef struct md25_receiver md25_receiver;

// Returns NULL after reporting an error, through the character's host.
MD25_API md25_receiver *md25_receiver_create(const md25_character *character);

// Destroy a receiver before freeing its character. NULL is ignored.
MD25_API void md25_receiver_destroy(md25_receiver *receiver);

typedef enum md25_receipt {
  MD25_ACCEPTED,      // acknowledge its time to the sender
  MD25_STALE,         // it is no newer than one that has been accepted
  MD25_NO_BASELINE,   // it is encoded against a record that this receiver does not have
  MD25_DAMAGED,       // cut short, too long, altered, or given with the wrong times
  MD25_OTHER_VERSION, // of the format
  MD25_OTHER_SCENES   // the fingerprints differ
} md25_receipt;

// Takes a record, empty ones too. A record that is not accepted changes nothing.
MD25_API md25_receipt md25_receiver_read(md25_receiver *receiver, double time, double acknowledged,
                                         const void *bytes, int size);

// Poses the actor at any time on the sender's clock: use the one that positions are drawn at.
// Past the latest record, scenes play on and angles hold. Returns false before the first record,
// or for a view that was not sent.
MD25_API bool md25_receiver_pose(const md25_receiver *receiver, double time, md25_view view,
                                 md25_pose *pose);

// Takes the earliest waiting cue that happened by `time`, or returns NULL. Each comes once, with no
// actor, and lasts until the next call or read. Ask from the moment of joining: cues from well
// before the first time asked are dropped.
MD25_API const md25_cue *md25_receiver_cue(md25_receiver *receiver, double time);

#ifdef __cplusplus
}
#endif

#endif
