#pragma once

#include <algorithm>
#include <spikecube/signal/channels.hpp>
#include <spikecube/signal/section.hpp>

namespace spikecube::signal {

namespace detail {

/// A cascade for each group of channels. It trusts its input.
class cascade_bank {
public:
    cascade_bank(const list<section>& sections, index channels)
        : cascades_((channels + lane_count - 1) / lane_count, cascade(sections)) {}

    void apply(Eigen::Ref<series> chunk) {
        const simd::flush_denormals guard;
        for (auto values : chunk.colwise()) {
            for (index group = 0; group < cascades_.count(); ++group) {
                const index first = group * lane_count;
                const index count = std::min(lane_count, values.size() - first);
                lanes x = load(values.segment(first, count));
                if (!started_) cascades_[group].settle(x);
                cascades_[group].step(x);
                store(x, values.segment(first, count));
            }
            started_ = true;
        }
    }

    void reset() { started_ = false; }

private:
    list<cascade> cascades_;
    bool started_ = false;
};

}  // namespace detail

/// Filters a signal as it arrives, with the same result in chunks of any size. It starts as if each
/// channel had always had its first value, so an offset causes no transient.
class causal_filter {
public:
    causal_filter(const filter_design auto& design, index channels, double rate_hz)
        : channels_(channels), bank_(design.sections(rate_hz), std::max<index>(channels, 0)) {
        require_positive("the number of channels", static_cast<double>(channels));
    }

    /// Filters the next steps in place, without allocating. A refused chunk changes nothing.
    void apply(Eigen::Ref<series> chunk) {
        require(chunk.rows() == channels_, "the chunk has ", chunk.rows(), " channels, but ",
                channels_, " are expected (a signal is channel x time)");
        if (!chunk.allFinite()) validate_signal(chunk, channels_, "the chunk");
        bank_.apply(chunk);
    }

    /// Forgets the past, ready for another signal.
    void reset() { bank_.reset(); }

private:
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
