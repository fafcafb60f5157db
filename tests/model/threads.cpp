#include <future>
#include <spikecube/analysis/clusters.hpp>
#include <spikecube/model/presets.hpp>
#include <spikecube/model/stream.hpp>

#include "support/check.hpp"
#include "support/small_eeg.hpp"

namespace {

/// All that a fitted model can be asked about a sample, as numbers.
sc::list<float> answers_of(const auto& trained, const sc::dataset& data, sc::index sample) {
    const sc::series& signal = data.samples[sample];
    sc::list<sc::prediction> predictions = trained.predict(data, sc::execution{.threads = 2});
    predictions.push_back(trained.predict(signal));
    sc::stream live(trained);
    if (live.push(signal)) predictions.push_back(live.predict());
    sc::list<float> answers = support::all_scores(predictions);
    answers.push_back(static_cast<float>(trained.recall(signal).spike_count()));
    answers.push_back(sc::cluster(trained).membership.sum());
    return answers;
}

void check_shared_by_threads(const auto& model) {
    const auto trained = sc::fit(model, support::small_eeg(1));
    const sc::dataset fresh = support::small_eeg(2);
    sc::list<std::future<sc::list<float>>> threads;
    for (sc::index i = 0; i < 8; ++i)
        threads.push_back(
            std::async(std::launch::async, [&, i] { return answers_of(trained, fresh, 3 * i); }));
    for (sc::index i = 0; i < 8; ++i) CHECK(threads[i].get() == answers_of(trained, fresh, 3 * i));
}

}  // namespace

TEST_CASE("One fitted model serves many threads at once") {
    check_shared_by_threads(sc::model{});
    check_shared_by_threads(sc::presets::thesis);
}
