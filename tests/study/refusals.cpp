// Every way into a model or a study refuses bad data and bad parameters.

#include <spikecube/spikecube.hpp>

#include "support/refusals.hpp"
#include "support/small_eeg.hpp"

namespace {

/// Whether a `Keeper` takes a named `Kept` after the other arguments, but no temporary one.
template <class Keeper, class Kept, class... Before>
constexpr bool needs_named = std::is_constructible_v<Keeper, Before..., Kept&> &&
                             !std::is_constructible_v<Keeper, Before..., Kept> &&
                             !std::is_constructible_v<Keeper, Before..., const Kept>;

/// The same where the others follow it.
template <class Keeper, class Kept, class... After>
constexpr bool needs_named_first = std::is_constructible_v<Keeper, Kept&, After...> &&
                                   !std::is_constructible_v<Keeper, Kept, After...>;

using fitted_model = sc::trained<sc::model<>>;
static_assert(needs_named<sc::stream<sc::model<>>, fitted_model>);
static_assert(needs_named<sc::workbench, sc::dataset, sc::model<>>);
static_assert(needs_named<sc::workbench, sc::dataset, fitted_model>);
static_assert(needs_named<sc::subset, sc::dataset>);
static_assert(needs_named<sc::comparison, sc::division>);
static_assert(needs_named<sc::cube::batch_advice, sc::cube::circuit>);
static_assert(needs_named_first<sc::subset, sc::dataset, sc::list<sc::index>>);
static_assert(needs_named_first<sc::division, sc::dataset, sc::folds::automatic>);
static_assert(
    needs_named_first<sc::cube::simulation<sc::neuron::lif>, sc::cube::circuit, sc::neuron::lif>);
static_assert(
    needs_named_first<sc::cube::batch<sc::neuron::lif>, sc::cube::circuit, sc::neuron::lif>);
static_assert(needs_named_first<sc::cube::ensemble<sc::neuron::lif, sc::plasticity::stdp>,
                                sc::cube::circuit, sc::neuron::lif, sc::plasticity::stdp>);

}  // namespace

TEST_CASE("What a whole data set must be is not asked of its folds") {
    sc::dataset data = support::small_eeg();
    data.targets = {sc::list<double>(data.count(), 7), {}};
    data.targets.values[0] = 8;
    const sc::tuned plan{sc::presets::thesis, sc::search::thesis_axes(),
                         sc::search::random{.count = 1}, sc::folds::stratified{.k = 2}};
    CHECK(sc::cross_validate(plan, data, sc::folds::stratified{.k = 2}).rmse() > 0);
    CHECK(sc::fit(sc::baseline::knn{}, {data, {1, 2}}, sc::executor{})
              .predict(data.samples[0])
              .value == 7);
}

TEST_CASE("Every study refuses spoilt data") {
    const auto& model = sc::presets::thesis;
    const sc::tuned plan{model, sc::search::thesis_axes(), sc::search::grid{},
                         sc::folds::stratified{}};
    const sc::list<std::function<void(const sc::dataset&)>> studies{
        [&](const sc::dataset& data) { static_cast<void>(sc::fit(model, data)); },
        [&](const sc::dataset& data) { static_cast<void>(sc::cross_validate(model, data)); },
        [&](const sc::dataset& data) {
            static_cast<void>(sc::tune(plan, data, sc::folds::stratified{}));
        },
        [](const sc::dataset& data) { static_cast<void>(sc::ablate(sc::ablation{}, data)); },
        [](const sc::dataset& data) { static_cast<void>(sc::permutation_test(sc::model{}, data)); },
        [](const sc::dataset& data) { static_cast<void>(sc::fit(sc::personalised{}, data)); },
        [](const sc::dataset& data) { static_cast<void>(sc::fit(sc::baseline::knn{}, data)); },
        [](const sc::dataset& data) {
            static_cast<void>(sc::fit(sc::selecting<sc::by_snr, sc::model<>>{}, data));
        }};
    const sc::dataset good = support::small_eeg();
    for (int position = 0; const auto& study : studies) {
        INFO("study " << position++);
        support::check_spoilt_data(good, study);
    }
}

