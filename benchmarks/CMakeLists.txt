find_package(benchmark REQUIRED CONFIG)

add_library(plain_loop STATIC support/plain_loop.cpp)
target_compile_features(plain_loop PRIVATE cxx_std_20)
target_compile_options(plain_loop PRIVATE -O3 -fno-trapping-math)

file(GLOB programs CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS programs)
    cmake_path(GET source STEM name)
    add_executable(bench_${name} ${source})
    target_link_libraries(bench_${name} PRIVATE spikecube::spikecube plain_loop)
endforeach()

foreach(format nifti mat snirf)
    if(TARGET spikecube::${format})
        target_link_libraries(bench_nifti PRIVATE spikecube::${format})
        target_link_libraries(bench_recording PRIVATE spikecube::${format})
    endif()
endforeach()

target_link_libraries(bench_own_policy PRIVATE benchmark::benchmark)

file(GLOB micro CONFIGURE_DEPENDS micro/*.cpp)
add_executable(bench_micro ${micro})
target_include_directories(bench_micro PRIVATE . ../tests)  # the tests' writers of EDF and NIfTI
target_compile_definitions(bench_micro PRIVATE
                           SPIKECUBE_BENCH_FILES="${CMAKE_CURRENT_BINARY_DIR}/files")
target_link_libraries(bench_micro PRIVATE spikecube::spikecube benchmark::benchmark_main)
foreach(component svm nifti mat snirf)
    target_link_libraries(bench_micro PRIVATE $<TARGET_NAME_IF_EXISTS:spikecube::${component}>)
endforeach()
set_target_properties(bench_micro PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
