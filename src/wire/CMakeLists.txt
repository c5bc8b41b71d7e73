cwo_library(wire USES cwo_model PRIVATE deps::boost deps::sodium)
