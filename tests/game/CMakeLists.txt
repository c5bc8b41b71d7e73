cwo_test(game USES cwo_game cwo_sim)
