-- Everything below the waist, which is the origin. At rest the legs hang straight.
local shapes = require "geometry.shapes"
local waist = require "models.waist"

local leg = {
  paired = true, shape = shapes.round(8, 0.3), bone = "thigh", material = "cloth",
  { 0, 2.6, -2.4, 2.6, 2.3, bone = "hip" },
  { 0.1, 3.3, -7.2, 3.5, 3.0 },
  { 0.2, 3.2, -14, 2.8, 2.5 },
  { 0, 3.2, -17, 2.3, 2.15, bone = "knee" },
  { -0.4, 3.2, -21.2, 2.9, 2.55, bone = "shin" },
  { -0.1, 3.2, -27.4, 2.05, 1.9, bone = "shin" },
  { 0, 3.2, -30.6, 2.2, 1.8, bone = "ankle" },
  decals = {
    { "leather", z = { -12.2, -11 } },
    { "armour", x = { -0.8, 9 }, y = { 1.8, 9 }, z = { -14, -6.6 }, rake = -0.25 },
    { "team", x = { -0.8, 9 }, y = { 1.8, 9 }, z = { -9.6, -8 }, rake = -0.25 },
    { "rib", z = { -18.6, -15.2 }, ribs = 1 },
    { "armour", z = { -27.6, -19.6 }, rake = 0.2 },
    { "gunmetal", x = { -9, -1.2 }, z = { -26.4, -21.4 } },
    { "team", z = { -26.6, -25.4 }, x = { -1.2, 9 } },
    { "rubber", z = { -32, -28.4 }, ribs = 0.9 },
  },
}

local pelvis = {
  shape = shapes.round(10), bone = "pelvis", material = "cloth",
  { 0, 0, 0.9, bone = "waist" },
  waist,
  { 0, 0, -0.9, 4.5, 4.6, bone = "belt" },
  { -0.3, 0, -4.4, 4.4, 6.2 },
  { 0, 0, -7.6, 2.6, 2.2 },
  { 0, 0, -8 },
  decals = {
    { "armour", x = { 0, 9 }, y = { 0, 2.6 }, z = { -7.6, 0 }, chevron = 1.1 },
    { "rib", x = { -9, 0 }, y = { 0.7, 3.8 }, z = { -5, -2.4 } },
  },
}

local boot = {
  paired = true, axis = "x", shape = shapes.arch, bone = "foot", material = "gunmetal",
  { -2.9, 3.2, -31.8 },
  { -2.6, 3.2, -31.5, 1.8, 2 },
  { 1.6, 3.2, -31.25, 2.1, 2.25 },
  { 4.5, 3.2, -32.25, 2.25, 1.25, bone = "toe" },
  { 6.9, 3.2, -32.6, 1.6, 0.9, bone = "toe" },
  { 7.2, 3.2, -32.8, bone = "toe" },
  decals = {
    { "armour", x = { 4, 9 } },
    { "steel", x = { 1.2, 2.6 } },
    { "rubber", z = { -34, -32.7 } },
  },
}

local belt = {
  shape = shapes.round(10), bone = "belt", material = "leather",
  { 0, 0, 1.35, 3.7, 3.7 },
  { 0, 0, 1, 5.1, 5.1 },
  { 0, 0, -1.3, 5.2, 5.3 },
  { 0, 0, -1.7, 3.9, 4.1 },
  decals = {
    { "flap", y = { 2.8, 3.6 } },
    { "steel", x = { 0, 9 }, y = { 0, 1.5 }, z = { -1.2, 0.9 } },
    { "lamp", x = { 0, 9 }, y = { 0, 0.7 }, z = { -0.55, 0.25 } },
  },
}

local knee_pad = {
  paired = true, axis = "x", shape = shapes.round(6), bone = "knee", material = "team",
  { 0.9, 3.2, -17, 2.6, 2.9 },
  { 3, 3.2, -17, 1.8, 1.9 },
  { 3.4, 3.2, -17 },
}

local pouch = {
  paired = true, shape = shapes.box, bone = "belt", material = "leather",
  { -0.6, 5.6, 0.7 },
  { -0.6, 5.6, 0.5, 1.7, 1 },
  { -0.6, 6, -3, 1.6, 1 },
  { -0.6, 6, -3.2 },
  decals = {
    { "flap", z = { -1.1, 9 } },
    { "steel", x = { -1, -0.2 }, z = { -1.6, -0.7 } },
  },
}

---@type Model
return { width = 512, height = 256, leg, pelvis, boot, belt, knee_pad, pouch }
