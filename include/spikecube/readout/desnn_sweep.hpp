#pragma once

#include <algorithm>
#include <numeric>
#include <spikecube/core/formulas.hpp>
#include <spikecube/readout/nearest.hpp>
#include <spikecube/readout/rank_weights.hpp>

namespace spikecube::readout::detail {

/// Per unit: its order + 1, or 0 if it never fires; and then, per unit, its net number of drifts.
inline void summarise_ranks(const raster& spikes, Eigen::VectorXf& summary) {
    const index units = spikes.units();
    const index steps = spikes.steps();
    list<std::int32_t> first_step(units, static_cast<std::int32_t>(steps));
    list<std::int32_t> counts(units);
    for (auto t = static_cast<std::int32_t>(steps - 1); t >= 0; --t)
        for (const unit u : spikes.units_at(t)) {
            first_step[u] = t;
            ++counts[u];
        }
    list<float> order(steps + 1);
    for (const std::int32_t t : first_step) order[t] = 1;
    std::partial_sum(order.begin(), order.end(), order.begin());
    order.back() = 0;
    summary.resize(2 * units);
    for (index u = 0; u < units; ++u) {
        summary[u] = order[first_step[u]];
        summary[units + u] =
            static_cast<float>(2 * counts[u] - std::min(counts[u], 1) - steps + first_step[u]);
    }
}

/// Distances between deSNN weight vectors for many settings at once. A weight is a + drift b, where
/// only a depends on mod. So a squared distance is a quadratic in drift, and its coefficients are
/// summed for a pack of mods at a time.
class rank_distances {
public:
    rank_distances(const Eigen::MatrixXf& training, const list<float>& mods, index most_order)
        : training_(training),
          units_(training.rows() / 2),
          packs_((mods.count() + simd::width - 1) / simd::width),
          powers_(Eigen::MatrixXf::Zero(packs_ * simd::width, most_order + 1)),
          aa_(powers_.rows(), training.cols()),
          ab_(aa_),
          bb_(training.cols()),
          busiest_(Eigen::VectorXf::Zero(units_)) {
        for (index m = 0; m < mods.count(); ++m)
            for (index order = 1; order <= most_order; ++order)
                powers_(m, order) =
                    order == 1 ? 1 : next_rank_weight(powers_(m, order - 1), mods[m]);
        for (index i = 0; i < training.cols(); ++i) {
            float* const most = busiest_.data();
            const float* const orders = span_of(training, i).data();
            vectorised(units_, [&](index u) { most[u] = simd::max(most[u], orders[u]); });
        }
    }

    /// Compares a sample's summary with every training sample's.
    void measure(const Eigen::VectorXf& sample) {
        list<std::int32_t> active;
        for (unit u = 0; u < units_; ++u)
            if (busiest_[u] + sample[u] > 0) active.push_back(u);
        list<simd::pack> own(active.size());
        list<float> drifts(units_);
        const float* const own_drifts = sample.data() + units_;
        for (index first = 0; first < powers_.rows(); first += simd::width) {
            const auto power = [&, table = powers_.data() + first,
                                stride = powers_.rows()](float order) {
                return simd::pack::load(table + static_cast<index>(order) * stride);
            };
            for (index k = 0; const unit u : active) own[k++] = power(sample[u]);
            for (index i = 0; i < training_.cols(); ++i) {
                const float* const orders = span_of(training_, i).data();
                float* const drift = drifts.data();
                vectorised(units_, [&](index u) { drift[u] = own_drifts[u] - orders[units_ + u]; });
                simd::pack aa;
                simd::pack ab;
                for (index k = 0; const unit u : active) {
                    const simd::pack gap = own[k++] - power(orders[u]);
                    aa += gap * gap;
                    ab += gap * drift[u];
                }
                aa.store(&aa_(first, i));
                ab.store(&ab_(first, i));
                bb_[i] = squared_norm(drifts);
            }
        }
    }

    [[nodiscard]] float operator()(index mod, float drift, index i) const {
        return std::sqrt(std::max(aa_(mod, i) + drift * (2 * ab_(mod, i) + drift * bb_[i]), 0.0F));
    }

private:
    const Eigen::MatrixXf& training_;
    index units_;
    index packs_;
    Eigen::MatrixXf powers_;  // (mod, order + 1)
    Eigen::MatrixXf aa_;      // (mod, training sample)
    Eigen::MatrixXf ab_;
    Eigen::ArrayXf bb_;
    Eigen::VectorXf busiest_;  // per unit: above 0 if it ever fires in training
};

template <class Desnn>
Eigen::MatrixXd sweep_ranks(const list<Desnn>& settings, const examples& training,
                            const list<Eigen::VectorXf>& test) {
    const index units = training.states.rows() / 2;
    float most_order = training.states.topRows(units).maxCoeff();
    for (const Eigen::VectorXf& sample : test)
        most_order = std::max(most_order, sample.head(units).maxCoeff());
    list<float> mods;
    list<index> mod_of;
    for (const Desnn& each : settings) {
        mod_of.push_back(std::ranges::find(mods, each.mod) - mods.begin());
        if (mod_of.back() == mods.count()) mods.push_back(each.mod);
    }

    rank_distances distance(training.states, mods, static_cast<index>(most_order));
    const targets& goals = training.targets;
    Eigen::MatrixXd predicted(test.count(), settings.count());
    Eigen::VectorXf scores(goals.outputs());
    for (index q = 0; q < test.count(); ++q) {
        distance.measure(test[q]);
        for (index s = 0; s < settings.count(); ++s) {
            vote(goals.count(), settings[s].neighbours, goals.is_regression(), scores.setZero(),
                 [&](index i) {
                     return neighbour{distance(mod_of[s], settings[s].drift, i), goals.values[i],
                                      training.weight(i)};
                 });
            predicted(q, s) = prediction::value_of(scores, goals.is_regression());
        }
    }
    return predicted;
}

}  // namespace spikecube::readout::detail
