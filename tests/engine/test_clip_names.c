// Which clip a bake takes for a role, among the names that makers use.
#include "bake/legs/roles.h"
#include "support/test.h"

// The best of the names that commas separate, or "none".
static const char *best_of(const clip_role *role, const char *names) {
  const char *best = "none";
  int least = CLIP_NO_MATCH;
  for (char *name = strtok(keep(text_copy(names)), ","); name; name = strtok(NULL, ",")) {
    int rank = clip_rank(role, keep(clip_words(name)));
    if (rank < least) best = name;
    least = rank < least ? rank : least;
  }
  return best;
}

static void names_become_words(void **state) {
  static const char *const CASES[][2] = {{"Armature|2H_RangedShoot01", "2 h ranged shoot 01"},
                                         {"Runner|Idle", "idle"},
                                         {"A_TPose", "a t pose"},
                                         {"IDLE-LOOP", "idle"},
                                         {"animation.model.walk", "walk"},
                                         {"Armature|Walk|BaseLayer", "walk"},
                                         {"Armature|mixamo.com|Layer0", ""},
                                         {"mixamo.com", ""},
                                         {"Take 001", ""},
                                         {"ArmatureAction.002", ""},
                                         {"caf\xc3\xa9 run", "caf\xc3\xa9 run"},
                                         {"|", ""},
                                         {"", ""}};
  (void)state;
  for (int i = 0; i < COUNT_OF(CASES); i++)
    assert_string_equal(keep(clip_words(CASES[i][0])), CASES[i][1]);
}

static void each_role_takes_the_plainest_name(void **state) {
  static const struct {
    const clip_role *role;
    const char *names, *best;
  } CASES[] = {
      {&ROLE_STAND, "T-Pose,Sit_Idle,Jump_Idle,Idle_Gun,Crouch Idle,Idle_A", "Idle_A"},
      {&ROLE_STAND, "Stand Up,Standing React Death Left,Lie_Idle,Idle_To_Run", "none"},
      {&ROLE_RUN, "Run_Back,Run_Left,Run_Shoot,Jog,Run,RunJump", "Run"},
      {&ROLE_RUN, "Rune_Cast,Running Backward,Crouch_Run,Run To Stop,Walk", "none"},
      {&ROLE_RUN, "Hitman_Idle,Hitman_Run", "Hitman_Run"},
      {&ROLE_CROUCH, "crouchwalk,walkback", "none"},
      {&ROLE_DEATHS[0], "Flying,Flying Back Death", "Flying Back Death"},
      {&ROLE_RUN, "Walk_Fwd,MF_Jog_Fwd", "MF_Jog_Fwd"},
      {&ROLE_WALK, "WalkJump,Crouched Walking,Walking Backwards,Walking", "Walking"},
      {&ROLE_STRAFES[0], "Right Strafe,Left Strafe Walking,Left Turn,Left Strafe", "Left Strafe"},
      {&ROLE_STRAFES[1], "Dodge_Right,Run Forward Right,Run_R", "Run_R"},
      {&ROLE_CROUCH, "Crouch_Fwd,Crouch To Stand,Crouch Death,Crouching Idle", "Crouching Idle"},
      {&ROLE_CROUCH_WALK, "Walk,Crouch,Crouch Walk Back,Crouch Walk Forward",
       "Crouch Walk Forward"},
      {&ROLE_JUMP, "Jump_Start,Jump_Land,Jump_Loop", "Jump_Loop"},
      {&ROLE_JUMP, "Falling Back Death,Falling To Landing,Falling Idle", "Falling Idle"},
      {&ROLE_LAND, "Jump,Falling To Landing", "Falling To Landing"},
      {&ROLE_DEATHS[0], "Death_A_Pose,Dead,Crouch Death,Diet,Dying", "Dying"},
      {&ROLE_DEATH_CROUCH, "Death,Crouch Death", "Crouch Death"}};
  (void)state;
  for (int i = 0; i < COUNT_OF(CASES); i++)
    assert_string_equal(best_of(CASES[i].role, CASES[i].names), CASES[i].best);
}

int main(void) {
  const struct CMUnitTest tests[] = {TEST(names_become_words),
                                     TEST(each_role_takes_the_plainest_name)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
