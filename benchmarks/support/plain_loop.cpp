#include "plain_loop.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace bench {

namespace {

std::size_t count(int n) { return static_cast<std::size_t>(n); }

void update(std::size_t neurons, float* __restrict current, float* __restrict potential,
            int* __restrict rest, char* __restrict fires) {
    for (std::size_t n = 0; n < neurons; ++n) {
        const float sum = potential[n] * 0.96875F + current[n];
        const float floored = sum > 0 ? sum : 0;
        const float reached = rest[n] > 0 ? 0 : floored;
        const int left = rest[n] - 1;
        const bool spike = reached >= 0.5F;
        current[n] = 0;
        potential[n] = spike ? 0 : reached;
        rest[n] = spike ? 6 : left;
        fires[n] = static_cast<char>(spike);
    }
}

}  // namespace

plain_loop::plain_loop(int neurons, int inputs, std::vector<synapse> synapses)
    : neurons_(neurons),
      inputs_(inputs),
      first_out_(count(neurons + inputs + 1)),
      first_in_(count(neurons + 1)),
      incoming_(synapses.size()),
      current_(count(neurons)),
      potential_(count(neurons)),
      rest_(count(neurons)),
      trace_(count(neurons + inputs)),
      fires_(count(neurons)) {
    std::ranges::sort(synapses, {}, [](const synapse& s) { return std::pair{s.source, s.target}; });
    for (const auto& [source, target, weight] : synapses) {
        ++first_out_[count(source + 1)];
        ++first_in_[count(target + 1)];
        target_.push_back(target);
        weight_.push_back(weight);
    }
    std::partial_sum(first_out_.begin(), first_out_.end(), first_out_.begin());
    std::partial_sum(first_in_.begin(), first_in_.end(), first_in_.begin());
    std::vector<int> filled = first_in_;
    for (int number = 0; const synapse& s : synapses)
        incoming_[count(filled[count(s.target)]++)] = {number++, s.source};
}

long plain_loop::present(const std::int8_t* lines, long steps, bool learns) {
    std::ranges::fill(potential_, 0.0F);
    std::ranges::fill(rest_, 0);
    std::ranges::fill(trace_, 0.0F);
    fired_.clear();
    long spikes = 0;
    for (; steps > 0; --steps, lines += inputs_) {
        for (const int n : fired_) send(n, 1);
        for (int i = 0; i < inputs_; ++i)
            if (lines[i] != 0) send(neurons_ + i, lines[i]);
        update(count(neurons_), current_.data(), potential_.data(), rest_.data(), fires_.data());
        find_spikes();
        spikes += std::ssize(fired_);
        if (learns) learn(lines);
    }
    return spikes;
}

inline void plain_loop::send(int source, float amplitude) {
    const std::size_t end = count(first_out_[count(source + 1)]);
    for (std::size_t s = count(first_out_[count(source)]); s < end; ++s)
        current_[count(target_[s])] += amplitude * weight_[s];
}

void plain_loop::find_spikes() {
    fired_.clear();
    const char* const first = fires_.data();
    const char* const end = first + neurons_;
    const auto from = [end](const char* at) {
        return static_cast<const char*>(std::memchr(at, 1, static_cast<std::size_t>(end - at)));
    };
    for (const char* at = from(first); at != nullptr; at = from(at + 1))
        fired_.push_back(static_cast<int>(at - first));
}

inline void plain_loop::depress(int source) {
    const std::size_t end = count(first_out_[count(source + 1)]);
    for (std::size_t s = count(first_out_[count(source)]); s < end; ++s)
        weight_[s] = std::max(weight_[s] - trace_[count(target_[s])], -2.0F);
}

void plain_loop::learn(const std::int8_t* lines) {
    constexpr float rate = 0.001F;
    for (float& trace : trace_) trace *= 0.875F;
    for (int i = 0; i < inputs_; ++i)
        if (lines[i] != 0) {
            depress(neurons_ + i);
            trace_[count(neurons_ + i)] = rate;
        }
    for (const int n : fired_)
        for (std::size_t k = count(first_in_[count(n)]); k < count(first_in_[count(n + 1)]); ++k) {
            const auto [s, source] = incoming_[k];
            weight_[count(s)] = std::min(weight_[count(s)] + trace_[count(source)], 2.0F);
        }
    for (const int n : fired_) depress(n);
    for (const int n : fired_) trace_[count(n)] = rate;
}

}  // namespace bench
