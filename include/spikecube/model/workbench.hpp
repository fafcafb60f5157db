#pragma once

#include <functional>
#include <spikecube/model/recipe.hpp>
#include <spikecube/model/trained.hpp>

namespace spikecube {

/// A cube and some samples, ready to be run again under observation: what the analyses work on. It
/// has no readout, and needs no labels. The data set must outlive it.
class workbench {
public:
    /// Encodes, wires and trains as `fit` does.
    template <staged Model>
    workbench(const Model& settings, const subset& data, const executor& threads = {})
        : data_(data), threads_(threads.nested()) {
        settings.validate();
        data.whole().validate();
        const auto coder = settings.encoder.fit(data.samples());
        trains_ = stage::encode(coder, data.samples(), threads_);
        start_ = stage::build(settings.space, settings.wiring, settings.neuron, data, trains_,
                              encoder::bands_of(coder), settings.seed);
        adopt(settings);
        anatomy_ = train(indices(count()));
        measure();
    }

    /// A trained cube as it is, on any samples.
    template <class Model>
    workbench(const trained<Model>& fitted, const subset& data, const executor& threads = {})
        : data_(data), threads_(threads.nested()), start_(fitted.anatomy()), anatomy_(start_) {
        data.validate_signals(fitted.channels());
        trains_ = stage::encode(fitted.coder(), data.samples(), threads_);
        adopt(fitted.settings());
        measure();
    }

    /// A temporary data set would be gone too soon.
    template <class Model>
    workbench(const Model&, const dataset&&, const executor& = {}) = delete;

    [[nodiscard]] const subset& data() const { return data_; }
    [[nodiscard]] index count() const { return trains_.count(); }
    [[nodiscard]] list<channel> channels() const { return data_.channels(); }
    [[nodiscard]] const list<spike_trains>& trains() const { return trains_; }
    [[nodiscard]] const executor& threads() const { return threads_; }
    /// Whether the plasticity rule changes anything.
    [[nodiscard]] bool learns() const { return learns_; }
    /// How many steps training takes, with all its passes.
    [[nodiscard]] index training_steps() const {
        return passes_ * static_cast<index>(activity_.steps);
    }
    /// The cube that training starts from.
    [[nodiscard]] const network& untrained() const { return start_; }
    [[nodiscard]] const network& anatomy() const { return anatomy_; }
    /// Of the trained cube, on all the samples.
    [[nodiscard]] const spikecube::activity& activity() const { return activity_; }

    /// Trains the untrained cube on the samples at the given positions, in that order. Without
    /// plasticity they are presented all the same.
    network train(const list<index>& order, const cube::any_observer& observe = {}) const {
        require(!order.empty(), "there are no samples to train on");
        for (const index i : order)
            require(i >= 0 && i < count(), "there is no position ", i, " among ", count(),
                    " samples");
        network result = start_;
        if (!learns_ && !observe) return result;
        cube::circuit wiring(start_);
        train_(wiring, pick(trains_, order), threads_, observe);
        if (learns_) wiring.store_weights(result);
        return result;
    }

    /// Shows the trained cube each sample, from any thread, and calls `observe(sample, view)` after
    /// each step.
    void recall(const std::function<void(index, const cube::view&)>& observe) const {
        const cube::circuit wiring(anatomy_);
        threads_.for_each(count(), [&](index i) {
            recall_(wiring, trains_[i], [&](const cube::view& now) { observe(i, now); });
        });
    }

private:
    template <class Model>
    void adopt(const Model& m) {
        learns_ = plasticity::learns<decltype(m.plasticity)>;
        passes_ = learns_ ? m.passes : 1;
        train_ = [m, passes = passes_](cube::circuit& wiring, const list<spike_trains>& samples,
                                       const executor& threads, const cube::any_observer& observe) {
            stage::train(wiring, m.neuron, m.plasticity, samples, passes, m.seed, threads,
                         [&](const cube::view& now) {
                             if (observe) observe(now);
                         });
        };
        recall_ = [m](const cube::circuit& wiring, const spike_trains& sample,
                      const cube::any_observer& observe) {
            cube::simulation cube(wiring, m.neuron);
            cube::present(cube, sample, stage::seed_for(stage::purpose::recall, m.seed), observe);
        };
    }

    void measure() {
        const cube::circuit wiring(anatomy_);
        health_meter meter;
        threads_.for_each(count(), [&](index i) {
            cube::spike_recorder recorder;
            recall_(wiring, trains_[i], std::ref(recorder));
            meter.add(recorder.spikes());
        });
        activity_ = meter.with_inputs(anatomy_.inputs, trains_);
    }

    subset data_;
    executor threads_;
    list<spike_trains> trains_;
    network start_;
    network anatomy_;
    spikecube::activity activity_;
    bool learns_ = false;
    int passes_ = 1;
    std::function<void(cube::circuit&, const list<spike_trains>&, const executor&,
                       const cube::any_observer&)>
        train_;
    std::function<void(const cube::circuit&, const spike_trains&, const cube::any_observer&)>
        recall_;
};

}  // namespace spikecube
