// Two extensions to IQM, in which the program hands over what a glTF has and an IQM lacks. They
// are private to md25, and never stored. Numbers are little-endian, and have 32 bits.
#ifndef MD25_FORMATS_SKELETAL_IQM_EXTENSIONS_H
#define MD25_FORMATS_SKELETAL_IQM_EXTENSIONS_H

// For each mesh, the number of its image and its flags. Then a count of images, and for each its
// width, its height and its pixels, as in md25_pixels.
#define IQM_SKINS "md25.skins"
enum { IQM_OPAQUE = 1, IQM_TWO_SIDED = 2 };

// For each pose and each vertex: three floats, three bytes of a normal as pack_normal gives them,
// and a spare byte. The model has these poses and no skeleton, and its bones become tags.
#define IQM_VERTICES "md25.vertices"

struct binary;
struct model;

// `start` is the offset of the extension's data. The rest of the model has been read.
void mdi_read_iqm_skins(const struct binary *in, long long start, struct model *to);
void mdi_read_iqm_vertices(const struct binary *in, long long start, struct model *to);

#endif
