#pragma once

#include <algorithm>
#include <limits>
#include <spikecube/core/channel.hpp>
#include <spikecube/core/formulas.hpp>
#include <spikecube/math/sampling.hpp>

namespace spikecube::math {

/// The mean and standard deviation of each channel.
struct moments {
    Eigen::ArrayXf mean;
    Eigen::ArrayXf deviation;

    void store(auto& archive) { archive(mean, deviation); }
};

/// What the moments are taken of: a signal, or the size of its change from each step to the next.
enum class quantity { value, absolute_change };

namespace detail {

/// Reads a quantity from signals, a step at a time.
class quantity_reader {
public:
    quantity_reader(quantity what, index channels)
        : of_changes_(what == quantity::absolute_change), changes_(channels) {}

    [[nodiscard]] index steps_of(const series& x) const { return x.cols() - (of_changes_ ? 1 : 0); }

    /// A value per channel, which lasts until the next call.
    [[nodiscard]] const float* at(const series& x, index t) {
        const float* const now = span_of(x, t).data();
        if (!of_changes_) return now;
        const float* const next = now + x.rows();
        float* const change = changes_.data();
        vectorised(x.rows(), [&](index c) { change[c] = std::abs(next[c] - now[c]); });
        return change;
    }

private:
    bool of_changes_;
    list<float> changes_;
};

/// The middle of each channel's central 80% of values, and how far from it an outlier begins: 8
/// standard deviations of a normal distribution of that width.
struct usual_range {
    list<float> middle;
    list<float> reach;

    usual_range(const series_refs& samples, quantity_reader& reader,
                const list<instant>& instants) {
        const index kept = instants.count();
        Eigen::MatrixXf spaced(kept, channels_of(samples));
        for (index row = 0; row < kept; ++row) {
            const float* const values =
                reader.at(samples[instants[row].sample], instants[row].step);
            for (index c = 0; c < spaced.cols(); ++c) spaced(row, c) = values[c];
        }
        for (index c = 0; c < spaced.cols(); ++c) {
            float* const first = span_of(spaced, c).data();
            float* const low = first + kept / 10;
            float* const high = first + kept - 1 - kept / 10;
            std::nth_element(first, high, first + kept);
            std::nth_element(first, low, high);
            middle.push_back(*low + (*high - *low) / 2);
            reach.push_back(*high > *low ? (*high - *low) * (8 / 2.56F)
                                         : std::numeric_limits<float>::max());
        }
    }
};

}  // namespace detail

/// The moments of each channel over all samples. Artefacts, which lie far outside the bulk of a
/// channel's values, are left out.
[[nodiscard]] inline moments robust_moments(const series_refs& samples,
                                            quantity what = quantity::value) {
    validate_samples(samples);
    const index channels = channels_of(samples);
    detail::quantity_reader reader(what, channels);
    moments found{Eigen::ArrayXf::Zero(channels), Eigen::ArrayXf::Zero(channels)};
    const auto instants =
        spread_steps(samples.count(), [&](index i) { return reader.steps_of(samples[i]); }, 257);
    if (instants.empty()) return found;

    const detail::usual_range range(samples, reader, instants);
    const float* const middle = range.middle.data();
    const float* const reach = range.reach.data();
    list<double> sums(3 * channels);
    double* const count = sums.data();
    double* const sum = count + channels;
    double* const squares = sum + channels;
    for (const series& sample : samples)
        for (index t = 0; t < reader.steps_of(sample); ++t)
            vectorised(channels, [=, values = reader.at(sample, t)](index c) {
                const float offset = values[c] - middle[c];
                const auto usual =
                    static_cast<double>(static_cast<int>(std::abs(offset) <= reach[c]));
                const double x = usual * static_cast<double>(offset);
                count[c] += usual;
                sum[c] += x;
                squares[c] += x * x;
            });
    for (index c = 0; c < channels; ++c) {
        const double mean = sum[c] / count[c];
        found.mean[c] = middle[c] + static_cast<float>(mean);
        found.deviation[c] =
            static_cast<float>(std::sqrt(std::max(squares[c] / count[c] - squared(mean), 0.0)));
    }
    return found;
}

}  // namespace spikecube::math
