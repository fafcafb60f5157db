#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <spikecube/core/formulas.hpp>
#include <spikecube/core/reflection.hpp>
#include <spikecube/encoder/standardiser.hpp>
#include <spikecube/encoder/threshold.hpp>

namespace spikecube::encoder {

/// Ben's Spiker Algorithm (Schrauwen and Van Campenhout 2003): a spike wherever subtracting a
/// low-pass filter brings what is left of the signal nearer to 0. The signal is first scaled so
/// that 3 sd either side of its mean span 0 to 1. Spikes are positive, and come `taps - 1` steps
/// late, because each decision looks that far ahead.
struct bsa {
    int taps = 7;             ///< length of the filter, a Hann window whose sum is 1
    float threshold = 0.85F;  ///< the least gain in summed absolute error that earns a spike
    bool minimise_error =
        false;  ///< scales it, per channel, to reconstruct the training samples best

    SPIKECUBE_REFLECT(bsa, taps, threshold, minimise_error)

    struct fitted : detail::threshold_coder {
        standardiser scale;
        Eigen::ArrayXf filter;
        Eigen::ArrayXXf left;  ///< (tap, channel): the latest values, less the filters subtracted

        void store(auto& archive) { archive(thresholds, scale, filter, left); }

        void step(index t, const frame& values, spikes out) {
            const Eigen::ArrayXf& scores = scale.step(t, values);
            const float* const weights = filter.data();
            for (index c = 0; c < channels(); ++c) {
                float* const rest = &left(0, c);
                const float gain = shift_in(rest, std::clamp(scores[c] / span + 0.5F, 0.0F, 1.0F));
                if (t < delay() || !scale.is_live(c) || gain < thresholds[c]) continue;
                out(c, 0) = 1;
                vectorised(filter.size(), [&](index k) { rest[k] -= weights[k]; });
            }
        }

        /// The spikes, moved back by their delay and filtered. Steps near either end, which fewer
        /// spikes reach, are drawn towards the mean.
        [[nodiscard]] series decode(const spike_trains& trains, const Eigen::ArrayXf& first) const {
            require_decodable(trains, first);
            series signal = series::Zero(channels(), trains.cols());
            for (index t = delay(); t < trains.cols(); ++t)
                for (index k = 0; k <= delay(); ++k) {
                    const std::int8_t* const fired = &trains(0, t);
                    float* const centred = &signal(0, t - delay() + k);
                    vectorised(channels(), [&, weight = filter[k]](index c) {
                        centred[c] += (static_cast<float>(fired[c]) - 0.5F) * weight;
                    });
                }
            const float* const mean = scale.usual().mean.data();
            const float* const deviation = scale.usual().deviation.data();
            for (index t = 0; t < signal.cols(); ++t) {
                float* const x = &signal(0, t);
                vectorised(channels(),
                           [&](index c) { x[c] = x[c] * (deviation[c] * span) + mean[c]; });
            }
            return signal;
        }

    private:
        static constexpr float span = 6;  // standard deviations from 0 to 1
        [[nodiscard]] index delay() const { return filter.size() - 1; }

        /// Moves a channel's values on by one step. Returns how much subtracting the filter would
        /// then lower their summed absolute value.
        float shift_in(float* rest, float newest) const {
            const auto gain = [](auto value, auto weight) {
                return simd::abs(value) - simd::abs(value - weight);
            };
            const float* const weights = filter.data();
            simd::pack gains;
            index k = 0;
            for (; k + simd::width <= delay(); k += simd::width) {
                const simd::pack moved = simd::pack::load(rest + k + 1);
                moved.store(rest + k);
                gains += gain(moved, simd::pack::load(weights + k));
            }
            float total = k > 0 ? simd::sum(gains) : 0;
            for (; k <= delay(); ++k) {
                rest[k] = k < delay() ? rest[k + 1] : newest;
                total += gain(rest[k], weights[k]);
            }
            return total;
        }
    };

    [[nodiscard]] fitted fit(const series_refs& training) const {
        validate();
        const index channels = channels_of(training);
        const float angle = std::numbers::pi_v<float> / static_cast<float>(taps + 1);
        const auto hann = tabulate<Eigen::ArrayXf>(
            taps, [&](index k) { return squared(std::sin(static_cast<float>(k + 1) * angle)); });
        fitted result{{Eigen::ArrayXf::Constant(channels, threshold)},
                      standardiser(training),
                      hann / hann.sum(),
                      Eigen::ArrayXXf::Zero(taps, channels)};
        if (minimise_error) minimise_reconstruction_error(result, training);
        return result;
    }

    void validate() const {
        require_within("bsa.taps", taps, 2, 1000);
        require_within("bsa.threshold", threshold, 0, 1);
    }
};

}  // namespace spikecube::encoder
