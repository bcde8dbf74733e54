#include "base/report.h"
#include "base/system_shell.h"
#include "base/text.h"
#include "check/rules.h"
#include "commands/commands.h"
#include "files/new_files.h"
#include "pack/gather.h"
#include "pack/pk3.h"
#include "plugins/files/src/path.h"
#include "write/listed_folder.h"

#include <stdlib.h>
#include <string.h>

// ---- The source --------------------------------------------------------------------------------

// Compiles the modules that the rules may require at any time.
static void check_modules(const package *packed, const md25_character *character) {
  const path_map *sources = &packed->sources;
  for (int i = 0; i < sources->paths.count; i++) {
    const char *path = sources->values[i];
    if (file_type_by_name(path) == FILE_LUA && !file_describes_character(path))
      check_lua_syntax(packed->owner, character, path);
  }
}

// Tries the source as check does, and gathers it if it has no error.
static bool check_and_gather(package *packed, const pack_source *from, const options *chosen) {
  const host *owner = from->owner;
  const simulation_setup *setup = &chosen->simulation;
  scenario played = {0};
  md25_character *character = host_load_character(owner, setup->character, NULL);
  if (character && (!setup->scenario || host_load_scenario(owner, setup->scenario, &played)))
    check_rules(owner, character, setup->rules, setup->scenario ? &played : NULL, false);
  scenario_free(&played);
  if (report_count(MD25_ERROR) == 0 && package_gather(packed, from))
    check_modules(packed, character);
  owner->api->character_free(character);
  return report_count(MD25_ERROR) == 0;
}

// ---- Outputs -----------------------------------------------------------------------------------

// A mod passes over a packed mod at its top, such as its own from the last time.
static bool is_passed_over(const search_root *root) {
  return root->is_pack && root->limit.kind == BOUNDARY_FOLDER && mod_is_at(root->folder);
}

// Archives are opened, and never read as files, so output_file_check does not know of them.
static bool is_no_root(const search_path *search, const char *output) {
  for (const search_root *root = search->roots; root < search->roots + search->count; root++) {
    if (system_same_file(root->folder, output) && !is_passed_over(root))
      return FAIL(output, 0, "this is one of the command's inputs; give -o another name");
  }
  return true;
}

static bool write_archive(const package *packed, const char *output) {
  const search_path *search = &packed->owner->search;
  if (!is_no_root(search, output) || !output_file_check(output, FILE_ARCHIVE, search) ||
      !pk3_write(packed, output))
    return false;
  text_print(stdout, output);
  printf(": %d files. Any command takes it in place of a mod:\n\n  md25 view", packed->files.count);
  shell_print_word(output);
  putchar('\n');
  return true;
}

// Pack could replace such a file, and would take its own output for a source the next time.
static bool holds_no_source(const package *packed, const char *folder) {
  char *real = system_real_path(folder);
  const char *held = real && packed->source_mod && path_below(real, packed->source_mod)
                         ? packed->source_mod
                         : NULL;
  char *on_disk = NULL;
  for (int i = 0; real && !held && i < packed->sources.paths.count; i++) {
    free(on_disk);
    on_disk = search_path_find(&packed->owner->search, packed->sources.values[i]);
    if (on_disk && boundary_holds((boundary){BOUNDARY_FOLDER, real}, on_disk)) held = on_disk;
  }
  if (held)
    report(MD25_ERROR, folder, 0, "it holds the input %s; give -o another folder",
           path_for_display(held));
  free(on_disk);
  free(real);
  return !held;
}

static bool has_usable_name(const pack_target *target, const char *folder) {
  char *real = system_real_path(folder);
  bool usable = !target->accepts || target->accepts(path_file_name(real ? real : folder));
  free(real);
  return usable;
}

static const folder_owner game_folder = {.command = "pack",
                                         .list = PACKED_LIST,
                                         .if_edited =
                                             "it has been edited since it was packed; copy the "
                                             "edit to the mod, or add --force to lose it"};

static bool write_game_folder(package *packed, const options *chosen) {
  const pack_target *target = chosen->target;
  char *folder = new_files_tidy_folder(chosen->output);
  bool written =
      has_usable_name(target, folder) && holds_no_source(packed, folder) &&
      target_convert(target, packed) && target_add_wrapper(target, packed) &&
      listed_folder_write(&game_folder, &packed->files, folder, chosen->given[OPTION_FORCE_PACK]);
  char *real = written ? system_real_path(folder) : NULL;
  if (written) target->print_start(packed, real ? real : folder);
  free(real);
  free(folder);
  return written;
}

static bool output_suits_target(const options *chosen) {
  const char *output = chosen->output;
  if (chosen->target) {
    if (file_type_by_name(output) != FILE_ARCHIVE)
      return output_check_folder_name(output, "pack --for");
    return FAIL(output, 0, "--for writes a folder; give -o a folder's name, or leave out --for");
  }
  return text_ends_with(output, ".pk3") ||
         FAIL(output, 0, "give -o a name that ends in .pk3, or add --for to write a game's folder");
}

static exit_status run_pack(host *owner, const options *chosen) {
  if (!output_suits_target(chosen)) return EXIT_BAD_USAGE;
  char *character = host_locate(owner, chosen->operands[0], "model or folder");
  pack_source from = {owner, chosen->mod, character, .for_game = chosen->target != NULL};
  package packed;
  package_init(&packed, owner);
  bool written = character && check_and_gather(&packed, &from, chosen) &&
                 (chosen->target ? write_game_folder(&packed, chosen)
                                 : write_archive(&packed, chosen->output));
  package_free(&packed);
  free(character);
  return written ? EXIT_OK : EXIT_BAD_INPUT;
}

const command pack_command = {
    .name = "pack",
    .usage = "CHARACTER -o PATH",
    .summary = "make a mod into one .pk3, or into a folder that a game runs",
    .details =
        "Writes a mod and its character as one .pk3, which every command takes in place of the "
        "mod.\n"
        "With --for, writes a folder that the unmodified game runs, converts what that game would\n"
        "refuse, and prints the command that starts it. Pack again into the same folder at any "
        "time.\n\n"
        "  md25 pack mymod -o mymod.pk3\n"
        "  md25 pack mymod --for quake2 -o games/mymod",
    .least_operands = 1,
    .most_operands = 1,
    .accepts = OPTIONS(OPTION_PACKAGE, OPTION_FOR, OPTION_FORCE_PACK),
    .requires = OPTIONS(OPTION_PACKAGE),
    .mods = MODS_PLAYED,
    .run = run_pack,
};
