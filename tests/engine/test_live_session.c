// The workbench without its window: reloading, recording, running again and browsing.
#include "base/report.h"
#include "base/system.h"
#include "net/server_world.h"
#include "render/render_context.h"
#include "session/live_session.h"
#include "support/box.h"
#include "support/results.h"
#include "support/test.h"
#include "workbench/crowd.h"
#include "workbench/editor/browser.h"
#include "workbench/skin_reload.h"

static host owner;
static live_session live;
static int plugin_blocks; // how many it has allocated and not freed

static void *count_blocks(void *user, void *block, size_t size) {
  (void)user;
  plugin_blocks += (size > 0) - (block != NULL);
  if (size > 0) return realloc(block, size);
  free(block);
  return NULL;
}

static void open_host(void) {
  assert_true(host_open(&owner, NULL, 0));
  owner.callbacks.reallocate = count_blocks;
  plugin_blocks = 0;
}

static void open_with(simulation_setup setup, net_setup net) {
  open_host();
  assert_true(live_session_open(&live, &owner, &setup, &net));
}

static void close_all(void) {
  live_session_close(&live);
  host_close(&owner);
  assert_int_equal(plugin_blocks, 0);
}

static simulation_setup write_box_with(const char *declared, const char *update) {
  write_sliding_box();
  write_text("box.md2.framegroups", "0 1 10 1 rest\n1 1 10 1 one\n2 1 10 1 two\n0 4 10 1 slide\n");
  write_rules(declared, update);
  return (simulation_setup){.character = "box.md2", .rules = "rules.lua", .hz = 10};
}

static void run_to(double time) {
  live.clock = time;
  while (live_session_tick_is_due(&live)) assert_true(live_session_tick(&live));
}

// Returns whether the reload worked.
static bool await_reload(void) {
  for (int pauses = 0; !live_session_poll_files(&live); pauses++) {
    if (pauses == 6000) fail_msg("never saw a save");
    SDL_Delay(10);
  }
  return live_session_reload(&live);
}

static input *input_named(const char *name) {
  input *found = inputs_find(live.current->session.inputs, name);
  assert_non_null(found);
  return found;
}

static void set(const char *name, double value) {
  inputs_set_number(live.current->session.inputs, input_named(name), value);
}

static void signal_now(const char *name) {
  const session *run = &live.current->session;
  inputs_signal(run->inputs, input_named(name), session_next_time(run));
}

static const char *scene_in(const history *past, double time) {
  return history_at(past, time)->own.parts[0].scene->name;
}

static const char *scene_at(double time) {
  return scene_in(&live.current->history, time);
}

static int count_marks(mark_kind kind, const char *text) {
  const history *past = &live.current->history;
  int count = 0;
  for (int i = 0; i < past->mark_count; i++) {
    count += past->marks[i].kind == kind && strcmp(past->marks[i].text, text) == 0;
  }
  return count;
}

// ---- Reloading ---------------------------------------------------------------------------------

static void a_recorded_tick_names_its_lines_and_outlives_a_reload(void **state) {
  (void)state;
  simulation_setup setup = write_box_with("", "");
  write_text("rules.lua",
             "local md25 = require 'md25'\n"
             "return md25.rules { state = { n = 0 }, update = function(rig, _, state)\n"
             "  state.n = state.n + 1\n"
             "  rig.body.frame = 'two'\n"
             "  if state.n == 2 then print('hello'); rig:cue('bang') end\n"
             "end }\n");
  open_with(setup, (net_setup){0});
  run_to(1);
  write_text("box.md2.framegroups", "// moved\n\n3 1 10 1 two\n0 1 10 1 rest\n1 1 10 1 one\n");
  write_text("rules.lua", FORMAT("-- moved\n%s", read_text("rules.lua")));
  assert_true(await_reload());
  run_to(2);

  const history *past = &live.current->history;
  const history_tick *first = history_at(past, 0), *last = history_at(past, 2);
  assert_contains(first->reports[0].slots[0].file, "rules.lua");
  assert_int_equal(first->reports[0].slots[0].line, 4);
  assert_int_equal(last->reports[0].slots[0].line, 5);
  assert_int_equal(first->own.parts[0].scene->first, 2);
  assert_int_equal(last->own.parts[0].scene->first, 3);
  assert_string_equal(last->state, "n = 21");
  assert_int_equal(count_marks(MARK_PRINT, "rules.lua:5: hello"), 1);
  assert_int_equal(count_marks(MARK_CUE, "bang"), 1);

  run_to(40);
  assert_near(past->ticks[0].time, 10, 1e-9);
  assert_int_equal(past->retired_count + past->mark_count, 0);
  close_all();
}

