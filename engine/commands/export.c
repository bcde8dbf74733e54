#include "base/report.h"
#include "base/text.h"
#include "commands/commands.h"
#include "export/character.h"
#include "export/obj.h"
#include "files/output_file.h"

static bool plays_scenario(const options *chosen) {
  return chosen->given[OPTION_INPUT] || chosen->given[OPTION_SECONDS];
}

static bool suits_obj(const options *chosen) {
  const char *other =
      options_first_given(chosen, OPTIONS(OPTION_SCENE, OPTION_SECONDS, OPTION_SKIN));
  return !other ||
         FAIL(NULL, 0, "%s is for a .glb, and an OBJ is one pose with no skin; leave it out",
              other);
}

static bool suits_glb(const options *chosen) {
  if (chosen->given[OPTION_TIME])
    return FAIL(NULL, 0, "--at is for an OBJ; to end a .glb's scenario, give --seconds");
  if (plays_scenario(chosen)) {
    return !chosen->given[OPTION_SCENE] ||
           FAIL(NULL, 0, "--scene cannot go with --input or --seconds; give one or the other");
  }
  const char *other = options_first_given(chosen, OPTIONS(OPTION_RULES, OPTION_HZ));
  return !other || FAIL(NULL, 0, "%s is for a played scenario; add --input or --seconds", other);
}

// Rules may require more files as they run, so the output is checked after that too.
static exit_status export_obj(const host *owner, simulation *run, const options *chosen) {
  if (!output_file_check(chosen->output, FILE_OBJ, &owner->search)) return EXIT_BAD_INPUT;
  if (!text_ends_with(chosen->output, ".obj") &&
      !output_check_file_name(chosen->output, "export", ".obj or .glb"))
    return EXIT_BAD_USAGE;
  bool written = simulation_run_to(run, chosen->times[0]) &&
                 output_file_check(chosen->output, FILE_OBJ, &owner->search) &&
                 output_file_write(chosen->output, obj_write, run);
  return written ? EXIT_OK : EXIT_BAD_INPUT;
}

static bool find_keyframes(keyframes *frames, simulation *run, const options *chosen) {
  if (!plays_scenario(chosen))
    return keyframes_of_scenes(frames, run, chosen->scenes, chosen->scene_count);
  double seconds = chosen->given[OPTION_SECONDS] ? chosen->seconds : run->scenario.end + 1;
  return keyframes_of_scenario(frames, run, seconds);
}

static exit_status export_glb(const host *owner, simulation *run, const options *chosen) {
  keyframes frames = {0};
  glb file = glb_create();
  bool written = output_file_check(chosen->output, FILE_MODEL, &owner->search) &&
                 find_keyframes(&frames, run, chosen) &&
                 export_character(&file, &owner->search, run, &frames) &&
                 output_file_check(chosen->output, FILE_MODEL, &owner->search) &&
                 output_file_write(chosen->output, glb_write, &file);
  glb_free(&file);
  keyframes_free(&frames);
  return written ? EXIT_OK : EXIT_BAD_INPUT;
}

static exit_status run_export(host *owner, const options *chosen) {
  bool is_glb = text_ends_with(chosen->output, ".glb");
  if (!(is_glb ? suits_glb(chosen) : suits_obj(chosen))) return EXIT_BAD_USAGE;
  simulation_setup setup = chosen->simulation;
  setup.no_skins = !is_glb;
  if (is_glb && !plays_scenario(chosen)) {
    setup.rules = KEYFRAMES_SCENE_RULES;
    setup.scenario = NULL; // a mod's
  }
  simulation run;
  exit_status status = EXIT_BAD_INPUT;
  if (simulation_open(&run, owner, &setup))
    status = is_glb ? export_glb(owner, &run, chosen) : export_obj(owner, &run, chosen);
  simulation_close(&run);
  return status;
}

const command export_command = {
    .name = "export",
    .usage = "[CHARACTER] -o FILE.glb|FILE.obj",
    .summary = "write a character and its scenes as glTF, or one pose as OBJ",
    .details =
        "A .glb has the parts, their skins and an animation for each scene; or with --input or\n"
        "--seconds, one animation of what the rules play. md25 bake takes it back to an MD2.\n"
        "An OBJ is the pose at one moment, in Quake's axes, with an object for each visible "
        "part.\n\n"
        "  md25 export tris.md2 -o tris.glb\n"
        "  md25 export --input tour.txt --at 2 -o pose.obj",
    .most_operands = 1,
    .accepts = OPTIONS(OPTIONS_OF_RULES, OPTION_SECONDS, OPTION_VIEW, OPTION_SKIN, OPTION_STEADY,
                       OPTION_OUTPUT, OPTION_TIME, OPTION_SCENE),
    .requires = OPTIONS(OPTION_OUTPUT),
    .mods = MODS_PLAYED,
    .run = run_export,
};
