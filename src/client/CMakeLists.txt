cwo_library(client USES cwo_wire)
