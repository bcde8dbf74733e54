// Writes only depth, leaving the holes that a skin has.
uniform sampler2D skin;
uniform bool opaque;

in vec2 skin_position;

void main() {
  if (!opaque && texture(skin, skin_position).a < 0.5) discard;
}
