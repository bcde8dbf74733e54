// What one actor has sent. It serves any number of receivers, and knows nothing of them.
#ifndef MD25_WIRE_SENDER_H
#define MD25_WIRE_SENDER_H

#include "wire/snapshot.h"

typedef struct sender sender;

// NULL if memory has run out.
sender *mdi_sender_new(const md25_host *host, const md25_character *character);
void mdi_sender_free(sender *s, const md25_host *host); // NULL is ignored

// Moves it to a character with the same fingerprint.
void mdi_sender_rebind(sender *s, const md25_character *character);

// Call it for each of the actor's cues, in order.
void mdi_sender_note_cue(sender *s, const md25_cue *cue);

// The actor has been put back to how it was at this time. What has been sent stands.
void mdi_sender_rewind(sender *s, double time);

// Call it whenever the actor's anim_state may change. Until then, snapshots do not look at that.
void mdi_sender_note_change(sender *s);

// Takes a snapshot, unless there is one for that time: a receiver may have it already. Returns
// false if memory has run out, which the first cannot.
bool mdi_sender_capture(sender *s, const md25_host *host, const anim_state *anim, double now);

// Encodes the latest snapshot. Returns the size, or -1 if it is over `capacity`.
int mdi_sender_encode(const sender *s, wire_form form, double acknowledged, uint8_t *bytes,
                      int capacity);

#endif
