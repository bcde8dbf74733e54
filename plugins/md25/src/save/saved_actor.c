#include "save/saved_actor.h"

#include "actor/memory_limit.h"
#include "actor/previous_step.h"
#include "save/migrate_actor.h"
#include "save/saved_anim_state.h"
#include "save/saved_state.h"

#include <float.h>
#include <string.h>

enum { SAVE_VERSION = 2, MAGIC_SIZE = 8, HEADER_SIZE = MAGIC_SIZE + 4, CHECKSUM_SIZE = 4 };

static const char magic[] = "MD25SAVE";
static const place in_save = {"saved actor", 0};

typedef struct save_job {
  actor *actor;
  byte_stream *bytes;
  int version;
} save_job;

// ---- Both ways ---------------------------------------------------------------------------------

static void code_progress(byte_stream *t, int version, actor *a) {
  a->started = mdi_stream_flag(t, a->started);
  a->last_tick = mdi_stream_number(t, a->last_tick, LARGEST_NUMBER);
  a->random = mdi_stream_unsigned(t, a->random, 8);
  if (version > 1)
    a->anim.clock_offset = mdi_stream_number(t, a->anim.clock_offset, LARGEST_NUMBER);
  expect(t, a->anim.clock_offset >= 0);
}

// A text that is read points into the stream.
static input_value code_input(byte_stream *t, md25_input_info *info, input_value value) {
  info->name = mdi_stream_text(t, info->name);
  info->type = (md25_value_type)mdi_stream_unsigned(t, info->type, 1);
  expect(t, info->type <= MD25_EVENT);
  if (info->type == MD25_TEXT) {
    value.text = (char *)mdi_stream_text(t, value.text);
    expect(t, strlen(value.text) <= MAX_INPUT_TEXT);
    return value;
  }
  bool is_event = info->type == MD25_EVENT;
  value.number = mdi_stream_number(t, value.number, is_event ? LARGEST_NUMBER : DBL_MAX);
  uint64_t count = is_event ? mdi_stream_unsigned(t, (uint64_t)value.count, 8) : 1;
  expect(t, count < INT64_MAX / 2); // with room to go on counting
  value.count = t->damaged ? 0 : (int64_t)count;
  return value;
}

// An event's fresh happenings, as the times that they replaced. Returns how many there are.
static int code_happenings(byte_stream *t, int count, double replaced[MAX_HAPPENINGS]) {
  count = (int)mdi_stream_unsigned(t, (uint64_t)count, 1);
  expect(t, count <= MAX_HAPPENINGS);
  for (int i = 0; i < count && !t->damaged; i++)
    replaced[i] = mdi_stream_number(t, replaced[i], LARGEST_NUMBER);
  return t->damaged ? 0 : count;
}

// ---- Saving ------------------------------------------------------------------------------------

static int save_inputs_and_state(lua_State *L) {
  const save_job *job = lua_touserdata(L, 1);
  const rules_context *context = context_of(L);
  for (int i = 0; i < context->input_count; i++) {
    md25_input_info info = context->inputs[i];
    input_value value = job->actor->inputs[i];
    bool has_been_set = info.type == MD25_TEXT ? value.text != NULL : value.count > 0;
    if (!has_been_set) continue;
    mdi_stream_flag(job->bytes, true);
    code_input(job->bytes, &info, value);
    if (info.type != MD25_EVENT) continue;
    double times[1 + MAX_HAPPENINGS];
    int fresh = mdi_times_of_event(&job->actor->happenings, i, value.number, times);
    code_happenings(job->bytes, fresh, times);
  }
  mdi_stream_flag(job->bytes, false);
  if (!mdi_stream_flag(job->bytes, job->actor->state != 0)) return 0;
  mdi_push_state(job->actor);
  mdi_save_table(L, job->bytes);
  lua_rawgeti(L, LUA_REGISTRYINDEX, context->refs.state_defaults);
  mdi_save_table(L, job->bytes);
  return 0;
}

// It is left out unless it shows in some pose, so an actor at rest gives the same bytes at any
// rate.
static void save_previous_step(byte_stream *to, const actor *a) {
  if (!has_previous_step(a) || mdi_looks_the_same(&a->previous_anim, &a->anim)) return;
  mdi_stream_number(to, a->previous_tick, LARGEST_NUMBER);
  mdi_save_anim_state(to, &a->previous_anim, &(ended_list){0});
}

