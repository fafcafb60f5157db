# clang-tidy spends minutes on the templates of each translation unit, so this joins all code into
# one for it. Every header comes first, and then each source file in a namespace of its own.
file(GLOB library CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include include/spikecube/*/*.hpp)
list(TRANSFORM library REPLACE "(.+)" "#include <\\1>" OUTPUT_VARIABLE headers)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     benchmarks/*.cpp examples/*.cpp tests/*.cpp)
# One must not compile, and the other is only Catch2's main function.
list(REMOVE_ITEM sources tests/compile/wrong_policy.cpp tests/support/main.cpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})

set(wrapped "")
set(plain "")
foreach(source IN LISTS sources)
    set(path ${PROJECT_SOURCE_DIR}/${source})
    cmake_path(GET path PARENT_PATH folder)
    file(STRINGS ${path} includes REGEX "^#include ")
    foreach(line IN LISTS includes)
        string(REGEX REPLACE "^#include .([^>\"]*).*" "${folder}/\\1" neighbour "${line}")
        if(line MATCHES "\"" AND EXISTS ${neighbour})
            set(line "#include \"${neighbour}\"")
        endif()
        list(APPEND headers "${line}")
    endforeach()
    # These define what their headers declare, so they cannot be put in another namespace.
    if(source MATCHES "/support/|^tests/fuzz/")
        string(APPEND plain "#include \"${path}\"\n")
    else()
        string(MAKE_C_IDENTIFIER ${source} name)
        string(APPEND wrapped "namespace ${name} {\n#include \"${path}\"\n}\n")
    endif()
endforeach()
list(REMOVE_DUPLICATES headers)
list(JOIN headers "\n" headers)
file(WRITE ${PROJECT_BINARY_DIR}/all_code.cpp "${headers}\n${wrapped}${plain}")

add_library(all_code OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/all_code.cpp)
target_include_directories(all_code PRIVATE benchmarks)
target_compile_definitions(all_code PRIVATE SPIKECUBE_BENCH_FILES="files")
target_link_libraries(all_code PRIVATE example_support test_support ${spikecube_components})
