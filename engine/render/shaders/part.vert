// Blends a part's stored poses, which lie end to end in a texture buffer, by the plugin's weights.
layout(location = 0) in vec2 texcoord;

uniform usamplerBuffer poses; // two bytes a texel, so three texels a vertex
uniform int pose_count;
uniform int pose_starts[16];  // in texels
uniform int fine_start;       // how much further on a pose's fine bytes are; 0 if it has none
uniform vec4 pose_scales[16]; // the pose's scale times its weight, then the weight
uniform vec3 translation;     // the weighted sum of the poses' own
uniform mat4 model;
uniform mat4 view_projection;

out vec3 position;
out vec3 normal;
out vec2 skin_position;

void main() {
  vec3 point = translation, direction = vec3(0);
  for (int i = 0; i < pose_count; i++) {
    int at = pose_starts[i] + 3 * gl_VertexID;
    vec2 a = vec2(texelFetch(poses, at).xy);
    vec2 b = vec2(texelFetch(poses, at + 1).xy);
    vec2 c = vec2(texelFetch(poses, at + 2).xy);
    vec3 steps = vec3(a, b.x);
    if (fine_start > 0) {
      int fine = at + fine_start;
      steps += vec3(texelFetch(poses, fine).xy, texelFetch(poses, fine + 1).x) / 256.0;
    }
    point += steps * pose_scales[i].xyz;
    direction += (vec3(b.y, c) - 128.0) / 127.0 * pose_scales[i].w;
  }
  position = (model * vec4(point, 1)).xyz;
  normal = mat3(model) * direction;
  skin_position = texcoord;
  gl_Position = view_projection * vec4(position, 1);
}
