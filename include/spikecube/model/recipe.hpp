#pragma once

// A model with its policies' types erased. A study that runs many models compiles each policy once,
// and the engine once per neuron and rule, rather than every combination.

#include <functional>
#include <spikecube/model/bypass.hpp>
#include <spikecube/model/stages.hpp>
#include <string>

namespace spikecube {

/// A fold's samples as spikes.
struct encoded_fold {
    list<spike_trains> train;
    list<spike_trains> test;
    list<band> bands;
};

/// The four stages of a model. Recipes whose keys agree up to a stage share the work up to there.
struct recipe {
    /// Takes the spikes of sample i of the fold, counting training samples first, from any thread.
    using spike_sink = std::function<void(index, const raster&)>;

    struct encoding {
        std::string key;
        std::function<encoded_fold(const subset& train, const subset& test, const executor&)> run;
    };
    struct anatomy {
        std::string key;
        std::function<network(const subset& train, const encoded_fold&, seed_type)> run;
    };
    struct dynamics {
        std::string key;
        std::function<void(const network&, const encoded_fold&, seed_type, const executor&,
                           const spike_sink&)>
            run;
    };
    struct reading {
        std::function<Eigen::VectorXf(const raster&)> describe;
        std::function<list<prediction>(const readout::examples&, const list<Eigen::VectorXf>& test)>
            predict;
    };

    encoding encode;
    anatomy build;
    dynamics simulate;
    reading read;
    seed_type seed = 1;

    /// Recipes with the same one evoke the same spikes.
    [[nodiscard]] std::string cube_key() const {
        return encode.key + build.key + simulate.key + std::to_string(seed);
    }
};

/// A learner that is made of these stages: a `model`.
template <class Model>
concept staged = requires(Model m) {
    m.encoder;
    m.neuron;
    m.plasticity;
    m.readout;
    m.wiring;
};

namespace stage {

template <encoder::policy Encoder>
[[nodiscard]] recipe::encoding encoding_of(const Encoder& settings, std::string key) {
    validate(settings);
    return {std::move(key),
            [settings](const subset& train, const subset& test, const executor& threads) {
                const auto coder = settings.fit(train.samples());
                return encoded_fold{encode(coder, train.samples(), threads),
                                    encode(coder, test.samples(), threads),
                                    encoder::bands_of(coder)};
            }};
}

template <space::wiring Wiring, neuron::policy Neuron>
[[nodiscard]] recipe::anatomy anatomy_of(const space::layout& layout, const Wiring& wiring,
                                         const Neuron& neuron, std::string key) {
    validate(wiring);
    validate(neuron);
    return {std::move(key), [=](const subset& train, const encoded_fold& spikes, seed_type seed) {
                return build(layout, wiring, neuron, train, spikes.train, spikes.bands, seed);
            }};
}

template <neuron::policy Neuron, plasticity::policy Rule>
[[nodiscard]] recipe::dynamics dynamics_of(const Neuron& neuron, const Rule& rule, int passes,
                                           std::string key) {
    validate(rule);
    return {std::move(key), [=](const network& anatomy, const encoded_fold& spikes, seed_type seed,
                                const executor& threads, const recipe::spike_sink& use) {
                cube::circuit wiring(anatomy);
                train(wiring, neuron, rule, spikes.train, passes, seed, threads);
                recall(wiring, neuron, spikes.train, seed, threads, use);
                recall(wiring, neuron, spikes.test, seed, threads,
                       [&](index i, const raster& fired) { use(spikes.train.count() + i, fired); });
            }};
}

template <readout::policy Readout>
[[nodiscard]] recipe::reading reading_of(const Readout& settings) {
    validate(settings);
    return {[settings](const raster& spikes) { return describe(settings, spikes); },
            [settings](const readout::examples& training, const list<Eigen::VectorXf>& test) {
                const auto scorer = settings.fit(training);
                list<prediction> answers;
                for (const Eigen::VectorXf& state : test)
                    answers.push_back(readout::predict(scorer, state, training.targets.classes));
                return answers;
            }};
}

}  // namespace stage

/// A model's recipe. Keys are the printed parameters, so they tell apart models of one type that
/// differ in reflected parameters.
template <staged Model>
[[nodiscard]] recipe recipe_of(const Model& m) {
    m.validate();
    return {stage::encoding_of(m.encoder, to_string(m.encoder)),
            stage::anatomy_of(m.space, m.wiring, m.neuron,
                              to_string(m.space) + to_string(m.wiring) + to_string(m.neuron)),
            stage::dynamics_of(m.neuron, m.plasticity, m.passes,
                               to_string(m.plasticity) + to_string(m.passes)),
            stage::reading_of(m.readout), m.seed};
}

/// The same recipe with the readout on the input spikes.
[[nodiscard]] inline recipe without_cube(recipe steps) {
    steps.build = {
        "no cube", [](const subset& train, const encoded_fold& spikes, seed_type /*seed*/) {
            network inputs_only{{}, {}, {}, list<unit>(train.whole().channel_count())};
            inputs_only.traits.population =
                stage::bypass(spikes.train, spikes.bands, inputs_only.sites.count()).populations();
            return inputs_only;
        }};
    steps.simulate = {
        "no cube", [](const network& inputs_only, const encoded_fold& spikes, seed_type /*seed*/,
                      const executor& threads, const recipe::spike_sink& use) {
            const stage::bypass direct(spikes.train, spikes.bands, inputs_only.sites.count());
            const index trained = spikes.train.count();
            threads.for_each(trained + spikes.test.count(), [&](index i) {
                use(i, direct.spikes_of(i < trained ? spikes.train[i] : spikes.test[i - trained]));
            });
        }};
    return steps;
}

}  // namespace spikecube
