#include "play.h"

#include "quake3.h"
#include "rigs.h"

#include <string.h>

void change_any_input(void) {
  static const char *const weapons[] = {"rifle", "pistol", "grenades", "rod", "none"};
  int count = 0;
  while (md25_rules_input(fixture.rules, count)) count++;
  if (count == 0) return;
  const md25_input_info *input = md25_rules_input(fixture.rules, random_below(count));
  if (input->type == MD25_EVENT) signal_at(input->name, fixture.now + random_between(0, 0.005));
  if (input->type == MD25_TEXT) set_text(input->name, weapons[random_below(COUNT(weapons))]);
  if (input->type == MD25_FLAG)
    set_number(input->name, random_below(4) ? input->number : input->number == 0);
  if (input->type == MD25_NUMBER)
    set_number(input->name, random_below(3) ? random_between(-300, 300) : input->number);
}

static uint64_t digest;

static void take(const void *bytes, size_t size) {
  for (size_t i = 0; i < size; i++) digest = (digest ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3;
}

static void take_text(const char *text) {
  take(text, text ? strlen(text) + 1 : 0);
}

static void take_pose(double time, md25_view view) {
  static md25_pose pose = {.size = sizeof pose};
  assert_true(md25_actor_pose(fixture.world, fixture.actor, time, view, &pose));
  for (const md25_part *part = pose.parts; part < pose.parts + pose.part_count; part++) {
    take_text(part->mesh->path);
    take_text(part->skins[0].image);
    take(part->matrix, sizeof part->matrix);
    take(part->frames, sizeof part->frames);
    take(part->slot_weights, sizeof part->slot_weights);
    take(part->weights, (size_t)part->weight_count * sizeof *part->weights);
    take(part->bones, (size_t)part->mesh->bone_count * sizeof *part->bones);
  }
}

uint64_t digest_of_step(void) {
  digest = 1;
  const md25_cue *cue;
  for (int i = 0; (cue = md25_world_cue(fixture.world, i)); i++) {
    take_text(cue->name);
    take(&cue->time, sizeof cue->time);
  }
  char state[2048];
  assert_true(md25_actor_state_text(fixture.world, fixture.actor, state, sizeof state));
  take_text(state);
  take_pose(fixture.now, MD25_THIRD_PERSON);
  take_pose(fixture.now - 0.004, MD25_THIRD_PERSON);
  take_pose(fixture.now + 0.004, MD25_FIRST_PERSON);
  return digest;
}

uint64_t play_a_step(int rarity) {
  if (random_below(rarity) == 0) change_any_input();
  step(fixture.now + (random_below(50) ? random_between(0.005, 0.05) : 0.7));
  return digest_of_step();
}

const stock_player stock_players[STOCK_PLAYER_COUNT] = {
    {DEMO_DIR, "demo"}, {DEMO_DIR, "player"}, {SYDNEY, "minimal"},     {SYDNEY, "classic"},
    {"q2", "quake2"},   {"q3", "quake3"},     {"rig.iqm", "skeletal"}, {"ufo", "ufoai"}};

void load_stock_player(int index, const char *update) {
  if (!file_at("rig.iqm").bytes) {
    put_blob("q2/tris.md2", read_disk(SYDNEY));
    put_blob("q2/weapon.md2", read_disk(SYDNEY));
    put_quake3_player("q3");
    put_blob("ufo/body.md2", make_md3(20, "s=.body", "tag_rweapon"));
    put_text("ufo/body.anm", "stand0 0 3 10\nwalk0 4 7 10\ncstand0 8 9 10\nshoot_rifle 10 13 10\n"
                             "death1 14 19 10\ndead1 19 19 0\n");
    put_blob("models/weapons/assault/assault.md2", make_md2(1, NULL));
    put_blob("rig.iqm", make_rig((rig_options){0}));
  }
  put_text("extended.lua", text_of("return require 'md25'.rules { extends = require '%s', "
                                   "update = function(rig, input, state) %s end }",
                                   stock_players[index].rules, update));
  if (!load_character(stock_players[index].character) || !load_rules("extended.lua"))
    fail_msg("%s", messages);
  clear_messages();
}
