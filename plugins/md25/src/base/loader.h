// One attempt to load something. An error is reported and ends the attempt at once, by longjmp, and
// all memory belongs to an arena, so readers neither check for failure nor clean up.
#ifndef MD25_BASE_LOADER_H
#define MD25_BASE_LOADER_H

#include "base/arena.h"
#include "base/encoding.h"
#include "base/text.h"

#include <setjmp.h>

// What has been learned of the host's files. A load has its own, unless the host lends one.
struct md25_cache {
  md25_host host;
  arena memory;
  struct listings *listings;    // NULL before the first folder is listed
  struct shader_index *shaders; // NULL before the first shader is sought
};

typedef struct loader {
  const md25_host *host;
  const char *subject; // the path being loaded
  bool thorough;       // as in md25_character_options
  arena kept;          // lasts as long as what is loaded
  arena scratch;       // freed when the attempt ends
  md25_file file;      // the one file that is open, if has_file
  bool has_file;
  const char *warned_file; // the file of the latest warnings
  int warning_count;       // how many that file has had
  int64_t borrowed_bytes;  // of poses that have been retargeted
  size_t taken_bytes;      // kept and scratch together
  int scene_total;         // in all the lists that have been kept
  md25_cache *cache;
  bool caching;   // while this is set, mdi_scratch gives the cache's memory
  bool forgiving; // within mdi_try_job
  jmp_buf escape;
} loader;

typedef void loader_job(loader *load, void *context);

// Runs a job. On success `kept` receives the memory that it kept; on failure nothing is left.
bool mdi_run_loader(const md25_host *host, const char *subject, loader_job *job, void *context,
                    arena *kept);

// Runs a job that reads a file which the load can do without. An error in it is only a warning,
// and gives false. Running out of memory still ends the load.
bool mdi_try_job(loader *load, loader_job *job, void *context);

_Noreturn void mdi_fail(loader *load, place where, const char *format, ...) PRINTF_LIKE(3, 4);
_Noreturn void mdi_fail_for_memory(loader *load);
_Noreturn void mdi_abandon(loader *load); // after an error that has been reported already
void mdi_warn(loader *load, place where, const char *format, ...) PRINTF_LIKE(3, 4);

// Zeroed arrays. Kept memory lasts as long as what is loaded; scratch memory only until the load
// ends.
void *mdi_keep(loader *load, int count, size_t item_size);
void *mdi_scratch(loader *load, int count, size_t item_size);

// Kept memory that is not zeroed, for a large array that is about to be filled.
void *mdi_keep_unfilled(loader *load, size_t size);

// Grows a scratch array of `count` items, which starts as NULL, to hold one more. It may move.
void *mdi_extend(loader *load, void *items, int count, size_t item_size);

// Strings in kept memory. mdi_keep_name makes its text printable; mdi_format, which is also for
// paths, does not.
char *mdi_keep_name(loader *load, span name);
char *mdi_format(loader *load, const char *format, ...) PRINTF_LIKE(2, 3);

// Opens a file as load->file, closing the one before. Returns false if it is missing.
bool mdi_open(loader *load, const char *path);

// The same, but a file that cannot be read counts as missing, and its contents are not judged.
bool mdi_try_open(loader *load, const char *path);

// As mdi_open, for a file that the load may not need: a failed download is a warning, and gives
// false.
bool mdi_open_or_warn(loader *load, const char *path);

// Whether a file is there to be read. Closes the open file.
bool mdi_exists(loader *load, const char *path);

// Decodes a text file into scratch memory.
decoded_text mdi_text_of(loader *load, const char *path, md25_file file);

// The same, without the limit of MAX_TEXT_MIB, for a caller that has checked a limit of its own.
decoded_text mdi_text_of_any_size(loader *load, const char *path, md25_file file);

#endif
