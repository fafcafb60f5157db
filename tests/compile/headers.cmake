# The target `headers`: each header compiles alone, and all link from two translation units.
set(folder ${PROJECT_SOURCE_DIR}/include)
set(out ${PROJECT_BINARY_DIR}/headers)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*.hpp)

# A definition that lacks `inline` is in both copies of this object, which the linker refuses.
list(TRANSFORM headers REPLACE "(.+)" "#include <\\1>\n" OUTPUT_VARIABLE lines)
string(JOIN "" lines ${lines})
file(CONFIGURE OUTPUT ${out}/all.cpp CONTENT "${lines}")
file(CONFIGURE OUTPUT ${out}/main.cpp CONTENT "int main() {}\n")
add_library(all_headers OBJECT EXCLUDE_FROM_ALL ${out}/all.cpp)
target_link_libraries(all_headers PRIVATE spikecube::spikecube ${spikecube_components})
target_compile_options(all_headers PRIVATE -O0)
add_custom_command(OUTPUT ${out}/copy.o DEPENDS all_headers $<TARGET_OBJECTS:all_headers>
                   COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_OBJECTS:all_headers> ${out}/copy.o)
add_executable(two_units EXCLUDE_FROM_ALL ${out}/main.cpp $<TARGET_OBJECTS:all_headers> ${out}/copy.o)
target_link_libraries(two_units PRIVATE spikecube::spikecube ${spikecube_components})

# These are precompiled, largest first. A header is compiled on top of the first that it includes
# anyway, so it sees nothing that it does not ask for.
set(bases model/trained model/model model/stages cube/run baseline/trained io/number_rows plot/axes
          connectivity/trials cube/circuit io/file core/reflection core/dataset core/types)
list(TRANSFORM bases REPLACE "(.+)" "spikecube/\\1.hpp")

foreach(header IN LISTS headers)
    file(STRINGS ${folder}/${header} includes_${header} REGEX "^#include <spikecube/")
    list(TRANSFORM includes_${header} REPLACE "^#include <([^>]*)>.*" "\\1")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${header})
endforeach()

# Sets <result> to the first base that the header includes, directly or not.
function(find_base header result)
    set(waiting ${includes_${header}})
    set(reached "")
    while(waiting)
        list(POP_BACK waiting next)
        if(NOT next IN_LIST reached)
            list(APPEND reached ${next})
            list(APPEND waiting ${includes_${next}})
        endif()
    endwhile()
    set(${result} "" PARENT_SCOPE)
    foreach(base IN LISTS bases)
        if(base IN_LIST reached)
            set(${result} ${base} PARENT_SCOPE)
            return()
        endif()
    endforeach()
endfunction()

set(includes "$<TARGET_PROPERTY:all_headers,INCLUDE_DIRECTORIES>")
set(includes "$<FILTER:${includes},EXCLUDE,^(/usr/include|${folder})$>")
separate_arguments(flags UNIX_COMMAND "${CMAKE_CXX_FLAGS}")
list(APPEND flags -std=c++20 -Werror -I${folder} "-isystem$<JOIN:${includes},$<SEMICOLON>-isystem>"
     "-D$<JOIN:$<TARGET_PROPERTY:all_headers,COMPILE_DEFINITIONS>,$<SEMICOLON>-D>")

foreach(header IN LISTS headers)
    set(unit ${out}/${header})
    file(CONFIGURE OUTPUT ${unit} CONTENT "#include <${header}>\n")
    set(how -fsyntax-only)
    set(needs "")
    find_base(${header} base)
    if(header IN_LIST bases)
        set(how -fpch-instantiate-templates -o ${unit}.done)
    elseif(base)
        set(needs ${out}/${base}.done)
        list(APPEND how -include-pch ${needs})
    endif()
    add_custom_command(OUTPUT ${unit}.done DEPENDS ${needs} DEPFILE ${unit}.d COMMENT ${header}
                       COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} ${CMAKE_CXX_COMPILER} "${flags}" ${how}
                               -MD -MT ${unit}.done -MF ${unit}.d -x c++-header ${unit}
                       COMMAND ${CMAKE_COMMAND} -E touch ${unit}.done
                       COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND checked ${unit}.done)
endforeach()
add_custom_target(headers DEPENDS ${checked})
add_dependencies(headers two_units)
