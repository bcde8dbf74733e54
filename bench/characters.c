// A character for each rule file. Those of other games are Sydney's poses under other names.
#include "bench.h"

#include <string.h>

#define STOCK SOURCE_FOLDER "/scripts/anim/"
#define OPENARENA_PLAYER "models/players/major"

static const struct {
  const char *rules, *character;
  const char *path; // NULL if they are the character's default
} characters[] = {{"demo", DEMO_FOLDER, NULL},
                  {"player", DEMO_FOLDER, NULL},
                  {"classic", SYDNEY, NULL},
                  {"quake3", OPENARENA_PLAYER, NULL},
                  {"quake1", "quake1.md2", STOCK "quake1.lua"},
                  {"quake2", "quake2", STOCK "quake2.lua"},
                  {"ufoai", "ufoai", STOCK "ufoai.lua"},
                  {"skeletal", "rig.iqm", STOCK "skeletal.lua"},
                  {"monster", "monster.md2", STOCK "monster.lua"},
                  {"loop", "prop.md2", STOCK "loop.lua"},
                  {"bones", "rig.iqm", STOCK "loop.lua"},
                  {"browse", DEMO_FOLDER, STOCK "browse.lua"},
                  {"minimal", SYDNEY, STOCK "minimal.lua"},
                  {"machine", SYDNEY, SOURCE_FOLDER "/bench/machine.lua"},
                  {"guarded", SYDNEY, SOURCE_FOLDER "/bench/guarded_machine.lua"}};

static void put_text(const char *path, const char *text) {
  put_file(path, (md25_file){text, strlen(text)});
}

static void make_up_files(void) {
  static const char *const models[] = {"quake1.md2",     "quake2/tris.md2", "quake2/weapon.md2",
                                       "ufoai/body.md2", "monster.md2",     "prop.md2"};
  for (int i = 0; i < COUNT_OF(models); i++) put_file(models[i], file_in_memory(SYDNEY));
  put_text("quake1.md2.framegroups", "0 40 9 1 stand\n40 6 10 1 rockrun\n46 8 10 0 shotatt\n");
  put_text("ufoai/body.anm", "stand0 0 39 9\nwalk0 40 45 10\ncstand0 135 153 10\n"
                             "shoot_rifle 46 53 10\ndeath1 178 183 10\ndead1 183 183 0\n");
  put_text("monster.md2.framegroups", "0 40 9 1 idle\n40 6 10 1 walk\n46 8 10 0 attack\n"
                                      "84 11 10 0 fidget\n178 6 10 0 death\n");
  put_text("prop.md2.framegroups", "0 40 9 1 sway\n");
  put_file("rig.iqm", make_rig());
}

md25_character *load_character_for(const char *rules, const char **path) {
  if (!file_in_memory("rig.iqm").bytes) make_up_files();
  if (strcmp(rules, "quake3") == 0 && !file_in_memory(OPENARENA_PLAYER "/lower.md3").bytes)
    return NULL;
  // Without its description, the demo's folder is a plain MD2.5 player.
  hide_file(DEMO_FOLDER "/character.lua", strcmp(rules, "player") == 0);
  for (int i = 0; i < COUNT_OF(characters); i++) {
    if (strcmp(characters[i].rules, rules) != 0) continue;
    *path = characters[i].path;
    return load_or_give_up(characters[i].character);
  }
  give_up("no character has those rules");
}
