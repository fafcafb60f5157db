#pragma once

#include <cstdint>
#include <spikecube/cube/spike_list.hpp>

namespace spikecube::cube {

/// Turns a step's lines into each input's amplitude: how many times its weights count.
class input_reader {
public:
    explicit input_reader(const ordering& order)
        : sign_(order.places() - order.first_input()), floor_(sign_.size()) {
        for (index i = 0; const input& entry : order.inputs()) {
            in_line_order_ = in_line_order_ && entry.line == i;
            passes_all_ = passes_all_ && entry.passes == polarity::both;
            line_.push_back(static_cast<std::int32_t>(entry.line));
            sign_[i] = entry.passes == polarity::off ? -1 : 1;
            floor_[i++] = entry.passes == polarity::both ? INT8_MIN : 0;
        }
    }

    /// Room for the amplitudes of one step.
    [[nodiscard]] aligned_list<float> blank() const { return aligned_list<float>(sign_.size()); }

    void read(const std::int8_t* lines, float* amplitudes) const {
        const index count = line_.count();
        index i = 0;
        if (in_line_order_ && count >= simd::width) {
            for (; i + simd::width < count; i += simd::width)
                simd::pack::load(lines + i).store(amplitudes + i);
            simd::pack::load(lines + count - simd::width).store(amplitudes + count - simd::width);
        } else {
            for (const std::int32_t* const line = line_.data(); i < count; ++i)
                amplitudes[i] = lines[line[i]];
        }
        if (passes_all_) return;

        const float* const sign = sign_.data();
        const float* const floor = floor_.data();
        for (i = 0; i < count; i += simd::width)
            simd::max(simd::pack::load(amplitudes + i) * simd::pack::load(sign + i),
                      simd::pack::load(floor + i))
                .store(amplitudes + i);
    }

    /// Lists the inputs that have an amplitude.
    static void find_spikes(const float* amplitudes, spike_list& fired) {
        fired.assign([amplitudes](index i) { return simd::pack::load(amplitudes + i) != 0; });
    }

private:
    list<std::int32_t> line_;
    aligned_list<float> sign_;
    aligned_list<float> floor_;

    bool in_line_order_ = true;
    bool passes_all_ = true;
};

}  // namespace spikecube::cube
