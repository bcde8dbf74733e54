#include "server.h"

#include <stdarg.h>
#include <stdio.h>

q2_imports engine;
q2_exports *game;
running_mod *mod;

void server_warn(const char *file, int line, const char *format, ...) {
  char text[512];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  md25_message message = {sizeof message, MD25_WARNING, file, line, text};
  const md25_host *host = running_mod_host(mod);
  host->report(host->user, &message);
}

void server_say_once(bool *said, const char *text) {
  if (!*said) engine.print("md25: %s\n", text);
  *said = true;
}
