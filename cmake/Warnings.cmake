# Gives one of our own targets the project's warnings.
function(visc_warnings target)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /wd4324 /utf-8 $<$<BOOL:${VISC_WARNINGS_AS_ERRORS}>:/WX>)
    else()
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wshadow -Wno-psabi $<$<BOOL:${VISC_WARNINGS_AS_ERRORS}>:-Werror>)
    endif()
endfunction()
