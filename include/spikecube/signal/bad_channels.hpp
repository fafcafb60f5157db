#pragma once

#include <cmath>
#include <spikecube/core/formulas.hpp>
#include <spikecube/signal/channels.hpp>
#include <string>

namespace spikecube::signal {

/// A channel that was dropped.
struct bad_channel {
    std::string name;    ///< or its number from 1
    std::string reason;  ///< such as "is flat"

    bool operator==(const bad_channel&) const = default;
};

/// A recording without its bad channels.
struct screened {
    recording kept;
    list<bad_channel> dropped{};
};

namespace detail {

/// Per channel: why nothing can use it, or "".
[[nodiscard]] inline list<std::string> faults_of(const recording& whole) {
    validate_description(whole);
    const series& x = whole.signal;
    list<float> zero(x.rows());
    list<float> change(x.rows());
    const float* const first = x.data();
    for (index t = 0; t < x.cols(); ++t) {
        const float* const step = &x(0, t);
        vectorised(x.rows(), [&](index c) {
            zero[c] += step[c] * 0;
            change[c] += std::abs(step[c] - first[c]);
        });
    }
    list<std::string> faults(x.rows());
    for (index c = 0; c < x.rows(); ++c)
        if (zero[c] != 0)
            faults[c] = text("is not finite at ",
                             sum_over(x.cols(), [&](index t) { return !std::isfinite(x(c, t)); }),
                             " of ", x.cols(), " steps");
        else if (change[c] == 0)
            faults[c] = "is flat";
    return faults;
}

[[nodiscard]] inline screened without_faulty(const recording& whole,
                                             const list<std::string>& faults) {
    list<index> good;
    list<bad_channel> bad;
    for (index c = 0; c < faults.count(); ++c)
        if (faults[c].empty())
            good.push_back(c);
        else
            bad.push_back(
                {whole.channels.empty() ? text(c + 1) : whole.channels[c].name, faults[c]});
    require(!good.empty(), "all ", bad.count(), " channels are bad: ", channel_title(whole, 0), ' ',
            faults[0]);
    if (bad.empty()) return {whole};
    return {keep_rows(whole, good), std::move(bad)};
}

}  // namespace detail

/// Drops the channels of any recording that are flat, or anywhere not finite.
[[nodiscard]] inline screened drop_bad_channels(const recording& whole) {
    return detail::without_faulty(whole, detail::faults_of(whole));
}

}  // namespace spikecube::signal
