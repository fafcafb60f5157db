#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <spikecube/core/types.hpp>

namespace spikecube {

/// An encoded signal: (line, time). A line is a group of input cells that share their synapses, and
/// its value is the number of its on cells that fire less the number of its off cells. Line k of
/// channel c is row `k * channels + c`.
using spike_trains = Eigen::Matrix<std::int8_t, Eigen::Dynamic, Eigen::Dynamic>;

/// Lines of a channel that describe one time scale.
struct band {
    list<index> lines;       ///< values of k
    index steps = 1;         ///< the time scale
    bool sustained = false;  ///< whether they carry the signal's level, rather than its changes

    void store(auto& archive) { archive(lines, steps, sustained); }
};

/// Checks that some bands are made of a channel's lines.
inline void validate_bands(const list<band>& bands, index lines) {
    require_at_least("the number of lines", static_cast<double>(lines), 1);
    require(!bands.empty(), "there are no bands");
    for (const band& each : bands) {
        require(!each.lines.empty(), "a band has no lines");
        require_at_least("a band's steps", static_cast<double>(each.steps), 1);
        for (const index k : each.lines)
            require(k >= 0 && k < lines, "a band has line ", k, ", but they are 0 to ", lines - 1);
    }
}

/// The number of a neuron or, from the number of neurons upwards, of an input.
using unit = std::int32_t;

/// Which units fired at each step of one sample.
class raster {
public:
    raster() = default;
    raster(index neurons, index inputs) : neurons_(neurons), inputs_(inputs) {
        require(neurons >= 0 && inputs >= 0, "a raster cannot have ", neurons, " neurons and ",
                inputs, " inputs");
    }

    [[nodiscard]] index neurons() const { return neurons_; }
    [[nodiscard]] index inputs() const { return inputs_; }
    [[nodiscard]] index units() const { return neurons_ + inputs_; }
    [[nodiscard]] index steps() const { return marks_.count() / 2; }

    /// The neurons and inputs that fired at a step, in no particular order.
    [[nodiscard]] std::span<const unit> units_at(index step) const {
        require_step(step);
        return between(2 * step, 2 * step + 2);
    }
    /// The same without the inputs.
    [[nodiscard]] std::span<const unit> neurons_at(index step) const {
        require_step(step);
        return between(2 * step, 2 * step + 1);
    }

    /// The number of spikes of neurons, without those of inputs.
    [[nodiscard]] index spike_count() const { return spike_count_; }

    /// The memory that it holds.
    [[nodiscard]] index bytes() const {
        return fired_.count() * index{sizeof(unit)} + marks_.count() * index{sizeof(index)};
    }

    /// Appends a step. Inputs are numbered from `neurons()` upwards.
    void push(std::span<const unit> neurons, std::span<const unit> inputs = {}) {
        for (const unit n : neurons)
            require(n >= 0 && n < neurons_, "a raster of ", neurons_, " neurons has no neuron ", n);
        for (const unit u : inputs)
            require(u >= neurons_ && u < units(), "unit ", u, " is not among a raster's ", inputs_,
                    " inputs, which start at ", neurons_);
        push_unchecked(neurons, inputs);
    }

    /// The engine's `push`: `number` turns the neurons into units, and `shift` is added to the
    /// inputs.
    template <class Number = std::identity>
    void push_unchecked(std::span<const unit> neurons, std::span<const unit> inputs,
                        Number number = {}, unit shift = 0) {
        const index start = marks_.back();
        const index count = std::ssize(neurons);
        marks_.push_back(start + count);
        marks_.push_back(start + count + std::ssize(inputs));
        if (marks_.back() > fired_.count()) fired_.resize(marks_.back() * 3 / 2);
        spike_count_ += count;

        unit* out = fired_.data() + start;
        const unit* in = neurons.data();
#pragma GCC unroll 4
        for (index k = 0; k < count; ++k) out[k] = number(in[k]);
        out += count;
        in = inputs.data();
        index left = std::ssize(inputs);
        for (; left >= simd::width; left -= simd::width, in += simd::width, out += simd::width)
            (simd::ints::load_unaligned(in) + simd::ints(shift)).store_unaligned(out);
        for (; left > 0; --left) *out++ = *in++ + shift;
    }

    /// Makes room, so that `push` need not allocate.
    void reserve(index steps, index spikes) {
        marks_.reserve(2 * steps + 1);
        fired_.resize(std::max(spikes, fired_.count()));
    }

    /// Forgets every step, and keeps the memory.
    void reset(index neurons, index inputs) {
        neurons_ = neurons;
        inputs_ = inputs;
        marks_.resize(1);
        spike_count_ = 0;
    }

    bool operator==(const raster& other) const {
        return units() == other.units() && marks_ == other.marks_ &&
               std::ranges::equal(between(0, 2 * steps()), other.between(0, 2 * steps()));
    }

private:
    void require_step(index step) const {
        if (step < 0 || step >= steps())
            // NOLINTNEXTLINE(*-redundant-casting): a copy lets the caller's step stay in a register
            fail("a raster of ", steps(), " steps has no step ", index{step});
    }

    [[nodiscard]] std::span<const unit> between(index from, index to) const {
        return {fired_.data() + marks_[from], fired_.data() + marks_[to]};
    }

    index neurons_ = 0;
    index inputs_ = 0;
    index spike_count_ = 0;
    list<unit> fired_;
    list<index> marks_{0};  // where each step's neurons, and then its inputs, end
};

}  // namespace spikecube
