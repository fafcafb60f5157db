#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <spikecube/cube/circuit.hpp>

namespace spikecube::cube {

/// A circuit's synapses in the order in which a `batch` sums them: two targets at a time, and for
/// each its synapses from neurons and then from inputs. Weights of 0 make a pair's lists as long.
class pull_plan {
public:
    struct link {
        place source = 0;
        float weight = 0;
    };
    struct pair {
        std::array<place, 2> targets;
        std::int32_t from_neurons;  ///< links to each target
        std::int32_t from_inputs;
    };

    explicit pull_plan(const circuit& wiring) {
        // Neighbours share sources, and so stay together. Among them, equal lists waste the least.
        constexpr index window = 64;
        list<std::pair<index, place>> order;
        for (place p = 0; p < wiring.neurons(); ++p)
            order.emplace_back(split(wiring, p)[0].size(), p);
        for (index first = 0; first < order.count(); first += window)
            std::sort(order.begin() + first,
                      order.begin() + std::min(first + window, order.count()));
        if (order.size() % 2 != 0) order.push_back(order.back());

        index count = 0;
        for (index k = 0; k < order.count(); k += 2) {
            const auto a = split(wiring, order[k].second);
            const auto b = split(wiring, order[k + 1].second);
            const auto longer = [&](std::size_t part) {
                return static_cast<std::int32_t>(std::max(a[part].size(), b[part].size()));
            };
            pairs_.push_back({{order[k].second, order[k + 1].second}, longer(0), longer(1)});
            count += 2 * index{longer(0) + longer(1)};
        }
        links_.resize(count);
        for (link* first = links_.data();
             const auto& [targets, from_neurons, from_inputs] : pairs_) {
            link* const inputs = first + 2 * index{from_neurons};
            std::fill_n(inputs, 2 * from_inputs, link{wiring.first_input(), 0});
            for (std::size_t n = 0; n < 2; ++n) {
                const auto parts = split(wiring, targets[n]);
                interleave(wiring, parts[0], first + n);
                interleave(wiring, parts[1], inputs + n);
            }
            first = inputs + 2 * index{from_inputs};
        }
    }

    [[nodiscard]] const list<pair>& pairs() const { return pairs_; }
    [[nodiscard]] const link* links() const { return links_.data(); }

private:
    /// A neuron's synapses from neurons, and those from inputs.
    static std::array<std::span<const afferent>, 2> split(const circuit& wiring, place p) {
        const auto all = wiring.incoming().of(p);
        std::size_t count = all.size();
        while (count > 0 && all[count - 1].source >= wiring.first_input()) --count;
        return {all.first(count), all.subspan(count)};
    }

    static void interleave(const circuit& wiring, std::span<const afferent> synapses, link* out) {
        for (std::size_t k = 0; k < synapses.size(); ++k)
            out[2 * k] = {synapses[k].source, wiring.weights()[synapses[k].slot]};
    }

    list<pair> pairs_;
    list<link> links_;
};

}  // namespace spikecube::cube
