#include <spikecube/spikecube.hpp>

#include "support/micro.hpp"

#ifdef SPIKECUBE_HAS_SVM
#include <spikecube/external/svm.hpp>
#endif

namespace {

/// Also saved, for peers.py.
sc::dataset shared_eeg(sc::index samples) {
    sc::dataset data = bench::eeg(samples);
    const Eigen::Map<Eigen::VectorXd> labels(data.targets.values.data(), samples);
    sc::io::write_npy(bench::file("eeg", samples, ".npy"), data.samples);
    sc::io::write_npy(bench::file("labels", samples, ".npy"), sc::series(labels.cast<float>()));
    return data;
}

void add_baseline(bench::table<sc::dataset>& rows, const std::string& name, const auto& method) {
    const auto fit = [=](const sc::dataset& x) { return sc::fit(method, x, bench::one_thread()); };
    rows.time(name + ".fit", fit).prepare(name + ".predict", [=](const sc::dataset& x) {
        return [&x, trained = fit(x)] { return trained.predict(x, bench::one_thread()); };
    });
}

// The size is the samples.
const bench::registration baselines([] {
    using namespace sc::baseline;
    bench::table<sc::dataset> rows("baseline", {60, 900}, shared_eeg);
    add_baseline(rows, "majority", majority{});
    add_baseline(rows, "mlr", mlr{});
    add_baseline(rows, "mlp", mlp{});
    add_baseline(rows, "knn", knn{});
    add_baseline(rows, "ecmc", ecmc{});
    add_baseline(rows, "ecf", ecf{});
#ifdef SPIKECUBE_HAS_SVM
    add_baseline(rows, "svm_linear", svm{});
    add_baseline(rows, "svm_polynomial", svm{.kernel = kernel::polynomial});
    add_baseline(rows, "svm_rbf", svm{.kernel = kernel::rbf});
#endif
});

}  // namespace