TEST_CASE("Fitted models and the steps of fitting refuse spoilt signals") {
    const sc::dataset good = support::small_eeg();
    const auto check = [&](const auto& fitted) {
        support::check_spoilt_signals(
            good, [&](const sc::dataset& data) { static_cast<void>(fitted.predict(data)); });
    };
    check(sc::fit(sc::presets::thesis, good));
    check(sc::fit(sc::baseline::knn{}, good));
    check(sc::fit(sc::personalised{}, good));
    check(sc::fit(sc::selecting<sc::by_snr, sc::model<>>{}, good));
    support::check_spoilt_signals(good, [](const sc::dataset& data) {
        static_cast<void>(sc::workbench(sc::presets::thesis, data));
    });

    sc::dataset data = good;
    data.samples[3](1, 2) = NAN;
    CHECK_REFUSED(sc::presets::thesis.fit(data, {}), "step 3 is nan");
    CHECK_REFUSED(sc::baseline::knn{}.fit(data, {}), "step 3 is nan");
    CHECK_REFUSED(sc::by_snr{}.ratios(data), "step 3 is nan");
    CHECK_REFUSED(sc::cohort(data), "step 3 is nan");
    data.groups = {1};
    CHECK_REFUSED(sc::presets::thesis.fit(data, {}), "24 samples but 1 groups");
    CHECK_REFUSED(sc::folds::grouped{}.split(data), "24 samples but 1 groups");
    CHECK_REFUSED(sc::folds::subsampling{}.split({}), "no samples");
    CHECK_REFUSED(sc::with_channels(good, {26}), "no row 26 in a signal of 26");
}

TEST_CASE("Models give finite scores on data at the edge of what is valid") {
    for (int position = 0; sc::dataset & data : support::extremes_of(support::small_eeg())) {
        data.samples.back()(0, 0) += 1e-42F;  // wholly flat data are refused
        INFO("data set " << position++);
        const auto check = [&](const auto& model) {
            CHECK(sc::fit(model, data).predict(data.samples[0]).scores.allFinite());
        };
        check(sc::model{});
        check(sc::presets::thesis);
        check(sc::baseline::knn{});
        check(sc::selecting<sc::by_snr, sc::model<>>{});
        const sc::workbench bench(sc::presets::thesis, data);
        const sc::clusters found = sc::cluster(bench);
        CHECK(found.membership.allFinite());
        CHECK(sc::interactions_of(bench, found).synchrony.allFinite());
    }
}

TEST_CASE("Every parameter of a model or a study is checked") {
    const sc::dataset data = support::small_eeg();
    const auto fit = [&](const auto& model) { static_cast<void>(sc::fit(model, data)); };
    support::check_parameters(sc::model{}, fit);
    support::check_parameters(sc::presets::thesis, fit);
    support::check_parameters(sc::personalised{}, fit);
    support::check_validation<sc::neuron::integrate_and_fire, sc::neuron::izhikevich,
                              sc::neuron::psnm, sc::neuron::thorpe, sc::plasticity::homeostatic,
                              sc::plasticity::hyperbolic, sc::readout::desnn_m, sc::baseline::ecf,
                              sc::baseline::ecmc, sc::baseline::knn, sc::baseline::mlp,
                              sc::baseline::mlr, sc::search::random, sc::search::genetic,
                              sc::search::quantum, sc::dynamic_clustering, sc::neighbourhood::knn,
                              sc::neighbourhood::wknn, sc::neighbourhood::wwknn,
                              sc::selecting<sc::by_snr, sc::baseline::knn>>();
    sc::dataset grouped = data;
    grouped.groups = sc::indices(data.count());
    const auto split = [&](const auto& scheme) { static_cast<void>(scheme.split(grouped)); };
    support::check_parameters(sc::folds::automatic{}, split);
    support::check_parameters(sc::folds::stratified{}, split);
    support::check_parameters(sc::folds::grouped{}, split);
    support::check_parameters(sc::folds::subsampling{}, split);
    support::check_parameters(sc::folds::time_ordered{}, split);
    CHECK_REFUSED(sc::ablate(sc::ablation{.seeds = 0}, data), "but is 0");
    CHECK_REFUSED(sc::permutation_test(sc::model{}, data, {}, {.count = -7}), "but is -7");
    CHECK_REFUSED(sc::fit(sc::model{}, data, {.threads = -7}), "but is -7");
    CHECK_REFUSED(sc::neuron::izhikevich{.a = -1}.validate(), "a is -1 and b is 0.2");
    CHECK_NOTHROW(sc::neuron::izhikevich{.a = -0.02F, .b = -1}.validate());
    CHECK_REFUSED(sc::cube::spike_recorder(-1), "but is -1");
    CHECK_REFUSED(sc::search::linear("x", 0, NAN), "value 2 of 2 is nan");
    CHECK_REFUSED(sc::search::logarithmic("x", 1, NAN), "but is nan");
}

