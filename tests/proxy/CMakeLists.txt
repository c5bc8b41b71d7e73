cwo_test(proxy USES cwo_sim)
# A program of its own, because it replaces operator new.
add_subdirectory(steady_frame)
