# UBSan needs a spare descriptor of its own to check a virtual call.
if(NOT CWO_SANITIZE)
    cwo_script_test(exhaustion exhaustion_test.py)
endif()
