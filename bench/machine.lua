-- A machine with no functions. So any `forward` at all makes it run.
return require("four_states")("forward")
