// Lights a skin with the sun, the sky, a lamp at the eye and a rim that lifts it off the floor.
uniform sampler2D skin;
uniform bool opaque;
uniform bool additive; // it gives light, and takes none
uniform bool two_sided;
uniform bool bare;

in vec3 position;
in vec3 normal;
in vec2 skin_position;

out vec4 colour;

void main() {
  vec4 paint = bare ? vec4(0.30, 0.29, 0.28, 1) : texture(skin, skin_position);
  if (additive) {
    colour = vec4(displayed(paint.rgb).rgb, opaque ? 1.0 : paint.a);
    return;
  }
  if (!opaque && paint.a < 0.5) discard;

  vec3 to_eye = normalize(eye - position);
  vec3 n = dot(normal, normal) > 1e-8 ? normalize(normal) : to_eye;
  if (two_sided && !gl_FrontFacing) n = -n;
  // Smooth normals on flat triangles would shadow themselves, so look a little off the surface.
  float lift = max(0.014, 0.004 / blur_scale) * scene_radius; // more, where the map is coarse
  float lit = sunlight(position + (n + to_sun) * lift, 0.004);
  float sun = max(dot(n, to_sun), 0.0) * lit;
  float facing = clamp(dot(n, to_eye), 0.0, 1.0);

  vec3 sky = mix(vec3(0.17, 0.16, 0.16), vec3(0.42, 0.46, 0.54), 0.5 + 0.5 * n.z);
  vec3 light = sky + vec3(1.25, 1.15, 1.0) * sun + 0.24 * facing;
  float gloss = 0.05 * sun * pow(max(dot(n, normalize(to_sun + to_eye)), 0.0), 32.0);
  vec3 rim = vec3(0.30, 0.38, 0.50) * pow(1.0 - facing, 3.0) * (0.6 + 0.4 * n.z);
  vec3 linear = paint.rgb * (light + 2.0 * rim) + 0.08 * rim + gloss;

  // Rolls highlights off, so that a pale skin in the sun keeps its detail.
  const float knee = 0.7;
  vec3 over = max(linear - knee, 0.0);
  colour = displayed(min(linear, knee) + over / (1.0 + over / (1.0 - knee)));
}
