cwo_library(game USES cwo_client cwo_proxy)
