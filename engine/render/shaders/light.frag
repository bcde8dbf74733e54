// The sun and its shadow, for the parts and the floor alike. Colours are linear until displayed.
uniform vec3 eye;
uniform vec3 to_sun;
uniform float scene_radius; // of a sphere round the character, in world units
uniform float blur_scale;   // the character's share of the shadow map's width
uniform mat4 world_to_shadow;
uniform sampler2DShadow shadow_map;

// From 0 in full shadow to 1 in full sun. `blur` is a fraction of the character's width.
float sunlight(vec3 point, float blur) {
  vec3 at = (world_to_shadow * vec4(point, 1)).xyz * 0.5 + 0.5;
  if (any(greaterThan(abs(at.xy - 0.5), vec2(0.5)))) return 1.0;
  at.z = min(at.z, 1.0); // the floor lies beyond the map's far plane

  blur *= blur_scale;
  const int taps = 12;
  const float golden_angle = 2.399963;
  float lit = 0.0;
  for (int i = 0; i < taps; i++) {
    float turn = golden_angle * float(i), reach = blur * sqrt((float(i) + 0.5) / float(taps));
    lit += textureLod(shadow_map, at + reach * vec3(cos(turn), sin(turn), 0), 0.0);
  }
  return lit / float(taps);
}

vec4 displayed(vec3 linear) {
  return vec4(pow(linear, vec3(1.0 / 2.2)), 1);
}
