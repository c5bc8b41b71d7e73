# A program of its own, since it replaces operator new.
cwo_test(steady_frame USES cwo_sim cwo_net)
