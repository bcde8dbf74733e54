#include "base/report.h"
#include "base/system_shell.h"
#include "commands/commands.h"
#include "mod/init_files.h"
#include "plugins/files/src/path.h"

static bool write_files(new_files *files, host *owner, mod *planned) {
  mod_lay_over(planned, owner);
  loaded_character original;
  bool written = loaded_character_open(&original, owner, planned->placed.character) &&
                 loaded_character_add_rules(&original, NULL) &&
                 init_files_write(files, planned, &original);
  loaded_character_close(&original);
  owner->overlaid = owner->mod_root = NULL;
  return written;
}

static bool write_mod(host *owner, mod *planned) {
  new_files files;
  bool written = new_files_begin(&files, planned->root) &&
                 mod_check_servers(&report_context, planned, path_for_display(planned->root)) &&
                 write_files(&files, owner, planned);
  return new_files_end(&files, written, stdout);
}

static bool check_operands(const char *folder, const char *character) {
  if (!*folder) return FAIL(NULL, 0, "the folder's name is empty; give one, or . for this folder");
  if (mod_is_at(folder)) return FAIL(folder, 0, "this is a mod already; name another folder");
  if (!character || !mod_is_at(character)) return true;
  return FAIL(character, 0, "this is a mod; copy its folder, or name its character");
}

static void print_next_steps(const char *folder) {
  fputs("\nNext, watch it as you edit its rules, and then put it in a game:\n\n  md25 view",
        stdout);
  shell_print_word(folder);
  fputs("\n  md25 pack", stdout);
  shell_print_word(folder);
  puts(" --for quake2 -o DIR");
}

static exit_status run_init(host *owner, const options *chosen) {
  const char *folder = chosen->operands[0];
  const char *character = chosen->operand_count > 1 ? chosen->operands[1] : NULL;
  if (!check_operands(folder, character) || !output_check_links(folder, &owner->search))
    return EXIT_BAD_INPUT;
  mod planned;
  bool written = mod_plan(&planned, folder, owner, character, chosen->games, chosen->game_count) &&
                 write_mod(owner, &planned);
  mod_free(&planned);
  if (written) print_next_steps(folder);
  return written ? EXIT_OK : EXIT_BAD_INPUT;
}

const command init_command = {
    .name = "init",
    .usage = "DIR [CHARACTER]",
    .summary = "start a mod",
    .details =
        "Makes a working mod in DIR, and lists its files: rules that extend the character's own,\n"
        "its sidecars, a scenario with its expected trace, and types and settings for an editor.\n"
        "It overwrites nothing. Then give DIR to any command in place of a character:\n\n"
        "  md25 view DIR\n"
        "  md25 trace DIR --expect DIR/expected.tsv",
    .least_operands = 1,
    .most_operands = 2,
    .mods = MODS_NOT_OPENED,
    .run = run_init,
};
