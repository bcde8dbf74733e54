#include "wire/record.h"

#include "base/hash.h"

#include <string.h>

enum { WIRE_VERSION = 2, VERSION_BITS = 7, CHECK_BYTES = 2, HEADER_BITS = 58, CUE_BYTES = 512 };
enum { SPINE_AIM_STEPS = 12 * MAX_AIM_DEGREES };

// ---- Fingerprints ------------------------------------------------------------------------------

static uint64_t mix(uint64_t hash, int64_t value) {
  return scramble(hash + GOLDEN_GAMMA) + (uint64_t)value;
}

static uint64_t mix_scene(uint64_t hash, const scene *s) {
  const md25_scene *info = &s->info;
  uint32_t fps;
  memcpy(&fps, &info->fps, sizeof fps);
  int64_t fields[] = {mdi_hash_name(info->name),
                      info->first,
                      info->count,
                      fps,
                      info->loop,
                      info->reversed,
                      info->lead_in,
                      info->whole,
                      info->rows,
                      s->offset_set,
                      s->bones ? mdi_hash_name(s->bone_names.start) : 0,
                      s->cue_count};
  for (int i = 0; i < COUNT_OF(fields); i++) hash = mix(hash, fields[i]);
  for (int i = 0; i < s->cue_count; i++) {
    hash = mix(mix(hash, s->cues[i].pose), mdi_hash_name(s->cues[i].name));
  }
  return hash;
}

void mdi_describe_wire(md25_character *character) {
  uint64_t hash = mix(0, character->part_count);
  for (int i = 0; i < character->part_count; i++) {
    const part *p = &character->parts[i];
    hash = mix(mix(mix(hash, mdi_hash_name(p->info.name)), p->parent), p->track);
    hash = mix(mix(hash, p->in_third_person), p->spine_count > 0);
    if (p->info.mesh) hash = mix(hash, p->info.mesh->bone_count);
  }
  for (int t = 0; t < character->track_count; t++) {
    track_info *info = &character->tracks[t];
    hash = mix(hash, info->scenes.count);
    if (character->parts[info->leader].spine_count > 0) info->aim_steps = SPINE_AIM_STEPS;
    for (int i = 0; i < info->scenes.count; i++) {
      hash = mix_scene(hash, &info->scenes.items[i]);
      int steps = info->scenes.items[i].info.rows / 2 * AIM_STEPS_A_ROW;
      if (steps > info->aim_steps) info->aim_steps = steps;
    }
  }
  int bits = HEADER_BITS + character->track_count * MAX_TRACK_BITS +
             character->part_count * mdi_most_part_bits();
  if (character->has_bones) bits += MD25_MAX_CONTROLS * MAX_CONTROL_BITS;
  character->wire = (md25_wire_info){sizeof(md25_wire_info), WIRE_VERSION,
                                     (bits + 7) / 8 + CUE_BYTES, scramble(hash)};
}

// ---- The check ---------------------------------------------------------------------------------

// CRC-16 with the CCITT polynomial, over the low `count` bytes of a value, lowest first.
static uint16_t add_to_check(uint16_t check, uint64_t value, int count) {
  for (; count > 0; count--, value >>= 8) {
    // The polynomial is x^16 + x^12 + x^5 + 1, so a byte's eight steps come to a few shifts.
    unsigned top = (unsigned)((check >> 8 ^ value) & 0xFF);
    top ^= top >> 4;
    check = (uint16_t)((unsigned)check << 8 ^ top << 12 ^ top << 5 ^ top);
  }
  return check;
}

// The check also covers what a record depends on but does not hold: its time, and for a delta its
// baseline's time, form, epoch and character. `baseline` is NULL for a whole one.
static uint16_t check_of(const md25_character *character, const snapshot *baseline, wire_form form,
                         record r) {
  uint16_t check = add_to_check(0xFFFF, (uint64_t)r.time, 8);
  if (baseline) {
    check = add_to_check(check, (uint64_t)baseline->time, 8);
    check = add_to_check(check, character->wire.fingerprint, 8);
    check = add_to_check(check, form.mode + 2U * form.view, 1);
    if (baseline->epoch > 0) check = add_to_check(check, (uint64_t)baseline->epoch, 4);
  }
  for (int i = CHECK_BYTES; i < r.size; i++) check = add_to_check(check, r.bytes[i], 1);
  return check;
}

