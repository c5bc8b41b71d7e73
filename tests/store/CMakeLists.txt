cwo_test(store WINDOWS THREADS USES cwo_store)
