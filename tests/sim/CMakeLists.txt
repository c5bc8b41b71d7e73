cwo_test(sim USES cwo_sim)
