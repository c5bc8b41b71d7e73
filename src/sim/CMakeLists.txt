cwo_library(sim USES cwo_game cwo_relay)
