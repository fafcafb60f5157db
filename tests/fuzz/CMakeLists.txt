# A project of its own, because it needs clang and the sanitizers. tests/fuzz/run builds it.
cmake_minimum_required(VERSION 3.25)
project(spikecube_fuzz LANGUAGES CXX)

set(SPIKECUBE_COMPONENTS mat nifti)
add_subdirectory(../.. spikecube)

set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
add_executable(fuzz main.cpp images.cpp readers.cpp storage.cpp)
target_include_directories(fuzz PRIVATE ..)
target_compile_definitions(fuzz PRIVATE _GLIBCXX_ASSERTIONS)
target_compile_options(fuzz PRIVATE ${sanitizers} -O1 -gline-tables-only -Wall -Wextra -Wpedantic
                                    -Wconversion -Wshadow)
target_link_options(fuzz PRIVATE ${sanitizers})
target_link_libraries(fuzz PRIVATE spikecube::mat spikecube::nifti)
