#include "formats/detect.h"

#include "base/path.h"
#include "formats/mesh/md2.h"
#include "formats/mesh/md3.h"
#include "formats/mesh/mdl.h"
#include "formats/skeletal/dpm.h"
#include "formats/skeletal/iqm.h"
#include "formats/skeletal/psk.h"
#include "formats/skeletal/zym.h"

#include <string.h>

static const struct {
  const char *magic;
  model *(*read)(loader *load, const char *path, md25_file file);
} readers[] = {
    {"IDP2", mdi_read_md2},    {"IDP3", mdi_read_md3},    {IQM_MAGIC, mdi_read_iqm},
    {DPM_MAGIC, mdi_read_dpm}, {ZYM_MAGIC, mdi_read_zym}, {PSK_MAGIC, mdi_read_psk},
    {"IDPO", mdi_read_mdl},
};

model *mdi_read_model(loader *load, const char *path, md25_file file) {
  for (int i = 0; i < COUNT_OF(readers); i++) {
    size_t compared = strlen(readers[i].magic);
    if (file.size < compared) compared = file.size; // so that a short file is called truncated
    if (compared == 0 || memcmp(file.bytes, readers[i].magic, compared) == 0) {
      return readers[i].read(load, path, file);
    }
  }
  if (mdi_ends_with(path, ".gltf") || (file.size >= 4 && memcmp(file.bytes, "glTF", 4) == 0)) {
    mdi_fail(load, (place){path, 0},
             "this is a glTF, which only the md25 program reads; run \"md25 bake\" on it, and load "
             "what that writes");
  }
  mdi_fail(load, (place){path, 0},
           "not an MD2, MD3, MDL, IQM, DPM, ZYM or PSK model by its first bytes, or an OBJ by its "
           "name; export it as one");
}
