// Every command-line option, in the order of the help. A row gives its OPTION_ number, its help,
// its default, its range and the field of `options` that it sets. To add one, add a row and that
// field, and name it in `accepts` at the end of the command's own file, such as render.c.
//
// Whoever includes this defines OPTION(ID, ...), whose further arguments fill an `option`.

// clang-format off
OPTION(OUTPUT, "--output", "FILE", "the file to write",
       .short_name = "-o", TEXT_FIELD(output), .expected = "a file's name")
OPTION(FOLDER, "--output", "DIR", "the folder to write",
       .short_name = "-o", TEXT_FIELD(output), .expected = "a folder's name")
OPTION(PACKAGE, "--output", "PATH", "the .pk3 to write, or with --for the folder",
       .short_name = "-o", TEXT_FIELD(output), .expected = "the name of a .pk3 or a folder")
OPTION(BAKED, "--output", "DIR|FILE.md2", "the player's folder, or the one model",
       .short_name = "-o", TEXT_FIELD(output), .expected = "the name of a folder or an .md2")
OPTION(BORROW, "--borrow", "FILE", "a glTF that lends the clips that are missing; any number of times",
       .read = option_read_lender, .expected = "the name of a .glb or a .gltf")
OPTION(HEIGHT, "--height", "UNITS", "how tall it stands (default: 56, or one MD2's own)",
       NUMBER_FIELD(baked_height, "a number", BAKE_LEAST_HEIGHT, BAKE_MOST_HEIGHT))
OPTION(FOR_QUAKE2, "--for", "quake2", "reduce the mesh and the skin to that game's limits",
       .read = option_read_quake2, .expected = "quake2; other games need no --for")
OPTION(FOR, "--for", "quake2|quake3|darkplaces", "the game that is to run it",
       .read = option_read_target, .expected = "quake2, quake3 or darkplaces")
OPTION(RULES, "--rules", "FILE", "Lua rules (default: the character's own, or the stock ones)",
       TEXT_FIELD(simulation.rules), .expected = "a file's name")
OPTION(INPUT, "--input", "SCENARIO", "a file of timed inputs to play",
       TEXT_FIELD(simulation.scenario), .expected = "a file's name")
OPTION(HZ, "--hz", "N", "ticks of the rules a second",
       NUMBER_FIELD(simulation.hz, "a number", 0.001, 10000), .default_value = "60")
OPTION(SECONDS, "--seconds", "S", "when to stop",
       NUMBER_FIELD(seconds, "seconds", 0, HUGE_VAL))
OPTION(CUES, "--cues", .help = "list the cues instead: time part cue")
OPTION(CHANGES, "--changes", .help = "only the rows where a scene starts")
OPTION(MEASURE, "--measure", .help = "add each walk's speed and footsteps, found from the vertices")
OPTION(TABLE, "--table", .help = "a row for each character, in place of the shares")
OPTION(EXPECT, "--expect", "FILE", "compare with a saved trace, and fail where they first differ",
       TEXT_FIELD(expected), .expected = "a file's name")

// Pictures
OPTION(TIME, "--at", "T", "the moment, in seconds",
       .read = option_read_time, .expected = "one time in seconds, 0 or more", .default_value = "0")
OPTION(TIMES, "--at", "T[,T...]", "the moments, in seconds",
       .read = option_read_times, .expected = "up to 256 times in seconds, such as 0,0.5,1",
       .default_value = "0")
OPTION(SHEET, "--sheet", .help = "a contact sheet of all that the scenario does")
OPTION(SCENES, "--scenes", .help = "a contact sheet of every scene")
OPTION(SCENE, "--scene", "NAME", "only this scene, in a .glb; any number of times",
       .read = option_read_scene, .expected = "a scene's name")
OPTION(ANIMATE, "--animate", .help = "an animated PNG of the scenario")
OPTION(FPS, "--fps", "N", "pictures a second in an animation",
       INT_FIELD(fps, 1, 100), .default_value = "30")
OPTION(COLUMNS, "--columns", "N", "pictures across a contact sheet",
       INT_FIELD(columns, 1, MOST_TIMES))
OPTION(SIZE, "--size", "WxH", "pixels in the window, or in each picture",
       .read = option_read_size, .expected = "a size such as 800x600, at most 8192 a side")
OPTION(CAMERA, "--camera", "YAW,PITCH[,DISTANCE]", "yaw 0 sees the front and 90 the left",
       .read = option_read_camera, .default_value = "-45,12",
       .expected = "angles such as 90,10 with a pitch from -89 to 89, then perhaps a distance "
                   "up to 1e9")
OPTION(LOG, "--log", .help = "print each change of scene: time part scene")

// Networks
OPTION(WIRE, "--wire", "classic|full", "send frame numbers alone, or all that the slots hold",
       .read = option_read_wire, .expected = "classic or full")
