#include "gl_painter.h"

#include <SDL.h>
#include <SDL_image.h>
#include <epoxy/gl.h>

enum { POSITION, NORMAL, TEXCOORD }; // the vertex shader's locations

static const char vertex_source[] =
    "#version 330 core\n"
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in vec3 normal;\n"
    "layout(location = 2) in vec2 texcoord;\n"
    "uniform mat4 camera, model;\n"
    "uniform vec3 origin;\n"
    "out vec2 skin_position;\n"
    "out float light;\n"
    "void main() {\n"
    "  const vec3 sun = vec3(0.36, -0.48, 0.8);\n"
    "  gl_Position = camera * (model * vec4(position, 1) + vec4(origin, 0));\n"
    "  light = 0.75 + 0.25 * dot(normalize(mat3(model) * normal), sun);\n"
    "  skin_position = texcoord;\n"
    "}\n";

// Alpha cuts holes and is never blended, so parts may be drawn in any order.
static const char fragment_source[] = "#version 330 core\n"
                                      "uniform sampler2D skin;\n"
                                      "uniform bool opaque;\n"
                                      "in vec2 skin_position;\n"
                                      "in float light;\n"
                                      "out vec4 colour;\n"
                                      "void main() {\n"
                                      "  vec4 paint = texture(skin, skin_position);\n"
                                      "  if (!opaque && paint.a < 0.5) discard;\n"
                                      "  colour = vec4(paint.rgb * light, 1);\n"
                                      "}\n";

// The key is a copy, since an md25_skin lasts only as long as its character.
typedef struct cached_skin {
  struct cached_skin *next;
  GLuint texture;
  uint64_t pixels_id; // or 0
  char path[];        // or ""
} cached_skin;

struct gl_painter {
  const md25_host *host;
  cached_skin *skins;
  GLuint program, vertex_array, vertices, texcoords, indices;
  GLint camera, model, origin, opaque; // the uniforms' locations
};

// ---- Skins -------------------------------------------------------------------------------------

// Some tools write a fourth byte and leave it 0. Such an image is meant to be solid.
static void mend_unused_alpha(SDL_Surface *image) {
  SDL_Color *pixels = image->pixels;
  int count = image->w * image->h;
  for (int i = 0; i < count; i++) {
    if (pixels[i].a >= 128) return;
  }
  for (int i = 0; i < count; i++) pixels[i].a = SDL_ALPHA_OPAQUE;
}

// Returns RGBA, or NULL with SDL's error set.
static SDL_Surface *read_image(const md25_host *host, const char *path) {
  md25_file file = {0};
  if (host->read_file(host->user, path, &file) != MD25_FILE_READ) {
    SDL_SetError("cannot read it");
    return NULL;
  }
  const char *dot = SDL_strrchr(path, '.'); // a TGA is known only by its name
  SDL_RWops *bytes = SDL_RWFromConstMem(file.bytes, (int)file.size);
  SDL_Surface *decoded = IMG_LoadTyped_RW(bytes, 1, dot ? dot + 1 : NULL);
  if (host->release_file) host->release_file(host->user, &file);
  if (!decoded) return NULL;
  SDL_Surface *image = SDL_ConvertSurfaceFormat(decoded, SDL_PIXELFORMAT_RGBA32, 0);
  SDL_FreeSurface(decoded);
  if (image) mend_unused_alpha(image);
  return image;
}

static void upload_pixels(int width, int height, const void *rgba) {
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
  glGenerateMipmap(GL_TEXTURE_2D);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
}

static void upload_skin(const md25_host *host, const md25_skin *skin) {
  static const uint8_t grey[4] = {190, 190, 190, 255};
  SDL_Surface *image = skin->image ? read_image(host, skin->image) : NULL;
  if (skin->image && !image) SDL_Log("%s: %s", skin->image, SDL_GetError());
  if (image) {
    upload_pixels(image->w, image->h, image->pixels);
  } else if (skin->pixels) {
    upload_pixels(skin->pixels->width, skin->pixels->height, skin->pixels->rgba);
  } else {
    upload_pixels(1, 1, grey);
  }
  SDL_FreeSurface(image);
}

static void bind_skin(gl_painter *self, const md25_skin *skin) {
  const char *path = skin->image ? skin->image : "";
  uint64_t pixels_id = skin->pixels ? skin->pixels->id : 0;
  for (const cached_skin *known = self->skins; known; known = known->next) {
    if (known->pixels_id != pixels_id || SDL_strcmp(known->path, path) != 0) continue;
    glBindTexture(GL_TEXTURE_2D, known->texture);
    return;
  }
  size_t path_size = SDL_strlen(path) + 1;
  cached_skin *added = SDL_malloc(sizeof *added + path_size);
  if (!added) return;
  added->next = self->skins;
  added->pixels_id = pixels_id;
  SDL_memcpy(added->path, path, path_size);
  self->skins = added;
  glGenTextures(1, &added->texture);
  glBindTexture(GL_TEXTURE_2D, added->texture);
  upload_skin(self->host, skin);
}

static void drop_skin(cached_skin **link) {
  cached_skin *dropped = *link;
  *link = dropped->next;
  glDeleteTextures(1, &dropped->texture);
  SDL_free(dropped);
}

// Pixels do not say which model holds them, so those go at any change.
void gl_painter_forget(gl_painter *self, const char *path) {
  for (cached_skin **link = &self->skins; *link;) {
    if ((*link)->pixels_id != 0 || SDL_strcmp((*link)->path, path) == 0) {
      drop_skin(link);
    } else {
      link = &(*link)->next;
    }
  }
}

