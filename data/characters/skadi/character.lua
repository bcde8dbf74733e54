-- Nexuiz's Skadi, with the marine's scenes in place of her own:
--   md25 view --game data.pk3 data/characters/skadi
return {
  parts = {
    { name = "legs", model = "/models/player/skadi.zym", borrow = { "/models/player/marine.zym" } },
    { name = "torso", parent = "legs", bones = "bip01 spine1",
      spine = { "bip01 spine1", "bip01 spine2", "bip01 spine3" }, keep_facing = true },
  },
}
