#include "support/mannequin.h"

#include "measure/geometry.h"
#include "plugins/files/src/input_file.h"
#include "support/test.h"

static const char rules[] =
    "local function hold(part, scene, at, dying)\n"
    "  part.frame, part.frame1pos, part.frame1rate = scene, at, 0\n"
    "  part.frame2, part.frame2rate, part.lerpfrac = 'death_a', 0, dying\n"
    "end\n"
    "return require('md25').rules {\n"
    "  input = { legs = '', torso = '', legs_at = 0, torso_at = 0, pitch = 0, twist = 0,\n"
    "            dying = 0 },\n"
    "  update = function(rig, input)\n"
    "    hold(rig.legs, input.legs, input.legs_at, input.dying)\n"
    "    hold(rig.torso, input.torso, input.torso_at, input.dying)\n"
    "    rig.torso.aim, rig.torso.yaw = input.pitch, input.twist\n"
    "  end }\n";

static md25_file_status read_file(void *user, const char *path, md25_file *file) {
  (void)user;
  input_file read = input_file_read(path);
  *file = (md25_file){keep(read.bytes), read.size};
  return read.bytes ? MD25_FILE_READ : MD25_FILE_MISSING;
}

static void fail_on_message(void *user, const md25_message *message) {
  (void)user;
  fail_msg("%s:%d: %s", message->file, message->line, message->text);
}

mannequin mannequin_load(const char *path) {
  const md25_host host = {.size = sizeof host, .read_file = read_file, .report = fail_on_message};
  md25_character_options options = {.size = sizeof options, .no_skins = true};
  mannequin self = {.character = md25_character_load(&host, path, &options),
                    .world = md25_world_create(&host)};
  write_text("mannequin.lua", rules);
  md25_rules *holding = md25_rules_load(self.world, self.character, "mannequin.lua");
  self.actor = md25_actor_create(self.world, holding, 0);
  return self;
}

void mannequin_free(mannequin *self) {
  md25_world_destroy(self->world);
  md25_character_free(self->character);
}

const md25_mesh *mannequin_mesh(const mannequin *self, int part) {
  return md25_character_part(self->character, part)->mesh;
}

vec3s stored_position(const md25_mesh *mesh, int pose, int vertex) {
  const md25_stored_pose *stored = &mesh->poses[pose];
  vec3s position;
  for (int k = 0; k < 3; k++) {
    position.raw[k] =
        (float)stored->bytes[6 * vertex + k] * stored->scale[k] + stored->translate[k];
  }
  return position;
}

static void set_text(const mannequin *self, const char *name, const char *value) {
  assert_true(
      md25_actor_set_text(self->world, self->actor, md25_world_input(self->world, name), value));
}

static void set_number(const mannequin *self, const char *name, double value) {
  assert_true(
      md25_actor_set_number(self->world, self->actor, md25_world_input(self->world, name), value));
}

static vec3s *positions_of(const md25_part *part) {
  md25_vertex *vertices = geometry_part_vertices(md25_plugin(MD25_API_VERSION), part);
  vec3s *positions = keep(allocate((size_t)part->mesh->vertex_count, sizeof *positions));
  for (int i = 0; i < part->mesh->vertex_count; i++) {
    glm_vec3_copy(vertices[i].position, positions[i].raw);
  }
  free(vertices);
  return positions;
}

posed_parts mannequin_pose(mannequin *self, pose_request wanted) {
  set_text(self, "legs", wanted.legs);
  set_text(self, "torso", wanted.torso);
  set_number(self, "legs_at", wanted.legs_at);
  set_number(self, "torso_at", wanted.torso_at);
  set_number(self, "pitch", wanted.pitch);
  set_number(self, "twist", wanted.twist);
  set_number(self, "dying", wanted.dying);
  assert_true(md25_world_step(self->world, ++self->now));

  md25_pose pose = {.size = sizeof pose};
  assert_true(md25_actor_pose(self->world, self->actor, self->now, MD25_THIRD_PERSON, &pose));
  assert_int_equal(pose.part_count, SPLIT_PARTS);
  posed_parts posed;
  for (int i = 0; i < SPLIT_PARTS; i++) posed.parts[i] = positions_of(&pose.parts[i]);
  return posed;
}
