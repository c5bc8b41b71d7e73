cwo_library(net USES cwo_relay cwo_client PRIVATE deps::boost)
