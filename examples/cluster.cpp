// Looks inside a cube: how its clusters grow, how they interact, and which channels matter.

#include <iomanip>
#include <optional>

#include "support/cluster_report.hpp"
#include "support/preset.hpp"

namespace {

struct findings {
    sc::cluster_history history;
    sc::interactions between;
    std::optional<sc::list<sc::ranked_channel>> ranking{};
    std::optional<sc::contrast_result> contrast{};
};

findings analyse(const sc::workbench& bench, const sc::targets& goals, sc::seed_type seed) {
    findings found{sc::cluster_over_time(bench), {}};
    const sc::clusters& clusters = found.history.last;
    found.between = sc::interactions_of(bench, clusters);
    try {
        if (goals.count() > 0) found.ranking = sc::rank_channels(bench, clusters);
        if (goals.classes.size() > 1) found.contrast = sc::compare(bench, clusters, {.seed = seed});
    } catch (const sc::error& too_few) {  // the clusters are still worth having
        std::cerr << "note: " << too_few.what() << '\n';
    }
    return found;
}

example::json to_json(const sc::contrast_result& contrast) {
    example::json out{{"classes", contrast.classes}, {"measure", contrast.measure}};
    for (const auto& row : contrast.by_channel) {
        out["means"].push_back(row.means);
        out["t"].push_back(row.t);
        out["p"].push_back(row.p);
        out["corrected_p"].push_back(row.corrected_p);
        out["significant"].push_back(row.significant);
    }
    return out;
}

example::json to_json(const findings& found) {
    const auto& [history, between, ranking, contrast] = found;
    example::json out{{"names", history.last.names},
                      {"sizes", history.last.sizes},
                      {"created", history.created},
                      {"silhouette", history.last.silhouette()},
                      {"ranking", nullptr},
                      {"ranking_scores", nullptr},
                      {"traffic", example::rows_of(between.traffic)},
                      {"synchrony", example::rows_of(between.synchrony)},
                      {"excess_traffic", example::rows_of(between.excess_traffic)},
                      {"excess_synchrony", example::rows_of(between.excess_synchrony)},
                      {"contrast", contrast ? to_json(*contrast) : example::json()}};
    if (ranking)
        for (const sc::ranked_channel& row : *ranking) {
            out["ranking"].push_back(row.name);
            out["ranking_scores"].push_back(row.score);
        }
    return out;
}

void print(const findings& found) {
    const auto& [history, between, ranking, contrast] = found;
    const sc::clusters& clusters = history.last;
    const auto row = [](const auto& name, const auto&... cells) {
        std::cout << std::left << std::setw(16) << name << std::right;
        ((std::cout << std::setw(14) << cells), ...) << '\n';
    };
    std::cout << std::setprecision(3) << "silhouette " << clusters.silhouette() << "\n\n";
    row("cluster", "neurons", "formed at", "spikes out");
    for (sc::index c = 0; c < clusters.names.count(); ++c)
        row(clusters.names[c], clusters.sizes[c],
            history.created[c] > 0 ? sc::text(history.created[c]) : "never",
            plot::rounded(between.sent.row(c).sum()));
    if (ranking) {
        std::cout << "\nchannels, best first:";
        for (const sc::ranked_channel& each : *ranking) std::cout << ' ' << each.name;
        std::cout << '\n';
    }
    if (contrast) {
        std::cout << "clusters whose " << contrast->measure << " differs between "
                  << contrast->classes[0] << " and " << contrast->classes[1] << ':';
        std::string names;
        for (sc::index c = 0; c < clusters.names.count(); ++c)
            if (contrast->by_channel[c].significant) names += ' ' + clusters.names[c];
        std::cout << (names.empty() ? " none" : names) << '\n';
    }
}

void cluster(const std::string& preset, const example::arguments& given) {
    const sc::dataset data = example::load(given, example::labels::welcome).data;
    const sc::workbench bench = example::with_preset(preset, given, [&](const auto& model) {
        return sc::workbench(model, data, example::execution(given));
    });
    const findings found = analyse(bench, data.targets, given.seed);

    if (given.json) {
        std::cout << to_json(found) << '\n';
    } else {
        std::cout << example::summary(given, data);
        print(found);
    }
    example::report(given, data, "Inside the cube", [&](plot::report& page) {
        example::add_clusters(page, bench.anatomy(), found.history);
        example::add_interactions(page, found.between, bench.channels());
        if (found.ranking) example::add_ranking(page, *found.ranking);
        if (found.contrast) example::add_contrast(page, *found.contrast);
    });
}

}  // namespace

int main(int argc, char** argv) {
    std::string preset;
    return example::run(argc, argv,
                        "Clusters a cube as it trains, and relates the clusters to each other.",
                        {example::preset_option(preset)},
                        [&](const example::arguments& given) { cluster(preset, given); });
}
