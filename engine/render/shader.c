#include "render/shader.h"

#include "base/memory.h"
#include "base/report.h"

static bool attach(GLuint program, GLenum stage, const char *library, const char *source) {
  const char *pieces[] = {"#version 330 core\n", library, "#line 1\n", source};
  GLuint shader = glCreateShader(stage);
  glShaderSource(shader, COUNT_OF(pieces), pieces, NULL);
  glCompileShader(shader);

  GLint compiled = GL_FALSE;
  char log[1024] = "";
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  glGetShaderInfoLog(shader, sizeof log, NULL, log);
  glAttachShader(program, shader);
  glDeleteShader(shader); // it lasts as long as the program
  return compiled || FAIL(NULL, 0, "the graphics driver cannot compile a shader: %s", log);
}

static bool link_program(GLuint program) {
  GLint linked = GL_FALSE;
  char log[1024] = "";
  glLinkProgram(program);
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  glGetProgramInfoLog(program, sizeof log, NULL, log);
  return linked || FAIL(NULL, 0, "the graphics driver cannot link a shader: %s", log);
}

GLuint shader_build(const char *vertex, const char *library, const char *fragment) {
  GLuint program = glCreateProgram();
  if (attach(program, GL_VERTEX_SHADER, "", vertex) &&
      attach(program, GL_FRAGMENT_SHADER, library, fragment) && link_program(program)) {
    return program;
  }
  glDeleteProgram(program);
  return 0;
}

GLint shader_uniform(const char *name) {
  GLint program = 0;
  glGetIntegerv(GL_CURRENT_PROGRAM, &program);
  return glGetUniformLocation((GLuint)program, name);
}
