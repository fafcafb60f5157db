#pragma once

#include <spikecube/core/dataset.hpp>
#include <spikecube/model/stages.hpp>
#include <spikecube/space/layout.hpp>
#include <string>
#include <utility>

namespace spikecube {

/// A fitted model. Its const functions may be called from many threads at once.
template <class Model>
class trained {
public:
    using coder_type =
        decltype(std::declval<Model>().encoder.fit(std::declval<const series_refs&>()));
    using scorer_type =
        decltype(std::declval<Model>().readout.fit(std::declval<const readout::examples&>()));

    /// Everything that fitting learns.
    struct parts {
        Model settings;
        list<channel> channels;
        list<std::string> classes;  ///< none for regression
        coder_type coder;
        network anatomy;
        scorer_type scorer;
        spikecube::health health;
        spikecube::activity activity;
        index longest_sample = 0;  ///< in steps

        void store(auto& archive) {
            archive(settings, settings.space.neurons, channels, classes, coder, anatomy, scorer,
                    health, activity, longest_sample);
        }
    };

    /// The circuit is that of the parts' anatomy.
    trained(parts learnt, cube::circuit wiring)
        : self_(std::move(learnt)), wiring_(std::move(wiring)) {}

    [[nodiscard]] const parts& learnt() const { return self_; }
    [[nodiscard]] const cube::circuit& wiring() const { return wiring_; }

    [[nodiscard]] const Model& settings() const { return self_.settings; }
    [[nodiscard]] const list<channel>& channels() const { return self_.channels; }
    [[nodiscard]] const list<std::string>& classes() const { return self_.classes; }
    [[nodiscard]] const coder_type& coder() const { return self_.coder; }
    /// The neurons, in the order given, and the synapses with their learnt weights.
    [[nodiscard]] const network& anatomy() const { return self_.anatomy; }
    [[nodiscard]] const scorer_type& scorer() const { return self_.scorer; }

    /// How lively the cube is on its training samples.
    [[nodiscard]] const spikecube::health& health() const { return self_.health; }

    /// How much each unit fires on them.
    [[nodiscard]] const spikecube::activity& activity() const { return self_.activity; }

    [[nodiscard]] spike_trains encode(const series& signal) const {
        validate_signal(signal, channels().count(), "the signal", channels());
        return encoder::encode(coder(), signal);
    }

    /// Runs a signal through the cube, and shows each observer a `cube::view` after every step.
    template <class... Observers>
    void observe(const series& signal, Observers&&... observers) const {
        cube::simulation cube(wiring_, settings().neuron);
        cube::present(cube, encode(signal),
                      stage::seed_for(stage::purpose::recall, settings().seed), observers...);
    }

    /// The spikes that a signal evokes in the cube.
    [[nodiscard]] raster recall(const series& signal) const {
        cube::spike_recorder recorder;
        observe(signal, recorder);
        return std::move(recorder).spikes();
    }

    [[nodiscard]] prediction predict(const series& signal) const { return answer(recall(signal)); }

    /// A prediction for each sample. Their targets are not read.
    [[nodiscard]] list<prediction> predict(const subset& data, const executor& threads = {}) const {
        data.validate_signals(channels());
        list<prediction> answers(data.count());
        stage::recall(wiring_, settings().neuron,
                      stage::encode(coder(), data.samples(), threads.nested()), settings().seed,
                      threads, [&](index i, const raster& spikes) { answers[i] = answer(spikes); });
        return answers;
    }

    /// Teaches the readout one more sample, of a known or a new class. Nothing else changes.
    void add(const series& signal, std::string_view label)
        requires readout::evolving<scorer_type>
    {
        require(!classes().empty(), "a regression model takes numbers, not the class '", label,
                "'");
        require(!label.empty(), "a class needs a name, but the label is empty");
        targets known{{}, classes()};
        known.add(label);
        self_.scorer.add(stage::describe(settings().readout, recall(signal)), known.values[0]);
        self_.classes = std::move(known.classes);
    }

    /// The same for regression.
    void add(const series& signal, double target)
        requires readout::evolving<scorer_type>
    {
        require(classes().empty(), "a classifier takes class names, not the number ", target);
        require_finite("a target", static_cast<float>(target));
        self_.scorer.add(stage::describe(settings().readout, recall(signal)), target);
    }

private:
    [[nodiscard]] prediction answer(const raster& spikes) const {
        return readout::predict(scorer(), stage::describe(settings().readout, spikes), classes());
    }

    parts self_;
    cube::circuit wiring_;
};

}  // namespace spikecube
