// A user's own neuron, encoder, rule and readout.

#include <spikecube/spikecube.hpp>

#include "support/check.hpp"
#include "support/scalar_cube.hpp"
#include "support/small_eeg.hpp"

namespace {

/// A neuron whose threshold rises with each spike, and then relaxes.
struct adapting {
    float threshold = 0.4F;
    float fatigue = 1;

    SPIKECUBE_REFLECT(adapting, threshold, fatigue)

    template <class V>
    struct state {
        V potential = 0;
        V tiredness = 0;
    };

    template <class V>
    auto step(state<V>& cell, V current) const {
        const V charged = cell.potential * 0.9F + current;
        const auto fires = charged >= cell.tiredness + threshold;
        cell.potential = sc::simd::select(fires, 0, charged);
        cell.tiredness = cell.tiredness * 0.8F + sc::simd::select(fires, V{fatigue}, 0);
        return fires;
    }
};

/// An encoder that says whether each channel is well above or below its training mean.
struct above_or_below {
    struct fitted {
        sc::math::moments usual;

        [[nodiscard]] sc::index lines() const { return 1; }

        void step(sc::index /*t*/, const sc::encoder::frame& values,
                  sc::encoder::spikes out) const {
            out = ((values - usual.mean) / usual.deviation).max(-1).min(1).cast<std::int8_t>();
        }
    };

    [[nodiscard]] fitted fit(const sc::series_refs& training) const {
        return {sc::math::robust_moments(training)};
    }
};

/// STDP between all pairs of spikes, with changes that shrink towards the bounds 0 and 1.
struct soft_bounds {
    float rate = 0.001F;

    template <class V>
    using traces = sc::plasticity::traces<V>;

    template <class V>
    traces<V> spike(traces<V> t) const {
        return {t.as_source + 1, t.as_target + 1};
    }
    template <class V>
    traces<V> fade(traces<V> t) const {
        return {t.as_source * 0.8F, t.as_target * 0.8F};
    }
    template <class V>
    V potentiate(V weight, V as_source) const {
        return weight + (1 - weight) * as_source * rate;
    }
    template <class V>
    V depress(V weight, V as_target) const {
        return weight - weight * as_target * rate;
    }
};

/// A readout that picks the class with the nearest mean spike counts.
struct nearest_mean {
    void describe(const sc::raster& spikes, Eigen::VectorXf& state) const {
        state.setZero(spikes.neurons());
        for (sc::index t = 0; t < spikes.steps(); ++t)
            for (const sc::unit neuron : spikes.neurons_at(t)) ++state[neuron];
    }

    struct fitted {
        Eigen::MatrixXf means;

        void score(const Eigen::VectorXf& state, Eigen::VectorXf& scores) const {
            scores = -(means.colwise() - state).colwise().norm();
        }
    };

    [[nodiscard]] fitted fit(const sc::readout::examples& training) const {
        const Eigen::MatrixXf& states = training.states;
        const sc::targets& targets = training.targets;
        const auto sizes = targets.class_sizes();
        fitted result{Eigen::MatrixXf::Zero(states.rows(), targets.outputs())};
        for (sc::index i = 0; i < states.cols(); ++i)
            result.means.col(targets.class_of(i)) += states.col(i) / sizes[targets.class_of(i)];
        return result;
    }
};

}  // namespace

TEST_CASE("Four policies from outside the library run together") {
    sc::model model{.encoder = above_or_below{},
                    .neuron = adapting{},
                    .plasticity = soft_bounds{},
                    .readout = nearest_mean{},
                    .wiring = sc::space::small_world{}};
    sc::set_parameter(model, "neuron.fatigue", 2);
    const sc::dataset data = support::small_eeg();
    CHECK(sc::cross_validate(model, data).balanced_accuracy() > 0.9);

    // The vectorised neuron and rule equal their scalar forms.
    const auto trained = sc::fit(model, data);
    const sc::spike_trains sample = trained.encode(data.samples[0]);
    sc::cube::circuit wiring(trained.anatomy());
    sc::cube::spike_recorder recorder;
    sc::cube::train(wiring, model.neuron, model.plasticity, {&sample, 1}, 0, recorder);
    CHECK(recorder.spikes().spike_count() > 100);
    CHECK(
        support::sets_of(recorder.spikes()) ==
        support::scalar_cube(trained.anatomy(), model.neuron, model.plasticity).present(sample, 0));
}
