cwo_library(relay USES cwo_wire deps::boost)
