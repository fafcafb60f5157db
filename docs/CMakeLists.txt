# The tests of the manual, and the target `reference`. They use what tests/ defines.
set(checks ${PROJECT_SOURCE_DIR}/tests/manual)

file(GLOB pages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ../README.md *.md)
list(TRANSFORM pages PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE page_files)
add_custom_command(OUTPUT manual.cpp
                   COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DPAGES=${pages}"
                           -DOUTPUT=manual.cpp -P ${checks}/extract.cmake
                   DEPENDS ${page_files} ${checks}/extract.cmake VERBATIM)
add_test(NAME "Code in the manual cannot escape its test"
         COMMAND ${CMAKE_COMMAND} -P ${checks}/refusals.cmake)

set(components spikecube::nifti spikecube::mat spikecube::snirf spikecube::mpi)
set(missing "")
foreach(component IN LISTS components)
    if(NOT TARGET ${component})
        list(APPEND missing ${component})
    endif()
endforeach()

if(missing)
    list(JOIN missing ", " missing)
    add_test(NAME "The manual's code needs ${missing}" COMMAND ${CMAKE_COMMAND} -E false)
else()
    add_executable(test_manual manual.cpp)
    target_link_libraries(test_manual PRIVATE test_support ${components})
    # A block may end with a result that only the reader uses.
    target_compile_options(test_manual PRIVATE -Wno-unused-variable -Wno-unused-but-set-variable)
    # This compiles about as fast as -O0, which would run more than ten times as long.
    target_compile_options(test_manual PRIVATE -Og)

    add_test(NAME "The manual's code runs" COMMAND test_manual)
    # Open MPI then runs as one process, without a daemon or a network.
    set(environment OMPI_MCA_ess_singleton_isolated=1 OMPI_MCA_btl=self OMPI_MCA_pml=ob1
                    OMPI_MCA_plm_rsh_agent=false)
    set_tests_properties("The manual's code runs" PROPERTIES ENVIRONMENT "${environment}")
endif()

find_package(Doxygen QUIET)
if(DOXYGEN_FOUND)
    add_custom_target(reference
                      COMMAND ${CMAKE_COMMAND} -E env REFERENCE=${PROJECT_BINARY_DIR}/reference
                              $<TARGET_FILE:Doxygen::doxygen>
                      WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
                      COMMENT "Writing ${PROJECT_BINARY_DIR}/reference/index.html" VERBATIM)
endif()
