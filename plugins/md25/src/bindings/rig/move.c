#include "bindings/rig/move.h"

#include "bindings/arguments.h"
#include "bindings/rig/options.h"
#include "bindings/rig/scene_names.h"
#include "mixer/gait.h"

enum { SELF = 1, SCENES, SPEED, OPTIONS };

// The scene is on top of the stack.
static gait_scene check_gait_scene(lua_State *L, int track_index, double assumed_speed) {
  const scene_list *scenes = &context_of(L)->character->tracks[track_index].scenes;
  const scene *found = scene_at(scenes, mdi_check_scene(L, lua_gettop(L), track_index));
  const md25_scene *info = &found->info;
  if (!info->loop)
    mdi_raise(L, "move needs scenes that loop; set the loop field of \"%s\" to 1", info->name);
  if (info->speed == 0 && assumed_speed == 0) {
    mdi_raise(L,
              "\"%s\" has no speed; add one such as \"// @speed 200\" to its line in the sidecar, "
              "or give move the option { speed = 200 }. md25 scenes --measure finds it",
              info->name);
  }
  return (gait_scene){(int)(found - scenes->items), info->speed > 0 ? info->speed : assumed_speed};
}

int mdi_move(lua_State *L) {
  rules_context *context = context_of(L);
  const proxy *self = to_proxy(L, SELF, PROXY_PART);
  if (!self) mdi_raise(L, "call move on a part, with a colon, as in rig.legs:move(...)");
  const part *p = &context->character->parts[self->index];
  mdi_check_leads(L, p);
  if (lua_gettop(L) < SPEED) lua_settop(L, SPEED); // so that an error calls what is missing nil
  bool is_list = mdi_thaw(L, SCENES);
  lua_Integer count = is_list ? (lua_Integer)lua_rawlen(L, SCENES) : 1;
  if (count == 0) mdi_raise(L, "the list of scenes is empty; name at least one");
  mdi_charge(L, 4 * (double)count);
  gait_choice choice = {.speed = mdi_check_number(L, SPEED, "the speed")};
  move_options options = mdi_check_move_options(L, OPTIONS);
  for (lua_Integer i = 1; i <= count; i++, lua_pop(L, 1)) {
    if (is_list) lua_rawgeti(L, SCENES, i);
    if (!is_list) lua_pushvalue(L, SCENES);
    mdi_offer_to_gait(&choice, check_gait_scene(L, p->track, options.speed));
  }
  play_request wanted = {.fade_length = options.fade, .origin = origin_of_call(L)};
  mdi_request_gait(&choice, &context->character->tracks[p->track].scenes, options.max_rate,
                   &wanted);
  mdi_mixer_play(&context->mixer, p->track, &wanted);
  return 0;
}
