// Irrlicht, with its null driver, through its public interface.
#ifndef BENCH_PEER_H
#define BENCH_PEER_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct peer_mesh peer_mesh;

// From an MD2 in memory. Returns NULL if it cannot.
peer_mesh *peer_load(const void *bytes, size_t size);
void peer_free(peer_mesh *mesh);

// Blends a pose with the next, halfway.
void peer_blend(peer_mesh *mesh, int pose);

#ifdef __cplusplus
}
#endif

#endif