static void a_missing_module_is_a_fault_until_it_is_written(void **state) {
  (void)state;
  open_with(write_box_with("", "rig.body.frame = 'one'"), (net_setup){0});
  run_to(1);
  write_text("rules.lua", "return require 'later'\n");
  assert_false(await_reload());
  assert_contains(live_session_fault(&live), "rules.lua:1: error: ");
  run_to(2);
  assert_string_equal(scene_at(2), "one");

  write_text("later.lua", "return require('md25').rules { update = function(rig)\n"
                          "rig.body.frame = 'two' end }\n");
  assert_true(await_reload());
  assert_null(live_session_fault(&live));
  run_to(3);
  assert_string_equal(scene_at(3), "two");
  close_all();
}

static void inputs_and_the_scenario_carry_on_through_a_reload(void **state) {
  (void)state;
  simulation_setup setup = write_box_with("ramp = 0, shot = md25.event, kept = 1, left = 1", "");
  setup.scenario = "play.txt";
  write_text("play.txt", "0 added=7 shot\n0..4 ramp=0..40\n3 shot\n");
  open_with(setup, (net_setup){0});
  set("kept", 5);
  run_to(1);
  write_rules("added = 0, ramp = 0, shot = md25.event, kept = 2, left = 2", "");
  assert_true(await_reload());
  run_to(3);
  assert_near(input_named("added")->number, 7, 0);
  assert_near(input_named("ramp")->number, 30, 1e-9);
  assert_near(input_named("shot")->number, 2, 0);
  assert_near(input_named("kept")->number, 5, 0);
  assert_near(input_named("left")->number, 2, 0);

  write_text("play.txt", "1 kept=9\n");
  while (count_marks(MARK_RELOAD, "restarted play.txt") == 0) live_session_poll_files(&live);
  run_to(4);
  assert_near(input_named("kept")->number, 5, 0);
  run_to(4.25);
  assert_near(input_named("kept")->number, 9, 0);
  close_all();
}

// The heap is compared at two times that are alike, so growth shows with no sanitizer too.
static void a_thousand_reloads_leak_nothing(void **state) {
  (void)state;
  enum { ROUNDS = 1000, SETTLED = 400 };
  simulation_setup setup = write_box_with("n = 0", "rig.body.frame = 'one'");
  setup.hz = 0.5;
  open_with(setup, (net_setup){.simulated = true, .snapshots = 20});
  server_world served;
  assert_true(server_world_open(&served, &owner, &setup, 2));
  int settled_blocks = 0, settled_files = 0;
  for (int round = 1; round <= ROUNDS; round++) {
    live.paused = false;
    set("n", round);
    run_to(2.0 * round);
    server_world_tick(&served);
    bool broken = round % 50 == 7;
    write_rules("n = 0", FORMAT("rig.body.frame = '%s'", broken      ? "no"
                                                         : round % 2 ? "one"
                                                                     : "two"));
    write_text("box.md2.framegroups", FORMAT("%d 1 10 1 one\n1 1 10 1 two\n", round % 4));
    live_session_set_paused(&live, round % 25 == 7);
    assert_int_equal(live_session_reload(&live), !broken);
    assert_int_equal(server_world_reload(&served, &live.files), !broken);
    if (round != SETTLED) continue;
    settled_blocks = plugin_blocks;
    settled_files = live.files.files.count;
  }
  assert_in_range(plugin_blocks, 1, settled_blocks + settled_blocks / 10); // Lua's garbage varies
  assert_int_equal(live.files.files.count, settled_files);
  server_world_close(&served);
  close_all();
}

