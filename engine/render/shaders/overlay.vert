// A parallelogram on the screen, drawn as a strip of four corners. All are fractions of the screen.
uniform vec2 corner;
uniform vec4 sides; // the image's top edge, then its left edge

out vec2 image_position;

void main() {
  image_position = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  vec2 at = corner + image_position.x * sides.xy + image_position.y * sides.zw;
  gl_Position = vec4(2.0 * at.x - 1.0, 1.0 - 2.0 * at.y, 0, 1);
}
