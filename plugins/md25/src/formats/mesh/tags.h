// UFO: Alien Invasion's .tag files, which give an MD2 its tags.
#ifndef MD25_FORMATS_MESH_TAGS_H
#define MD25_FORMATS_MESH_TAGS_H

#include "model/model.h"

void mdi_read_tags(loader *load, const char *path, md25_file file, model *to);

// Whether a .tag file has as many poses as a model.
bool mdi_tags_fit(md25_file file, const model *m);

#endif