OPTION(SNAPSHOTS, "--snapshots", "N", "snapshots a second, at most one a tick",
       NUMBER_FIELD(net.snapshots, "a number", 1, 1000), .default_value = "20")
OPTION(LATENCY, "--latency", "MS", "how long a packet takes, one way",
       MILLISECONDS_FIELD(net.quality.latency, 0, 10000), .default_value = "0")
OPTION(JITTER, "--jitter", "MS", "how much longer it may take",
       MILLISECONDS_FIELD(net.quality.jitter, 0, 10000), .default_value = "0")
OPTION(LOSS, "--loss", "SHARE", "the share of packets lost each way, 0 to 1",
       NUMBER_FIELD(net.quality.loss, "a share", 0, 1), .default_value = "0")
OPTION(SEED, "--seed", "N", "picks which packets are late or lost",
       UINT64_FIELD(net.seed, 0, UINT32_MAX), .default_value = "1")
OPTION(CONNECT, "--connect", "HOST:PORT", "join a server",
       .read = option_read_server, .expected = "a host and a port, such as 127.0.0.1:27925")
OPTION(LISTEN, "--listen", "ADDRESS", "where to listen; 127.0.0.1 is this machine alone",
       .read = option_read_host, .expected = "an IPv4 address with no port, such as 127.0.0.1",
       .default_value = "127.0.0.1")
OPTION(PORT, "--port", "N", "the UDP port; 0 picks a free one",
       INT_FIELD(net.address.port, 0, UINT16_MAX), .default_value = "27925")
OPTION(BOTS, "--bots", "N", "how many scripted actors to run",
       INT_FIELD(net.bots, 0, MOST_BOTS), .default_value = "3")
OPTION(CLIENTS, "--clients", "N", "how many players may join at once",
       INT_FIELD(net.clients, 1, MOST_CLIENTS), .default_value = "16")
OPTION(TIMEOUT, "--timeout", "S", "give up on the other end after this much silence",
       NUMBER_FIELD(net.timeout, "seconds", 2, 3600), .default_value = "5")

// What to show
OPTION(VIEW, "--view", "first|third", "the player's own view, or that of others",
       .read = option_read_view, .expected = "first or third", .default_value = "third")
OPTION(SKIN, "--skin", "NAME", "the skin to wear",
       TEXT_FIELD(simulation.skin), .expected = "a skin's name")
OPTION(STEADY, "--steady", .help = "take the wobble out of MD2 and MDL models")
OPTION(EXTRA_SKIN, "--skin", "IMAGE", "copy this as a skin even if it does not fit; any number of times",
       .read = option_read_extra_skin, .expected = "an image's name")
OPTION(WAIST, "--waist", "PERCENT", "where to cut the waist, from the soles up",
       NUMBER_FIELD(cuts.waist, "a percentage of the height", 1, 99))
OPTION(NECK, "--neck", "PERCENT", "where to cut the neck; 100 for a player who has none",
       NUMBER_FIELD(cuts.neck, "a percentage of the height", 1, NO_NECK))
OPTION(AIM_WITH, "--aim-with", "WHAT", "the arms that aim: left, right or both; or chest, to turn the top as one",
       .read = option_read_aim_with, .expected = "left, right, both or chest")
OPTION(POSE, "--pose", "N", "a stored pose",
       INT_FIELD(pose, 0, INT32_MAX), .default_value = "0")
OPTION(PICNUM, "--picnum", "N", "the sprite's picture number",
       INT_FIELD(picnum, 1, INT16_MAX))
OPTION(POINT, "--at", "X Y", "the point, from the sprite",
       .read = option_read_point, .expected = "two numbers, such as 500 -10")
OPTION(FLOOR, "--floor-aligned", .help = "a sprite that lies flat, in place of an upright one")
OPTION(PROP, "--prop", "CHARACTER@X,Y[,YAW]",
       "something to bump into or shoot; any number of times, or none", .read = option_read_prop,
       .expected = "a character and its place, such as props/table@100,0, up to 16 times; or none")
OPTION(CROWD, "--crowd", "N", "show this many actors, and where the time goes",
       INT_FIELD(crowd, 1, MOST_IN_CROWD))

OPTION(STRICT, "--strict", .help = "fail on warnings too")
OPTION(FORCE, "--force", .help = "replace files that are already there, and clear an earlier split's")
OPTION(FORCE_PACK, "--force", .help = "replace files in that folder even if they have been edited")
OPTION(FORCE_BAKE, "--force", .help = "replace files that are in the way: edited ones, or not a bake's")
OPTION(GAME, "--game", "DIR|ARCHIVE",
       "add a folder or an archive to the search path; a later one wins",
       .read = option_read_game, .expected = "the name of a folder or an archive")
OPTION(HELP, "--help", .help = "show this", .short_name = "-h")
// clang-format on
