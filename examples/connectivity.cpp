// Estimates a directed network among a recording's channels, with its trials pooled.

#include <spikecube/connectivity/combine.hpp>
#include <spikecube/connectivity/efcm.hpp>
#include <spikecube/connectivity/estimate.hpp>
#include <spikecube/connectivity/glm.hpp>
#include <spikecube/connectivity/granger.hpp>
#include <spikecube/connectivity/instantaneous.hpp>
#include <spikecube/io/graphml.hpp>
#include <spikecube/plot/head.hpp>
#include <spikecube/plot/matrix.hpp>
#include <spikecube/synthetic/fnirs.hpp>

#include "support/report.hpp"

namespace cn = sc::connectivity;

namespace {

struct choice {
    std::string estimator = "efcm";
    int order = cn::automatic;
    double rate_hz = 0;
};

cn::map estimate(const choice& wanted, const sc::dataset& data, const example::arguments& given) {
    const auto with = [&](auto estimator) {
        estimator.seed = given.seed;
        return sc::estimate(estimator, data, example::execution(given));
    };
    const auto& [name, order, rate_hz] = wanted;
    if (name == "efcm") return with(cn::efcm{.order = order});
    if (name == "fcm") return with(cn::fcm{.order = order == cn::automatic ? 1 : order});
    if (name == "granger") return with(cn::granger{.order = order});
    if (order != cn::automatic) std::cerr << "note: " << name << " has no order to set\n";
    return name == "glm" ? with(cn::glm{.rate_hz = rate_hz}) : with(cn::instantaneous{});
}

example::json to_json(const cn::map& found) {
    return {{"names", found.names},
            {"strength", example::rows_of(found.strength)},
            {"significant", example::rows_of(found.significant)},
            {"sign", example::rows_of(found.sign)},
            {"lag", example::rows_of(found.lag)},
            {"p", example::rows_of(found.p)},
            {"flagged", example::rows_of(found.flagged)},
            {"order", found.dynamics.order()},
            {"estimator", found.settings}};
}

void add_network(plot::report& page, const cn::map& found, const sc::subset& data) {
    const Eigen::MatrixXd all = found.signed_graph().strength;
    const cn::graph significant = cn::significant_edges(found);
    page.paragraph(
        sc::text(found.settings, " finds ", found.significant.count(), " significant edges."));
    page.add(plot::head_network(significant.strength, data.channels(),
                                {.title = "Significant edges", .directed = true}));
    page.attach("significant.graphml", sc::io::graphml(significant));
    page.add(plot::heat_map({all, found.names, found.names},
                            {.title = "All strengths", .value_label = "signed strength"}));
}

}  // namespace

int main(int argc, char** argv) {
    choice wanted;
    return example::run(
        argc, argv, "Estimates a directed network. In the JSON matrices a row is a source.",
        {{"--estimator",
          "The method",
          &wanted.estimator,
          {"efcm", "fcm", "granger", "glm", "instantaneous"}},
         {"--order", "How many lags; -1 chooses, or is 1 for fcm", &wanted.order},
         {"--rate", "Samples per second, for glm; 0 takes a recording's own, or else 1",
          &wanted.rate_hz}},
        [&](const example::arguments& given) {
            const auto loaded =
                given.data.empty()
                    ? example::study_data{generate(sc::synthetic::coupled_noise{}).data}
                    : example::load(given, example::labels::unused);
            const sc::dataset& data = loaded.data;
            if (wanted.rate_hz == 0) wanted.rate_hz = loaded.rate_hz > 0 ? loaded.rate_hz : 1;
            const cn::map found = estimate(wanted, data, given);
            if (given.json)
                std::cout << to_json(found) << '\n';
            else
                std::cout << example::summary(given, data) << found;
            example::report(given, data, "Effective connectivity",
                            [&](plot::report& page) { add_network(page, found, data); });
        });
}