// ---- Writing and reading -----------------------------------------------------------------------

static md25_receipt code_whole_header(coder *c) {
  uint32_t fingerprint = (uint32_t)c->character->wire.fingerprint;
  int version = c->current->version = (int)mdi_code_bits(&c->bits, WIRE_VERSION, VERSION_BITS);
  if (version < 1 || version > WIRE_VERSION) return MD25_OTHER_VERSION;
  if (mdi_code_bits(&c->bits, fingerprint, 32) != fingerprint) return MD25_OTHER_SCENES;
  bool classic = code_flag(&c->bits, c->current->form.mode == MD25_WIRE_CLASSIC);
  c->current->form.mode = classic ? MD25_WIRE_CLASSIC : MD25_WIRE_FULL;
  bool first = code_flag(&c->bits, c->current->form.view == MD25_FIRST_PERSON);
  c->current->form.view = first ? MD25_FIRST_PERSON : MD25_THIRD_PERSON;
  if (version > 1) c->current->epoch = mdi_code_count(&c->bits, c->current->epoch, LAST_EPOCH);
  return MD25_ACCEPTED;
}

// Returns the record's size.
static int code_body(coder *c, cue_list *cues) {
  mdi_code_anim_state(c);
  if (c->current->form.mode == MD25_WIRE_FULL) mdi_code_cues(c, cues);
  return mdi_code_end(&c->bits);
}

int mdi_write_record(const md25_character *character, const snapshot *baseline,
                     const snapshot *sent, cue_list *cues, uint8_t *bytes, int capacity) {
  snapshot_storage storage[2];
  snapshot current = mdi_snapshot_in_storage(&storage[0], character); // coding writes to it
  mdi_copy_snapshot(&current, sent, character);
  current.version = WIRE_VERSION;
  snapshot against = baseline ? *baseline : mdi_blank_snapshot(&storage[1], character);
  coder c = {.bits = {.out = bytes, .size = capacity},
             .character = character,
             .baseline = &against,
             .current = &current,
             .since_baseline = baseline ? sent->time - baseline->time : 0};
  mdi_code_bits(&c.bits, 0, 8 * CHECK_BYTES);
  if (mdi_code_change(&c, !baseline)) code_whole_header(&c);
  int size = code_body(&c, cues);
  if (!c.changed) return 0;
  if (c.bits.failed) return -1;
  uint16_t check = check_of(character, baseline, sent->form, (record){sent->time, 0, bytes, size});
  bytes[0] = (uint8_t)check;
  bytes[1] = (uint8_t)(check >> 8);
  return size;
}

static void read_empty_record(const coder *c, cue_list *cues) {
  if (c->current->form.mode != MD25_WIRE_FULL) return;
  mdi_infer_cues(c->character, c->baseline, c->current, cues);
  c->current->cue_total += cues->count;
}

md25_receipt mdi_read_record(history *h, record from, snapshot **draft, cue_list *cues) {
  coder c = {.bits = {.in = from.bytes, .size = from.size}, .character = h->character};
  uint64_t check = mdi_code_bits(&c.bits, 0, 8 * CHECK_BYTES);
  bool whole = code_flag(&c.bits, false);
  if (from.size > 0 && c.bits.failed) return MD25_DAMAGED;
  const snapshot *baseline = whole ? NULL : mdi_find_snapshot(h, from.acknowledged);
  if (!whole && !baseline) return MD25_NO_BASELINE;
  if (baseline && from.time <= baseline->time) return MD25_STALE;

  c.baseline = whole ? &h->blank : baseline;
  c.since_baseline = whole ? 0 : from.time - baseline->time;
  c.current = *draft = mdi_draft_snapshot(h, c.baseline);
  c.current->time = from.time;
  cues->count = 0;
  if (from.size == 0) {
    read_empty_record(&c, cues);
    return MD25_ACCEPTED;
  }
  if (check != check_of(h->character, baseline, c.baseline->form, from)) return MD25_DAMAGED;
  md25_receipt header = whole ? code_whole_header(&c) : MD25_ACCEPTED;
  if (header != MD25_ACCEPTED) return header;
  bool exact = code_body(&c, cues) == from.size && from.size <= h->character->wire.max_record_size;
  return exact && !c.bits.failed ? MD25_ACCEPTED : MD25_DAMAGED;
}
