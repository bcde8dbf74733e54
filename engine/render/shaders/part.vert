// Blends each instance's stored poses, which lie end to end in a data texture, by the plugin's
// weights. A skeletal one follows its palette of bones instead. batches.c lays out both.
layout(location = 0) in vec2 texcoord;
layout(location = 1) in vec3 rest_position;
layout(location = 2) in vec3 rest_normal;
layout(location = 3) in uvec4 bones;
layout(location = 4) in vec4 weights;
layout(location = 5) in mat3x4 model;     // by rows
layout(location = 8) in vec3 translation; // the weighted sum of the poses' own
layout(location = 9) in uint blend_at;    // its first texel in `blends`, above five bits of count

uniform usampler2DArray poses;  // a texel for each vertex, of two words: position, and normal
uniform usampler2DArray blends; // a texel for each weighted pose, or three for each bone
uniform bool skeletal;
uniform int vertex_count;
uniform int fine_start; // how much further on a pose's fine bytes are; 0 if it has none
uniform mat4 view_projection;

out vec3 position;
out vec3 normal;
out vec2 skin_position;

// data_texture.c wraps texels into rows of 1024, and those into layers of 1024.
uvec4 fetch(usampler2DArray data, int index) {
  return texelFetch(data, ivec3(index & 1023, index >> 10 & 1023, index >> 20), 0);
}

vec3 bytes_of(uint word) {
  return vec3(ivec3((uvec3(word) >> uvec3(0, 8, 16)) & 255u));
}

void blend(out vec3 point, out vec3 direction) {
  point = translation;
  direction = vec3(0);
  int first = int(blend_at >> 5), end = first + int(blend_at & 31u);
  for (int i = first; i < end; i++) {
    uvec4 pose = fetch(blends, i);
    int at = int(pose.w >> 16) * vertex_count + gl_VertexID;
    uvec2 stored = fetch(poses, at).xy;
    vec3 steps = bytes_of(stored.x);
    if (fine_start > 0) steps += bytes_of(fetch(poses, at + fine_start).x) / 256.0;
    point += steps * uintBitsToFloat(pose.xyz);
    direction += (bytes_of(stored.y) - 128.0) * float(int(pose.w & 0xFFFFu));
  }
  direction /= 127.0 * 8192.0;
}

// By the inverse transpose, which keeps a normal square to its surface under any scale.
vec3 turn_normal(mat3 by, vec3 direction) {
  mat3 cofactors = mat3(cross(by[1], by[2]), cross(by[2], by[0]), cross(by[0], by[1]));
  return cofactors * (dot(by[0], cofactors[0]) < 0.0 ? -direction : direction);
}

// The weights come largest first, so the first that is 0 ends them.
void follow_bones(out vec3 point, out vec3 direction) {
  point = direction = vec3(0);
  uvec4 bone = bones;
  for (vec4 weight = weights; weight.x > 0.0; weight = vec4(weight.yzw, 0), bone = bone.yzwx) {
    int at = int(blend_at >> 5) + 3 * int(bone.x);
    mat4x3 moves = mat4x3(uintBitsToFloat(fetch(blends, at)),
                          uintBitsToFloat(fetch(blends, at + 1)),
                          uintBitsToFloat(fetch(blends, at + 2)));
    point += weight.x * (moves * vec4(rest_position, 1));
    direction += weight.x * turn_normal(mat3(moves), rest_normal);
  }
}

void main() {
  vec3 point, direction;
  if (skeletal) {
    follow_bones(point, direction);
  } else {
    blend(point, direction);
  }
  position = vec4(point, 1) * model;
  normal = turn_normal(transpose(mat3(model)), direction);
  skin_position = texcoord;
  gl_Position = view_projection * vec4(position, 1);
}
