// Times reading a NIfTI run through a mask. benchmarks/nifti.py makes one and times nibabel.
//
//   ./run bench nifti IMAGE MASK

#include <cstdio>
#include <spikecube/core/types.hpp>

#ifdef SPIKECUBE_HAS_NIFTI
#include <spikecube/external/nifti.hpp>
#endif

#include "support/timing.hpp"

namespace sc = spikecube;

int main(int argc, [[maybe_unused]] char** argv) {
    return bench::guarded([&] {
        sc::require(argc == 3, "usage: ./run bench nifti IMAGE MASK");
#ifdef SPIKECUBE_HAS_NIFTI
        const sc::voxel_mask mask = sc::external::read_mask(argv[2]);
        float last = 0;
        const double seconds = bench::best_seconds(3, [&] {
            last = sc::external::nifti_file(argv[1]).read(mask).signal.rightCols<1>().maxCoeff();
        });
        std::printf("nifti seconds %.3f last_max %g\n", seconds, static_cast<double>(last));
#else
        sc::fail("this build has no NIfTI library");
#endif
    });
}
