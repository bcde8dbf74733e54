std = "lua54"
max_line_length = 100

-- Declarations for the type checker have no bodies.
files["scripts/anim/types"] = { unused_args = false, unused = false }

-- A new mod's update is empty, and names its arguments for whoever fills it in.
files["data/mod"] = { unused_args = false }

files["examples/love"] = { std = "luajit+love" }
files["tests/install/host/love_picture.lua"] = { std = "luajit+love" }
files["docs/html"] = { read_globals = { "pandoc" } }
