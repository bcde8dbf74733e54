// Writes only depth, leaving the holes that a skin has.
uniform sampler2D skin;

in vec2 skin_position;

void main() {
  if (texture(skin, skin_position).a < 0.5) discard;
}
