#include "bindings/rig/bone_methods.h"

#include "bindings/arguments.h"
#include "pose/pose.h"
#include "sandbox/stdlib.h"

#include <math.h>

enum { BONE_COST = 40 }; // in instructions, to pose one

static const double degrees_a_radian = 180 / 3.14159265358979323846;

static int check_part(lua_State *L) {
  const proxy *self = to_proxy(L, 1, PROXY_PART);
  if (!self) mdi_raise(L, "call this method with a colon, as in part:bone(...)");
  return self->index;
}

static const md25_mesh *mesh_of(lua_State *L) {
  static const md25_bone no_bones[1];
  static const md25_mesh boneless = {.bones = no_bones};
  const md25_mesh *mesh = context_of(L)->character->parts[check_part(L)].info.mesh;
  return mesh ? mesh : &boneless;
}

// -1 if there is none.
static int to_bone(lua_State *L, int index) {
  const md25_mesh *mesh = mesh_of(L);
  if (lua_type(L, index) == LUA_TSTRING) return mdi_find_bone(mesh, lua_tostring(L, index));
  double number = mdi_check_number(L, index, "a bone that is not a name");
  return number >= 0 && number < mesh->bone_count ? (int)number : -1;
}

static int check_bone(lua_State *L, int index) {
  int found = to_bone(L, index);
  if (found >= 0) return found;
  const md25_mesh *mesh = mesh_of(L);
  suggestion nearest = {.wanted = mdi_push_text(L, index)};
  if (mesh->bone_count == 0)
    mdi_raise(L, "this part's model has no bones; test with part:bone(...)");
  mdi_charge(L, mesh->bone_count * 10.0);
  for (int i = 0; i < mesh->bone_count; i++) mdi_suggest(&nearest, mesh->bones[i].name);
  mdi_raise_unknown(L, "bone", &nearest);
}

// ---- Asking ------------------------------------------------------------------------------------

static int find_bone(lua_State *L) {
  int found = to_bone(L, 2);
  if (found < 0) return 0;
  const md25_bone *bone = &mesh_of(L)->bones[found];
  lua_pushinteger(L, found);
  lua_pushstring(L, bone->name);
  if (bone->parent >= 0) lua_pushinteger(L, bone->parent);
  return bone->parent >= 0 ? 3 : 2;
}

static int push_place(lua_State *L, const transform *t) {
  transform unit = mdi_axes_of(mdi_rotation_of(t));
  double level = hypot((double)unit.forward.x, unit.forward.y);
  bool upright = level < 1e-4; // then yaw and roll are one turn
  double values[] = {t->origin.x,
                     t->origin.y,
                     t->origin.z,
                     upright ? atan2(-(double)unit.left.x, unit.left.y)
                             : atan2((double)unit.forward.y, unit.forward.x),
                     atan2(-(double)unit.forward.z, level),
                     upright ? 0 : atan2((double)unit.left.z, unit.up.z)};
  for (int i = 0; i < COUNT_OF(values); i++)
    lua_pushnumber(L, values[i] * (i < 3 ? 1 : degrees_a_radian));
  return COUNT_OF(values);
}

static int bone_transform(lua_State *L) {
  rules_context *context = context_of(L);
  int index = check_part(L), bone = check_bone(L, 2), parent = mesh_of(L)->bones[bone].parent;
  if (context->tick.anim->parts[index].model != 0)
    mdi_raise(L, "bones belong to the part's default model, and it shows another");
  mdi_charge(L, BONE_COST * mesh_of(L)->bone_count + 200.0 * index);
  mdi_mixer_apply(&context->mixer);
  context->mixer.valid_until = context->mixer.now;
  transform placed[MD25_MAX_BONES];
  mdi_pose_part_bones(context->tick.anim, index, context->mixer.now, placed);
  const transform *t = &placed[bone];
  if (!lua_toboolean(L, 3) || parent < 0) return push_place(L, t);
  transform relative = mdi_relative_to(&placed[parent], t);
  return push_place(L, &relative);
}

// ---- Controlling -------------------------------------------------------------------------------

// One bone, or { first, last }.
static md25_bone_control check_target(lua_State *L, md25_bone_action action) {
  md25_bone_control control = {.action = action, .part = check_part(L)};
  if (!mdi_thaw(L, 2)) {
    control.first = control.last = check_bone(L, 2);
    return control;
  }
  int top = lua_gettop(L);
  lua_rawgeti(L, 2, 1);
  lua_rawgeti(L, 2, 2);
  control.first = check_bone(L, top + 1);
  control.last = check_bone(L, top + 2);
  if (control.last < control.first)
    mdi_raise(L, "this range's last bone comes before its first; swap them");
  lua_settop(L, top);
  return control;
}

static void read_three(lua_State *L, int index, const char *what, float values[3]) {
  for (int i = 0; i < 3; i++) {
    double value =
        lua_isnoneornil(L, index + i) && i > 0 ? 0 : mdi_check_number(L, index + i, what);
    if (fabs(value) >= 9e6) mdi_raise(L, "%s is too large; look for a division by zero", what);
    values[i] = (float)value;
  }
}

static int add_control(lua_State *L, md25_bone_control control) {
  if (mdi_add_control(context_of(L)->tick.anim, control)) return 0;
  mdi_raise(L, "over the limit of %d bone controls in a tick; use ranges", MD25_MAX_CONTROLS);
}

static int turn_bone(lua_State *L) {
  md25_bone_control control = check_target(L, MD25_TURN_BONES);
  read_three(L, 3, "an angle", control.angles);
  return add_control(L, control);
}

static int set_bone(lua_State *L) {
  md25_bone_control control = check_target(L, MD25_SET_BONES);
  read_three(L, 3, "a coordinate", control.point);
  if (!lua_isnoneornil(L, 6)) read_three(L, 6, "an angle", control.angles);
  return add_control(L, control);
}

static int aim_bone(lua_State *L) {
  md25_bone_control control = check_target(L, MD25_AIM_BONES);
  read_three(L, 3, "a coordinate", control.point);
  control.angles[0] =
      lua_isnoneornil(L, 6) ? 180 : (float)fmax(0, fmin(mdi_check_number(L, 6, "the limit"), 180));
  return add_control(L, control);
}

void mdi_add_bone_methods(lua_State *L) {
  static const luaL_Reg methods[] = {{"bone", find_bone},      {"bone_transform", bone_transform},
                                     {"turn_bone", turn_bone}, {"set_bone", set_bone},
                                     {"aim_bone", aim_bone},   {NULL, NULL}};
  luaL_setfuncs(L, methods, 0);
}
