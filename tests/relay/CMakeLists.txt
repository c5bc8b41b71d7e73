cwo_test(relay USES cwo_relay)
