cwo_test(client USES cwo_client)
