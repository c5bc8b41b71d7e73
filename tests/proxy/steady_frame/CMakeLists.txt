cwo_test(steady_frame USES cwo_sim)