static void reloads_leave_the_gpu_only_what_is_drawn(void **state) {
  (void)state;
  open_with(write_box_with("", ""), (net_setup){0});
  assert_int_equal(remove("box.tga"), 0);
  render_context graphics;
  assert_true(
      render_context_open(&graphics, &owner, &(render_context_setup){.width = 16, .height = 16}));
  skin_reload skins;
  skin_reload_init(&skins, &graphics.renderer);
  for (int round = 0; round < 6; round++) {
    char *skin = FORMAT("skin%d.tga", round);
    write_tga(skin, 1, 1, (unsigned[]){0xFF});
    write_box("box.md2", skin);
    assert_true(live_session_reload(&live));
    skin_reload_free_unused(&skins);
    run_to(round);

    session_pose_actors(&live.current->session, round);
    const md25_pose *pose = &live.current->session.actors->pose;
    assert_contains(pose->parts[0].skins[0].image, skin);
    skin_reload_watch(&skins, pose);
    render_view view = {.pose = pose, .bounds.radius = 10, .camera.distance = 50, .size = 10};
    assert_true(renderer_draw(&graphics.renderer, &view, &graphics.canvas));
    assert_int_equal(graphics.renderer.meshes.count, 1);
    assert_in_range(graphics.renderer.skins.count, 1, 2);
  }
  skin_reload_free(&skins);
  render_context_close(&graphics);
  close_all();
}

// ---- The timeline ------------------------------------------------------------------------------

static void the_clock_pauses_slows_steps_and_plays_back(void **state) {
  (void)state;
  open_with(write_box_with("", ""), (net_setup){0});
  run_to(1.04);
  live_session_set_paused(&live, true);
  live_session_advance(&live, 0.2);
  assert_near(live.clock, 1, 1e-9);
  live_session_step(&live, 1);
  run_to(live.clock);
  assert_int_equal(live.current->session.ticks, 12);
  live_session_step(&live, -1);
  live_session_step(&live, -1);
  assert_near(live.clock, 0.9, 1e-9);

  live.speed = 0.5;
  live_session_set_paused(&live, false);
  live_session_advance(&live, 0.2);
  assert_near(live.clock, 1, 1e-9);
  assert_false(live_session_is_live(&live) || live_session_tick_is_due(&live));
  live_session_advance(&live, 0.25);
  assert_true(live_session_is_live(&live));
  close_all();
}

static void a_save_while_paused_runs_the_recording_again(void **state) {
  (void)state;
  simulation_setup setup = write_box_with("speed = 0, shot = md25.event",
                                          "rig.body.frame = input.speed > 5 and 'one' or 'rest'");
  setup.scenario = "play.txt";
  write_text("play.txt", "0.25 shot\n2.5 later=true\n5 shot\n");
  open_with(setup, (net_setup){.simulated = true, .snapshots = 10});
  run_to(1);
  set("speed", 10);
  run_to(3);
  live_session_seek(&live, 2);

  write_rules("speed = 0, shot = md25.event, later = false",
              "rig.body.frame = input.later and 'slide' or input.speed > 5 and 'two' or 'rest'");
  assert_true(await_reload());
  assert_true(live.paused);
  assert_near(live.clock, 2, 0);
  assert_string_equal(scene_at(1), "rest");
  assert_string_equal(scene_at(1.1), "two");
  assert_string_equal(scene_at(2.5), "slide");
  assert_string_equal(history_at(&live.current->history, 2)->received.parts[0].scene->name, "two");
  assert_string_equal(scene_in(&live.ghost, 2), "one");

  // Rules that fail anywhere in the recording change nothing.
  write_rules("speed = 0", "rig.body.frame = input.speed > 5 and 'missing' or 'rest'");
  assert_false(await_reload());
  assert_contains(live_session_fault(&live), "rules.lua:3: error: ");
  assert_string_equal(scene_at(2), "two");
  assert_string_equal(scene_in(&live.ghost, 2), "one");

  run_to(6);
  assert_int_equal(live.ghost.count, 0);
  assert_int_equal(count_marks(MARK_EVENT, "shot"), 2);
  assert_true(live_session_save(&live));
  assert_contains(read_text("recording.txt"),
                  "\n0.25 shot\n1.1 speed=10\n2.5 later=true\n5 shot\n");
  close_all();
}

