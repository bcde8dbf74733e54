#include "gltf/reader/materials.h"

#include "base/memory.h"
#include "gltf/reader/uri.h"

#include <math.h>
#include <stdlib.h>

// OpenGL's numbers, which samplers use.
enum { NEAREST = 9728, CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648 };

// The first byte tells glTF's three kinds of image apart.
static const char *file_ending(const buffer *image) {
  int first = image->size ? image->bytes[0] : 0;
  if (first == 'R') return "webp";
  return first == 0xff ? "jpg" : "png";
}

static gltf_image read_image(gltf_reader *reader, int index) {
  element source = document_item(&reader->document, "images", index);
  const char *uri = element_string(&source, "uri", NULL);
  gltf_image image = {.name = uri ? gltf_uri_name(uri) : NULL};
  gltf_view view = {0};
  if (uri) {
    char *problem = gltf_uri_read(&reader->document, uri, &image.bytes);
    if (problem)
      element_warn(&source, "%s", problem);
    else if (!image.bytes.size)
      element_warn(&source, "it is empty; export the file again");
    free(problem);
    reader->document.stored += image.bytes.size;
    element_spend(&source, image.bytes.size, 1);
  } else if (!element_has(&source, "bufferView")) {
    element_warn(&source, "it has no uri or bufferView; export the file again, with its images");
  } else if (gltf_view_find(&reader->accessors.views, &source, &view) && view.size &&
             element_spend(&source, view.size, 1)) {
    buffer_bytes(&image.bytes, view.bytes, view.size);
  }
  if (!image.name) image.name = text_format("image%d.%s", index, file_ending(&image.bytes));
  return image;
}

static int find_image(gltf_reader *reader, const element *texture) {
  int index = element_index(texture, "source", "images");
  element webp = element_extension(texture, "EXT_texture_webp");
  if (index < 0) index = element_index(&webp, "source", "images");
  if (index < 0 && element_has(texture, "extensions"))
    element_warn(texture, "its image is of a kind that md25 lacks; export PNG or JPEG images");
  if (index < 0) return -1;
  gltf *result = reader->result;
  if (!reader->images[index]) {
    result->images = grow_array(result->images, result->image_count, sizeof *result->images);
    result->images[result->image_count++] = read_image(reader, index);
    reader->images[index] = result->image_count;
  }
  return reader->images[index] - 1;
}

static gltf_wrap read_wrap(const element *sampler, const char *key) {
  size_t wrap = element_size(sampler, key, 0);
  if (wrap == CLAMP_TO_EDGE) return GLTF_CLAMP;
  return wrap == MIRRORED_REPEAT ? GLTF_MIRROR : GLTF_REPEAT;
}

// `use` is a material's reference to a texture, and may be absent.
static void read_texture(gltf_reader *reader, const element *use, gltf_material *material) {
  int index = element_index(use, "index", "textures");
  if (index < 0) return;
  element texture = document_item(&reader->document, "textures", index);
  material->image = find_image(reader, &texture);
  index = element_index(&texture, "sampler", "samplers");
  if (index < 0) return;
  element sampler = document_item(&reader->document, "samplers", index);
  material->wrap[0] = read_wrap(&sampler, "wrapS");
  material->wrap[1] = read_wrap(&sampler, "wrapT");
  material->nearest = element_size(&sampler, "magFilter", 0) == NEAREST;
}

static void read_mapping(const element *use, material_place *place) {
  element transform = element_extension(use, "KHR_texture_transform");
  float offset[2] = {0, 0}, scale[2] = {1, 1}, angle = element_number(&transform, "rotation", 0);
  element_numbers(&transform, "offset", offset, 2);
  element_numbers(&transform, "scale", scale, 2);
  place->texcoord_set = (int)element_size(&transform, "texCoord", element_size(use, "texCoord", 0));
  float mapping[2][3] = {{scale[0] * cosf(angle), scale[1] * sinf(angle), offset[0]},
                         {-scale[0] * sinf(angle), scale[1] * cosf(angle), offset[1]}};
  memcpy(place->mapping, mapping, sizeof mapping);
}

// Returns the material's reference to the texture that the colour multiplies.
static element read_colour(const element *source, float *colour) {
  element glossy = element_extension(source, "KHR_materials_pbrSpecularGlossiness");
  element model = glossy.json ? glossy : element_object(source, "pbrMetallicRoughness");
  element_numbers(&model, glossy.json ? "diffuseFactor" : "baseColorFactor", colour, 4);
  if (colour[0] + colour[1] + colour[2] > 0 || !element_has(source, "emissiveFactor"))
    return element_object(&model, glossy.json ? "diffuseTexture" : "baseColorTexture");
  // A black material that glows is how Blender writes an Emission shader.
  element_numbers(source, "emissiveFactor", colour, 3);
  return element_object(source, "emissiveTexture");
}

static void add_material(gltf_reader *reader, const element *source, material_place *place) {
  static const char *const alpha_modes[] = {"OPAQUE", "MASK", "BLEND", NULL};
  gltf_material material = {.name = gltf_copy_name(source),
                            .colour = {1, 1, 1, 1},
                            .image = -1,
                            .alpha = (gltf_alpha)element_choice(source, "alphaMode", alpha_modes),
                            .cutoff = element_number(source, "alphaCutoff", 0.5F),
                            .two_sided = element_flag(source, "doubleSided")};
  element use = read_colour(source, material.colour);
  for (int i = 0; i < 4; i++) material.colour[i] = glm_clamp_zo(material.colour[i]);
  read_texture(reader, &use, &material);
  gltf *result = reader->result;
  *place = (material_place){.read = true, .material = result->material_count};
  read_mapping(&use, place);
  result->materials = grow_array(result->materials, result->material_count, sizeof material);
  result->materials[result->material_count++] = material;
}

const material_place *gltf_read_material(gltf_reader *reader, const element *primitive) {
  gltf_document *document = &reader->document;
  int index = element_index(primitive, "material", "materials");
  material_place *place =
      &reader->materials[index < 0 ? document_count(document, "materials") : index];
  if (!place->read) {
    element source =
        index < 0 ? (element){.document = document} : document_item(document, "materials", index);
    add_material(reader, &source, place);
  }
  return document->failed ? NULL : place;
}
