#pragma once

#include <algorithm>
#include <spikecube/analysis/patterns.hpp>

namespace spikecube {

/// Clustering while the cube trains (Doborjeh 2018, table 5-1).
struct dynamic_clustering {
    spikecube::clustering clustering{};
    int every =
        0;  ///< steps between clusterings; 0 takes each step, or 2,048 of them in a longer run
    int max_frames = 2048;  ///< of the curves
    int snapshots = 40;     ///< how often every neuron's label is kept

    SPIKECUBE_REFLECT(dynamic_clustering, clustering, every, max_frames, snapshots)

    void validate() const {
        clustering.validate();
        require_at_least("dynamic_clustering.every", every, 0);
        require_at_least("dynamic_clustering.max_frames", max_frames, 1);
        require_at_least("dynamic_clustering.snapshots", snapshots, 0);
    }
};

/// How the clusters grew. Steps count from 1, through all the samples.
struct cluster_history {
    struct snapshot {
        index step = 0;
        list<index> label;
    };

    // The five temporal patterns (section 6.2.3), as (channel, frame).
    series input;
    series potential;
    series firing;
    series size;
    series membership;  ///< the mean of the cluster's own neurons
    index steps_per_frame = 1;

    list<index> created;  ///< per channel: the step at which its cluster first had a neuron, or 0
    list<snapshot> snapshots;  ///< closer together early on, when clusters change most
    clusters last;

    /// The channels that formed a cluster, from the earliest.
    [[nodiscard]] list<index> creation_order() const {
        list<index> order = order_by(created.count(), [&](index c) { return created[c]; });
        std::erase_if(order, [&](index c) { return created[c] == 0; });
        return order;
    }
};

namespace analysis {

class history_keeper {
public:
    history_keeper(const workbench& bench, const dynamic_clustering& settings)
        : bench_(bench),
          settings_(settings),
          total_(bench.training_steps()),
          every_(settings.every > 0 ? settings.every : (total_ + 2047) / 2048),
          synapses_(bench.untrained().synapses),
          clusterer_(bench.untrained(), bench.channels(), settings.clustering),
          channels_(clusterer_.latest().sizes.count()),
          latest_(Eigen::VectorXf::Zero(5 * channels_)),
          curves_(5 * channels_, std::min<index>(settings.max_frames, total_)) {
        history_.created.resize(channels_);
    }

    void operator()(const cube::view& now) {
        counter_(now);
        ++step_;
        if (now.steps == 1 && bench_.learns() && settings_.clustering.affinity != affinity::spikes)
            now.wiring.store_weights(synapses_);
        // Until every cluster exists, a new one may appear at any step.
        const bool forming =
            step_ <= 256 && std::ranges::count(history_.created, 0) > 0 && settings_.every == 0;
        if (step_ % every_ == 0 || step_ == total_ || forming) recluster();
        for (const pattern kind : {pattern::input, pattern::potential, pattern::firing})
            read_pattern(kind, now, clusterer_.latest(),
                         &latest_[static_cast<index>(kind) * channels_]);
        curves_.push(latest_);
    }

    [[nodiscard]] cluster_history finish(const network& trained) && {
        const series all = curves_.frames();
        for (index k = 0; series * curve : {&history_.input, &history_.potential, &history_.firing,
                                            &history_.size, &history_.membership})
            *curve = all.middleRows(channels_ * k++, channels_);
        history_.steps_per_frame = curves_.steps_per_frame();
        history_.last = cluster(trained, bench_.channels(), counter_.total, settings_.clustering);
        return std::move(history_);
    }

private:
    void recluster() {
        const clusters& found = clusterer_.update(synapses_, counter_.total, 5e-5F);
        for (index c = 0; c < channels_; ++c) {
            const auto size = static_cast<float>(found.sizes[c]);
            latest_[3 * channels_ + c] = size;
            latest_[4 * channels_ + c] = clusterer_.own_membership()[c] / std::max(size, 1.0F);
            if (history_.created[c] == 0 && found.sizes[c] > 0) history_.created[c] = step_;
        }
        const double share =
            static_cast<double>(history_.snapshots.size() + 1) / settings_.snapshots;
        if (static_cast<double>(step_) >= share * share * static_cast<double>(total_))
            history_.snapshots.push_back({step_, found.label});
    }

    const workbench& bench_;
    dynamic_clustering settings_;
    index total_;
    index every_;
    index step_ = 0;
    list<synapse> synapses_;  // with the weights of the present sample's first step
    cube::spike_counter counter_;
    clusterer clusterer_;
    index channels_;
    Eigen::VectorXf latest_;  // the five patterns, one after another
    timeline curves_;
    cluster_history history_;
};

}  // namespace analysis

/// Trains the cube again, and clusters it as it goes by the spikes so far.
[[nodiscard]] inline cluster_history cluster_over_time(const workbench& bench,
                                                       const dynamic_clustering& settings = {}) {
    settings.validate();
    analysis::history_keeper keeper(bench, settings);
    const network trained = bench.train(indices(bench.count()), std::ref(keeper));
    return std::move(keeper).finish(trained);
}

}  // namespace spikecube
