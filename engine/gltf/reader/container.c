#include "gltf/reader/container.h"

#include "base/memory.h"
#include "plugins/files/src/input_file.h"
#include "plugins/md25/src/base/bytes.h"
#include "plugins/md25/src/base/encoding.h"

#include <stdlib.h>
#include <string.h>

enum { GLB_HEADER = 12, CHUNK_HEADER = 8, MOST_JSON_VALUES = 8000000 };

static const char try_again[] = "export or download it again";

static bool refuse_version(gltf_document *document, const char *version) {
  return document_fail(document, 0,
                       "it is glTF %.20s, and only glTF 2.0 is read; export it as that", version);
}

static bool find_chunks(gltf_document *document, md25_file file, md25_file *json) {
  const uint8_t *bytes = file.bytes;
  if (file.size < GLB_HEADER + CHUNK_HEADER)
    return document_fail(document, 0, "it is cut short, at %zu bytes; %s", file.size, try_again);
  char version[24];
  snprintf(version, sizeof version, "%zu", (size_t)read_u32(bytes + 4));
  if (strcmp(version, "2") != 0) return refuse_version(document, version);
  size_t end = read_u32(bytes + 8);
  if (end > file.size)
    return document_fail(document, 0, "it is cut short, at %zu of %zu bytes; %s", file.size, end,
                         try_again);
  *json = (md25_file){0};
  for (size_t at = GLB_HEADER; at + CHUNK_HEADER <= end;) {
    md25_file chunk = {bytes + at + CHUNK_HEADER, read_u32(bytes + at)};
    if (chunk.size > end - at - CHUNK_HEADER)
      return document_fail(document, 0, "the chunk at byte %zu runs past the end; %s", at,
                           try_again);
    if (!json->bytes && memcmp(bytes + at + 4, "JSON", 4) == 0) *json = chunk;
    if (!document->binary.bytes && memcmp(bytes + at + 4, "BIN", 4) == 0) document->binary = chunk;
    at += CHUNK_HEADER + chunk.size;
  }
  if (!json->bytes) return document_fail(document, 0, "it has no JSON chunk; %s", try_again);
  // The padding should be spaces, but some exporters use zeros.
  while (json->size && ((const uint8_t *)json->bytes)[json->size - 1] == 0) json->size--;
  return true;
}

// No fewer than the JSON holds. Parsed, each takes many times the room that it does as text.
static size_t count_values(const char *text) {
  size_t count = 0;
  for (; *text; text++) count += *text == ',' || *text == '[' || *text == '{';
  return count;
}

static bool parse_text(gltf_document *document, const char *text) {
  if (!text || text[strspn(text, " \t\n")] != '{')
    return document_fail(document, 0,
                         "it is not a glTF file; export it as glTF 2.0 (.glb or .gltf)");
  if (count_values(text) > MOST_JSON_VALUES)
    return document_fail(document, 0,
                         "its JSON has more than %d values, which is the limit; export fewer clips",
                         MOST_JSON_VALUES);
  json_error_t error;
  document->root = json_loads(text, JSON_DECODE_INT_AS_REAL, &error);
  return document->root || document_fail(document, SDL_max(error.line, 0),
                                         "bad JSON at column %d: %s; mend it, or %s", error.column,
                                         error.text, try_again);
}

static bool check_version(gltf_document *document) {
  element root = document_root(document), asset = element_object(&root, "asset");
  // The first version kept its meshes by name, and often did not give its number.
  if (json_is_object(json_object_get(root.json, "meshes"))) return refuse_version(document, "1");
  if (!element_require(&asset, "version")) return false;
  const char *version = element_string(&asset, "version", "2.0");
  if (strcmp(version, "2") != 0 && !text_starts_with(version, "2."))
    return refuse_version(document, version);
  const char *least = element_string(&asset, "minVersion", "2.0");
  return strcmp(least, "2.0") == 0 || refuse_version(document, least);
}

// Extensions of materials and lights count, since they change only the shading.
static bool is_supported(const char *extension) {
  static const char *const names[] = {"KHR_mesh_quantization", "EXT_meshopt_compression",
                                      "KHR_texture_transform", "EXT_texture_webp",
                                      "KHR_lights_punctual"};
  for (int i = 0; i < COUNT_OF(names); i++) {
    if (strcmp(extension, names[i]) == 0) return true;
  }
  return text_starts_with(extension, "KHR_materials_");
}

static const char *how_to_avoid(const char *extension) {
  static const struct {
    const char *name, *advice;
  } ways[] = {
      {"KHR_draco_mesh_compression",
       "export it without Draco: in Blender, untick Compression in the glTF exporter"},
      {"KHR_meshopt_compression", "export it without compression: with gltfpack, leave out -c"},
      {"KHR_texture_basisu", "export it with PNG or JPEG images: with gltfpack, leave out -tc"},
      {"EXT_texture_avif", "export it with PNG or JPEG images"},
      {"EXT_mesh_gpu_instancing", "export it without instances: in Blender, untick GPU Instances"}};
  for (int i = 0; i < COUNT_OF(ways); i++) {
    if (strcmp(extension, ways[i].name) == 0) return ways[i].advice;
  }
  return "turn that extension off in the exporter, and export it again";
}

static bool check_extensions(gltf_document *document) {
  element root = document_root(document), required = element_array(&root, "extensionsRequired");
  for (int i = 0; i < element_length(&required); i++) {
    const char *name = json_string_value(json_array_get(required.json, (size_t)i));
    if (!name) return element_fail(&required, NULL, "must hold strings");
    if (!is_supported(name))
      return document_fail(document, 0, "it requires the extension %.80s, which md25 lacks; %s",
                           name, how_to_avoid(name));
  }
  return !document->failed;
}

bool gltf_open_container(gltf_document *document, md25_file file) {
  if (file.size == 0) return document_fail(document, 0, "it is empty; %s", try_again);
  const char *stand_in = mdi_failed_download(file);
  if (stand_in) return document_fail(document, 0, "%s", stand_in);
  document->stored = file.size;
  md25_file json = file;
  bool is_glb = file.size >= 4 && memcmp(file.bytes, "glTF", 4) == 0;
  if (is_glb && !find_chunks(document, file, &json)) return false;
  char *text = input_file_text(json.bytes, json.size);
  bool parsed = parse_text(document, text);
  free(text);
  return parsed && check_version(document) && check_extensions(document);
}
