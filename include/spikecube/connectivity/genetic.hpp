#pragma once

#include <algorithm>
#include <spikecube/connectivity/map_error.hpp>
#include <spikecube/core/random.hpp>
#include <spikecube/core/reflection.hpp>

namespace spikecube::connectivity {

/// The genetic algorithm of Kiani et al. (section IV-C), with real genes for E, Z and the lag
/// gains. Its fitness is 1 / (1 + 10 error / steps). The error is a sum over targets, so each
/// target's part of the map evolves in a population of its own.
struct genetic {
    int population = 1000;
    int generations = 1000;     ///< at most
    int tournament = 4;         ///< how many compete to be a parent
    float crossover = 0.9F;     ///< chance that a child blends two parents, rather than copying one
    float mutation = 0.5F;      ///< chance that one of a child's genes jumps
    float max_fitness = 0.99F;  ///< evolution stops on reaching this ...
    int patience = 100;         ///< ... or after so many generations without a gain of 0.01%
    /// The paper minimises Error 2. Its term for the change per step rewards errors that persist,
    /// which biases the weights, so the plain squared error is the default.
    bool error_two = false;
    seed_type seed = 1;

    SPIKECUBE_REFLECT(genetic, population, generations, tournament, crossover, mutation,
                      max_fitness, patience, error_two, seed)

    [[nodiscard]] fuzzy_weights learn(const scaled_trials& data, const fuzzy_form& form,
                                      const executor& threads) const;

    void validate() const {
        require_within("genetic.population", population, 2, 1e6);
        require_at_least("genetic.generations", generations, 1);
        require_within("genetic.tournament", tournament, 1, population);
        require_within("genetic.crossover", crossover, 0, 1);
        require_within("genetic.mutation", mutation, 0, 1);
        require_within("genetic.max_fitness", max_fitness, 0, 1);
        require_at_least("genetic.patience", patience, 1);
    }
};

namespace detail {

/// One target's population. A genome is a column of genes in [-1, 1]: E, Z, the gains and the own
/// gains.
class evolution {
public:
    evolution(const genetic& settings, const map_error& error, const fuzzy_form& form,
              index channels, index target)
        : settings_(settings),
          error_(error),
          form_(form),
          n_(channels),
          target_(target),
          random_(derive(settings.seed, target)),
          room_(error.make_scratch()),
          parents_((2 * (n_ + form.order) + simd::width - 1) / simd::width * simd::width,
                   settings.population),
          children_(parents_.rows(), parents_.cols()),
          blend_(1024 + parents_.rows()),
          cost_(settings.population),
          phenotype_(n_ + form.order) {
        for (float& gene : span_of(parents_)) gene = random_.uniform(-1, 1);
        for (float& share : blend_) share = random_.uniform(-0.5F, 1.5F);
    }

    /// Evolves, and writes the best genome into the target's column.
    void run(fuzzy_weights& map, const executor& threads) {
        const float good_enough =
            (1 / settings_.max_fitness - 1) / 10 * static_cast<float>(error_.steps());
        index best = judge();
        float record = cost_[best];
        for (int generation = 1, stalled = 0;
             generation < settings_.generations && stalled < settings_.patience &&
             cost_[best] > good_enough;
             ++generation) {
            threads.throw_if_cancelled();
            breed(best,
                  1 - static_cast<float>(generation) / static_cast<float>(settings_.generations));
            best = judge();
            stalled = cost_[best] < record * 0.9999F ? 0 : stalled + 1;
            if (stalled == 0) record = cost_[best];
        }
        express(best);
        for (index i = 0; i < n_; ++i) map.weights(i, target_) = static_cast<double>(phenotype_[i]);
        for (index l = 0; l < form_.order; ++l) {
            map.own(l, target_) = static_cast<double>(phenotype_[n_ + l]);
            map.gains(l, target_) = static_cast<double>(parents_(2 * n_ + l, best));
        }
        map.fix_scale(target_);
    }

private:
    /// Turns a genome into weights and own gains. Without a penalty there is no Z.
    void express(index member) {
        const float* const e = &parents_(0, member);
        const float* const z = e + n_;
        const float* const own = z + n_ + form_.order;
        float* const weights = phenotype_.data();
        const auto steepness = static_cast<float>(form_.steepness);
        if (form_.penalty > 0)
            vectorised(n_, [=](index i) { weights[i] = steepness * e[i] * simd::max(z[i], 0.0F); });
        else
            vectorised(n_, [=](index i) { weights[i] = steepness * e[i]; });
        for (index l = 0; l < form_.order; ++l)
            phenotype_[n_ + l] = form_.own_gains ? 2 * own[l] : 0;
        if (form_.own_gains) weights[target_] = 0;
    }

