#include "support/packing.h"

#include "support/test.h"

char *names_in_archive(const char *path) {
  run_script(FORMAT("/usr/bin/python3 -c 'import sys, zipfile; z = zipfile.ZipFile(sys.argv[1]); "
                    "assert z.testzip() is None; print(\"\", *z.namelist(), end=\" \")' '%s' "
                    ">names.log",
                    path));
  return read_text("names.log");
}

char *contents_of_folder(const char *path) {
  run_script(FORMAT(
      "(cd '%s'; find . -type d; find . -type f -exec cksum {} +) | sort >contents.log", path));
  return read_text("contents.log");
}
