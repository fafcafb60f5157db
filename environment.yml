# The newest libraries from conda-forge. The compiler, CMake and Ninja are the system's.
name: spikecube
channels:
  - conda-forge
  - nodefaults
dependencies:
  # The library
  - eigen >=3.4
  - xsimd >=8.1
  - libboost-headers >=1.74
  # Its tests, examples and benchmarks
  - catch2
  - cli11
  - nlohmann_json
  - benchmark
