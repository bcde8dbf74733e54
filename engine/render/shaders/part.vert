// Blends a part's stored poses, which lie end to end in a texture buffer, by the plugin's weights.
// A skeletal part has its palette of bones there instead.
layout(location = 0) in vec2 texcoord;
layout(location = 1) in vec3 rest_position;
layout(location = 2) in vec3 rest_normal;
layout(location = 3) in uvec4 bones;
layout(location = 4) in vec4 weights;

uniform usamplerBuffer poses; // three texels a vertex, of two bytes; or a bone, of four floats
uniform bool skeletal;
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

void blend(out vec3 point, out vec3 direction) {
  point = translation;
  direction = vec3(0);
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
}

void follow_bones(out vec3 point, out vec3 direction) {
  mat4x3 sum = mat4x3(0);
  for (int i = 0; i < 4; i++) {
    int at = 3 * int(bones[i]);
    sum += weights[i] * mat4x3(uintBitsToFloat(texelFetch(poses, at)),
                               uintBitsToFloat(texelFetch(poses, at + 1)),
                               uintBitsToFloat(texelFetch(poses, at + 2)));
  }
  point = sum * vec4(rest_position, 1);
  direction = sum * vec4(rest_normal, 0);
}

void main() {
  vec3 point, direction;
  if (skeletal) {
    follow_bones(point, direction);
  } else {
    blend(point, direction);
  }
  position = (model * vec4(point, 1)).xyz;
  normal = mat3(model) * direction;
  skin_position = texcoord;
  gl_Position = view_projection * vec4(position, 1);
}
