cwo_test(proxy USES cwo_sim)
