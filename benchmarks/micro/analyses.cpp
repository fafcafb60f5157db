#include <spikecube/spikecube.hpp>

#include "support/micro.hpp"

namespace {

/// The thesis's cube, trained on 30 samples and clustered.
struct studied {
    std::unique_ptr<sc::dataset> data = std::make_unique<sc::dataset>(bench::eeg(30));
    sc::workbench cube;
    sc::clusters found = sc::cluster(cube);
    sc::dataset signals = sc::cluster_signals(cube, found);
    sc::interactions between = sc::interactions_of(cube, found);
    sc::list<std::string> regions;

    explicit studied(sc::index neurons) : cube(sized(neurons), *data, bench::one_thread()) {
        for (const sc::index label : found.label) regions.push_back(sc::text(label));
    }

    static std::remove_const_t<decltype(sc::presets::thesis)> sized(sc::index neurons) {
        auto model = sc::presets::thesis;
        const sc::index side = std::lround(std::cbrt(neurons));
        model.space = {sc::space::box(side, side, side), sc::space::mapping::correlation};
        return model;
    }
};

std::string report_of(const studied& x) {
    sc::plot::report page("A cube");
    page.add(x.cube.anatomy(), x.found.names, {{x.found.label}, {0}});
    return page.html();
}

// The size is the neurons.
const bench::registration analyses([] {
    const sc::contrast few{.first = "group 1", .second = "group 2", .permutations = 9};
    bench::table<studied>("analysis", {1000, 8000}, [](sc::index n) { return studied(n); })
        .per("samples", [](const studied& x) { return x.cube.count(); })
        .TIME("train", x.cube.train(sc::indices(x.cube.count())))
        .TIME("recall", x.cube.recall([](sc::index, const sc::cube::view&) {}))
        .TIME("cluster_over_time", sc::cluster_over_time(x.cube, {.every = 75}))
        .TIME("stability", sc::stability(x.cube, 3))
        .TIME("cluster_signals", sc::cluster_signals(x.cube, x.found))
        .TIME("rank_channels", sc::rank_channels(x.cube, x.found))
        .TIME("interactions_of", sc::interactions_of(x.cube, x.found))
        .time("compare", [=](const studied& x) { return sc::compare(x.cube, x.found, few); })
        .time("train_by_class", [=](const studied& x) { return sc::train_by_class(x.cube, few); })
        .per("values", [](const studied& x) { return bench::values_in(x.signals); })
        .TIME("summarise", sc::summarise(x.signals))
        .per("neurons")
        .TIME("segment", sc::segment(x.found, x.between))
        .TIME("activation_levels", sc::activation_levels(x.cube.anatomy(), x.cube.activity()))
        .TIME("plot.cluster_map",
              sc::plot::cluster_map(x.cube.anatomy(), x.found.label, x.found.names))
        .per("synapses", [](const studied& x) { return x.cube.anatomy().synapses.count(); })
        .TIME("cluster", sc::cluster(x.cube))
        .TIME("routes", sc::routes(x.cube.anatomy(), x.cube.activity()))
        .TIME("weights_by_input", sc::weights_by_input(x.cube.anatomy(), x.data->channels))
        .TIME("weights_by_region", sc::weights_by_region(x.cube.anatomy(), x.regions))
        .TIME("weights_by_hemisphere", sc::weights_by_hemisphere(x.cube.anatomy()))
        .TIME("plot.connections", sc::plot::connections(x.cube.anatomy(), x.found.names))
        .TIME("plot.report", report_of(x))
        .TIME("graphml", sc::io::graphml(x.cube.anatomy()));
});

}  // namespace
