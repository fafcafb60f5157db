#pragma once

#include <algorithm>
#include <array>
#include <spikecube/core/error.hpp>
#include <spikecube/core/types.hpp>
#include <spikecube/signal/per_channel.hpp>

namespace spikecube::baseline {

inline void validate_windows(int windows) { require_within("windows", windows, 1, 1e6); }

namespace detail {

/// `signal::detail::channel_means` for few channels, where it is faster to take `Width` at once so
/// that the sums stay in registers.
template <int Width>
void few_channel_means(const series& signal, index first, index count, double* means) {
    for (index next = 0; next < signal.rows(); next += Width) {
        const index c = std::min(next, signal.rows() - Width);  // the last block may overlap
        std::array<double, Width> storage{};
        double* const sums = storage.data();
        for (index t = first; t < first + count; ++t) {
            const float* const values = signal.data() + t * signal.rows() + c;
            for (int k = 0; k < Width; ++k) sums[k] += double{values[k]};
        }
        for (int k = 0; k < Width; ++k) means[c + k] = sums[k] / static_cast<double>(count);
    }
}

}  // namespace detail

/// Each channel's mean in each of some consecutive windows, window after window. Their widths
/// differ by at most a step, and a signal with fewer steps than windows repeats steps.
[[nodiscard]] inline Eigen::VectorXd window_means(const series& signal, index windows) {
    require(signal.cols() > 0, "a signal of 0 steps has no window means");
    require_within("windows", static_cast<double>(windows), 0, 1e6);
    Eigen::VectorXd means(signal.rows() * windows);
    for (index w = 0; w < windows; ++w) {
        const index first = w * signal.cols() / windows;
        const index count = std::max<index>((w + 1) * signal.cols() / windows - first, 1);
        double* const out = means.data() + w * signal.rows();
        if (signal.rows() >= 64)
            std::ranges::copy(signal::detail::channel_means(signal, first, count), out);
        else if (signal.rows() >= 4)
            detail::few_channel_means<4>(signal, first, count, out);
        else
            detail::few_channel_means<1>(signal, first, count, out);
    }
    return means;
}

}  // namespace spikecube::baseline
