#pragma once

#include <cstdint>
#include <spikecube/cube/circuit.hpp>

namespace spikecube::cube {

/// A circuit's synapses one by one, by source, and padded to whole runs.
struct synapse_rows {
    static constexpr index run = 4;

    list<std::int32_t> first_run{0};  ///< per source, and one more
    list<place> source;               ///< per run
    list<place> target;               ///< per synapse; padding ends beyond the neurons
    list<std::uint32_t> slot;         ///< per synapse: its place in the circuit
    afferents incoming;               ///< whose slots are positions here
    list<place> bundle_target;

    explicit synapse_rows(const circuit& wiring) {
        for (place p = 0; p < wiring.places(); ++p) {
            wiring.for_each_synapse_from(p, [&](place to, std::uint32_t where) {
                target.push_back(to);
                slot.push_back(where);
            });
            while (target.count() % run != 0) {
                target.push_back(static_cast<place>(wiring.neurons() + target.count() % run));
                slot.push_back(0);
            }
            source.insert(source.end(), target.size() / run - source.size(), p);
            first_run.push_back(static_cast<std::int32_t>(source.size()));
        }
        incoming = afferents(wiring.neurons(), target.count(), [&](const auto& put) {
            for (std::uint32_t s = 0; s < target.size(); ++s)
                if (target[s] < wiring.neurons()) put(target[s], afferent{s, source[s / run]});
        });
        for (place p = 0; p < wiring.neurons(); ++p)
            bundle_target.insert(
                bundle_target.end(),
                static_cast<std::size_t>(incoming.first_bundle()[p + 1] - bundle_target.count()),
                p);
    }
};

}  // namespace spikecube::cube
