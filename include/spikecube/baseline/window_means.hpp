#pragma once

#include <algorithm>
#include <array>
#include <spikecube/core/error.hpp>
#include <spikecube/core/types.hpp>

namespace spikecube::baseline {

inline void validate_windows(int windows) { require_within("windows", windows, 1, 1e6); }

namespace detail {

/// Each channel's mean over some steps, `Width` channels at once so that the sums stay in
/// registers.
template <int Width>
void channel_means(const series& signal, index first, index last, double* means) {
    for (index next = 0; next < signal.rows(); next += Width) {
        const index c = std::min(next, signal.rows() - Width);  // the last block may overlap
        std::array<double, Width> storage{};
        double* const sums = storage.data();
        for (index t = first; t < last; ++t) {
            const float* const values = signal.data() + t * signal.rows() + c;
            for (int k = 0; k < Width; ++k) sums[k] += double{values[k]};
        }
        for (int k = 0; k < Width; ++k) means[c + k] = sums[k] / static_cast<double>(last - first);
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
        const index last = std::max((w + 1) * signal.cols() / windows, first + 1);
        double* const out = means.data() + w * signal.rows();
        if (signal.rows() >= 4)
            detail::channel_means<4>(signal, first, last, out);
        else
            detail::channel_means<1>(signal, first, last, out);
    }
    return means;
}

}  // namespace spikecube::baseline
