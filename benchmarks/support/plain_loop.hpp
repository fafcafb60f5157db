#pragma once

#include <cstdint>
#include <vector>

namespace bench {

/// The baseline: the thesis's LIF neurons and STDP as a plain event-driven loop over sparse rows.
/// It is compiled apart, with the flags that let the compiler vectorise its neurons.
class plain_loop {
public:
    struct synapse {
        int source;  ///< a neuron or, from the number of neurons upwards, an input
        int target;
        float weight;
    };

    plain_loop(int neurons, int inputs, std::vector<synapse> synapses);

    /// Runs one sample, of a value per step and input, and counts the neurons' spikes.
    long present(const std::int8_t* lines, long steps, bool learns);

private:
    void send(int source, float amplitude);
    void find_spikes();
    void depress(int source);
    void learn(const std::int8_t* lines);

    int neurons_;
    int inputs_;
    std::vector<int> first_out_;
    std::vector<int> target_;
    std::vector<float> weight_;
    std::vector<int> first_in_;
    std::vector<std::pair<int, int>> incoming_;  // synapse and source
    std::vector<float> current_;
    std::vector<float> potential_;
    std::vector<int> rest_;
    std::vector<float> trace_;
    std::vector<char> fires_;
    std::vector<int> fired_;
};

}  // namespace bench
