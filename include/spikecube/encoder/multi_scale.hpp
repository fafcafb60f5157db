#pragma once

#include <algorithm>
#include <cmath>
#include <spikecube/core/formulas.hpp>
#include <spikecube/core/reflection.hpp>
#include <spikecube/core/tiles.hpp>
#include <spikecube/encoder/concept.hpp>
#include <spikecube/math/sampling.hpp>

namespace spikecube::encoder {

/// A population code of each channel's level, and of its changes over many lags. Each of these has
/// a line of on and off cells whose thresholds rise in even steps of asinh(value / usual size), so
/// the code is linear for usual values and logarithmic for large ones. The lags are multiples of
/// the scales 1, 2, 4, ..., and each scale is a band.
struct multi_scale {
    int cells = 127;  ///< on cells per line, and as many off cells
    int scales = 0;   ///< 0 goes up to a twelfth of the usual sample, and to 10 scales at most
    int taps = 0;     ///< lags per scale; 0 takes 32 / channels, from 2 to 8

    SPIKECUBE_REFLECT(multi_scale, cells, scales, taps)

    class fitted {
    public:
        fitted() = default;
        fitted(const series_refs& training, const multi_scale& settings)
            : cells_(static_cast<float>(settings.cells)), centre_(channels_of(training)) {
            choose_lags(training, settings);
            measure(training);
            make_room();
        }

        [[nodiscard]] index channels() const { return centre_.size(); }
        [[nodiscard]] index lines() const { return lags_.count(); }
        /// Per line: its lag in steps, with 0 for the level.
        [[nodiscard]] const list<index>& lags() const { return lags_; }
        [[nodiscard]] const list<band>& bands() const { return bands_; }

        void step(index t, const frame& values, spikes out) {
            const auto past = [&](index lag) {
                return &history_(0, std::max<index>(t - lag, 0) % history_.cols());
            };
            const float* const now = values.data();
            std::copy_n(now, channels(), past(0));
            for (index k = 1; k < lines(); ++k) {
                const float* const before = past(lags_[k]);
                float* const change = &values_[k * channels()];
                vectorised(channels(), [&](index c) { change[c] = now[c] - before[c]; });
            }
            if (t == 0) live_ = never_changes_;
            set_levels(now);

            for (index i = 0; i < values_.count(); i += simd::width)
                cells_firing(simd::pack::load(&values_[i]), simd::pack::load(&inverse_size_[i]))
                    .store(&codes_[i]);
            std::copy_n(codes_.data(), out.size(), out.data());
        }

        void store(auto& archive) {
            archive(cells_, lags_, bands_, centre_, inverse_size_, never_changes_);
            if (history_.size() == 0) make_room();
        }

    private:
        static constexpr float full_scale = 100;  // in usual sizes: every cell fires from here

        void make_room() {
            require(lines() > 1 && inverse_size_.count() >= channels() * lines() &&
                        inverse_size_.count() % tile_size == 0,
                    "the encoder's lags and sizes do not match");
            history_.setZero(channels(), std::ranges::max(lags_) + 1);
            live_.setZero(channels());
            values_.resize(inverse_size_.size());
            codes_.resize(inverse_size_.size());
        }

        /// Fills line 0, once line 1 holds the latest changes.
        void set_levels(const float* now) {
            float* const level = values_.data();
            const float* const change = level + channels();
            const float* const centre = centre_.data();
            float* const live = live_.data();
            vectorised(channels(), [&](index c) { level[c] = now[c] - centre[c]; });
            vectorised(channels(), [&](index c) {
                live[c] = simd::max(live[c], std::abs(change[c]));
                level[c] = simd::select(live[c] > 0, level[c], 0);
            });
        }

        [[nodiscard]] simd::pack cells_firing(simd::pack value, simd::pack inverse_size) const {
            const simd::pack size = simd::min(simd::abs(value) * inverse_size, full_scale);
            const simd::pack count =
                simd::log(size + simd::sqrt(size * size + 1)) * (cells_ / std::asinh(full_scale)) +
                0.5F;
            return simd::select(value < 0, -count, count);
        }

