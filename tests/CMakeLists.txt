find_package(Catch2 REQUIRED CONFIG)
include(Catch)

set(SPIKECUBE_SHARED_DIR ${PROJECT_SOURCE_DIR}/../shared
    CACHE PATH "Optional public recordings; tests that need them are skipped without")

add_library(test_support INTERFACE)
target_include_directories(test_support INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support INTERFACE SPIKECUBE_SHARED_DIR="${SPIKECUBE_SHARED_DIR}")
target_link_libraries(test_support INTERFACE spikecube::spikecube)
if(Catch2_VERSION VERSION_LESS 3)
    add_library(test_main STATIC support/main.cpp)
    target_compile_options(test_main PRIVATE -O0)
    target_link_libraries(test_main PUBLIC Catch2::Catch2)
    target_link_libraries(test_support INTERFACE test_main)
else()
    target_link_libraries(test_support INTERFACE Catch2::Catch2WithMain)
endif()

# One program from the tests of some folders. They compile as one unit, so that Eigen and the
# engine are instantiated once.
function(add_test_program name)
    list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
    file(GLOB sources CONFIGURE_DEPENDS ${patterns})
    add_executable(test_${name} ${sources})
    target_link_libraries(test_${name} PRIVATE test_support)
    set_target_properties(test_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    catch_discover_tests(test_${name} PROPERTIES SKIP_REGULAR_EXPRESSION "SKIPPED: needs")
endfunction()

add_test_program(policies core math space encoder readout baseline)
add_test_program(engine neuron plasticity cube testing)
add_test_program(model model study analysis synthetic)
add_test_program(connectivity connectivity signal)
add_test_program(deploy deploy)
add_test_program(io io plot)
if(TARGET spikecube::svm AND TARGET spikecube::nifti AND TARGET spikecube::mat
   AND TARGET spikecube::snirf)
    add_test_program(external external)
    target_link_libraries(test_external PRIVATE spikecube::svm spikecube::nifti spikecube::mat
                                                spikecube::snirf)
endif()

if(TARGET spikecube::mpi)
    add_subdirectory(mpi)
endif()
add_subdirectory(compile)
if(SPIKECUBE_EXAMPLES)
    add_subdirectory(browser)
endif()
