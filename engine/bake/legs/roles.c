#include "bake/legs/roles.h"

#define CROUCHING "crouch|crouched|crouching|crouchidle|duck|ducking|duckidle|squat*"
#define RUNNING "run|running|runs|runforward"
#define WALKING "walk|walking|walks|walkforward"
#define DYING "death|die|dies|dying"
#define FORWARD "forward*|fwd|front|f"
#define BACKWARD "back|backward*|bwd|reverse"
#define SIDEWAYS "left|right|l|r|strafe*|strafing|side*"

// Off the feet, between two states, or busy with something else.
#define ELSEWHERE                                                                                  \
  "sit|sitting|seat*|lie|lying|lay|laying|prone|crawl*|swim*|climb*|ladder|hang|hanging|drive|"    \
  "driving|ride|riding|"                                                                           \
  "wheelchair|kneel*|sleep*|wall|cover|ledge|stair*"
#define CHANGING "to|start|stop|end|enter|exit|turn*|pivot"
#define BUSY                                                                                       \
  "attack*|hit|hits|kick*|punch*|slide|roll*|dodge*|flip|danc*|push*|pull*|" DYING "|dead"
#define AIRBORNE "jump*|fall*|air|airborne|land|landing|fly|flying"
#define NO_STANCE ELSEWHERE ", " CHANGING ", " BUSY ", " AIRBORNE
#define NO_GAIT NO_STANCE ", " BACKWARD ", idle"

const clip_role ROLE_STAND = {
    "stand", "the clip for standing still", .good = "idle|idling, stand, breath*",
    .weak = "standing|stance|wait*",
    .never = NO_STANCE ", " CROUCHING "|sneak*, " RUNNING "|" WALKING "|up, t|a|bind|rest pose"};

const clip_role ROLE_CROUCH = {"crouch", "the clip for crouching still",
                               .good = CROUCHING "|sneak* idle, crouchidle|duckidle, " CROUCHING,
                               .never = NO_STANCE ", " RUNNING "|" WALKING "|move*|stand*|" FORWARD
                                                  "|" BACKWARD "|" SIDEWAYS};

const clip_role ROLE_JUMP = {
    "jump", "the clip for being in the air",
    .good = "jump*|fall* idle|air|mid, jump* -start, air|airborne|midair, fall|falling",
    .weak = "jump*|leap*|hop", .never = ELSEWHERE ", " BUSY ", land*|end|over|down|flat|" BACKWARD};

const clip_role ROLE_LAND = {"land", "the clip for coming down from a jump",
                             .good = "land|lands|landing, jump* end",
                             .never = ELSEWHERE ", " BUSY ", " RUNNING "|" WALKING};

const clip_role ROLE_RUN = {"run", "the clip for running forwards",
                            .good = RUNNING " -slow, sprint*, " RUNNING ", jog*",
                            .never = NO_GAIT ", " SIDEWAYS ", " CROUCHING "|sneak*"};

// Legs with no knees look the same walking as running.
const clip_role ROLE_STIFF_RUN = {"run", "the clip for running forwards",
                                  .good = RUNNING "|sprint*|jog*", .weak = WALKING,
                                  .never = NO_GAIT ", " SIDEWAYS ", " CROUCHING "|sneak*"};

const clip_role ROLE_JOG = {"jog", "the clip for a slower run", .good = "jog*, " RUNNING " slow",
                            .never = NO_GAIT ", " SIDEWAYS ", " CROUCHING "|sneak*"};

const clip_role ROLE_WALK = {
    "walk", "the clip for walking forwards", .good = WALKING, .weak = "march*|move|moving",
    .never = NO_GAIT ", " SIDEWAYS ", " CROUCHING "|sneak*, " RUNNING "|sprint*|jog*"};

const clip_role ROLE_CROUCH_WALK = {"crouch_walk", "the clip for going forwards crouched",
                                    .good = CROUCHING " " WALKING "|move*|" FORWARD ", " CROUCHING
                                                      " " RUNNING ", crouchwalk|duckwalk, sneak*",
                                    .never = NO_GAIT ", " SIDEWAYS};

#define NO_STRAFE NO_GAIT ", " FORWARD "|diagonal, " CROUCHING "|sneak*|" WALKING
const clip_role ROLE_STRAFES[2] = {
    {"strafe_left", "the clip for running to the left",
     .good = "straf* left|l, strafeleft, " RUNNING "|jog*|sprint* left|l", .never = NO_STRAFE},
    {"strafe_right", "the clip for running to the right",
     .good = "straf* right|r, straferight, " RUNNING "|jog*|sprint* right|r", .never = NO_STRAFE}};

#define FALLS .good = DYING, .weak = "dead|killed|defeat*|ko|knockout|knockdown|faint*|collapse"
#define NO_FALL ELSEWHERE ", pose|idle|up|revive|rise|resurrect*"
const clip_role ROLE_DEATHS[3] = {
    {"death_a", "the clip for dying", FALLS, .never = NO_FALL ", " CROUCHING},
    {"death_b", "the clip for a second death", FALLS, .never = NO_FALL "|dead, " CROUCHING},
    {"death_c", "the clip for a third", FALLS, .never = NO_FALL "|dead, " CROUCHING}};

const clip_role ROLE_DEATH_CROUCH = {"death_crouch", "the clip for dying crouched",
                                     .good = DYING " " CROUCHING, .never = NO_FALL};
