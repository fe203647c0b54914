# Reads the version and the list of functions from visc.h, so that neither is written twice.

get_filename_component(VISC_PUBLIC_HEADER ${CMAKE_CURRENT_LIST_DIR}/../include/visc.h ABSOLUTE)

function(visc_read_version result)
    file(READ ${VISC_PUBLIC_HEADER} header)
    set(numbers)
    foreach(part MAJOR MINOR PATCH)
        string(REGEX MATCH "#define VISC_VERSION_${part} ([0-9]+)" _ "${header}")
        list(APPEND numbers ${CMAKE_MATCH_1})
    endforeach()
    list(JOIN numbers . version)
    set(${result} ${version} PARENT_SCOPE)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${VISC_PUBLIC_HEADER})
endfunction()

function(visc_read_functions result)
    file(READ ${VISC_PUBLIC_HEADER} header)
    string(REGEX MATCHALL "\nVISC_API [^(]+\\(" functions "${header}")
    list(TRANSFORM functions REPLACE ".*[ *\n](visc_[a-z0-9_]+)\\($" "\\1")
    set(${result} ${functions} PARENT_SCOPE)
endfunction()
