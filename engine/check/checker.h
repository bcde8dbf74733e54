// What `md25 check` knows as it works, and its checks of single files. find_files.c finds the
// files. Faults are reported and counted there, so no check returns a verdict.
#ifndef ENGINE_CHECK_CHECKER_H
#define ENGINE_CHECK_CHECKER_H

#include "check/tally.h"
#include "mod/mod.h"
#include "pack/target.h"

// One run of the command.
typedef struct check_run {
  const char *const *games; // from --game
  int game_count;
  name_set rules;            // as the user typed them: to try on each character in place of its own
  bool rules_option;         // some came from --rules, so they take the place of a mod's too
  bool rules_tried;          // on some character
  name_set mods;             // the identities of the manifests that have been checked
  const pack_target *target; // from --for, or NULL
  tally totals;
} check_run;

// The work on one search path. Each mod has its own, so that nothing else affects its check.
typedef struct checker {
  check_run *run;
  host *host;
  name_set seen;  // a tag and an identity for each thing checked, so that links repeat nothing
  name_set rules; // the run's, as paths on this search path
  bool rules_located;
  bool on_stand_in;    // no character was found, so the rules are tried on the demo
  bool replaced_files; // it is in a pack without its game, where a missing skin means nothing
  const mod *mod;      // the one that lies on top of the search path, or NULL
} checker;

void checker_free(checker *self);

// One name for a file or a folder, however it was reached. The caller frees it.
char *checker_identify(const search_path *search, const char *path);

// True the first time that it is called with a tag, such as "folder", for one file or folder.
bool checker_first_visit(checker *self, const char *tag, const char *path);

// The rules that the user named. Those that are missing are reported on the first call.
const name_set *checker_named_rules(checker *self);

// Loads a character or a lone model, and prints its parts. Returns NULL if it cannot be used.
md25_character *checker_load(checker *self, const char *path);

// As check_rules, and notes the files that were read.
void checker_run_rules(checker *self, const md25_character *character, const char *rules,
                       const scenario *played);

// Reports what the run's target, if it has one, makes of a character that loads.
void check_for_target(checker *self, const char *path);

// Each of these does nothing if its file has been checked already.
void check_character(checker *self, const char *path);
void check_model(checker *self, const char *path, bool with_rules);
void check_sidecar(checker *self, const char *path);
void check_clip_map(checker *self, const char *path);
void check_download(checker *self, const char *path); // warns of a Git LFS pointer or a web page
void check_module(checker *self, const char *path, const md25_character *character);

#endif
