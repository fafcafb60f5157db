// The method of Experiment 2 of Kiani et al., on recordings of finger tapping: from raw light to
// one fused E-FCM and its summary by region. The paper's surgeons are not public, so these are not
// its figures.

#include <iomanip>
#include <set>
#include <spikecube/connectivity/combine.hpp>
#include <spikecube/connectivity/efcm.hpp>
#include <spikecube/connectivity/errors.hpp>
#include <spikecube/connectivity/estimate.hpp>
#include <spikecube/external/read_recording.hpp>
#include <spikecube/plot/head.hpp>
#include <spikecube/plot/matrix.hpp>
#include <spikecube/signal/breaks.hpp>
#include <spikecube/signal/butterworth.hpp>
#include <spikecube/signal/light_quality.hpp>
#include <spikecube/signal/resample.hpp>
#include <spikecube/signal/zero_phase.hpp>

#include "support/report.hpp"

namespace cn = sc::connectivity;
namespace sig = sc::signal;

namespace {

/// Each subject's light, without short pairs and without those that are bad in anyone.
sc::list<sc::recording> read_subjects(const std::string& folder, plot::table& dropped) {
    std::set<sc::io::path> files;
    if (std::filesystem::is_directory(folder))
        for (const auto& entry : std::filesystem::directory_iterator(folder))
            if (entry.path().extension() == ".nirs") files.insert(entry.path());
    sc::require(!files.empty(), folder.empty() ? "DATA" : folder,
                " must be a folder with a .nirs file per subject, such as Homer3's finger tapping");
    sc::list<sc::recording> subjects;
    std::set<std::string> bad;
    for (const sc::io::path& file : files) {
        const sc::recording& light = subjects.emplace_back(sc::external::read_recording(file));
        sc::require(sig::is_light(light) && sig::are_alike(subjects[0], light), file.string(),
                    " needs optode positions, and the rate and channels of the other subjects");
        for (const auto& [name, why] : sig::drop_bad_pairs({.min_distance_mm = 15}, light).dropped)
            if (bad.insert(name).second) dropped.rows.push_back({name, file.stem().string(), why});
    }
    for (sc::recording& light : subjects)
        light = sig::drop_channels(light, {bad.begin(), bad.end()});
    return subjects;
}

/// One form of haemoglobin, over all subjects.
struct group {
    sc::list<cn::graph> maps;
    sc::list<double> errors;  // Error 1 per channel and step, on steps that the map has not seen

    [[nodiscard]] double error() const {
        return Eigen::ArrayXd::Map(errors.data(), errors.count()).mean();
    }
    [[nodiscard]] cn::graph strongest() const {
        return cn::above_percentile(cn::average(maps), 90);
    }

    /// Fits a map of order 3 to the first 70% of a recording, and judges it on the rest.
    void add(const sc::recording& blood, const example::arguments& given) {
        const auto slow = [&](const sc::series& x) {  // from 0.01 Hz, at about a step per second
            return sig::downsample(
                sig::zero_phase(sig::high_pass{.hz = 0.01, .order = 2}, x, blood.rate_hz),
                std::lround(blood.rate_hz));
        };
        const sc::index split = blood.signal.cols() * 7 / 10;
        const sc::dataset seen{{slow(blood.signal.leftCols(split))}, {}, blood.channels};
        const sc::series rest = slow(blood.signal.rightCols(blood.signal.cols() - split));
        const cn::efcm estimator{.order = 3, .surrogates = 0, .seed = given.seed};
        const cn::map map = sc::estimate(estimator, seen, example::execution(given));
        maps.push_back(map.signed_graph());
        errors.push_back(cn::assess(map.dynamics, rest, estimator.order).scaled.first.mean() /
                         static_cast<double>(rest.cols() - estimator.order));
    }
};

/// The "hbo" or "hbr" of each pair, under the pair's name.
sc::recording concentration(const std::string& form, const sc::recording& light) {
    const sc::recording both = sig::haemoglobin({}, sig::optical_density(light));
    sc::list<sc::index> rows = sc::indices(both.signal.rows());
    std::erase_if(rows, [&](sc::index c) { return !both.channels[c].name.ends_with(form); });
    sc::recording one = sig::keep_rows(both, rows);
    for (sc::channel& pair : one.channels) pair.name.erase(pair.name.find(' '));
    return one;
}

/// This probe has a patch over each side of the head, and a row in front.
std::string region_of(const sc::channel& pair) {
    sc::require(pair.position.has_value(), pair.name, " has no position");
    const sc::point at = *pair.position;
    if (at.y() > 55) return "front";
    return at.x() < 0 ? "left" : "right";
}

void experiment(const example::arguments& given) {
    plot::table dropped{{"channel", "first dropped in", "because it"}};
    const sc::list<sc::recording> subjects = read_subjects(given.data, dropped);
    const sc::list<sc::channel> pairs = concentration("hbo", subjects[0]).channels;
    sc::list<std::string> regions;
    for (const sc::channel& pair : pairs) regions.push_back(region_of(pair));

    group oxy;
    group deoxy;
    for (const sc::recording& light : subjects) {
        oxy.add(concentration("hbo", light), given);
        deoxy.add(concentration("hbr", light), given);
    }
    const cn::graph fused =
        cn::fuse(oxy.strongest(), deoxy.strongest(), oxy.error(), deoxy.error());
    const cn::graph regional = cn::by_region(fused, regions);

    const std::string summary = sc::text(
        subjects.count(), " subjects and ", pairs.count(), " pairs, after dropping ",
        dropped.rows.count(), " short or bad channels. The held-out error is ",
        plot::rounded(oxy.error()), " for oxy-Hb and ", plot::rounded(deoxy.error()),
        " for deoxy-Hb. The fused map has ", (fused.strength.array() != 0).count(), " edges.");
    if (given.json) {
        std::cout << example::json{{"names", fused.names},
                                   {"strength", example::rows_of(fused.strength)},
                                   {"regions", regional.names},
                                   {"by_region", example::rows_of(regional.strength)},
                                   {"oxy_errors", oxy.errors},
                                   {"deoxy_errors", deoxy.errors},
                                   {"dropped", dropped.rows}}
                  << '\n';
    } else {
        std::cout << summary << "\n\nmean fused strength\n" << std::fixed << std::setprecision(4);
        for (sc::index i = 0; i < regional.names.count(); ++i)
            for (sc::index j = 0; j < regional.names.count(); ++j)
                std::cout << std::setw(7) << regional.names[i] << " -> " << std::setw(5)
                          << regional.names[j] << std::setw(9) << regional.strength(i, j) << '\n';
    }
    if (given.report.empty()) return;
    plot::report page("Effective connectivity during finger tapping");
    page.paragraph(summary);
    page.paragraph(
        "This is the method of Experiment 2 of Kiani et al. on other recordings. Edges are the "
        "strongest tenth of the subjects' mean, and are not tested for significance.");
    page.add(plot::heat_map({regional.strength, regional.names, regional.names},
                            {.title = "The fused map by region", .value_label = "mean strength"}));
    for (const auto& [title, map] : {std::pair{"The fused map", fused},
                                     {"Oxy-Hb", oxy.strongest()},
                                     {"Deoxy-Hb", deoxy.strongest()}})
        page.add(plot::head_network(map.strength, pairs, {.title = title, .directed = true}));
    page.heading("Dropped channels");
    page.add(dropped);
    sc::io::write_text(given.report, page.html());
}

}  // namespace

int main(int argc, char** argv) {
    return example::run(argc, argv,
                        "Fuses oxy- and deoxy-Hb networks from a folder of .nirs files.", {},
                        experiment, example::input::own_data);
}
