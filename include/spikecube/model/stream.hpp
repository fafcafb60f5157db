#pragma once

#include <algorithm>
#include <limits>
#include <memory>
#include <spikecube/model/trained.hpp>

namespace spikecube {

/// Asks a stream to go on applying its model's plasticity rule, to a cube of its own.
inline constexpr std::true_type keep_learning{};

/// A trained model on a signal that arrives step by step. Once it is made, nothing in it allocates
/// or throws. Predictions are from the cube's spikes in a window of the latest steps. Until the
/// window is full, they equal those of the model on all that was pushed. The model must outlive the
/// stream. If it gains a class, the next prediction allocates room for that.
template <class Model, bool Learns = false>
class stream {
    using rule_type = std::conditional_t<Learns, decltype(Model::plasticity), cube::frozen>;

public:
    /// The window is in steps; 0 takes that of the longest training sample.
    explicit stream(const trained<Model>& model, index window = 0,
                    std::bool_constant<Learns> /*learns*/ = {})
        : model_(&model),
          window_(window == 0 ? model.learnt().longest_sample : window),
          units_(model.anatomy().unit_count()),
          coder_(model.coder()),
          lines_(model.channels().count() * coder_.lines()),
          own_wiring_(std::make_unique<cube::circuit>(model.wiring())),
          cube_(*own_wiring_, model.settings().neuron, rule_of(model.settings())) {
        require_within("a stream's window", static_cast<double>(window_), 1,
                       1e9 / static_cast<double>(units_));
        ring_.resize(window_ * units_);
        counts_.resize(window_);
        spikes_.reserve(window_, window_ * units_);

        // A trial step lets the encoder and the readout size their buffers.
        static_cast<void>(push(series::Zero(model.channels().count(), 1)));
        static_cast<void>(predict());
        *own_wiring_ = model.wiring();
        restart();
    }
    explicit stream(const trained<Model>&&, index = 0, std::bool_constant<Learns> = {}) = delete;

    /// Takes the next steps, as (channel, time) or as one column. Returns false, and takes none of
    /// them, if the number of channels is wrong or a value is not finite.
    [[nodiscard]] bool push(const Eigen::Ref<const series>& chunk) noexcept {
        const index channels = model_->channels().count();
        if (chunk.rows() != channels || !all_finite(chunk)) return false;
        for (index t = 0; t < chunk.cols(); ++t) {
            std::ranges::fill(lines_, 0);
            coder_.step(steps_, encoder::frame(chunk.data() + t * chunk.outerStride(), channels),
                        encoder::spikes(lines_.data(), channels, coder_.lines()));
            cube_.step(lines_.data());
            const cube::view now = cube_.now();
            const index slot = steps_++ % window_;
            std::ranges::copy(
                now.fired_inputs,
                std::ranges::copy(now.fired_neurons, ring_.begin() + slot * units_).out);
            counts_[slot] = {now.fired_neurons.size(), now.fired_inputs.size()};
        }
        return true;
    }

    /// The answer for the latest steps, valid until the next call. Before any step it has an
    /// empty label, and NaN as its value and scores.
    // NOLINTNEXTLINE(*-exception-escape): a fitted readout passes its own checks
    [[nodiscard]] const prediction& predict() noexcept {
        const list<std::string>& classes = model_->classes();
        make_room_for(classes);
        if (steps_ == 0) {
            answer_.value = std::numeric_limits<double>::quiet_NaN();
            answer_.label.clear();
            answer_.scores.setConstant(std::numeric_limits<float>::quiet_NaN());
            return answer_;
        }
        spikes_.reset(own_wiring_->neurons(), own_wiring_->inputs().count());
        for (index t = std::max<index>(steps_ - window_, 0); t < steps_; ++t) {
            const auto [neurons, inputs] = counts_[t % window_];
            const std::span<const cube::place> fired(&ring_[t % window_ * units_],
                                                     neurons + inputs);
            own_wiring_->record(fired.first(neurons), fired.last(inputs), spikes_);
        }
        model_->settings().readout.describe(spikes_, state_);
        model_->scorer().score(state_, answer_.scores.setZero());
        answer_.value = prediction::value_of(answer_.scores, classes.empty());
        if (!classes.empty()) answer_.label = classes[static_cast<index>(answer_.value)];
        return answer_;
    }

    /// Ends a sample, and starts the next from rest. What has been learnt stays.
    void reset() noexcept {
        if (steps_ > 0) cube_.finish();
        restart();
    }

    /// Steps since the start, or since `reset`.
    [[nodiscard]] index steps() const noexcept { return steps_; }
    /// The cube after the latest step, for observers.
    [[nodiscard]] cube::view now() const noexcept { return cube_.now(); }

private:
    static rule_type rule_of(const Model& settings) {
        if constexpr (Learns)
            return settings.plasticity;
        else
            return {};
    }

    void make_room_for(const list<std::string>& classes) {
        const index outputs = std::max<index>(classes.count(), 1);
        if (answer_.scores.size() == outputs) return;
        answer_.scores.resize(outputs);
        for (const std::string& name : classes)
            answer_.label.reserve(std::max(name.size(), answer_.label.capacity()));
    }

    void restart() {
        steps_ = 0;
        coder_ = model_->coder();
        cube_.reset(stage::seed_for(stage::purpose::recall, model_->settings().seed));
    }

    const trained<Model>* model_;
    index window_;
    index units_;
    index steps_ = 0;
    typename trained<Model>::coder_type coder_;
    list<std::int8_t> lines_;
    std::unique_ptr<cube::circuit> own_wiring_;
    cube::simulation<decltype(Model::neuron), rule_type> cube_;
    list<cube::place> ring_;                            // a slot of `units_` places per step
    list<std::pair<std::size_t, std::size_t>> counts_;  // per slot: neurons and inputs
    raster spikes_;
    Eigen::VectorXf state_;
    prediction answer_;
};

}  // namespace spikecube
