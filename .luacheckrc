std = "lua54"
max_line_length = 100

-- Declarations for the type checker have no bodies.
files["scripts/anim/types"] = { unused_args = false, unused = false }
