#include "link.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MAX_IN_FLIGHT = 256 };

link_state remote;
static packet in_flight[MAX_IN_FLIGHT];
static int flying;

void close_link(void) {
  md25_receiver_destroy(remote.receiver);
  remote = (link_state){.acknowledged = -1, .newest = -1};
  flying = 0;
}

void connect_link(md25_wire_mode mode) {
  close_link();
  remote.mode = mode;
  remote.receiver = md25_receiver_create(fixture.character);
  assert_non_null(remote.receiver);
}

packet encode_against(double acknowledged) {
  packet p = {.time = fixture.now, .acknowledged = acknowledged};
  p.size = md25_actor_encode(fixture.world, fixture.actor, remote.mode, remote.view, acknowledged,
                             p.bytes, MAX_RECORD);
  assert_in_range(p.size, 0, md25_character_wire(fixture.character)->max_record_size);
  return p;
}

md25_receipt read_packet(const packet *p) {
  return md25_receiver_read(remote.receiver, p->time, p->acknowledged, p->bytes, p->size);
}

static void launch(packet *p) {
  do {
    if (random_between(0, 1) < remote.loss) continue;
    assert_true(flying < MAX_IN_FLIGHT);
    p->due = fixture.now + remote.latency + random_between(-remote.jitter, remote.jitter);
    in_flight[flying++] = *p;
  } while (random_between(0, 1) < remote.repeats);
}

static void arrive(packet *p) {
  if (p->size < 0) {
    remote.acknowledged = fmax(remote.acknowledged, p->time);
    return;
  }
  assert_int_equal(read_packet(p), p->time > remote.newest ? MD25_ACCEPTED : MD25_STALE);
  remote.newest = fmax(remote.newest, p->time);
  launch(&(packet){.time = remote.newest, .size = -1});
}

void deliver(void) {
  for (int i = 0; i < flying;) {
    if (in_flight[i++].due > fixture.now + 1e-9) continue;
    packet p = in_flight[--i];
    in_flight[i] = in_flight[--flying];
    arrive(&p);
  }
}

void send_snapshot(void) {
  deliver();
  packet p = encode_against(remote.acknowledged);
  remote.last_size = p.size;
  launch(&p);
  deliver();
}

const md25_part *received_at(const char *name, double time) {
  static md25_pose pose = {.size = sizeof pose};
  assert_true(md25_receiver_pose(remote.receiver, time, remote.view, &pose));
  for (int i = 0; i < pose.part_count; i++) {
    if (strcmp(pose.parts[i].name, name) == 0) return &pose.parts[i];
  }
  return NULL;
}

const char *received_cues(double time) {
  static char text[sizeof fixture.cues];
  text[0] = '\0';
  for (const md25_cue *cue; (cue = md25_receiver_cue(remote.receiver, time));) {
    size_t used = strlen(text);
    snprintf(text + used, sizeof text - used, "%s@%.3f ", cue->name, cue->time);
  }
  return text;
}

static double weight_of(const md25_part *part, int pose) {
  for (int i = 0; i < part->weight_count; i++) {
    if (part->weights[i].pose == pose) return part->weights[i].weight;
  }
  return 0;
}

double blend_difference(const md25_part *a, const md25_part *b) {
  double most = 0;
  for (int i = 0; i < a->weight_count + b->weight_count; i++) {
    int pose = i < a->weight_count ? a->weights[i].pose : b->weights[i - a->weight_count].pose;
    most = fmax(most, fabs(weight_of(a, pose) - weight_of(b, pose)));
  }
  return most;
}
