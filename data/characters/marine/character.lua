-- Nexuiz's marine, running on its legs while its torso aims and shoots:
--   md25 view --game data.pk3 data/characters/marine
return {
  parts = {
    { name = "legs", model = "/models/player/marine.zym" },
    -- Not "bip01 spine", which this model's thighs hang from.
    { name = "torso", parent = "legs", bones = "bip01 spine1",
      spine = { "bip01 spine1", "bip01 spine2" }, keep_facing = true },
  },
}