TEST_CASE("The leave-one-out protocol refuses what it cannot score") {
    const auto trained = sc::fit(sc::presets::thesis, support::small_eeg());
    const sc::spike_trains sample = sc::spike_trains::Ones(26, 9);
    const auto run = [&](const sc::spike_trains& second, double label, sc::index rules) {
        return sc::leave_one_out_grid(trained.anatomy(), {sample, second}, {{0, label}, {"a", "b"}},
                                      sc::neuron::lif{}, sc::list<sc::plasticity::stdp>(rules),
                                      sc::list<sc::readout::desnn>(1));
    };
    CHECK_REFUSED(run(sample, 0, 1), "all 2 training samples are 'a'");
    CHECK_REFUSED(run(sample, 1, 0), "no plasticity rules");
    CHECK_REFUSED(run(sample.leftCols(0), 1, 1), "sample 2 has 0 steps");
    CHECK_REFUSED(run(sample.topRows(2), 1, 1), "26 lines, but the spike trains have 2");
}

TEST_CASE("The analyses refuse parts that do not belong together") {
    const sc::dataset data = support::small_eeg();
    const sc::workbench bench(sc::presets::thesis, data);
    const sc::clusters found = sc::cluster(bench);
    sc::activity fired = bench.activity();
    fired.spikes[0] = NAN;
    CHECK_REFUSED(sc::cluster(bench.anatomy(), bench.channels(), fired), "but is nan");
    CHECK_REFUSED(sc::routes(bench.anatomy(), fired), "but is nan");
    CHECK_REFUSED(sc::activation_levels(bench.anatomy(), {}), "but there are 0 spike counts");
    CHECK_REFUSED(sc::weights_by_input(bench.anatomy(), {{"Cz"}}), "26 channels, but there are 1");
    sc::network cube = bench.anatomy();
    cube.sites[0] = -1;
    CHECK_REFUSED(sc::cluster(cube, bench.channels(), bench.activity()), "but is -1");
    CHECK_REFUSED(sc::weights_by_hemisphere({}), "neurons must be between 1");
    sc::clusters other = found;
    other.label[0] = 26;
    CHECK_REFUSED(sc::interactions_of(bench, other), "between -1 and 25, but is 26");
    CHECK_REFUSED(sc::rank_channels(bench, {}), "these clusters are of 0 neurons");
    CHECK_REFUSED(sc::compare(bench, found, {.level = NAN}), "but is nan");
    CHECK_REFUSED(sc::compare(bench, found, {.first = "nobody"}), "'nobody', but there are 0");
    CHECK_REFUSED(sc::segment(found, sc::interactions_of(bench, found), NAN), "but is nan");
    CHECK_REFUSED(sc::stability(bench, 1), "but is 1");
    CHECK_REFUSED(bench.train({24}), "no position 24 among 24");
    CHECK_REFUSED(bench.train({}), "no samples to train on");
    CHECK_REFUSED(sc::workbench(sc::model{}, data).train({99}), "no position 99 among 24");
    support::check_spoilt_signals(
        data, [](const sc::dataset& signals) { static_cast<void>(sc::summarise(signals)); });
    const sc::dataset alike = sc::subset(data, {0, 1, 2}).copy();
    const sc::workbench one_class(sc::presets::thesis, alike);
    CHECK_REFUSED(sc::train_by_class(one_class), "two classes, but all 3");
    CHECK_REFUSED(sc::rank_channels(one_class, sc::cluster(one_class)), "two classes, but all 3");
}

TEST_CASE("The generators refuse what they cannot make") {
    namespace made = sc::synthetic;
    CHECK_REFUSED(generate(made::eeg{.class_sizes = {3, -7}}), "but is -7");
    CHECK_REFUSED(generate(made::eeg{.noise = NAN}), "but is nan");
    CHECK_REFUSED(generate(made::eeg{.steps = 100'000'000}), "68 x 26 x 100000000 values");
    CHECK_REFUSED(generate(made::cohort{.people = 0}), "but is 0");
    CHECK_REFUSED(generate(made::fmri{.classes = {"face", "face"}}), "one is 'face'");
    CHECK_REFUSED(generate(made::fmri{.contrast = NAN}), "but is nan");
    CHECK_REFUSED(generate(made::fnirs{.rate_hz = NAN}), "but is nan");
    CHECK_REFUSED(generate(made::fnirs{.downsampling = 0}), "but is 0");
    CHECK_REFUSED(generate(made::coupled_noise{10'000, 10'000'000}), "the limit is 4294967296");
    CHECK_REFUSED(made::couple(sc::series::Constant(5, 9, NAN)), "step 1 is nan");
}
