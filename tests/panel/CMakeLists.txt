cwo_test(panel WINDOWS THREADS USES cwo_panel deps::boost)
