#include "command_line.hpp"

#include <unistd.h>

#include <CLI/CLI.hpp>
#include <exception>
#include <iostream>
#include <spikecube/io/write.hpp>

#ifdef SPIKECUBE_HAS_MPI
#include <spikecube/external/mpi.hpp>
#endif

namespace {

/// Under Open MPI's mpirun the ranks share the work, and only the first writes anything.
void join_ranks([[maybe_unused]] example::arguments& given) {
#ifdef SPIKECUBE_HAS_MPI
    // NOLINTNEXTLINE(concurrency-mt-unsafe): there are no threads yet
    if (std::getenv("OMPI_COMM_WORLD_SIZE") == nullptr) return;
    given.peers = std::make_shared<spikecube::mpi>();
    if (given.peers->rank() == 0) return;
    std::cout.setstate(std::ios::badbit);
    given.report.clear();
#endif
}

void add_trial_options(CLI::App& app, example::arguments& given, CLI::Option* data) {
    app.add_option("--events", given.events, "Of a recording: the labels of the trials, as A,B")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->needs(data);
    app.add_option("--epoch", given.epoch, "Of a recording: FROM TO, in seconds after each event")
        ->type_size(2)
        ->expected(1)
        ->allow_extra_args(false)
        ->needs(data);
}

}  // namespace

int example::run(int argc, char** argv, const std::string& description,
                 const std::vector<option>& options,
                 const std::function<void(const arguments&)>& study, input takes) noexcept try {
    CLI::App app(description);
    arguments given;
    given.on_terminal = isatty(STDERR_FILENO) != 0;
    CLI::Option* data = app.add_option(
        "DATA", given.data, "A data folder or a recording; without one, data are generated");
    for (const option& each : options) {
        CLI::Option* added = std::visit(
            [&](auto* value) { return app.add_option(each.name, *value, each.help); }, each.value);
        added->capture_default_str();
        if (!each.choices.empty()) added->check(CLI::IsMember(each.choices));
    }
    if (takes == input::any_data) add_trial_options(app, given, data);
    app.add_option("--seed", given.seed, "Seeds the model and the folds")
        ->check(CLI::NonNegativeNumber)
        ->capture_default_str();
    app.add_option("--threads", given.threads, "0 uses every core")->capture_default_str();
    app.add_flag("--json", given.json, "Print one JSON object");
    const CLI::Option* report =
        app.add_option("--report", given.report, "Also write one HTML page, with figures");
    CLI11_PARSE(app, argc, argv);
    spikecube::require(report->empty() || !given.report.empty(), "--report needs a file name");
    if (!report->empty()) spikecube::io::require_writable(given.report);
    join_ranks(given);
    study(given);
    return 0;
} catch (const std::exception& failure) {
    std::cerr << "error: " << failure.what() << '\n';
    return 1;
}
