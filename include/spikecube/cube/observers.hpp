#pragma once

// An observer is any function of a `const view&`. A run without one pays nothing for them, and the
// memory of these does not grow with the length of a recording.

#include <cmath>
#include <spikecube/core/health.hpp>
#include <spikecube/core/timeline.hpp>
#include <spikecube/cube/view.hpp>

namespace spikecube::cube {

/// Keeps the spikes of the latest sample, up to a number of steps.
class spike_recorder {
public:
    explicit spike_recorder(index max_steps = PTRDIFF_MAX) : max_steps_(max_steps) {
        require_at_least("a spike recorder's max_steps", static_cast<double>(max_steps), 1);
    }

    void operator()(const view& now) {
        if (now.steps == 1) spikes_.reset(now.wiring.neurons(), now.wiring.inputs().count());
        if (now.steps <= max_steps_)
            now.wiring.record(now.fired_neurons, now.fired_inputs, spikes_);
    }

    [[nodiscard]] const raster& spikes() const& { return spikes_; }
    [[nodiscard]] raster spikes() && { return std::move(spikes_); }

private:
    index max_steps_;
    raster spikes_;
};

/// Counts each unit's spikes. A synapse carries every spike of its source, so these are its traffic
/// too.
struct spike_counter {
    activity total;

    void operator()(const view& now) {
        total.spikes.resize(now.wiring.neurons() + now.wiring.inputs().count());
        ++total.steps;
        for (const place p : now.fired_neurons) ++total.spikes[now.wiring.unit_at(p)];
        for (const place p : now.fired_inputs)
            total.spikes[now.wiring.unit_at(p)] +=
                static_cast<double>(std::abs(now.amplitude_at(p)));
    }
};

/// Follows the potentials of some neurons.
class potential_recorder {
public:
    explicit potential_recorder(list<unit> neurons, index max_frames = 4096)
        : neurons_(std::move(neurons)),
          latest_(neurons_.count()),
          record_(neurons_.count(), max_frames) {}

    void operator()(const view& now) {
        for (index k = 0; const unit n : neurons_) {
            require(n >= 0 && n < now.wiring.neurons(), "there is no neuron ", n, " among ",
                    now.wiring.neurons());
            latest_[k++] = now.potential(n);
        }
        record_.push(latest_);
    }

    [[nodiscard]] const timeline& record() const { return record_; }

private:
    list<unit> neurons_;
    Eigen::VectorXf latest_;
    timeline record_;
};

/// Follows the weights of some synapses.
class weight_recorder {
public:
    explicit weight_recorder(list<synapse> synapses, index max_frames = 4096)
        : synapses_(std::move(synapses)),
          latest_(synapses_.count()),
          record_(synapses_.count(), max_frames) {}

    void operator()(const view& now) {
        const index neurons = now.wiring.neurons();
        for (index k = 0; const synapse& s : synapses_) {
            require(s.source >= 0 && s.source < neurons + now.wiring.inputs().count() &&
                        s.target >= 0 && s.target < neurons,
                    "the cube has no synapse from ", s.source, " to ", s.target);
            latest_[k++] = now.wiring.weight(s.source, s.target);
        }
        record_.push(latest_);
    }

    [[nodiscard]] const timeline& record() const { return record_; }

private:
    list<synapse> synapses_;
    Eigen::VectorXf latest_;
    timeline record_;
};

}  // namespace spikecube::cube
