#pragma once

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <fstream>
#include <spikecube/io/file.hpp>
#include <spikecube/space/small_world.hpp>

namespace sc = spikecube;

namespace bench {

/// A network, and input spikes for it.
struct workload {
    sc::network network;
    sc::list<sc::spike_trains> samples;
};

/// The numbers of a file, in order, as the columns of a matrix.
inline Eigen::MatrixXd read_columns(const std::filesystem::path& file, sc::index per_line) {
    const std::string bytes = sc::io::read_bytes(file);
    const char* const end = bytes.data() + bytes.size();
    sc::list<double> values;
    for (const char* at = bytes.data(); at < end; ++at) {
        if (*at == '\n') continue;
        const auto [next, failure] = std::from_chars(at, end, values.emplace_back());
        sc::require(failure == std::errc{}, file.string(), ": value ", values.size(),
                    " is not a number");
        at = next;
    }
    sc::require(!values.empty() && values.count() % per_line == 0, file.string(), " must have ",
                per_line, " values per line");
    return Eigen::Map<Eigen::MatrixXd>(values.data(), per_line, values.count() / per_line);
}

/// Reads a folder of CSV files without headers: neurons (x, y, z), inputs (each channel's neuron),
/// synapses (source, target, weight), shape (samples, steps) and spikes (a line per step).
inline workload read_workload(const std::filesystem::path& folder) {
    workload job{{read_columns(folder / "neurons.csv", 3).cast<float>(), {}, {}}, {}};
    sc::network& cube = job.network;
    sc::list<sc::unit> sender = sc::indices<sc::unit>(cube.neuron_count());
    const Eigen::MatrixXd sites = read_columns(folder / "inputs.csv", 1);
    for (sc::index c = 0; c < sites.size(); ++c) {
        sender.at(static_cast<std::size_t>(sites(c))) = static_cast<sc::unit>(cube.unit_count());
        cube.sites.push_back(static_cast<sc::unit>(sites(c)));
        cube.inputs.push_back({c, sc::polarity::both, c});
    }
    const Eigen::MatrixXd synapses = read_columns(folder / "synapses.csv", 3);
    for (const auto& row : synapses.colwise())
        cube.synapses.push_back({sender.at(static_cast<std::size_t>(row[0])),
                                 static_cast<sc::unit>(row[1]), static_cast<float>(row[2])});

    const Eigen::MatrixX<sc::index> shape = read_columns(folder / "shape.csv", 2).cast<sc::index>();
    const sc::spike_trains spikes =
        read_columns(folder / "spikes.csv", sites.size()).cast<std::int8_t>();
    sc::require(spikes.cols() == shape(0) * shape(1), "spikes.csv has ", spikes.cols(),
                " steps, but shape.csv promises ", shape(0), " x ", shape(1));
    for (sc::index i = 0; i < shape(0); ++i)
        job.samples.emplace_back(spikes.middleCols(i * shape(1), shape(1)));
    return job;
}

/// Writes such a folder.
inline void write_workload(const workload& job, const std::filesystem::path& folder) {
    const sc::network& cube = job.network;
    const Eigen::IOFormat rows(Eigen::StreamPrecision, Eigen::DontAlignCols, ",", "\n", "", "", "",
                               "\n");
    std::filesystem::create_directories(folder);
    std::ofstream(folder / "neurons.csv") << cube.neurons.transpose().format(rows);
    std::ofstream(folder / "inputs.csv")
        << Eigen::VectorXi::Map(cube.sites.data(), cube.sites.count()).format(rows);
    std::ofstream(folder / "shape.csv")
        << job.samples.size() << ',' << job.samples[0].cols() << '\n';
    std::ofstream spikes(folder / "spikes.csv");
    for (const sc::spike_trains& sample : job.samples)
        spikes << sample.transpose().cast<int>().format(rows);

    sc::list<sc::synapse> all = cube.synapses;
    for (sc::synapse& s : all)
        if (s.source >= cube.neuron_count()) s.source = cube.sites[s.source - cube.neuron_count()];
    std::ranges::sort(all, {}, [](const sc::synapse& s) { return std::pair{s.source, s.target}; });
    std::ofstream synapses(folder / "synapses.csv");
    synapses.precision(12);
    for (const auto& [source, target, weight] : all)
        synapses << source << ',' << target << ',' << weight << '\n';
}

/// Gains between neurons at which about 1% and 6% of them fire in a step.
inline constexpr float quiet = 1;
inline constexpr float busy = 2.5F;

/// A cubic small-world network, with inputs at random places that spike in a quarter of the steps.
struct generated {
    sc::index side = 11;
    sc::index channels = 26;
    sc::index samples = 68;
    sc::index steps = 75;
    float gain = busy;
    sc::seed_type seed = 1;
};

inline workload generate_workload(const generated& size = {}) {
    sc::generator random(size.seed);
    sc::space::placement where{sc::space::box(size.side, size.side, size.side), {}};
    where.sites = sc::indices<sc::unit>(where.neurons.cols());
    random.shuffle(where.sites);
    where.sites.resize(size.channels);
    const sc::space::small_world wiring{.gain = size.gain, .input_gain = 4, .on_off_inputs = false};
    workload job{wiring.wire(where, 1, size.seed), {}};
    // Sums of weights on a binary grid do not depend on their order, so simulators can agree
    // exactly.
    for (sc::synapse& s : job.network.synapses) s.weight = std::round(s.weight * 4096) / 4096;
    for (sc::index i = 0; i < size.samples; ++i)
        for (std::int8_t& spike : job.samples.emplace_back(size.channels, size.steps).reshaped())
            spike = static_cast<std::int8_t>(random.chance(0.25F) ? 2 * random.below(2) - 1 : 0);
    return job;
}

}  // namespace bench
