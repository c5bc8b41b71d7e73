cwo_test(wire USES cwo_wire deps::rapidcheck)
