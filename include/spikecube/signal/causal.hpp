#pragma once

#include <spikecube/signal/channels.hpp>
#include <spikecube/signal/section.hpp>

namespace spikecube::signal {

namespace detail {

/// A cascade for each group of channels. It trusts its input.
class cascade_bank {
public:
    cascade_bank(const list<section>& sections, index channels)
        : groups_((grouped(channels) + lane_count - 1) / lane_count, cascade<lane_count>(sections)),
          singles_(channels - grouped(channels), cascade<1>(sections)) {}

    void apply(auto& chunk) {
        const simd::flush_denormals guard;
        const index together = chunk.rows() - singles_.count();
        for (index t = 0; t < chunk.cols(); ++t) {
            float* const values = &chunk(0, t);
            step(groups_, values, together);
            step(singles_, values + together, singles_.count());
            started_ = true;
        }
    }

    void reset() { started_ = false; }

private:
    template <int Width>
    void step(list<cascade<Width>>& filters, float* values, index count) const {
        for (index first = 0; cascade<Width> & filter : filters) {
            const auto x = lanes<Width>::load(values + first, count - first);
            if (!started_) filter.settle(x);
            filter.step(x).store(values + first, count - first);
            first += Width;
        }
    }

    list<cascade<lane_count>> groups_;
    list<cascade<1>> singles_;
    bool started_ = false;
};

}  // namespace detail

/// Filters a signal as it arrives, with the same result in chunks of any size. It starts as if each
/// channel had always had its first value, so an offset causes no transient.
class causal_filter {
public:
    causal_filter(const filter_design auto& design, index channels, double rate_hz)
        : channels_(checked(channels)), bank_(design.sections(rate_hz), channels_) {}

    /// Filters the next steps in place, without allocating. A refused chunk changes nothing.
    void apply(Eigen::Ref<series> chunk) {
        require(chunk.rows() == channels_, "the chunk has ", chunk.rows(), " channels, but ",
                channels_, " are expected (a signal is channel x time)");
        if (!all_finite(chunk)) validate_signal(chunk, channels_, "the chunk");
        bank_.apply(chunk);
    }

    /// Forgets the past, ready for another signal.
    void reset() { bank_.reset(); }

private:
    static index checked(index channels) {
        require_within("the number of channels", static_cast<double>(channels), 1, 1e7);
        return channels;
    }

    index channels_;
    detail::cascade_bank bank_;
};

/// Filters forwards only, so that no step depends on a later one.
[[nodiscard]] series causal(const filter_design auto& design, series x, double rate_hz) {
    validate_signal(x, x.rows(), "the signal");
    detail::cascade_bank(design.sections(rate_hz), x.rows()).apply(x);
    return x;
}

[[nodiscard]] recording causal(const filter_design auto& design, recording whole) {
    detail::validate_recording(whole);
    detail::cascade_bank(design.sections(whole.rate_hz), whole.signal.rows()).apply(whole.signal);
    return whole;
}

}  // namespace spikecube::signal
