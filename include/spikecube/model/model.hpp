#pragma once

#include <spikecube/core/learner.hpp>
#include <spikecube/core/reflection.hpp>
#include <spikecube/encoder/multi_scale.hpp>
#include <spikecube/model/trained.hpp>
#include <spikecube/neuron/lif.hpp>
#include <spikecube/plasticity/none.hpp>
#include <spikecube/readout/ridge.hpp>
#include <spikecube/space/receptive_fields.hpp>

namespace spikecube {

/// A NeuCube: one policy for each stage. Any member may be left out.
///
///     const sc::model model{.neuron = sc::neuron::izhikevich{.d = 2}, .seed = 7};
template <class Encoder = encoder::multi_scale, class Neuron = neuron::lif,
          class Plasticity = plasticity::none, class Readout = readout::ridge,
          class Wiring = space::receptive_fields>
struct model {
    // bool_constant keeps the compiler from explaining each concept at length.
    static_assert(std::bool_constant<encoder::policy<Encoder>>::value,
                  "This is not an encoder. It needs `fit(const series_refs&) const`, returning a "
                  "copyable object with `lines() const` and `step(index, const frame&, spikes)`.");
    static_assert(std::bool_constant<neuron::policy<Neuron>>::value,
                  "This is not a neuron. It needs `template <class V> struct state` with a member "
                  "`potential`, and `template <class V> auto step(state<V>&, V current) const`, "
                  "returning the comparison that says whether it fires.");
    static_assert(
        std::bool_constant<plasticity::policy<Plasticity>>::value,
        "This is not a plasticity rule. It needs const templates on V: `fade` and `spike` "
        "from traces<V> to traces<V>, and `V potentiate(V, V)` and `V depress(V, V)`.");
    static_assert(
        std::bool_constant<readout::policy<Readout>>::value,
        "This is not a readout. It needs `describe(const raster&, Eigen::VectorXf&) const`, "
        "and `fit(const examples&) const`, returning an object with "
        "`score(const Eigen::VectorXf&, Eigen::VectorXf&) const`.");

    static_assert(std::bool_constant<space::wiring<Wiring>>::value,
                  "This is not a wiring. It needs `network wire(const space::context&) const`.");

    Encoder encoder{};
    Neuron neuron{};
    Plasticity plasticity{};
    Readout readout{};
    space::layout space{};
    Wiring wiring{};
    int passes = 1;  ///< how often plasticity sees the training samples
    seed_type seed = 1;

    SPIKECUBE_REFLECT(model, encoder, neuron, plasticity, readout, space, wiring, passes, seed)

    void validate() const {
        for_each_member(*this, [](std::string_view /*name*/, const auto& member) {
            spikecube::validate(member);
        });
        require_within("passes", passes, 1, 1e6);
    }

    /// Learns from valid data; `spikecube::fit` checks them first.
    [[nodiscard]] trained<model> fit(const subset& training, const executor& threads) const {
        validate();
        targets goals = training.targets();
        list<channel> channels = training.channels();

        auto coder = encoder.fit(training.samples());
        const list<spike_trains> trains =
            stage::encode(coder, training.samples(), threads.nested());

        network anatomy =
            stage::build(space, wiring, neuron, training, trains, encoder::bands_of(coder), seed);
        cube::circuit circuit(anatomy);
        stage::train(circuit, neuron, plasticity, trains, passes, seed, threads);
        if constexpr (plasticity::learns<Plasticity>) circuit.store_weights(anatomy);

        list<Eigen::VectorXf> states(trains.size());
        health_meter meter;
        stage::recall(circuit, neuron, trains, seed, threads, [&](index i, const raster& spikes) {
            states[i] = stage::describe(readout, spikes);
            meter.add(spikes);
        });
        auto scorer =
            readout.fit(readout::examples{stage::as_columns(states), goals, training.groups(),
                                          anatomy.traits.population, training.weights()});

        activity fired = meter.with_inputs(anatomy.inputs, trains);
        return trained<model>({*this, std::move(channels), std::move(goals.classes),
                               std::move(coder), std::move(anatomy), std::move(scorer),
                               meter.result(), std::move(fired), longest_of(training.samples())},
                              std::move(circuit));
    }
};

}  // namespace spikecube
