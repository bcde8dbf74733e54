// A game for DarkPlaces that says which scenes it finds in some models, and then shows some alone,
// each for one screenshot.

entity self, other, world;
float time, frametime;
.float modelindex, effects, skin, health;
.string classname, model;
.vector origin;

void(entity e, vector at) setorigin = #2;
void(entity e, string m) setmodel = #3;
entity() spawn = #14;
string(string s) precache_model = #20;
float(string name) cvar = #45;
void(string s) localcmd = #46;
float(string s) stof = #81;
float(string name, float mode) fopen = #110;
string(float file) fgets = #112;
string(string s) strzone = #118;
float(float m, string name) frameforname = #276;
float(float m, float group) frameduration = #277;
void(string s) print = #339;
string(float n) argv = #442;
float(string s) tokenize = #514;
string(string format, ...) sprintf = #627;

float requests, joined, shots;
entity shown;

// requests.txt has lines of "scene PATH NAME", then "shots", then lines of "shot PATH SKIN X Y Z".
void() worldspawn = {
  local string line;
  local float group;
  shown = spawn();
  requests = fopen("requests.txt", 0);
  for (line = fgets(requests); line != "shots"; line = fgets(requests)) {
    tokenize(line);
    setmodel(shown, precache_model(strzone(argv(1))));
    group = frameforname(shown.modelindex, argv(2));
    print(sprintf("scene %s %s %d %f\n", argv(1), argv(2), group,
                  frameduration(shown.modelindex, group)));
  }
};

void() show_next = {
  local string line;
  local vector at;
  line = fgets(requests);
  if (line == "") {
    localcmd("quit\n");
    return;
  }
  tokenize(line);
  setmodel(shown, strzone(argv(1)));
  shown.skin = stof(argv(2));
  at_x = stof(argv(3));
  at_y = stof(argv(4));
  at_z = stof(argv(5));
  setorigin(shown, at);
};

// The console counts the screenshots that it has taken. Each "wait" lets one frame be drawn.
void() StartFrame = {
  if (!joined || cvar("shots_taken") < shots) return;
  show_next();
  localcmd("wait; wait; wait; wait; wait; wait; wait; wait; wait; wait; wait; wait\n");
  localcmd(sprintf("screenshot shot%d.tga; wait; set shots_taken %d\n", shots, shots + 1));
  shots = shots + 1;
};

void() PlayerPreThink = { joined = 1; };
void() PlayerPostThink = {};
void() PutClientInServer = { self.health = 100; };
void() ClientConnect = {};
void() ClientDisconnect = {};
void() ClientKill = {};
void() SetNewParms = {};
void() SetChangeParms = {};
void() main = {};
