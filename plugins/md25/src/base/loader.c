#include "base/loader.h"

#include "base/path.h"

#include <stdio.h>
#include <string.h>

enum { MAX_WARNINGS_A_FILE = 50, MAX_LOAD_MIB = 768 };

static void close_file(loader *load) {
  if (load->has_file) load->host->release_file(load->host->user, &load->file);
  load->has_file = false;
}

static bool attempt(loader *load, loader_job *job, void *context) {
  if (setjmp(load->escape) != 0) return false;
  job(load, context);
  return true;
}

bool mdi_run_loader(const md25_host *host, const char *subject, loader_job *job, void *context,
                    arena *kept) {
  md25_cache own = {0};
  char path[MAX_PATH_BYTES];
  loader load = {.host = host, .subject = mdi_path_from_host(subject, path), .cache = &own};
  bool loaded = attempt(&load, job, context);
  close_file(&load);
  if (load.caching || load.cache == &own) { // a failure may have left it half filled
    mdi_arena_free(&load.cache->memory, host);
    *load.cache = (md25_cache){.host = load.cache->host};
  }
  mdi_arena_free(&load.scratch, host);
  if (!loaded) mdi_arena_free(&load.kept, host);
  *kept = load.kept;
  return loaded;
}

bool mdi_try_job(loader *load, loader_job *job, void *context) {
  jmp_buf outer;
  memcpy(outer, load->escape, sizeof outer);
  load->forgiving = true;
  bool done = attempt(load, job, context);
  memcpy(load->escape, outer, sizeof outer);
  if (!load->forgiving) mdi_abandon(load);
  load->forgiving = false;
  return done;
}

void mdi_abandon(loader *load) {
  longjmp(load->escape, 1);
}

void mdi_fail(loader *load, place where, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char text[MAX_MESSAGE];
  vsnprintf(text, sizeof text, format, arguments);
  mdi_report(load->host, load->forgiving ? MD25_WARNING : MD25_ERROR, where, "%s%s",
             load->forgiving ? "left out: " : "", text);
  va_end(arguments);
  mdi_abandon(load);
}

void mdi_fail_for_memory(loader *load) {
  load->forgiving = false;
  mdi_fail(load, (place){load->subject, 0}, "out of memory while loading");
}

void mdi_warn(loader *load, place where, const char *format, ...) {
  if (where.file != load->warned_file) load->warning_count = 0;
  load->warned_file = where.file;
  if (++load->warning_count == MAX_WARNINGS_A_FILE + 1) {
    mdi_report(load->host, MD25_WARNING, where, "more warnings follow; mend these to see them");
  }
  if (load->warning_count > MAX_WARNINGS_A_FILE) return;
  va_list arguments;
  va_start(arguments, format);
  mdi_report_list(load->host, MD25_WARNING, where, format, arguments);
  va_end(arguments);
}

// The total is limited too, since counts that are each within their limit can multiply, as skins,
// models and surfaces do.
static void *allocate(loader *load, arena *memory, int count, size_t item_size) {
  size_t room = ((size_t)MAX_LOAD_MIB << 20) - load->taken_bytes;
  if (count < 0 || (item_size > 0 && (size_t)count > room / item_size)) {
    load->forgiving = false;
    mdi_fail(load, (place){load->subject, 0},
             "loading it is over the limit of %d MiB of memory; use fewer or smaller files",
             MAX_LOAD_MIB);
  }
  load->taken_bytes += (size_t)count * item_size;
  void *items = mdi_arena_allocate(memory, load->host, (size_t)count * item_size);
  if (!items) mdi_fail_for_memory(load);
  return items;
}

void *mdi_keep(loader *load, int count, size_t item_size) {
  return allocate(load, &load->kept, count, item_size);
}

void *mdi_keep_unfilled(loader *load, size_t size) {
  void *block = mdi_arena_unfilled(&load->kept, load->host, size);
  if (!block) mdi_fail_for_memory(load);
  return block;
}

