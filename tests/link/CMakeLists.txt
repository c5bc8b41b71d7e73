cwo_test(link USES cwo_relay cwo_client)
