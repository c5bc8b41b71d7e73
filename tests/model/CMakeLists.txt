cwo_test(model USES cwo_model)