static void a_long_session_is_run_again_from_its_last_minute(void **state) {
  (void)state;
  open_with(write_box_with("speed = 0, shot = md25.event", ""), (net_setup){0});
  set("speed", 3);
  signal_now("shot");
  run_to(500);
  live_session_set_paused(&live, true);
  write_rules("speed = 0, shot = md25.event",
              "assert(input.time > 400 and input.speed == 3 and input.shot.count == 1)\n"
              "rig.body.frame = 'two'");
  assert_true(await_reload());
  assert_string_equal(scene_at(470), "two");
  close_all();
}

static void print_time_to_play(const char *scene, const char *when) {
  write_text("rules.lua", FORMAT("return require('md25').rules { extends = require 'player',\n"
                                 "update = function(rig) rig.legs:play('%s') end }\n",
                                 scene));
  double saved = system_seconds();
  assert_true(await_reload());
  run_to(live.clock + 0.02);
  print_message("a save took %.3f s to play, %s\n", system_seconds() - saved, when);
  assert_string_equal(scene_at(live.clock), scene);
}

static void a_save_reaches_the_demo_live_and_paused(void **state) {
  (void)state;
  write_text("rules.lua", "return require 'player'");
  const char *scenario_file = "source/data/scenarios/firefight.txt";
  open_with((simulation_setup){.rules = "rules.lua", .scenario = scenario_file, .hz = 60},
            (net_setup){0});
  run_to(60);
  print_time_to_play("crouch", "live");
  live_session_set_paused(&live, true);
  print_time_to_play("run", "running again after a minute");
  close_all();
}

static void assert_row_matches(const char *trace, double time, const md25_part *part) {
  assert_string_equal(trace_field(trace, time, part->name, SCENE), part->scene->name);
  assert_near(trace_number(trace, time, part->name, LERPFRAC), part->slot_weights[1], 1e-6);
  assert_near(trace_number(trace, time, part->name, Z), part->matrix[14], 1e-4);
  const char *poses = trace_field(trace, time, part->name, POSES);
  for (int i = 0; i < part->weight_count; i++) {
    md25_weight blend = part->weights[i];
    if (blend.weight > 1e-6) assert_contains(poses, FORMAT("%d:%.6f", blend.pose, blend.weight));
  }
}

static void a_saved_recording_replays_to_the_same_trace(void **state) {
  (void)state;
  write_text("play.txt", "0.123 fire\n0.31 fire fire\n0.5..1.5 pitch=-80..33\n1.7 reload\n");
  open_with((simulation_setup){.scenario = "play.txt", .hz = 60}, (net_setup){0});
  for (int tick = 0; tick < 150; tick++) {
    set("yaw", tick * 10 / 3.0);
    set("forward", tick < 70 ? tick * 4.1 : 0);
    set("on_ground", tick < 40 || tick > 60);
    if (tick % 47 == 30) signal_now("fire");
    if (tick == 90)
      inputs_set_text(live.current->session.inputs, input_named("weapon"), "a \"b\" #");
    run_to(tick / 60.0);
  }
  write_text("recording.txt", "mine");
  assert_true(live_session_save(&live));
  assert_string_equal(read_text("recording.txt"), "mine");
  assert_contains(read_text("recording-2.txt"), "weapon='a \"b\" #'");

  const char *trace = md25_ok("trace --input recording-2.txt");
  const history *past = &live.current->history;
  assert_int_equal(past->count, 150);
  for (const history_tick *when = past->ticks; when < past->ticks + past->count; when++) {
    for (int i = 0; i < when->own.count; i++) {
      assert_row_matches(trace, when->time, &when->own.parts[i]);
    }
  }
  close_all();
}

