// One colour, through an image's alpha or solid.
uniform sampler2D image;
uniform bool solid;
uniform vec4 tint;

in vec2 image_position;

out vec4 colour;

void main() {
  colour = vec4(tint.rgb, tint.a * (solid ? 1.0 : texture(image, image_position).a));
}
