#include <spikecube/readout/desnn.hpp>
#include <spikecube/readout/desnn_m.hpp>
#include <spikecube/readout/ridge.hpp>
#include <spikecube/testing/readout.hpp>

#include "support/contracts.hpp"

namespace {

/// The nearest training sample in spike counts decides.
struct faulty_readout {
    enum class flaw {
        none,
        grows,
        accumulates,
        extra_score,
        divides_by_class_size,
        smallest_wins,
        random_fit,
        keeps_examples,
        restless,
        wrong_sweep
    };
    flaw has = flaw::none;

    void describe(const sc::raster& spikes, Eigen::VectorXf& state) const {
        const sc::index size = spikes.neurons() + (has == flaw::grows ? spikes.steps() : 0);
        if (has != flaw::accumulates || state.size() != size) state.setZero(size);
        for (sc::index t = 0; t < spikes.steps(); ++t)
            for (const sc::unit n : spikes.neurons_at(t)) ++state[n];
    }

    struct fitted {
        flaw has;
        sc::readout::nearest nearest;
        float offset;
        const sc::readout::examples* training;

        void score(const Eigen::VectorXf& state, Eigen::VectorXf& scores) const {
            nearest.score(state, scores);
            scores.array() += has == flaw::restless ? support::restless() : offset;
            if (has == flaw::extra_score) scores.setZero(scores.size() + 1);
            if (has == flaw::smallest_wins) scores = -scores;
            if (has == flaw::keeps_examples) scores.array() += training->states.mean();
            if (has == flaw::divides_by_class_size)
                scores[2] /= static_cast<float>(training->targets.class_sizes()[2]);
        }
    };

    [[nodiscard]] fitted fit(const sc::readout::examples& training) const {
        return {has, {training, 1}, has == flaw::random_fit ? support::restless() : 0, &training};
    }

    static void summarise(const sc::raster& spikes, Eigen::VectorXf& summary) {
        faulty_readout{}.describe(spikes, summary);
    }

    static Eigen::MatrixXd sweep(const sc::list<faulty_readout>& settings,
                                 const sc::readout::examples& training,
                                 const sc::list<Eigen::VectorXf>& test) {
        Eigen::MatrixXd values = Eigen::MatrixXd::Zero(test.count(), 1);
        const fitted scorer = faulty_readout{}.fit(training);
        for (sc::index i = 0; i < test.count() && settings[0].has != flaw::wrong_sweep; ++i)
            values(i) = sc::readout::predict(scorer, test[i], training.targets.classes).value;
        return values;
    }
};

}  // namespace

TEST_CASE("The built-in readouts keep their promises") {
    using sc::testing::check_readout;
    for (const auto task : {sc::testing::task::classification, sc::testing::task::regression}) {
        CHECK(check_readout(sc::readout::desnn{}, task));
        CHECK(check_readout(sc::readout::desnn_m{}, task));
        CHECK(check_readout(sc::readout::ridge{}, task));
        CHECK(check_readout(
            sc::readout::ridge{.features = {.first_spikes = true, .intervals = true}}, task));
    }
}

TEST_CASE("Each flaw of a readout is caught") {
    using enum faulty_readout::flaw;
    CHECK(sc::testing::check_readout(faulty_readout{}));
    for (const auto& [flaw, words] : {std::pair{grows, "one length"},
                                      {accumulates, "overwrites"},
                                      {extra_score, "score per output"},
                                      {divides_by_class_size, "a class has no samples"},
                                      {smallest_wins, "easy task"},
                                      {random_fit, "examples alone"},
                                      {keeps_examples, "does not refer"},
                                      {restless, "every time"},
                                      {wrong_sweep, "sweep()"}})
        support::check_breaks(sc::testing::check_readout(faulty_readout{flaw}), words);
}