        void choose_lags(const series_refs& training, const multi_scale& settings) {
            list<float> lengths;
            for (const series& x : training) lengths.push_back(static_cast<float>(x.cols()));
            const auto twelfth = static_cast<unsigned>(math::median(lengths) / 12);
            const int octaves = settings.scales > 0
                                    ? settings.scales
                                    : std::clamp(32 - std::countl_zero(twelfth), 1, 10);
            const index multiples =
                settings.taps > 0 ? settings.taps : std::clamp<index>(32 / channels(), 2, 8);

            bands_.push_back({{0}, index{1} << (octaves - 1), true});
            for (index scale = 1; scale <= bands_[0].steps; scale *= 2) {
                band& next = bands_.emplace_back(band{{}, scale, false});
                for (index lag = scale; lag <= scale * multiples; lag += scale) {
                    next.lines.push_back(std::ranges::find(lags_, lag) - lags_.begin());
                    if (next.lines.back() == lines()) lags_.push_back(lag);
                }
            }
        }

        /// A channel's centre is its median, and a line's usual size the median of those that are
        /// not 0.
        void measure(const series_refs& training) {
            const auto instants = math::spread_steps(
                training.count(), [&](index i) { return training[i].get().cols(); }, 509);
            list<float> seen(instants.size());
            for (index c = 0; c < channels(); ++c) {
                for (index n = 0; const auto& [i, t] : instants)
                    seen[n++] = training[i].get()(c, t);
                centre_[c] = math::median(seen);
            }
            inverse_size_.resize((channels() * lines() + tile_size - 1) / tile_size * tile_size);
            for (index k = 0; k < lines(); ++k)
                for (index c = 0; c < channels(); ++c) {
                    const index lag = lags_[k];
                    seen.resize(instants.size());
                    for (index n = 0; const auto& [i, t] : instants)
                        seen[n++] = size_at(training[i], c, t, lag);
                    std::erase_if(seen, [](float size) { return !std::isnormal(size); });
                    if (seen.empty()) seen = all_sizes(training, c, lag);
                    if (!seen.empty()) inverse_size_[k * channels() + c] = 1 / math::median(seen);
                }
            never_changes_ = tabulate<Eigen::ArrayXf>(
                channels(), [&](index c) { return inverse_size_[channels() + c] == 0; });
        }

        [[nodiscard]] float size_at(const series& x, index c, index t, index lag) const {
            return std::abs(x(c, t) - (lag == 0 ? centre_[c] : x(c, std::max<index>(t - lag, 0))));
        }

        /// For a channel whose events are too rare for the instants to have met one.
        [[nodiscard]] list<float> all_sizes(const series_refs& training, index c, index lag) const {
            list<float> sizes;
            for (const series& x : training)
                for (index t = 0; t < x.cols(); ++t)
                    if (const float size = size_at(x, c, t, lag); std::isnormal(size))
                        sizes.push_back(size);
            return sizes;
        }

        float cells_ = 0;
        list<index> lags_{0};
        list<band> bands_;
        Eigen::ArrayXf centre_;
        list<float> inverse_size_;  // per row of the spike trains; 0 silences it
        // A channel that has not moved yet may be dead, so its level waits. One that never moves in
        // training is a static variable, and does not.
        Eigen::ArrayXf never_changes_;
        Eigen::ArrayXf live_;
        Eigen::ArrayXXf history_;  // a ring of the latest steps
        list<float> values_;
        list<std::int8_t> codes_;
    };

    [[nodiscard]] fitted fit(const series_refs& training) const {
        validate();
        validate_samples(training);
        return {training, *this};
    }

    void validate() const {
        require_within("multi_scale.cells", cells, 1, 127);
        require_within("multi_scale.scales", scales, 0, 16);
        require_within("multi_scale.taps", taps, 0, 32);
    }
};

}  // namespace spikecube::encoder
