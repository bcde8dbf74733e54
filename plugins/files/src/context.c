#include "context.h"

#include <stdlib.h>

void context_report(files_context *context, md25_severity severity, const char *file, int line,
                    const char *format, ...) {
  if (!context->report || context->out_of_memory) return; // the complaint may be false
  va_list arguments;
  va_start(arguments, format);
  char *text = checked(context, text_format_list(format, arguments));
  va_end(arguments);
  md25_message message = {sizeof message, severity, file, line, text};
  if (text) context->report(context->user, &message);
  free(text);
}

bool context_finish(files_context *context, const char *file) {
  if (!context->out_of_memory) return true;
  context->out_of_memory = false;
  md25_message message = {sizeof message, MD25_ERROR, file, 0, "out of memory"};
  if (context->report) context->report(context->user, &message);
  return false;
}
