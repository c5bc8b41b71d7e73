cwo_test(plugin THREADS USES cwo_plugin cwo_sim)
