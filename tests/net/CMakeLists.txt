cwo_test(net WINDOWS USES cwo_net)
