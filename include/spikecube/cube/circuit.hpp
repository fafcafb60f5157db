#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <spikecube/cube/afferents.hpp>
#include <spikecube/cube/strip.hpp>

#include <spikecube/core/buckets.hpp>
#include <spikecube/core/network.hpp>
#include <spikecube/core/simd.hpp>
#include <spikecube/cube/feed.hpp>
#include <spikecube/cube/ordering.hpp>

namespace spikecube::cube {

/// A network laid out for the engine. Neighbouring neurons share a block, and a spike adds the
/// weights from its source to a block with one instruction.
class circuit : public ordering {
public:
    /// The weight in a block's lanes that have no synapse. Adding it changes nothing.
    static constexpr float absent = -0.0F;

    explicit circuit(const network& anatomy)
        : ordering(anatomy),
          feed_(anatomy, *this),
          bias_(by_place(anatomy.traits.bias, 0)),
          current_scale_(anatomy.traits.current_scale) {
        fill_strips(anatomy.synapses);
        incoming_ = afferents(neurons(), strips_.count() * strip::weights, [&](const auto& put) {
            for (place source = 0; source < places(); ++source)
                for_each_synapse_from(source, [&](place target, std::uint32_t slot) {
                    put(target, afferent{slot, source});
                });
        });
    }

    /// No strip goes beyond this place.
    [[nodiscard]] index reach() const { return first_input() + strip::weights; }

    /// The synapses from inputs, where they are fixed. They then have no strips here.
    [[nodiscard]] const cube::feed& feed() const { return feed_; }

    /// Per neuron's place: its constant current.
    [[nodiscard]] const aligned_list<float>& bias() const { return bias_; }
    [[nodiscard]] aligned_list<float>& bias() { return bias_; }
    [[nodiscard]] float current_scale() const { return current_scale_; }

    /// The strips of the source at place p are `first_strip()[p]` up to `first_strip()[p + 1]`.
    [[nodiscard]] const list<std::int32_t>& first_strip() const { return first_strip_; }
    [[nodiscard]] const strip* strips() const { return strips_.data(); }
    /// Per strip: the place of its source.
    [[nodiscard]] const place* strip_source() const { return strip_source_.data(); }
    /// `strip::weights` per strip. A position here is a slot.
    [[nodiscard]] const float* weights() const { return weights_.data(); }
    [[nodiscard]] float* weights() { return weights_.data(); }
    [[nodiscard]] const afferents& incoming() const { return incoming_; }

    /// What the weights take, which decides whether prefetching them pays.
    [[nodiscard]] std::size_t megabytes() const { return weights_.size() * sizeof(float) >> 20U; }

    /// Calls `visit(target, slot)` for each synapse that has a strip.
    template <class Visitor>
    void for_each_synapse_from(place source, const Visitor& visit) const {
        for (index s = first_strip_[source]; s < first_strip_[source + 1]; ++s) {
            const auto first = static_cast<std::uint32_t>(s * strip::weights);
            unsigned present = 0;
            for (unsigned k = 0; k < strip::weights; k += simd::width)
                present |=
                    simd::bits(simd::not_negative_zero(simd::pack::load(&weights_[first + k])))
                    << k;
            for (; present != 0; present &= present - 1) {
                const auto k = static_cast<unsigned>(std::countr_zero(present));
                visit(static_cast<place>(strips_[s].first() +
                                         strips_[s].offset(k / simd::block_width) +
                                         k % simd::block_width),
                      first + k);
            }
        }
    }

    /// The present weight of a synapse, or 0 if there is none.
    [[nodiscard]] float weight(unit source, unit target) const {
        if (is_fed(source)) return feed_.weight(source - neurons(), place_of(target));
        const auto onto = incoming_.of(place_of(target));
        const auto found = std::ranges::lower_bound(onto, place_of(source), {}, &afferent::source);
        return found != onto.end() && found->source == place_of(source) ? weights_[found->slot] : 0;
    }

    /// Copies the present weights into synapses of the network that this was made from.
    void store_weights(list<synapse>& synapses) const {
        for (synapse& s : synapses)
            if (!is_fed(s.source)) s.weight = weight(s.source, s.target);
    }

    /// Copies all that has been learnt into that network.
    void store_weights(network& anatomy) const {
        store_weights(anatomy.synapses);
        anatomy.traits.bias.resize(neurons());
        for (unit n = 0; n < neurons(); ++n) anatomy.traits.bias[n] = bias_[place_of(n)];
    }

private:
    static bool is_absent(float weight) { return std::bit_cast<std::int32_t>(weight) == INT32_MIN; }

    [[nodiscard]] bool is_fed(unit source) const { return source >= neurons() && feed_.exists(); }

    void fill_strips(const list<synapse>& synapses) {
        const buckets<std::int32_t> outgoing(places(), [&](const auto& put) {
            for (std::int32_t s = 0; s < synapses.count(); ++s)
                if (!is_fed(synapses[s].source)) put(place_of(synapses[s].source), s);
        });
        list<index> of_block(reach() / simd::block_width, -1);  // its latest source; later its slot
        list<place> reached;
        for (place source = 0; source < places(); ++source) {
            reached.clear();
            for (const std::int32_t s : outgoing[source]) {
                const place block = place_of(synapses[s].target) / simd::block_width;
                if (std::exchange(of_block[block], source) != source)
                    reached.push_back(block * simd::block_width);
            }
            std::ranges::sort(reached);
            for (std::span<const place> rest = reached; !rest.empty();) {
                strips_.emplace_back(rest);
                strip_source_.push_back(source);
            }
            first_strip_.push_back(static_cast<std::int32_t>(strips_.size()));
        }
        const index slots = strips_.count() * strip::weights + afferents::bundle;
        require(slots <= INT32_MAX, "the ", synapses.size(),
                " synapses are too scattered in space to be stored");

        weights_ = aligned_list<float>(slots, absent);
        for (place source = 0; source < places(); ++source) {
            for (index s = first_strip_[source]; s < first_strip_[source + 1]; ++s)
                for (unsigned k = 0; k < strip::blocks; ++k)
                    of_block[(strips_[s].first() + strips_[s].offset(k)) / simd::block_width] =
                        (s * strip::blocks + k) * simd::block_width;
            for (const std::int32_t s : outgoing[source]) {
                const auto [from, to, value] = synapses[s];
                const place p = place_of(to);
                float& slot = weights_[of_block[p / simd::block_width] + p % simd::block_width];
                require(is_absent(slot), "there are two synapses from ", from, " to ", to);
                slot = is_absent(value) ? 0.0F : value;
            }
        }
    }

    cube::feed feed_;
    aligned_list<float> bias_;
    float current_scale_;
    list<std::int32_t> first_strip_{0};
    list<strip> strips_;
    list<place> strip_source_;
    aligned_list<float> weights_;
    afferents incoming_;
};

}  // namespace spikecube::cube
