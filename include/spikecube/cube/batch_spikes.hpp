#pragma once

#include <algorithm>
#include <span>
#include <spikecube/core/raster.hpp>
#include <spikecube/cube/input_reader.hpp>
#include <spikecube/cube/spike_list.hpp>

namespace spikecube::cube {

/// The lanes of a `batch`, in packs and in samples.
inline constexpr std::size_t batch_packs = 4;
inline constexpr index batch_size = batch_packs * simd::width;

/// The most steps that any of the samples has.
[[nodiscard]] inline index longest_of(std::span<const spike_trains> samples) {
    index steps = 0;
    for (const spike_trains& sample : samples) steps = std::max(steps, sample.cols());
    return steps;
}

/// Turns the samples of a `batch` into lanes, and the spikes of its lanes back into rasters.
class batch_spikes {
public:
    explicit batch_spikes(const ordering& order)
        : order_(order),
          reader_(order),
          amplitudes_(reader_.blank()),
          neurons_(0, order.neurons()),
          inputs_(order.first_input(), order.inputs().count()),
          latest_(batch_packs * static_cast<std::size_t>(order.first_input())) {}

    /// The samples must outlive their run, and the making of its rasters.
    void start(std::span<const spike_trains> samples) {
        samples_ = samples;
        steps_ = longest_of(samples);
        require_within("the number of samples in a batch", static_cast<double>(samples.size()), 0,
                       batch_size);
        for (const spike_trains& sample : samples) order_.require_lines(sample);
        kept_.resize(batch_size * steps_ * order_.first_input() / word_size);
    }

    /// Of the longest sample.
    [[nodiscard]] index steps() const { return steps_; }

    /// Writes a step's amplitudes, `batch_size` to an input. A lane whose sample has ended keeps
    /// its last ones.
    void read_inputs(index t, float* by_input) {
        for (index lane = 0; const spike_trains& sample : samples_) {
            if (t < sample.cols()) {
                reader_.read(sample.col(t).data(), amplitudes_.data());
                for (index i = 0; i < order_.inputs().count(); ++i)
                    by_input[i * batch_size + lane] = amplitudes_[i];
            }
            ++lane;
        }
    }

    /// A function that notes the lanes of a pack in which a neuron fires in this step.
    [[nodiscard]] auto marker() {
        return [latest = latest_.data(), places = index{order_.first_input()}](
                   place p, std::size_t pack, simd::mask lanes) {
            latest[static_cast<index>(pack) * places + p] =
                static_cast<std::int32_t>(simd::bits(lanes));
        };
    }

    /// Files what was marked under each lane's own sample.
    void keep_step(index t) {
        const index places = order_.first_input();
        for (index lane = 0; lane < std::ssize(samples_); ++lane) {
            const std::int32_t* const marks = latest_.data() + lane / simd::width * places;
            const simd::ints bit(1 << (lane % simd::width));
            std::uint64_t* out = kept(lane, t);
            for (index first = 0; first < places; first += word_size)
                *out++ = word_from(first, [&](index p) {
                    return simd::as_mask((simd::ints::load_aligned(marks + p) & bit) == bit);
                });
        }
    }

    /// The spikes of one sample.
    void copy(index lane, raster& out) {
        const spike_trains& sample = samples_[static_cast<std::size_t>(lane)];
        out.reset(order_.neurons(), order_.inputs().count());
        for (index t = 0; t < sample.cols(); ++t) {
            reader_.read(sample.col(t).data(), amplitudes_.data());
            input_reader::find_spikes(amplitudes_.data(), inputs_);
            neurons_.assign_words(
                [words = kept(lane, t)](index p) { return words[p / word_size]; });
            order_.record(neurons_.places(), inputs_.places(), out);
        }
    }

private:
    std::uint64_t* kept(index lane, index t) {
        return kept_.data() + (lane * steps_ + t) * (order_.first_input() / word_size);
    }

    const ordering& order_;
    input_reader reader_;
    aligned_list<float> amplitudes_;
    spike_list neurons_;
    spike_list inputs_;
    aligned_list<std::int32_t> latest_;  // (pack, place): a bit per lane
    list<std::uint64_t> kept_;           // (lane, step, word)
    std::span<const spike_trains> samples_;
    index steps_ = 0;
};

}  // namespace spikecube::cube
