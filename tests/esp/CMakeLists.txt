if(NOT CWO_SANITIZE)
    cwo_script_test(esp esp_test.py)
endif()
