if(NOT CWO_SANITIZE)
    cwo_script_test(lint lint_test.py)
endif()
