cwo_library(relay USES cwo_wire PRIVATE deps::boost)
