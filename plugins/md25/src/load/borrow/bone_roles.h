// What a bone's name says that it is, in the words of most makers of rigs.
#ifndef MD25_LOAD_BONE_ROLES_H
#define MD25_LOAD_BONE_ROLES_H

typedef enum limb_kind { LIMB_ARM, LIMB_LEG } limb_kind;
typedef enum limb_side { ON_LEFT, ON_RIGHT, ON_NEITHER } limb_side;

// A limb's bones, from the body outward, and then what is no part of one.
typedef enum bone_role {
  ROLE_COLLAR,
  ROLE_UPPER,
  ROLE_LOWER,
  ROLE_END, // a hand or a foot
  ROLE_TOE,
  LIMB_ROLES,
  ROLE_HEAD,
  ROLE_NONE
} bone_role;

typedef struct named_role {
  bone_role role;
  limb_kind kind;
  limb_side side;
} named_role;

// A bare "arm" or "leg" is ROLE_UPPER. Bones that only steer or twist others have no role.
named_role mdi_role_in_name(const char *name);

#endif
