// For each skeletal model that is named by its absolute path, prints how much of an MD2's error
// `steady` removes. The model's own poses are the truth.
#include "support/rounding.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_POSES = 198 }; // as a Quake 2 player has

// Keeps poses that are evenly spread.
static void thin_out(motion *all) {
  if (all->pose_count <= MOST_POSES) return;
  for (int pose = 0; pose < MOST_POSES; pose++) {
    memmove(position_in(*all, pose, 0), position_in(*all, pose * all->pose_count / MOST_POSES, 0),
            (size_t)all->vertex_count * sizeof *all->positions);
  }
  all->pose_count = MOST_POSES;
}

int main(int argc, char **argv) {
  puts("vertices\tposes\terror\tsteadied\tpercent_less\tmodel");
  for (int i = 1; i < argc; i++) {
    md25_character *original = load_steady(argv[i], false);
    motion truth = motion_of_part(original, 0);
    md25_character_free(original);
    thin_out(&truth);
    motion plain = round_and_load(truth, false), steady = round_and_load(truth, true);
    double before = rms_error(truth, plain), after = rms_error(truth, steady);
    printf("%d\t%d\t%.4f\t%.4f\t%.1f\t%s\n", truth.vertex_count, truth.pose_count, before, after,
           100 * (1 - after / before), argv[i]);
    free(truth.positions);
    free(plain.positions);
    free(steady.positions);
    reset_host();
  }
  return 0;
}
