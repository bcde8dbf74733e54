#include "base/report.h"

#include "base/text.h"

#include <stdlib.h>

static struct {
  const char *label;
  int count;
  char latest[1024];
} records[] = {
    [MD25_ERROR] = {.label = "error"},
    [MD25_WARNING] = {.label = "warning"},
    [MD25_PRINT] = {.label = "print"},
};

static report_listener *listening;
static void *listening_user;

void report_listen(report_listener *listener, void *user) {
  listening = listener;
  listening_user = user;
}

// The line goes in one piece, as a console may not join up the bytes of a letter.
static void print_line(const char *prefix, const char *text) {
  char *line = text_format("%s%s\n", prefix, text);
  fflush(stdout); // keeps results and messages in order when both go to one place
  fputs(line, stderr);
  free(line);
}

void report(md25_severity severity, const char *file, int line, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = text_format_list(format, arguments);
  va_end(arguments);

  char position[16] = "";
  if (line > 0) snprintf(position, sizeof position, ":%d", line);
  const char *source = file && *file ? file : "md25";
  char *message = text_format("%s%s: %s: %s", source, position, records[severity].label, text);
  text_sanitize(message);

  if (!listening || listening(listening_user, &(md25_message){sizeof(md25_message), severity,
                                                              source, line, text})) {
    print_line("", message);
  }
  records[severity].count++;
  SDL_utf8strlcpy(records[severity].latest, message, sizeof records[severity].latest);
  free(message);
  free(text);
}

void report_note(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = text_format_list(format, arguments);
  va_end(arguments);
  text_sanitize(text);
  print_line("md25: note: ", text);
  free(text);
}

static void pass_on(void *user, const md25_message *message) {
  (void)user;
  report(message->severity, message->file, message->line, "%s", message->text);
}

files_context report_context = {.report = pass_on};

int report_count(md25_severity severity) {
  return records[severity].count;
}

const char *report_latest(md25_severity severity) {
  return records[severity].latest;
}
