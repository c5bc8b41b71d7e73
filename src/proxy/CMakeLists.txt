cwo_library(proxy USES cwo_model)
