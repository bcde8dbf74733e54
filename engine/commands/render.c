#include "base/report.h"
#include "base/text.h"
#include "capture/sample.h"
#include "capture/write.h"
#include "commands/commands.h"
#include "files/output_file.h"
#include "trace/tracer.h"

enum { MOST_PIXELS = 8192 * 8192, LONG_RUN = 36000 /* ticks */ };

#define OPTIONS_OF_MANY OPTION_SHEET, OPTION_SCENES, OPTION_ANIMATE

static bool check_usage(const options *chosen) {
  const char *output = chosen->output;
  bool animated = chosen->given[OPTION_ANIMATE];
  if (!animated && text_ends_with(output, ".apng")) {
    return FAIL(NULL, 0, "\"%s\" is an animation's name; add --animate", output);
  }
  if (!text_ends_with(output, ".png") && !text_ends_with(output, ".apng")) {
    return FAIL(NULL, 0, "render writes PNG, so \"%s\" should end in .png", output);
  }
  if (chosen->given[OPTION_FPS] && !animated) {
    return FAIL(NULL, 0, "--fps is for an animation; add --animate");
  }
  if (!chosen->given[OPTION_SECONDS] || options_first_given(chosen, OPTIONS(OPTIONS_OF_MANY)))
    return true;
  return FAIL(NULL, 0, "--seconds is for --sheet and --animate; for a still, give --at");
}

static SDL_Point usual_size(const options *chosen, int pictures) {
  if (chosen->given[OPTION_ANIMATE]) return (SDL_Point){400, 400};
  if (pictures == 1) return (SDL_Point){960, 720};
  if (chosen->simulation.view == MD25_FIRST_PERSON)
    return pictures <= 24 ? (SDL_Point){480, 360} : (SDL_Point){240, 180};
  if (pictures <= 24) return (SDL_Point){320, 400};
  return pictures <= 512 ? (SDL_Point){240, 300} : (SDL_Point){144, 180};
}

static capture_setup lay_out(const options *chosen, int pictures) {
  SDL_Point usual = usual_size(chosen, pictures);
  int usual_columns = pictures <= 5 ? pictures : (int)ceil(sqrt(2.0 * pictures));
  return (capture_setup){
      .output = chosen->output,
      .camera = chosen->camera,
      .width = chosen->width ? chosen->width : usual.x,
      .height = chosen->height ? chosen->height : usual.y,
      .columns = chosen->columns ? SDL_min(chosen->columns, pictures) : usual_columns,
      .fps = chosen->given[OPTION_ANIMATE] ? chosen->fps : 0,
      .captions = pictures > 1 || options_first_given(chosen, OPTIONS(OPTIONS_OF_MANY)),
      .first_person =
          chosen->simulation.view == MD25_FIRST_PERSON && !chosen->given[OPTION_SCENES]};
}

static bool fits(const options *chosen, int pictures) {
  capture_setup sheet = lay_out(chosen, pictures);
  int rows = (pictures + sheet.columns - 1) / sheet.columns;
  return sheet.fps || (int64_t)sheet.columns * sheet.width * rows * sheet.height <= MOST_PIXELS;
}

static bool check_fits(const options *chosen, int pictures) {
  if (fits(chosen, pictures)) return true;
  capture_setup sheet = lay_out(chosen, pictures);
  return FAIL(NULL, 0,
              "a sheet of %d pictures of %dx%d is over the limit of %d pixels; lower --size",
              pictures, sheet.width, sheet.height, MOST_PIXELS);
}

static int room_for_highlights(const options *chosen) {
  int room = 1;
  while (room < MOST_HIGHLIGHTS && fits(chosen, room + 1)) room++;
  return room;
}

static double end_time(const session *run, const options *chosen) {
  return chosen->given[OPTION_SECONDS] ? chosen->seconds : tracer_usual_end(run);
}

