# cmake -DFROM=file -DTO=file -DRIGHT=text -DWRONG=text -P plant.cmake copies a source with one change.
file(READ ${FROM} source)
string(FIND "${source}" "${RIGHT}" first)
string(FIND "${source}" "${RIGHT}" last REVERSE)
if(first EQUAL -1 OR NOT first EQUAL last)
    message(FATAL_ERROR "${FROM} no longer has \"${RIGHT}\" exactly once: plant this bug another way.")
endif()
string(REPLACE "${RIGHT}" "${WRONG}" source "${source}")
file(WRITE ${TO} "${source}")
