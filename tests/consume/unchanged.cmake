# Checks that taking in spikecube leaves a project's settings alone.

# Lists NAME=VALUE for CMake's variables and this directory's flags, and the enabled languages.
function(list_settings out)
    get_cmake_property(names VARIABLES)
    list(FILTER names INCLUDE REGEX "^(CMAKE|CPACK|PROJECT|BUILD)_")
    # CMake's own bookkeeping, and what its search for threads caches.
    list(FILTER names EXCLUDE REGEX "^CMAKE_(CURRENT_|MATCH_|PARENT_LIST_FILE|HAVE_LIBC_PTHREAD)")
    list(REMOVE_DUPLICATES names)
    foreach(name IN LISTS names)
        list(APPEND settings "${name}=${${name}}")
    endforeach()
    foreach(name COMPILE_DEFINITIONS COMPILE_OPTIONS INCLUDE_DIRECTORIES LINK_OPTIONS)
        get_directory_property(value ${name})
        list(APPEND settings "${name}=${value}")
    endforeach()
    get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
    set(${out} ${settings} "languages=${languages}" PARENT_SCOPE)
endfunction()

macro(remember_settings)
    list_settings(settings_before)
endmacro()

function(require_same_settings)
    list_settings(settings_after)
    if(NOT settings_after STREQUAL settings_before)
        list(REMOVE_ITEM settings_after ${settings_before})
        message(FATAL_ERROR "spikecube changed its parent's settings: ${settings_after}")
    endif()
endfunction()