static void a_name_cannot_add_to_a_saved_recording(void **state) {
  (void)state;
  static const char *const awkward[] = {"a\n9 die",          "a\r9 die", "a\x1B[2J",
                                        "a\xE2\x80\x9D die", "a\"' die", "a\xFF"};
  open_with(write_box_with("name = '', ['two words'] = 0, ['a\\n9 die'] = 0, ['9'] = 0", ""),
            (net_setup){0});
  set("two words", 1);
  set("a\n9 die", 1);
  set("9", 1);
  for (int i = 0; i < COUNT_OF(awkward); i++) {
    inputs_set_text(live.current->session.inputs, input_named("name"), awkward[i]);
    run_to(i / 10.0);
  }
  int warnings = report_count(MD25_WARNING);
  assert_true(live_session_save(&live));
  assert_int_equal(report_count(MD25_WARNING), warnings + 3);
  assert_string_equal(strchr(read_text("recording.txt"), '\n'),
                      "\n0 \"two words\"=1\n0.5 # the end\n");
  close_all();
}

static void an_endless_recording_is_thinned(void **state) {
  (void)state;
  static const md25_input_info steady = {.name = "steady"}, busy = {.name = "busy"};
  recording recorded = {0};
  recording_add(&recorded, 0, &(input){.info = &steady, .number = 4});
  input changing = {.info = &busy};
  for (int tick = 1; tick <= 1200000; tick++) recording_add(&recorded, tick, &changing);
  assert_in_range(recorded.count, 500000, 1000000);
  assert_int_equal(recorded.whole_from, 500000);
  assert_string_equal(recorded.changes[0].name, "steady");
  recording_free(&recorded);
}

// ---- The scene browser -------------------------------------------------------------------------

static md25_weight browse(browser *scenes, double seconds) {
  static md25_pose pose = {.size = sizeof pose};
  browser_update(scenes, seconds, &pose);
  return pose.parts[scenes->part].weights[0];
}

static void a_bare_model_is_browsed_by_pose(void **state) {
  (void)state;
  write_sliding_box();
  assert_int_equal(remove("box.md2.framegroups"), 0);
  open_with((simulation_setup){.character = "box.md2", .hz = 10}, (net_setup){0});
  browser scenes;
  browser_init(&scenes, &owner);
  assert_true(browser_load(&scenes, live.current->session.character));
  assert_int_equal(browser_scene(&scenes)->count, 4);
  assert_near(browse(&scenes, 0.125).weight, 0.75, 1e-6);
  assert_int_equal(browse(&scenes, 0.3).pose, 0); // round again
  scenes.looping = false;
  assert_int_equal(browse(&scenes, 9).pose, 3);
  browser_step(&scenes, -1);
  assert_int_equal(browse(&scenes, 9).pose, 2);
  browser_choose_scene(&scenes, 1);
  assert_int_equal(browse(&scenes, 9).pose, 1);
  browser_unload(&scenes);
  close_all();
}

static void the_browser_aims_a_part_and_keeps_its_place(void **state) {
  (void)state;
  open_with((simulation_setup){.hz = 10}, (net_setup){0});
  browser scenes;
  browser_init(&scenes, &owner);
  assert_true(browser_load(&scenes, live.current->session.character));
  assert_true(browser_offers_part(&scenes, 1));
  assert_false(browser_offers_part(&scenes, 2));
  browser_choose_part(&scenes, 1);
  browser_choose_scene(&scenes, 1);
  browser_unload(&scenes);
  assert_true(live_session_reload(&live));
  assert_true(browser_load(&scenes, live.current->session.character));

  assert_string_equal(browser_scene(&scenes)->name, "aimP");
  int level = browse(&scenes, 0).pose;
  scenes.aim = 20;
  assert_int_equal(abs(browse(&scenes, 0).pose - level), 2);

  browser_choose_scene(&scenes, BROWSER_ALL_POSES);
  browser_scrub(&scenes, 150);
  assert_int_equal(browse(&scenes, 0).pose, 150);
  browser_unload(&scenes);
  close_all();
}

