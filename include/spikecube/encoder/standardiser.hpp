#pragma once

#include <algorithm>
#include <spikecube/core/formulas.hpp>
#include <spikecube/encoder/concept.hpp>
#include <spikecube/math/moments.hpp>

namespace spikecube::encoder {

/// For encoders of a signal's level: turns values into z-scores of the training samples, and tells
/// which channels have moved since their first step. The others may be dead, and stay silent.
class standardiser {
public:
    standardiser() = default;
    explicit standardiser(const series_refs& training)
        : usual_(math::robust_moments(training)),
          inverse_(tabulate<Eigen::ArrayXf>(
              channels(),
              [&](index c) { return usual_.deviation[c] > 0 ? 1 / usual_.deviation[c] : 0; })),
          first_(usual_.mean),
          scores_(usual_.mean),
          live_(channels()) {
        std::fill_n(live_.data(), channels(), false);
    }

    [[nodiscard]] index channels() const { return usual_.mean.size(); }
    [[nodiscard]] const math::moments& usual() const { return usual_; }
    [[nodiscard]] bool is_live(index channel) const { return live_[channel]; }

    /// The z-scores of the next step.
    const Eigen::ArrayXf& step(index t, const frame& values) {
        if (t == 0) {
            first_ = values;
            std::fill_n(live_.data(), channels(), false);
        }
        const float* const now = values.data();
        const float* const mean = usual_.mean.data();
        const float* const inverse = inverse_.data();
        float* const score = scores_.data();
        for (index c = 0; c < channels(); ++c)
            if (!live_[c]) live_[c] = now[c] != first_[c] && inverse[c] > 0;
        vectorised(channels(),
                   [&](index c) { score[c] = simd::max(-limit, (now[c] - mean[c]) * inverse[c]); });
        vectorised(channels(), [&](index c) { score[c] = simd::min(limit, score[c]); });
        return scores_;
    }

    void store(auto& archive) { archive(usual_, inverse_, first_, scores_, live_); }

private:
    static constexpr float limit = 1000;  // keeps sums of artefacts finite

    math::moments usual_;
    Eigen::ArrayXf inverse_;
    Eigen::ArrayXf first_;
    Eigen::ArrayXf scores_;
    Eigen::Array<bool, Eigen::Dynamic, 1> live_;
};

}  // namespace spikecube::encoder
