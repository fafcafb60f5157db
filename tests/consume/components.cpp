// Links only if each component brings its library's headers and symbols.

#include <hdf5.h>
#include <matio.h>
#include <mpi.h>
#include <nifti2_io.h>
#include <svm.h>
#include <zlib.h>

#include <cstdlib>

#if !defined(SPIKECUBE_HAS_SVM) || !defined(SPIKECUBE_HAS_MPI) || !defined(SPIKECUBE_HAS_NIFTI) || \
    !defined(SPIKECUBE_HAS_MAT) || !defined(SPIKECUBE_HAS_SNIRF)
#error "A component does not announce itself"
#endif

int main() {
    int started = 1;
    const bool answered = MPI_Initialized(&started) == MPI_SUCCESS && started == 0 &&
                          H5open() >= 0 && Mat_SizeOf(MAT_T_DOUBLE) == sizeof(double) &&
                          nifti_is_inttype(DT_INT16) != 0 && libsvm_version > 0 &&
                          zlibVersion() != nullptr;
    return answered ? EXIT_SUCCESS : EXIT_FAILURE;
}
