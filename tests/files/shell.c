// Puts the files library under the control of support.py. Each line of input is "NUMBER CALL PATH",
// where the number picks one of two instances. The answer is some lines, and then an empty one.
#include <md25/files.h>

#include <stdio.h>
#include <string.h>

static void print_message(void *user, const md25_message *message) {
  printf("!%s %s:%d: %s\n", (const char *)user, message->file, message->line, message->text);
}

static void print_value(void *unused, const char *text) {
  (void)unused;
  if (text) printf("=%s\n", text);
}

static void print_file(const md25_host *host, const char *path) {
  md25_file file = {0};
  md25_file_status status = host->read_file(host->user, path, &file);
  if (status == MD25_FILE_UNREADABLE) {
    host->report(host->user, &(md25_message){sizeof(md25_message), MD25_ERROR, path, 0, "?"});
    print_value(NULL, "unreadable");
  }
  if (status != MD25_FILE_READ) return;
  putchar('=');
  for (size_t i = 0; i < file.size; i++) printf("%02x", ((const unsigned char *)file.bytes)[i]);
  putchar('\n');
  host->release_file(host->user, &file);
}

static void answer(md25_files *files, const char *call, const char *path) {
  const md25_host *host = md25_files_host(files);
  if (strcmp(call, "add") == 0 && md25_files_add(files, path)) print_value(NULL, "added");
  if (strcmp(call, "read") == 0) print_file(host, path);
  if (strcmp(call, "list") == 0) host->list_folder(host->user, path, print_value, NULL);
  if (strcmp(call, "place") == 0) print_value(NULL, md25_files_place(files, path));
  if (strcmp(call, "mod") == 0) {
    print_value(NULL, md25_files_character(files));
    print_value(NULL, md25_files_rules(files));
  }
  if (strcmp(call, "changed") == 0 && md25_files_changed(files)) {
    const char *changed = NULL;
    for (int i = 0; (changed = md25_files_changed_path(files, i)); i++) print_value(NULL, changed);
  }
}

int main(void) {
  md25_files *files[] = {
      md25_files_create(&(md25_files_options){sizeof(md25_files_options), "0", print_message}),
      md25_files_create(&(md25_files_options){sizeof(md25_files_options), "1", print_message})};
  for (char line[8192]; fgets(line, sizeof line, stdin);) {
    line[strcspn(line, "\n")] = '\0';
    char *call = line + 2, *path = strchr(call, ' ');
    if (!path) return 2;
    *path++ = '\0';
    answer(files[line[0] == '1'], call, path);
    putchar('\n');
    fflush(stdout);
  }
  md25_files_destroy(files[0]);
  md25_files_destroy(files[1]);
  return 0;
}
