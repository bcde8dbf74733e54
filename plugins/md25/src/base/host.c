#include "base/host.h"

#include "base/text.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *reallocate_from_libc(void *user, void *block, size_t size) {
  (void)user;
  if (size > 0) return realloc(block, size);
  free(block);
  return NULL;
}

static void release_nothing(void *user, md25_file *file) {
  (void)user;
  (void)file;
}

bool mdi_host_copy(md25_host *copy, const md25_host *host) {
  *copy = (md25_host){0};
  if (!host) return false;
  memcpy(copy, host, host->size < sizeof *copy ? host->size : sizeof *copy);
  copy->size = sizeof *copy;
  if (!copy->reallocate) copy->reallocate = reallocate_from_libc;
  if (!copy->release_file) copy->release_file = release_nothing;
  if (copy->read_file) return true;
  // A host that forgot its size still deserves to hear why nothing loads.
  mdi_report(host->size == 0 ? host : copy, MD25_ERROR, (place){"md25_host", 0},
             "set .size to sizeof(md25_host), and give a .read_file callback");
  return false;
}

bool mdi_refuse_size(const md25_host *host, const char *type) {
  mdi_report(host, MD25_ERROR, (place){type, 0},
             "set .size to sizeof(%s); if it is set, this md25 is older than your header", type);
  return false;
}

void *mdi_allocate(const md25_host *host, size_t size) {
  void *block = host->reallocate(host->user, NULL, size > 0 ? size : 1);
  return block ? memset(block, 0, size) : NULL;
}

char *mdi_copy_text(const md25_host *host, const char *text) {
  char *copy = mdi_allocate(host, strlen(text) + 1);
  return copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

void mdi_free(const md25_host *host, void *block) {
  if (block) host->reallocate(host->user, block, 0);
}

void *mdi_grow(const md25_host *host, void *items, int count, int *capacity, size_t item_size) {
  if (count < *capacity) return items;
  if (count > INT_MAX / 4 || (size_t)count > SIZE_MAX / 4 / item_size) return NULL;
  int wanted = count * 2 + 8;
  void *grown = host->reallocate(host->user, items, (size_t)wanted * item_size);
  if (grown) *capacity = wanted;
  return grown;
}

void mdi_report_list(const md25_host *host, md25_severity severity, place where, const char *format,
                     va_list arguments) {
  if (!host->report) return;
  char text[MAX_MESSAGE], file[MAX_PATH_BYTES];
  vsnprintf(text, sizeof text, format, arguments);
  snprintf(file, sizeof file, "%s", where.file);
  mdi_make_printable(text);
  mdi_make_printable(file);
  host->report(host->user, &(md25_message){sizeof(md25_message), severity, file, where.line, text});
}

void mdi_report(const md25_host *host, md25_severity severity, place where, const char *format,
                ...) {
  va_list arguments;
  va_start(arguments, format);
  mdi_report_list(host, severity, where, format, arguments);
  va_end(arguments);
}
