// A tiled floor in a pool of light, fading into the backdrop. It writes no depth, so it never hides
// a part that dips below it.
uniform vec3 floor_centre; // under the character
uniform vec2 floor_scroll; // in tiles
uniform float tile_size;

in vec3 ray;

out vec4 colour;

// Tiles and the joints between them, each averaged over the pixel so that neither shimmers.
float tiles(vec2 at) {
  vec2 pixel = max(fwidth(at), 1e-5);
  vec2 before = abs(fract((at - 0.5 * pixel) * 0.5) - 0.5);
  vec2 after = abs(fract((at + 0.5 * pixel) * 0.5) - 0.5);
  vec2 square_wave = 2.0 * (before - after) / pixel;
  const float joint_width = 0.012;
  vec2 to_joint = abs(fract(at + 0.5) - 0.5);
  vec2 joint = clamp((joint_width - to_joint) / pixel + 0.5, vec2(0), 2.0 * joint_width / pixel);
  float chequer = 1.0 + 0.09 * square_wave.x * square_wave.y;
  return chequer * (1.0 - 0.3 * min(max(joint.x, joint.y), 1.0));
}

void main() {
  float rise = normalize(ray).z;
  const vec3 horizon = vec3(0.021, 0.030, 0.050), sky = vec3(0.007, 0.010, 0.019);
  vec3 backdrop = mix(horizon, sky, smoothstep(-0.1, 0.3, rise));

  float travel = (floor_centre.z - eye.z) / min(ray.z, -1e-4);
  vec3 point = eye + travel * ray;
  float pattern = tiles(point.xy / tile_size + floor_scroll);
  float away = distance(point.xy, floor_centre.xy) / scene_radius;
  if (ray.z >= 0.0 || travel <= 0.0 || away > 12.0) {
    colour = displayed(backdrop);
    return;
  }

  float lit = sunlight(point, 0.003 + 0.006 * min(away, 2.0));
  float sheltered = 1.0 - 0.3 * exp(-9.0 * away * away); // less sky reaches the feet
  vec3 light = vec3(0.075, 0.097, 0.140) * sheltered + vec3(0.205, 0.215, 0.225) * lit;
  float pool = (1.0 - smoothstep(2.0, 12.0, away)) / (1.0 + 0.3 * away * away);
  colour = displayed(mix(backdrop, light * pattern, pool));
}
