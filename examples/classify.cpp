// Cross-validates a NeuCube on labelled signals.

#include <spikecube/plot/raster.hpp>
#include <spikecube/plot/signal.hpp>
#include <spikecube/study/permutation.hpp>

#include "support/evaluation_json.hpp"
#include "support/evaluation_report.hpp"
#include "support/preset.hpp"

namespace {

sc::io::task task_named(const std::string& name) {
    if (name == "classification") return sc::io::task::classification;
    return name == "regression" ? sc::io::task::regression : sc::io::task::automatic;
}

void add_cube(plot::report& page, const auto& trained, const sc::dataset& data) {
    const sc::list<std::string> names = sc::channel_names(trained.channels());
    const sc::series& signal = data.samples[0];
    page.heading("The cube");
    page.paragraph("This model is fitted to all samples, and shown the first of them.");
    page.add(plot::signal_with_spikes(signal, trained.encode(signal), names));
    page.add(plot::spike_raster(trained.recall(signal)));
    page.add(plot::connections(trained.anatomy(), names));
    page.add(trained.anatomy(), names);
    page.heading("Settings");
    page.paragraph(sc::to_string(trained.settings()));
}

void classify(const auto& model, const sc::dataset& data, int shuffles,
              const example::arguments& given) {
    for (const std::string& name : sc::space::unknown_electrodes(data.channels))
        std::cerr << "note: " << name
                  << " is not a 10-10 electrode, and is placed by correlation\n";

    const sc::folds::automatic folds{.seed = given.seed};
    const sc::stopwatch watch;
    const sc::evaluation result = sc::cross_validate(model, data, folds, example::execution(given));
    example::json out = example::to_json(result, data.count());
    out["seconds"] = watch.seconds();
    out["model"] = sc::to_string(model);
    if (shuffles != 0)
        out["p"] = sc::permutation_test(model, data, folds, {shuffles, given.seed},
                                        example::execution(given))
                       .p;

    const std::string chance = shuffles == 0 ? ""
                                             : sc::text("p = ", out["p"], " against ", shuffles,
                                                        " shuffles of the labels\n");

    if (given.json)
        std::cout << out << '\n';
    else
        std::cout << example::summary(given, data) << result << '\n'
                  << out["seconds"].get<double>() << " s\n"
                  << chance;
    example::report(given, data, "Cross-validation", [&](plot::report& page) {
        example::add_scores(page, result);
        if (shuffles != 0) page.paragraph(chance);
        add_cube(page, sc::fit(model, data, example::execution(given)), data);
    });
}

}  // namespace

int main(int argc, char** argv) {
    std::string preset;
    std::string task = "automatic";
    int shuffles = 0;
    return example::run(
        argc, argv, "Cross-validates a NeuCube on labelled signals.",
        {example::preset_option(preset),
         {"--permutations", "Test the score against this many shuffles of the labels", &shuffles},
         {"--task",
          "What numeric labels are",
          &task,
          {"automatic", "classification", "regression"}}},
        [&](const example::arguments& given) {
            const sc::dataset data = example::labelled_data(given, {.task = task_named(task)});
            example::with_preset(
                preset, given, [&](const auto& model) { classify(model, data, shuffles, given); });
        });
}