void *mdi_scratch(loader *load, int count, size_t item_size) {
  return allocate(load, load->caching ? &load->cache->memory : &load->scratch, count, item_size);
}

void *mdi_extend(loader *load, void *items, int count, size_t item_size) {
  bool full = (count & (count - 1)) == 0; // capacities are powers of two
  if (!full) return items;
  void *grown = mdi_scratch(load, count > 0 ? count * 2 : 1, item_size);
  return count > 0 ? memcpy(grown, items, (size_t)count * item_size) : grown;
}

char *mdi_keep_name(loader *load, span name) {
  char *copy = memcpy(mdi_keep(load, name.length + 1, 1), name.start, (size_t)name.length);
  mdi_make_printable(copy);
  return copy;
}

char *mdi_format(loader *load, const char *format, ...) {
  char buffer[MAX_PATH_BYTES];
  va_list arguments;
  va_start(arguments, format);
  int length = vsnprintf(buffer, sizeof buffer, format, arguments);
  va_end(arguments);
  if (length < 0 || length >= MAX_PATH_BYTES) {
    mdi_fail(load, (place){load->subject, 0}, "a path is over the limit of %d bytes; shorten it",
             MAX_PATH_BYTES - 1);
  }
  return memcpy(mdi_keep(load, length + 1, 1), buffer, (size_t)length);
}

static md25_file_status try_to_open(loader *load, const char *path) {
  close_file(load);
  load->file = (md25_file){0};
  md25_file_status status = load->host->read_file(load->host->user, path, &load->file);
  load->has_file = status == MD25_FILE_READ;
  return status;
}

static bool open_readable(loader *load, const char *path) {
  if (try_to_open(load, path) == MD25_FILE_UNREADABLE) {
    mdi_fail(load, (place){path, 0}, "cannot be read; check its permissions and its size");
  }
  return load->has_file;
}

bool mdi_open(loader *load, const char *path) {
  const char *problem = open_readable(load, path) ? mdi_failed_download(load->file) : NULL;
  if (problem) mdi_fail(load, (place){path, 0}, "%s", problem);
  return load->has_file;
}

bool mdi_try_open(loader *load, const char *path) {
  return try_to_open(load, path) == MD25_FILE_READ;
}

bool mdi_open_or_warn(loader *load, const char *path) {
  const char *problem = open_readable(load, path) ? mdi_failed_download(load->file) : NULL;
  if (problem) mdi_report(load->host, MD25_WARNING, (place){path, 0}, "%s", problem);
  return load->has_file && !problem;
}

bool mdi_exists(loader *load, const char *path) {
  bool found = try_to_open(load, path) != MD25_FILE_MISSING;
  close_file(load);
  return found;
}

decoded_text mdi_text_of(loader *load, const char *path, md25_file file) {
  if (file.size > (size_t)MAX_TEXT_MIB << 20) {
    mdi_fail(load, (place){path, 0}, "over the limit of %d MiB for a text; is it the right file?",
             MAX_TEXT_MIB);
  }
  return mdi_text_of_any_size(load, path, file);
}

// Less than decoded_capacity, which would triple a large file. In any encoding a byte below 0x80
// grows by at most a half.
static size_t room_to_decode(md25_file file) {
  size_t high = 0;
  for (size_t i = 0; i < file.size; i++) high += ((const uint8_t *)file.bytes)[i] >> 7;
  return file.size + file.size / 2 + 2 * high + 1;
}

decoded_text mdi_text_of_any_size(loader *load, const char *path, md25_file file) {
  decoded_text decoded = mdi_decode_text(file, mdi_scratch(load, 1, room_to_decode(file)));
  if (decoded.zero_line > 0) {
    mdi_fail(load, (place){path, decoded.zero_line},
             "this line has a zero byte; remove it, or save the file as plain text");
  }
  return decoded;
}
