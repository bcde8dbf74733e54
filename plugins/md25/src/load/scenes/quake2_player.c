#include "load/scenes/quake2_player.h"

#include "load/scenes/quake1_cast.h"
#include "model/model.h"

enum { UP_TO_ATTACK = 54, UP_TO_DEATHS = 173 }; // counts of poses

// A word in the names of a player's poses, and the one or two stretches that have it.
typedef struct landmark {
  const char *word;
  struct {
    int first, end;
  } at[2];
} landmark;

static const landmark landmarks[] = {
    {"stand", {{0, 40}, {135, 154}}},
    {"run", {{40, 46}, {154, 160}}},
    {"walk", {{40, 46}, {154, 160}}},
    {"att", {{46, 54}, {160, 169}}},
    {"pain", {{54, 66}, {169, 173}}},
    {"jump", {{66, 72}}},
    {"salute", {{84, 95}}},
    {"taunt", {{95, 112}}},
    {"wave", {{112, 123}}},
    {"point", {{123, 135}}},
    {"death", {{173, CLASSIC_POSES}}},
};

static bool is_at(const landmark *mark, int pose) {
  return (pose >= mark->at[0].first && pose < mark->at[0].end) ||
         (pose >= mark->at[1].first && pose < mark->at[1].end);
}

// How many landmarks the names have, by whether most of their poses are where a player's are.
typedef struct evidence {
  int in_place, astray;
} evidence;

static evidence weigh_names(const md25_mesh *mesh) {
  evidence found = {0};
  for (const landmark *mark = landmarks; mark < landmarks + COUNT_OF(landmarks); mark++) {
    int inside = 0, outside = 0;
    for (int pose = 0; pose < mesh->pose_count && pose < CLASSIC_POSES; pose++) {
      if (!mdi_contains(mesh->poses[pose].name, mark->word)) continue;
      inside += is_at(mark, pose);
      outside += !is_at(mark, pose);
    }
    found.in_place += inside > outside;
    found.astray += outside > 0 && outside >= inside;
  }
  return found;
}

// Monsters and props are named tris.md2 too, but have no icons or weapons beside them.
static bool is_in_player_folder(const folder *files, const char *file) {
  return mdi_same_name(file, "tris.md2") &&
         (mdi_find_file(files, "weapon.md2") || mdi_list_files(files, "w_", ".md2").count > 0 ||
          mdi_list_files(files, "", "_i.pcx").count > 0 ||
          mdi_list_files(files, "", "_i.tga").count > 0 ||
          mdi_starts_with(files->prefix, "players/") || mdi_contains(files->prefix, "/players/"));
}

bool mdi_is_quake2_player(const folder *files, const char *file, const md25_mesh *mesh) {
  if (mesh->bone_count > 0 || mesh->pose_count < UP_TO_ATTACK) return false;
  evidence names = weigh_names(mesh);
  if (names.astray >= 2 && names.astray > names.in_place) return false;
  if (names.in_place >= 4 && names.in_place > 2 * names.astray) return true;
  // The names do not settle it. Quake's zombie has as many poses as a player.
  if (!mdi_ends_with(file, ".md2") && mdi_is_in_quake1_cast(files->load, mesh)) return false;
  if (mesh->pose_count == CLASSIC_POSES) return !model_of(mesh)->embedded;
  return mesh->pose_count >= UP_TO_DEATHS && is_in_player_folder(files, file);
}
