// One triangle that covers the screen, carrying the ray through each pixel.
uniform mat3 screen_to_ray;

out vec3 ray;

void main() {
  vec2 corner = vec2(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1);
  ray = screen_to_ray * vec3(corner, 1);
  gl_Position = vec4(corner, 0, 1);
}