// ---- Drawing -----------------------------------------------------------------------------------

static void fill_buffer(GLenum target, GLuint buffer, const void *items, int count, size_t size) {
  glBindBuffer(target, buffer);
  glBufferData(target, count * (GLsizeiptr)size, items, GL_STREAM_DRAW);
}

// md25 blends the vertices straight into OpenGL's buffer.
static bool upload_part(const gl_painter *self, const md25_part *part) {
  const md25_mesh *mesh = part->mesh;
  if (mesh->vertex_count == 0) return false;
  fill_buffer(GL_ELEMENT_ARRAY_BUFFER, self->indices, mesh->indices, mesh->index_count,
              sizeof(uint32_t));
  fill_buffer(GL_ARRAY_BUFFER, self->texcoords, mesh->texcoords, mesh->vertex_count,
              2 * sizeof(float));
  fill_buffer(GL_ARRAY_BUFFER, self->vertices, NULL, mesh->vertex_count, sizeof(md25_vertex));
  md25_vertex *vertices = glMapBuffer(GL_ARRAY_BUFFER, GL_WRITE_ONLY);
  if (!vertices) return false;
  md25_part_vertices(part, vertices, mesh->vertex_count);
  return glUnmapBuffer(GL_ARRAY_BUFFER);
}

static void draw_part(gl_painter *self, const md25_part *part, const float origin[3]) {
  if (!upload_part(self, part)) return;
  glUniformMatrix4fv(self->model, 1, GL_FALSE, part->matrix);
  glUniform3fv(self->origin, 1, origin);
  glFrontFace(part->mesh->clockwise ? GL_CW : GL_CCW);
  for (int i = 0; i < part->mesh->surface_count; i++) {
    const md25_surface *surface = &part->mesh->surfaces[i];
    if (part->skins[i].hidden) continue;
    bind_skin(self, &part->skins[i]);
    glUniform1i(self->opaque, part->skins[i].opaque);
    size_t offset = (size_t)surface->first_index * sizeof(uint32_t);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer
    glDrawElements(GL_TRIANGLES, surface->index_count, GL_UNSIGNED_INT, (const void *)offset);
  }
}

void gl_painter_draw(gl_painter *self, const md25_pose *pose, const float origin[3],
                     const float camera[16], const float eye[3]) {
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_CULL_FACE);
  glUseProgram(self->program);
  glBindVertexArray(self->vertex_array);
  glActiveTexture(GL_TEXTURE0);
  glUniformMatrix4fv(self->camera, 1, GL_FALSE, camera);
  for (int i = 0; i < pose->part_count; i++) {
    draw_part(self, &pose->parts[i], pose->parts[i].at_eye ? eye : origin);
  }
  glFrontFace(GL_CCW);
  glBindVertexArray(0);
}

// ---- Creating and destroying -------------------------------------------------------------------

static void attach_shader(GLuint program, GLenum type, const char *source) {
  GLuint shader = glCreateShader(type);
  glShaderSource(shader, 1, &source, NULL);
  glCompileShader(shader);
  char log[1024] = "";
  glGetShaderInfoLog(shader, sizeof log, NULL, log);
  if (*log) SDL_Log("%s", log);
  glAttachShader(program, shader);
  glDeleteShader(shader); // it lasts as long as the program
}

static bool create_program(gl_painter *self) {
  self->program = glCreateProgram();
  attach_shader(self->program, GL_VERTEX_SHADER, vertex_source);
  attach_shader(self->program, GL_FRAGMENT_SHADER, fragment_source);
  glLinkProgram(self->program);
  GLint linked = GL_FALSE;
  glGetProgramiv(self->program, GL_LINK_STATUS, &linked);
  self->camera = glGetUniformLocation(self->program, "camera");
  self->model = glGetUniformLocation(self->program, "model");
  self->origin = glGetUniformLocation(self->program, "origin");
  self->opaque = glGetUniformLocation(self->program, "opaque");
  return linked;
}

static void add_attribute(GLuint location, GLuint buffer, int floats, int stride, size_t offset) {
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer
  glVertexAttribPointer(location, floats, GL_FLOAT, GL_FALSE, stride, (const void *)offset);
  glEnableVertexAttribArray(location);
}

static void create_buffers(gl_painter *self) {
  glGenBuffers(1, &self->vertices);
  glGenBuffers(1, &self->texcoords);
  glGenBuffers(1, &self->indices);
  glGenVertexArrays(1, &self->vertex_array);
  glBindVertexArray(self->vertex_array);
  add_attribute(POSITION, self->vertices, 3, sizeof(md25_vertex), offsetof(md25_vertex, position));
  add_attribute(NORMAL, self->vertices, 3, sizeof(md25_vertex), offsetof(md25_vertex, normal));
  add_attribute(TEXCOORD, self->texcoords, 2, 0, 0);
  glBindVertexArray(0);
}

gl_painter *gl_painter_create(const md25_host *host) {
  gl_painter *self = SDL_calloc(1, sizeof *self);
  if (!self || !create_program(self)) {
    SDL_Log("cannot make the painter, which needs OpenGL 3.3");
    gl_painter_destroy(self);
    return NULL;
  }
  self->host = host;
  create_buffers(self);
  return self;
}

void gl_painter_destroy(gl_painter *self) {
  if (!self) return;
  while (self->skins) drop_skin(&self->skins);
  glDeleteBuffers(3, (const GLuint[]){self->vertices, self->texcoords, self->indices});
  glDeleteVertexArrays(1, &self->vertex_array);
  glDeleteProgram(self->program);
  SDL_free(self);
}
