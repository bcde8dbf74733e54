#include "split/split.h"

#include "base/report.h"
#include "base/text.h"
#include "commands/commands.h"
#include "files/new_files.h"
#include "files/output_file.h"
#include "plugins/files/src/path.h"
#include "split/output/stale_files.h"
#include "split/source/skin_choice.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Whether a file on disk is directly in a folder, once every link has been followed.
static bool lies_in(const char *file, const char *real_folder) {
  char *real = system_real_path(file);
  char *there = real ? path_join(real_folder, path_file_name(real)) : NULL;
  bool inside = real && strcmp(real, there) == 0;
  free(real);
  free(there);
  return inside;
}

// Refuses an output folder that holds an input. The input could be replaced, and the new skins
// would pass for the classic player's own.
static bool is_clear_of_inputs(const host *owner, const name_set *sources, const char *folder) {
  char *real_folder = system_real_path(folder);
  bool clear = true;
  for (int i = 0; clear && real_folder && i < sources->count; i++) {
    char *file = search_path_describe(&owner->search, sources->names[i]);
    clear = !lies_in(file, real_folder) ||
            FAIL(folder, 0, "it holds the input %s; give -o another folder", file);
    free(file);
  }
  free(real_folder);
  return clear;
}

// A cut follows edges, so on a coarse model it may miss the height that was asked for.
static void tell_of_cut(const char *name, double asked, double used) {
  enum { CLOSE_ENOUGH = 10 }; // percent
  if (asked == 0) {
    report_note("guessed %s %g", name, used);
  } else if (fabs(used - asked) > CLOSE_ENOUGH || (used == NO_NECK && asked != NO_NECK)) {
    report(MD25_WARNING, NULL, 0, "no edges go round it at %s %g; used %s %g", name, asked, name,
           used);
  }
}

static void tell_of_aim(aiming_arms asked, aiming_arms used) {
  if (asked == AIM_WITH_GUESS) {
    report_note("guessed --aim-with %s", aiming_arms_name(used));
  } else if (asked & ~used) {
    report(MD25_WARNING, NULL, 0,
           "no arm that --aim-with %s asks for moves apart from the chest; used --aim-with %s",
           aiming_arms_name(asked), aiming_arms_name(used));
  }
}

static exit_status run_split(host *owner, const options *chosen) {
  if (!output_check_folder_name(chosen->output, "split")) return EXIT_BAD_USAGE;
  char *folder = new_files_tidy_folder(chosen->output), *name = new_files_folder_name(folder);
  name_set sources = {0};
  owner->files_read = &sources;
  source_player player;
  bundle files = {0};
  split_choices choices = {.cuts = chosen->cuts, .aim_with = chosen->aim_with};
  bool done = source_open(&player, owner, chosen->operands[0]) && !owner->lacks_a_game &&
              skins_choose(&player, chosen->extra_skins, chosen->extra_skin_count) &&
              split_player(&player, name, &choices, &files) &&
              is_clear_of_inputs(owner, &sources, folder) &&
              stale_files_replace(&files, &player, folder, chosen->given[OPTION_FORCE]);
  for (int i = 0; done && i < files.count; i++) {
    text_print(stdout, files.files[i].name);
    putchar('\n');
  }
  if (done) {
    tell_of_cut("--waist", chosen->cuts.waist, choices.cuts.waist);
    tell_of_cut("--neck", chosen->cuts.neck, choices.cuts.neck);
    tell_of_aim(chosen->aim_with, choices.aim_with);
  }
  bundle_free(&files);
  free(name);
  free(folder);
  source_close(&player);
  owner->files_read = NULL;
  name_set_clear(&sources);
  return done ? EXIT_OK : EXIT_BAD_INPUT;
}

const command split_command = {
    .name = "split",
    .usage = "MODEL -o DIR",
    .summary = "turn a classic Quake 2 player into a split one",
    .details =
        "Cuts a player at the waist and neck, and writes an MD2.5 folder that runs while it "
        "fires,\n"
        "twists, and looks up and down. MODEL is an MD2 or a folder with tris.md2; its weapons "
        "come\n"
        "too, and the images that fit it as skins. Prints the name of each file written, and each\n"
        "guess as the option that overrides it.",
    .least_operands = 1,
    .most_operands = 1,
    .accepts = OPTIONS(OPTION_FOLDER, OPTION_EXTRA_SKIN, OPTION_WAIST, OPTION_NECK, OPTION_AIM_WITH,
                       OPTION_FORCE),
    .requires = OPTIONS(OPTION_FOLDER),
    .run = run_split,
};