int mdi_save_actor(actor *a, void *bytes, size_t capacity) {
  byte_stream to = {.out = bytes, .size = capacity};
  mdi_stream_bytes(&to, magic, MAGIC_SIZE);
  mdi_stream_int(&to, SAVE_VERSION);
  code_progress(&to, SAVE_VERSION, a);
  mdi_save_anim_state(&to, &a->anim, &a->ended);
  if (!mdi_call_on_state(a->program, save_inputs_and_state, &(save_job){a, &to, SAVE_VERSION}))
    return -1;
  save_previous_step(&to, a);
  mdi_stream_unsigned(&to, to.used < capacity ? mdi_crc32(bytes, to.used) : 0, CHECKSUM_SIZE);
  return (int)to.used;
}

// ---- Restoring ---------------------------------------------------------------------------------

static int restore_inputs_and_state(lua_State *L) {
  const save_job *job = lua_touserdata(L, 1);
  byte_stream *from = job->bytes;
  for (int count = 0; mdi_stream_flag(from, false); count++) {
    md25_input_info was = {0};
    input_value value = code_input(from, &was, (input_value){0});
    expect(from, count < MAX_INPUTS);
    double times[MAX_HAPPENINGS] = {0};
    int fresh = job->version > 1 && was.type == MD25_EVENT ? code_happenings(from, 0, times) : 0;
    if (!from->damaged) mdi_migrate_input(job->actor, &was, value, times, fresh);
  }
  if (!mdi_stream_flag(from, false)) return 0;
  mdi_push_saved_table(L, from);
  mdi_push_saved_table(L, from);
  if (!from->damaged) mdi_migrate_state(job->actor);
  return 0;
}

// What the files have lost since is not missed here: it is on its way out.
static bool restore_previous_step(byte_stream *from, int version, actor *a) {
  if (version == 1 || from->damaged || from->used == from->size) return true;
  a->previous_tick = mdi_stream_number(from, 0, LARGEST_NUMBER);
  expect(from, has_previous_step(a));
  return !mdi_restore_anim_state(from, version, a, &a->previous_anim).out_of_memory;
}

static bool refuse_for_memory(const md25_host *host) {
  mdi_report(host, MD25_ERROR, in_save, "out of memory");
  return false;
}

static bool refuse_damage(const md25_host *host) {
  mdi_report(host, MD25_ERROR, in_save,
             "it is damaged or cut short; keep every byte that md25_actor_save gave");
  return false;
}

// Checks a save's header and checksum, and leaves the stream to read what is between them.
static bool open_save(const md25_host *host, byte_stream *from, int *version) {
  if (from->size < HEADER_SIZE + CHECKSUM_SIZE) return refuse_damage(host);
  if (memcmp(mdi_stream_bytes(from, NULL, MAGIC_SIZE), magic, MAGIC_SIZE) != 0) {
    mdi_report(host, MD25_ERROR, in_save,
               "these bytes are not one; give what md25_actor_save gave");
    return false;
  }
  *version = mdi_stream_int(from, 0);
  if (*version < 1 || *version > SAVE_VERSION) {
    mdi_report(
        host, MD25_ERROR, in_save,
        "it is in version %d of the format, and this md25 reads up to %d; try a later release",
        *version, SAVE_VERSION);
    return false;
  }
  byte_stream end = *from;
  end.used = from->size -= CHECKSUM_SIZE;
  return mdi_stream_unsigned(&end, 0, CHECKSUM_SIZE) == mdi_crc32(from->in, from->size) ||
         refuse_damage(host);
}

static bool fill_actor(actor *a, byte_stream *from, int version) {
  const md25_host *host = a->program->context.box.host;
  code_progress(from, version, a);
  restored found = mdi_restore_anim_state(from, version, a, &a->anim);
  if (found.out_of_memory) return refuse_for_memory(host);
  if (!mdi_call_on_state(a->program, restore_inputs_and_state, &(save_job){a, from, version}))
    return false;
  if (!restore_previous_step(from, version, a)) return refuse_for_memory(host);
  if (from->damaged || from->used != from->size) return refuse_damage(host);
  if (found.parts == 0) {
    mdi_report(host, MD25_ERROR, in_save,
               "%s has none of its parts, such as \"%s\"; restore it to the character that it had",
               a->anim.character->path, found.lost_name);
  } else if (found.lost_kind) {
    mdi_report(host, MD25_WARNING, in_save,
               "%s has no %s \"%s\", so defaults stand in; was it saved with other files?",
               a->anim.character->path, found.lost_kind, found.lost_name);
  }
  return found.parts > 0;
}

actor *mdi_restore_actor(program *rules, const void *bytes, size_t size) {
  byte_stream from = {.reading = true, .in = bytes, .size = size};
  int version = 0;
  if (!open_save(rules->context.box.host, &from, &version)) return NULL;
  actor *a = mdi_actor_new(rules, 0);
  if (!a || fill_actor(a, &from, version)) return a;
  mdi_actor_delete(a);
  return NULL;
}