// How many pictures the sheet must have room for before the run starts. Only the run tells how many
// highlights differ, but a long one is not worth starting without room for each of its stretches.
static int least_pictures(const session *run, const options *chosen) {
  bool is_long = end_time(run, chosen) * run->hz > LONG_RUN;
  return chosen->given[OPTION_SHEET] && is_long ? LEAST_STRETCHES : chosen->time_count;
}

static bool sample_frames(frame_list *frames, session *run, const options *chosen) {
  double seconds = end_time(run, chosen);
  if (chosen->given[OPTION_SCENES]) return sample_scenes(frames, run);
  if (chosen->given[OPTION_ANIMATE]) return sample_evenly(frames, run, seconds, chosen->fps);
  if (chosen->given[OPTION_SHEET]) {
    return sample_highlights(frames, run, seconds, room_for_highlights(chosen));
  }
  return sample_times(frames, run, chosen->times, chosen->time_count);
}

static exit_status run_and_draw(render_context *context, session *run, const options *chosen) {
  frame_list frames = {0};
  exit_status status = sample_frames(&frames, run, chosen) ? EXIT_OK : EXIT_BAD_INPUT;
  if (status == EXIT_OK && !check_fits(chosen, frames.count)) status = EXIT_BAD_USAGE;
  if (status == EXIT_OK) {
    capture_setup setup = lay_out(chosen, frames.count);
    setup.character = run->character;
    if (!capture_write(run->api, context, &frames, &setup)) status = EXIT_BAD_INPUT;
  }
  frames_clear(&frames);
  return status;
}

// The run may take minutes, so all that can be refused is tried first, OpenGL included.
static exit_status render(const host *owner, session *run, const options *chosen) {
  int pictures = least_pictures(run, chosen);
  if (!check_fits(chosen, pictures)) return EXIT_BAD_USAGE;
  if (!output_file_check(chosen->output, FILE_IMAGE, &owner->search)) return EXIT_BAD_INPUT;
  capture_setup planned = lay_out(chosen, pictures);
  render_context_setup wanted = {
      .width = planned.width, .height = planned.height, .text = planned.captions};
  render_context context;
  bool opened = render_context_open(&context, owner, &wanted);
  exit_status status = opened ? run_and_draw(&context, run, chosen) : EXIT_BAD_INPUT;
  render_context_close(&context);
  return status;
}

static exit_status run_render(host *owner, const options *chosen) {
  if (!check_usage(chosen)) return EXIT_BAD_USAGE;
  simulation_setup played = chosen->simulation;
  if (chosen->given[OPTION_SCENES]) {
    played.rules = SAMPLE_SCENES_RULES;
    played.scenario = NULL; // a mod's
  }
  session run;
  bool opened = session_open(&run, owner, &played, &chosen->net);
  exit_status status = opened ? render(owner, &run, chosen) : EXIT_BAD_INPUT;
  session_close(&run);
  return status;
}

const command render_command = {
    .name = "render",
    .usage = "[CHARACTER] -o FILE.png",
    .summary = "draw a still, a contact sheet or an animation, with no display",
    .details =
        "Runs the rules up to a moment and draws the character. Several moments make a\n"
        "labelled contact sheet, and --sheet chooses them for you. Without --seconds, it and\n"
        "--animate stop a second past the scenario's end. With --wire it draws what a\n"
        "receiver sees over a simulated link.",
    .most_operands = 1,
    .accepts = OPTIONS(OPTIONS_OF_RULES, OPTION_VIEW, OPTION_OUTPUT, OPTION_TIMES, OPTIONS_OF_MANY,
                       OPTION_SECONDS, OPTION_FPS, OPTION_COLUMNS, OPTION_SIZE, OPTION_CAMERA,
                       OPTION_SKIN, OPTION_STEADY, OPTIONS_OF_LINK),
    .requires = OPTIONS(OPTION_OUTPUT),
    .mods = MODS_PLAYED,
    .run = run_render,
};
