#include <spikecube/spikecube.hpp>

#include "support/micro.hpp"

namespace {

template <class Model>
void add_model(bench::table<sc::dataset>& rows, const std::string& name, const Model& model) {
    const auto fit = [=](const sc::dataset& x) { return sc::fit(model, x, bench::one_thread()); };
    rows.per("samples").time(name + ".fit", fit);
    rows.time(name + ".cross_validate", [=](const sc::dataset& x) {
        return sc::cross_validate(model, x, {}, bench::one_thread());
    });
    rows.prepare(name + ".predict", [=](const sc::dataset& x) {
        return [&x, trained = fit(x)] { return trained.predict(x, bench::one_thread()); };
    });
    rows.prepare(name + ".stream", [=](const sc::dataset& x) {
        return [&x, trained = fit(x)] {
            sc::stream live(trained);
            for (const sc::series& sample : x.samples) {
                live.reset();
                for (const auto& frame : sample.colwise())
                    benchmark::DoNotOptimize(live.push(frame));
                benchmark::DoNotOptimize(live.predict().value);
            }
        };
    });
    const auto saved = [=](const sc::dataset& x) {
        const auto file = bench::file(name, x.count(), ".spikecube");
        sc::io::save(file, fit(x));
        return std::pair(file, static_cast<sc::index>(std::filesystem::file_size(file)));
    };
    rows.per("bytes").prepare(name + ".save", [=](const sc::dataset& x) {
        const auto made = saved(x);
        return bench::job([made, trained = fit(x)] { sc::io::save(made.first, trained); },
                          made.second);
    });
    rows.prepare(name + ".load", [=](const sc::dataset& x) {
        const auto made = saved(x);
        return bench::job([made] { return sc::io::load<Model>(made.first); }, made.second);
    });
}

/// Nested search among 4 readouts, in 3 folds of 3 folds.
auto search(const sc::dataset& data, const auto& strategy) {
    const sc::folds::stratified three{.k = 3};
    const sc::tuned plan{.model = sc::presets::thesis,
                         .axes = {sc::search::linear("readout.mod", 0.5, 0.9, 4)},
                         .strategy = strategy,
                         .inner = three};
    return sc::tune(plan, data, three, bench::one_thread());
}

bench::job personalise(const sc::dataset& people, const auto& neighbourhood) {
    const sc::personalised plan{.neighbourhood = neighbourhood, .model = sc::model{}};
    return {[who = sc::person_at(people, 0), known = sc::fit(plan, people, bench::one_thread())] {
                return known.profile_of(who, bench::one_thread());
            },
            1};
}

// The size is the samples or people.
const bench::registration studies([] {
    using bench::one_thread;
    bench::table<sc::dataset> rows("model", {30, 150}, [](sc::index n) { return bench::eeg(n); });
    add_model(rows, "default", sc::model{});
    add_model(rows, "thesis", sc::presets::thesis);
    rows.per("samples")
        .TIME("ablate", sc::ablate(sc::ablation{.seeds = 1}, x, {}, one_thread()))
        .TIME("permutation_test",
              sc::permutation_test(sc::presets::thesis, x, {}, {.count = 3}, one_thread()))
        .TIME("tune.grid", search(x, sc::search::grid{}))
        .TIME("tune.random", search(x, sc::search::random{}))
        .TIME("tune.genetic", search(x, sc::search::genetic{}))
        .TIME("tune.quantum", search(x, sc::search::quantum{}))
        .TIME("by_snr", sc::by_snr{}.rank(x, one_thread()))
        .TIME("by_clusters", sc::by_clusters{}.rank(x, one_thread()))
        .TIME("folds.automatic", sc::folds::automatic{}.split(x))
        .prepare("leave_one_out_grid", [](const sc::dataset& x) {
            return [&x, cube = sc::workbench(sc::presets::thesis, x, one_thread())] {
                const auto& thesis = sc::presets::thesis;
                return sc::leave_one_out_grid(cube.untrained(), cube.trains(), x.targets,
                                              thesis.neuron, sc::list<sc::plasticity::stdp>(1),
                                              sc::list<sc::readout::desnn>(1), one_thread());
            };
        });

    using namespace sc::neighbourhood;
    bench::table<sc::dataset>("personalised", {48, 384},
                              [](sc::index n) { return generate(sc::synthetic::cohort{n}); })
        .prepare("knn", [](const auto& x) { return personalise(x, knn{}); })
        .prepare("wknn", [](const auto& x) { return personalise(x, wknn{}); })
        .prepare("wwknn", [](const auto& x) { return personalise(x, wwknn{}); })
        .prepare("dwwknn", [](const auto& x) { return personalise(x, dwwknn{}); })
        .TIME("global_fit", sc::fit(sc::model{}, x, one_thread()));
});

}  // namespace
