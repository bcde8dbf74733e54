// Poses as MDL and MD2 store them: for each point, a byte an axis and a normal from a table.
#ifndef MD25_FORMATS_MESH_BYTE_POSES_H
#define MD25_FORMATS_MESH_BYTE_POSES_H

#include "formats/common/binary.h"
#include "formats/mesh/weld.h"

enum { BYTE_POINT_SIZE = 4 };

// Where a pose's fields are in the file.
typedef struct byte_pose {
  const uint8_t *placement; // three floats of scale, then three of translation
  const uint8_t *name;      // 16 bytes
  const uint8_t *points;
} byte_pose;

// Gives a welded model its one surface, and its poses. `vertices` are from mdi_weld.
void mdi_read_byte_poses(const binary *in, const byte_pose *found, int count,
                         const corner *vertices, model *out);

#endif