    /// Finds every member's penalised error, and returns the best member.
    index judge() {
        // A weight's standard error is about 1 / sqrt(steps), and moving it that far costs about
        // 1 / steps of the error.
        const float per_weight =
            static_cast<float>(form_.penalty) / std::sqrt(static_cast<float>(error_.steps()));
        const float* const weights = phenotype_.data();
        for (index m = 0; m < cost_.size(); ++m) {
            express(m);
            const float error =
                error_(target_, weights, &parents_(2 * n_, m), &phenotype_[n_], room_);
            const float size = vectorised_sum(n_, [=](index i) { return std::abs(weights[i]); });
            cost_[m] = error * (1 + per_weight * size);
        }
        return best_by(cost_.size(), [&](index m) { return -cost_[m]; });
    }

    index select() {
        index winner = random_.below(cost_.size());
        for (int round = 1; round < settings_.tournament; ++round) {
            const index rival = random_.below(cost_.size());
            winner = cost_[rival] < cost_[winner] ? rival : winner;
        }
        return winner;
    }

    /// The best survives. Crossover draws each gene from a range around its parents' (BLX-0.5), and
    /// mutations shrink as the generations run out.
    void breed(index best, float remaining) {
        const index genes = parents_.rows();
        children_.col(0) = parents_.col(best);
        for (index m = 1; m < children_.cols(); ++m) {
            const index mother = select();
            const index father = random_.chance(settings_.crossover) ? select() : mother;
            const float* const shares = &blend_[random_.below(1024)];
            for (index g = 0; g < genes; g += simd::width) {
                const auto hers = simd::pack::load(&parents_(g, mother));
                const auto gene = simd::fma(simd::pack::load(&parents_(g, father)) - hers,
                                            simd::pack::load(shares + g), hers);
                simd::min(simd::max(gene, -1), 1).store(&children_(g, m));
            }
            if (!random_.chance(settings_.mutation)) continue;
            float& gene = children_(random_.below(2 * (n_ + form_.order)), m);
            const float jump = random_.uniform(-1, 1);
            gene = std::clamp(gene + remaining * jump * jump * jump, -1.0F, 1.0F);
        }
        parents_.swap(children_);
    }

    const genetic& settings_;
    const map_error& error_;
    const fuzzy_form& form_;
    index n_;
    index target_;
    generator random_;
    map_error::scratch room_;
    Eigen::MatrixXf parents_;
    Eigen::MatrixXf children_;
    list<float> blend_;
    Eigen::ArrayXf cost_;
    Eigen::ArrayXf phenotype_;
};

}  // namespace detail

inline fuzzy_weights genetic::learn(const scaled_trials& data, const fuzzy_form& form,
                                    const executor& threads) const {
    validate();
    const map_error error(data, form.order, error_two);
    fuzzy_weights map(data.channels(), form.order);
    threads.for_each(data.channels(), [&](index target) {
        const simd::flush_denormals guard;
        detail::evolution(*this, error, form, data.channels(), target).run(map, threads);
    });
    return map;
}

}  // namespace spikecube::connectivity
