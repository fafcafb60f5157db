#pragma once

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numeric>
#include <ostream>
#include <spikecube/core/network.hpp>

namespace spikecube {

/// How much each unit fired over some steps.
struct activity {
    list<double> spikes;  ///< per neuron, and then per input
    double steps = 0;

    void store(auto& archive) { archive(spikes, steps); }

    /// Checks that these are counts for each unit of the cube.
    void require_made_from(const network& cube) const {
        require(spikes.count() == cube.unit_count(), "the cube has ", cube.unit_count(),
                " units, but there are ", spikes.size(), " spike counts");
        for (const double count : spikes) require_at_least("a unit's spike count", count, 0);
    }
};

/// How lively a cube is on some samples. One that is nearly silent, or fires all the time, carries
/// little about its input.
struct health {
    double active_share = 0;  ///< of the neurons that fire at all
    double firing_rate = 0;   ///< spikes per neuron and step
    double spikes_per_sample = 0;

    void store(auto& archive) { archive(active_share, firing_rate, spikes_per_sample); }

    friend std::ostream& operator<<(std::ostream& out, const health& h) {
        const auto percent = [](double share) { return std::round(share * 1000) / 10; };
        return out << text(percent(h.active_share), "% of neurons active, ", percent(h.firing_rate),
                           "% firing per step");
    }
};

/// Counts the spikes of rasters, which may come from many threads.
class health_meter {
public:
    void add(const raster& spikes) {
        list<std::int32_t> counts(spikes.neurons());
        std::int32_t* const of = counts.data();
        for (index t = 0; t < spikes.steps(); ++t)
            for (const unit n : spikes.neurons_at(t)) ++of[n];
        const std::scoped_lock lock(guard_);
        total_.spikes.resize(counts.size());
        std::ranges::transform(total_.spikes, counts, total_.spikes.begin(), std::plus<double>{});
        total_.steps += static_cast<double>(spikes.steps());
        ++samples_;
    }

    [[nodiscard]] health result() const {
        const auto neurons = static_cast<double>(total_.spikes.size());
        const double spikes = std::accumulate(total_.spikes.begin(), total_.spikes.end(), 0.0);
        return {1 - static_cast<double>(std::ranges::count(total_.spikes, 0)) / neurons,
                spikes / total_.steps / neurons, spikes / samples_};
    }

    /// The neurons' counts, and those of the inputs, given the spike trains that evoked the
    /// rasters.
    [[nodiscard]] activity with_inputs(const list<input>& inputs,
                                       std::span<const spike_trains> samples) const {
        Eigen::MatrixXd sums = Eigen::MatrixXd::Zero(samples[0].rows(), 2);  // signed and absolute
        for (const spike_trains& sample : samples) add_lines(sample, sums);
        activity all = total_;
        for (const auto& [line, passes, channel] : inputs) {
            const double net = passes == polarity::on ? sums(line, 0) : -sums(line, 0);
            all.spikes.push_back(passes == polarity::both ? sums(line, 1)
                                                          : (sums(line, 1) + net) / 2);
        }
        return all;
    }

private:
    static void add_lines(const spike_trains& sample, Eigen::MatrixXd& sums) {
        constexpr index exact_steps = 1 << 16;  // sums of so many fit in a float
        const index packed = sample.rows() / simd::width * simd::width;
        Eigen::MatrixXf part(sample.rows(), 2);
        for (index first = 0; first < sample.cols(); first += exact_steps) {
            float* const net = part.setZero().data();
            float* const all = net + sample.rows();
            for (index t = first; t < std::min(first + exact_steps, sample.cols()); ++t) {
                const std::int8_t* const lines = sample.col(t).data();
                for (index i = 0; i < packed; i += simd::width) {
                    const auto spikes = simd::pack::load(lines + i);
                    (simd::pack::load(net + i) + spikes).store(net + i);
                    (simd::pack::load(all + i) + simd::abs(spikes)).store(all + i);
                }
                for (index i = packed; i < sample.rows(); ++i) {
                    net[i] += static_cast<float>(lines[i]);
                    all[i] += static_cast<float>(std::abs(lines[i]));
                }
            }
            sums += part.cast<double>();
        }
    }

    std::mutex guard_;
    activity total_;
    double samples_ = 0;
};

}  // namespace spikecube
