// md25 as a plugin: the functions of md25.h in a table, for hosts that load the library at run
// time. Look up MD25_PLUGIN_ENTRY, call it, and write api->world_step(...) for
// md25_world_step(...).
#ifndef MD25_PLUGIN_H
#define MD25_PLUGIN_H

#include "md25.h"

#ifdef __cplusplus
extern "C" {
#endif

// X(result, name, parameters) for each function. New ones go at the end.
// clang-format off
#define MD25_FUNCTIONS(X) \
  X(md25_character *, character_load, \
    (const md25_host *, const char *, const md25_character_options *)) \
  X(void, character_free, (md25_character *)) \
  X(const char *, character_icon, (const md25_character *)) \
  X(const char *, mesh_attachment, (const md25_mesh *, int)) \
  X(bool, mesh_root_motion, (const md25_mesh *, int, int, float[3])) \
  X(const md25_part_info *, character_part, (const md25_character *, int)) \
  X(const md25_scene *, character_scene, (const md25_character *, int, int)) \
  X(bool, sidecar_check, (const md25_host *, const char *)) \
  X(md25_world *, world_create, (const md25_host *)) \
  X(void, world_destroy, (md25_world *)) \
  X(md25_rules *, rules_load, (md25_world *, const md25_character *, const char *)) \
  X(const md25_input_info *, rules_input, (const md25_rules *, int)) \
  X(md25_input, world_input, (md25_world *, const char *)) \
  X(md25_actor, actor_create, (md25_world *, md25_rules *, uint64_t)) \
  X(bool, actor_destroy, (md25_world *, md25_actor)) \
  X(bool, actor_set_number, (md25_world *, md25_actor, md25_input, double)) \
  X(bool, actor_set_flag, (md25_world *, md25_actor, md25_input, bool)) \
  X(bool, actor_set_text, (md25_world *, md25_actor, md25_input, const char *)) \
  X(bool, actor_signal, (md25_world *, md25_actor, md25_input, double)) \
  X(bool, world_step, (md25_world *, double)) \
  X(int, world_awake, (const md25_world *)) \
  X(const md25_cue *, world_cue, (const md25_world *, int)) \
  X(bool, actor_control, (md25_world *, md25_actor, const md25_bone_control *)) \
  X(bool, actor_pose, (const md25_world *, md25_actor, double, md25_view, md25_pose *)) \
  X(int, part_vertices, (const md25_part *, md25_vertex *, int)) \
  X(int, part_palette, (const md25_part *, md25_transform *, int)) \
  X(bool, part_attachment, (const md25_part *, const char *, float[16])) \
  X(md25_box, part_bounds, (const md25_part *)) \
  X(bool, pose_ray, (const md25_pose *, const float[3], const float[3], md25_hit *)) \
  X(bool, shape_probe, (const md25_shape *, const float[16], const float[3], float *, float *)) \
  X(bool, shape_sweep, \
    (const md25_shape *, const float[16], const float[3], const float[3], float, float, md25_hit *)) \
  X(int, shape_edges, (const md25_shape *, const float[16], md25_line *, int)) \
  X(md25_clip_map *, clip_map_load, (const md25_host *, const char *)) \
  X(void, clip_map_free, (md25_clip_map *)) \
  X(const md25_shape *, clip_map_shape, (const md25_clip_map *, int, bool)) \
  X(int, actor_save, (md25_world *, md25_actor, void *, int)) \
  X(bool, actor_restore, (md25_world *, md25_actor, const void *, int)) \
  X(bool, world_reload, (md25_world *, const md25_character *, const md25_character *)) \
  X(const md25_part_report *, actor_inspect, (md25_world *, md25_actor, int, double)) \
  X(bool, actor_state_value, (md25_world *, md25_actor, const char *, md25_value *)) \
  X(bool, actor_state_text, (md25_world *, md25_actor, char *, int)) \
  X(const md25_wire_info *, character_wire, (const md25_character *)) \
  X(int, actor_encode, (md25_world *, md25_actor, md25_wire_mode, md25_view, double, void *, int)) \
  X(md25_receiver *, receiver_create, (const md25_character *)) \
  X(void, receiver_destroy, (md25_receiver *)) \
  X(md25_receipt, receiver_read, (md25_receiver *, double, double, const void *, int)) \
  X(bool, receiver_pose, (const md25_receiver *, double, md25_view, md25_pose *)) \
  X(const md25_cue *, receiver_cue, (md25_receiver *, double)) \
  X(md25_cache *, cache_create, (const md25_host *)) \
  X(void, cache_free, (md25_cache *)) \
  X(md25_character *, cache_load, (md25_cache *, const char *, const md25_character_options *)) \
  X(bool, actor_set_user, (md25_world *, md25_actor, void *)) \
  X(void *, actor_user, (const md25_world *, md25_actor)) \
  X(bool, actor_bounds, (const md25_world *, md25_actor, md25_box *)) \
  X(bool, pose_sweep, \
    (const md25_pose *, const float[3], const float[3], float, uint64_t, md25_hit *)) \
  X(md25_zone, pose_zone, (const md25_pose *, const md25_hit *)) \
  X(bool, character_model, (const md25_character *, int, int, int, md25_model_info *)) \
  X(const md25_setting *, rules_setting, (md25_rules *, int)) \
  X(void, world_override, (md25_world *, const md25_override *, int)) \
  X(const md25_machine_report *, actor_machine, (md25_world *, md25_actor, int)) \
  X(void, rules_check, (md25_rules *, bool))
// clang-format on

enum { MD25_API_VERSION = 1 };

typedef struct md25_api {
  size_t size; // sizeof(md25_api) when the plugin was built
#define MD25_MEMBER(result, name, parameters) result(*name) parameters; // NOLINT(*-parentheses)
  MD25_FUNCTIONS(MD25_MEMBER)
#undef MD25_MEMBER
} md25_api;

// Pass MD25_API_VERSION. Returns NULL if the plugin is older than that.
MD25_API const md25_api *md25_plugin(int version);

typedef const md25_api *md25_plugin_entry(int version);
#define MD25_PLUGIN_ENTRY "md25_plugin"

#ifdef __cplusplus
}
#endif

#endif
