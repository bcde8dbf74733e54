// A rectangle on the screen, drawn as a strip of four corners.
uniform vec4 rectangle; // left, top, width and height, as fractions of the screen

out vec2 image_position;

void main() {
  image_position = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  vec2 at = rectangle.xy + image_position * rectangle.zw;
  gl_Position = vec4(2.0 * at.x - 1.0, 1.0 - 2.0 * at.y, 0, 1);
}
