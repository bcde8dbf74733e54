// One colour, for wires and ghosts. It can be made to thin out where the surface faces the eye.
uniform vec3 eye;
uniform vec4 tint;
uniform float hollowness;

in vec3 position;
in vec3 normal;

out vec4 colour;

void main() {
  float facing = abs(dot(normal, normalize(eye - position))) / max(length(normal), 1e-4);
  colour = vec4(tint.rgb, tint.a * (1.0 - hollowness * facing));
}
