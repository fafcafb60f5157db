#include <spikecube/spikecube.hpp>

#include "support/micro.hpp"

namespace {

namespace cn = sc::connectivity;

sc::dataset coupled(sc::index channels) {
    return generate(sc::synthetic::coupled_noise{channels, 32 * channels}).data;
}

void add_estimator(bench::table<sc::dataset>& rows, const std::string& name, auto settings) {
    const auto estimate = [](const auto& with) {
        return [=](const sc::dataset& x) { return sc::estimate(with, x, bench::one_thread()); };
    };
    rows.time(name + ".significance", estimate(settings));
    settings.surrogates = 0;
    rows.time(name, estimate(settings));
}

struct found_map {
    sc::series signal;
    cn::map map;
};

// The size is the channels, with 32 times as many steps.
const bench::registration estimators([] {
    bench::table<sc::dataset> rows("connectivity", {16, 64}, coupled);
    rows.per("values", bench::values_in);
    add_estimator(rows, "efcm", cn::efcm{.order = 3});
    add_estimator(rows, "fcm", cn::fcm{});
    add_estimator(rows, "granger", cn::granger{.order = 3});
    add_estimator(rows, "granger_pairwise", cn::granger{.order = 3, .conditional = false});
    add_estimator(rows, "glm", cn::glm{});
    add_estimator(rows, "instantaneous", cn::instantaneous{});
    rows.time("efcm_genetic", [](const sc::dataset& x) {
        const cn::efcm brief{3, 1, 0, true, cn::genetic{.population = 20, .generations = 10}, 0};
        return sc::estimate(brief, x, bench::one_thread());
    });

    bench::table<found_map>("connectivity", {16, 64},
                            [](sc::index channels) {
                                const sc::series signal = coupled(channels).samples[0];
                                const cn::granger plain{.order = 3, .surrogates = 0};
                                return found_map{signal, sc::estimate(plain, signal)};
                            })
        .per("values", [](const found_map& x) { return x.signal.size(); })
        .TIME("predict", x.map.dynamics.predict(x.signal))
        .TIME("run_free", x.map.dynamics.run_free(x.signal.leftCols(3), x.signal.cols()))
        .TIME("assess", assess(x.map.dynamics, x.signal, 3))
        .per("edges", [](const found_map& x) { return x.map.strength.size(); })
        .TIME("average", cn::average({x.map.signed_graph(), x.map.signed_graph()}))
        .TIME("above_percentile", above_percentile(x.map.signed_graph(), 90))
        .TIME("fuse", fuse(x.map, x.map))
        .TIME("by_region", by_region(x.map, x.map.names))
        .TIME("auroc", cn::auroc(x.map.strength, x.map.significant.template cast<double>()))
        .TIME("save_and_load", sc::io::save(bench::file("map"), x.map),
              sc::io::load_map(bench::file("map")));
});

}  // namespace
