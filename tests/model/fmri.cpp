#include <spikecube/model/by_snr.hpp>
#include <spikecube/model/model.hpp>
#include <spikecube/signal/runs.hpp>
#include <spikecube/signal/voxels.hpp>
#include <spikecube/space/voxel_mapping.hpp>
#include <spikecube/study/cross_validate.hpp>
#include <spikecube/synthetic/fmri.hpp>

#include "support/check.hpp"

namespace {

sc::dataset block_trials(const sc::synthetic::fmri_session& made) {
    auto runs = sc::signal::split_runs(sc::signal::apply_mask(made.bold, made.brain), made.shown);
    for (sc::recording& run : runs) run = sc::signal::detrend_and_scale(run);
    return sc::signal::cut_runs({0, 27.5, {"face", "house"}}, runs).data;
}

sc::selecting<sc::by_snr, sc::model<>> twenty_voxels() { return {.keep = 20}; }

double accuracy_over_runs(const sc::dataset& data) {
    return sc::cross_validate(twenty_voxels(), data, sc::folds::grouped{4}).score();
}

}  // namespace

TEST_CASE("SNR finds the planted voxels and both mappings classify them") {
    const auto made = sc::synthetic::generate(sc::synthetic::fmri{});
    const sc::dataset data = block_trials(made);
    for (const sc::index c : twenty_voxels().choose(data))
        CHECK((made.patches.colwise() - *data.channels[c].position).colwise().norm().minCoeff() <
              20);
    CHECK(accuracy_over_runs(sc::space::neuron_per_voxel(data)) >= 0.9);
    CHECK(accuracy_over_runs(sc::space::onto_template(data)) >= 0.9);
}

TEST_CASE("Voxels of noise give chance unless they are chosen outside the fold") {
    double inside = 0;
    double outside = 0;
    for (const sc::seed_type seed : {1U, 2U, 3U, 4U}) {
        const sc::dataset noise =
            block_trials(sc::synthetic::generate(sc::synthetic::fmri{.contrast = 0, .seed = seed}));
        inside += accuracy_over_runs(noise) / 4;
        outside += accuracy_over_runs(sc::with_channels(noise, twenty_voxels().choose(noise))) / 4;
    }
    CHECK(inside == Approx(0.5).margin(0.15));
    CHECK(outside > 0.75);
}
