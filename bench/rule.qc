// minimal.lua's rule in QuakeC, and a game that times it. quakec.py runs it.

entity self, other, world;
float time, frametime;
.string classname;
.float frame, frame2, lerpfrac, frame1time, frame2time;

entity() spawn = #14;
float(float x) floor = #37;
float(float x) fabs = #43;
void(string s) localcmd = #46;
float(float a, float b) min = #94;
float(float a, float b) max = #95;
void(string s) print = #339;
float(float which) gettime = #519;
string(string format, ...) sprintf = #627;

const float STAND = 0, RUN = 1, ATTACK = 2, DEATH = 4;
const float FADE = 0.1, ATTACK_TIME = 0.8, STILL_SPEED = 10;
const float ACTORS = 1000, TICKS = 600, FINE_CLOCK = 2;

.float forward, left, dead, shots, shot_time, deaths, death_time, fade_end;
.entity next_actor;
entity first_actor;
float now;

void(entity actor) animate = {
  local float scene, start;
  start = -1;
  if (actor.dead) {
    scene = DEATH + actor.deaths - 3 * floor(actor.deaths / 3);
    start = actor.death_time;
  } else if (now - actor.shot_time < ATTACK_TIME) {
    scene = ATTACK + (actor.shots & 1);
    start = actor.shot_time;
  } else if (fabs(actor.forward) + fabs(actor.left) > STILL_SPEED) {
    scene = RUN;
  } else {
    scene = STAND;
  }
  if (scene != actor.frame || (start >= 0 && start != actor.frame1time)) {
    actor.frame2 = actor.frame;
    actor.frame2time = actor.frame1time;
    actor.frame = scene;
    if (start >= 0) actor.frame1time = start;
    else actor.frame1time = now;
    actor.fade_end = actor.frame1time + FADE;
  }
  actor.lerpfrac = max(0, min((actor.fade_end - now) / FADE, 1));
};

float(float a, float b) remainder = { return a - b * floor(a / b); };

// The busy routine of crowd.c.
void(float beat) set_inputs = {
  local entity actor;
  for (actor = first_actor; actor; actor = actor.next_actor) {
    if (remainder(beat, 480) < 120) actor.forward = 0;
    else actor.forward = 200 + remainder(beat, 100);
    if (remainder(beat, 60) == 0) {
      actor.shots++;
      actor.shot_time = now;
    }
    beat++;
  }
};

// Seconds. Unlike md25's, this time leaves out the setting of inputs.
float(float tick) time_a_tick = {
  local entity actor;
  local float began;
  now = tick / 60;
  set_inputs(tick);
  began = gettime(FINE_CLOCK);
  for (actor = first_actor; actor; actor = actor.next_actor) animate(actor);
  return gettime(FINE_CLOCK) - began;
};

void() worldspawn = {
  local entity actor;
  local float i, seconds, best;
  for (i = 0; i < ACTORS; i++) {
    actor = spawn();
    actor.next_actor = first_actor;
    first_actor = actor;
  }
  best = 1;
  for (i = 0; i < TICKS; i++) {
    seconds = time_a_tick(i);
    if (i >= 60 && seconds > 0) best = min(best, seconds);
  }
  print(sprintf("ns an actor: %g\n", best * 1000000000 / ACTORS));
  localcmd("quit\n");
};

void() StartFrame = {};
