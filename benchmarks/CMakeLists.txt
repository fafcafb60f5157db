find_package(benchmark REQUIRED CONFIG)

# Programs that print the lines of their yardsticks.
file(GLOB programs CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS programs)
    cmake_path(GET source STEM name)
    add_executable(bench_${name} ${source})
    target_link_libraries(bench_${name} PRIVATE spikecube::spikecube)
endforeach()

foreach(format nifti mat snirf)
    if(TARGET spikecube::${format})
        target_link_libraries(bench_nifti PRIVATE spikecube::${format})
        target_link_libraries(bench_recording PRIVATE spikecube::${format})
    endif()
endforeach()

file(GLOB micro CONFIGURE_DEPENDS micro/*.cpp)
add_executable(bench_micro ${micro})
target_include_directories(bench_micro PRIVATE .)
target_link_libraries(bench_micro PRIVATE spikecube::spikecube benchmark::benchmark_main)
set_target_properties(bench_micro PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