static void the_window_moves_and_turns_smoothly_between_slow_ticks(void **state) {
  (void)state;
  open_with(write_box_with("", "rig.body.yaw = 50 * input.time"), (net_setup){0});
  session *run = &live.current->session;
  double position[3] = {0};
  run->position = position;
  for (int frame = 0; frame < 60; frame++) {
    live.clock = frame / 60.0;
    position[0] = 300 * floor(live.clock * run->hz) / run->hz;
    run_to(live.clock);
    double drawn = session_drawn_time(run, live.clock);
    assert_int_equal(session_pose_actors(run, drawn), 1);
    const float *matrix = run->actors->pose.parts[0].matrix;
    assert_float_equal(glm_deg(atan2f(matrix[1], matrix[0])), (float)(50 * drawn), 1e-3F);
    assert_float_equal((float)run->actors->position[0], (float)(300 * drawn), 1e-3F);
  }
  close_all();
}

static int count_posed(const crowd *actors, float left, float right) {
  batches posed = {0};
  crowd_pose(actors, 0, glms_ortho(left, right, -1e4F, 1e4F, -1e4F, 1e4F), &posed);
  int count = posed.count > 0 ? posed.items[0].instance_count : 0;
  batches_free(&posed);
  return count;
}

static void a_crowd_leaves_out_only_those_who_are_out_of_view(void **state) {
  (void)state;
  simulation_setup setup = write_box_with("", "");
  open_host();
  crowd actors;
  int warnings = report_count(MD25_WARNING);
  assert_true(crowd_open(&actors, &owner, &setup, 400));
  assert_int_equal(report_count(MD25_WARNING), warnings); // its rules take none of the inputs
  assert_int_equal(count_posed(&actors, -1e4F, 1e4F), 400);
  assert_in_range(count_posed(&actors, 0, 1e4F), 200, 240);
  assert_int_equal(count_posed(&actors, 9e3F, 1e4F), 0);
  crowd_close(&actors);
  host_close(&owner);
}

static bool shows_steadied(void) {
  const history_tick *shown = live_session_shown_tick(&live);
  return owner.api->character_part(shown->character, 0)->mesh->poses[0].fine != NULL;
}

static void the_cure_for_wobble_is_switched_live_and_paused(void **state) {
  (void)state;
  open_with(write_box_with("", "rig.body:play('slide')"), (net_setup){0});
  run_to(1);
  assert_false(shows_steadied());
  assert_true(live_session_toggle_steady(&live));
  run_to(2);
  assert_true(shows_steadied());

  write_rules("", "rig.body:play('one')");
  assert_true(await_reload());
  run_to(3);
  assert_true(shows_steadied());

  live_session_seek(&live, 1.5);
  assert_true(live_session_toggle_steady(&live));
  assert_false(shows_steadied());
  assert_near(live.clock, 1.5, 1e-9);
  assert_int_equal(live.ghost.count, 0);

  write_text("box.md2", "not a model");
  assert_false(live_session_toggle_steady(&live));
  assert_false(live.files.setup.steady);
  close_all();
}

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(a_recorded_tick_names_its_lines_and_outlives_a_reload),
      TEST(a_missing_module_is_a_fault_until_it_is_written),
      TEST(inputs_and_the_scenario_carry_on_through_a_reload),
      TEST(a_thousand_reloads_leak_nothing),
      TEST(reloads_leave_the_gpu_only_what_is_drawn),
      TEST(the_clock_pauses_slows_steps_and_plays_back),
      TEST(a_save_while_paused_runs_the_recording_again),
      TEST(the_cure_for_wobble_is_switched_live_and_paused),
      TEST(a_long_session_is_run_again_from_its_last_minute),
      TEST(a_save_reaches_the_demo_live_and_paused),
      TEST(a_saved_recording_replays_to_the_same_trace),
      TEST(a_name_cannot_add_to_a_saved_recording),
      TEST(an_endless_recording_is_thinned),
      TEST(a_bare_model_is_browsed_by_pose),
      TEST(the_window_moves_and_turns_smoothly_between_slow_ticks),
      TEST(a_crowd_leaves_out_only_those_who_are_out_of_view),
      TEST(the_browser_aims_a_part_and_keeps_its_place),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
