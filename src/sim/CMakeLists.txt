cwo_library(sim USES cwo_proxy)
