add_executable(test_mpi ranks.cpp)
target_link_libraries(test_mpi PRIVATE spikecube::mpi)

set(name "Studies give the same results on three MPI ranks")
add_test(NAME ${name} COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} 3 $<TARGET_FILE:test_mpi>)
# Open MPI must be told that it may run as root, on fewer cores than ranks, and without a network.
set(environment OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
                OMPI_MCA_rmaps_base_oversubscribe=1 OMPI_MCA_btl=self,vader OMPI_MCA_pml=ob1
                OMPI_MCA_plm_rsh_agent=false OMPI_MCA_oob_tcp_if_include=lo)
# It also never frees all its memory.
list(APPEND environment ASAN_OPTIONS=detect_leaks=0)
set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 300)
